package kit

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/internal/look"
)

func newHost(t *testing.T) *Host {
	app := test.NewTempApp(t)
	app.Settings().SetTheme(look.Dark())
	return NewHost(app.NewWindow(""))
}

func press(e *Entry, keys ...fyne.KeyName) {
	for _, key := range keys {
		e.TypedKey(&fyne.KeyEvent{Name: key})
	}
}

func TestKeysOfAnInputMethodLeaveTheTextAlone(t *testing.T) {
	e := newHost(t).NewEntry("")
	test.Type(e, "守卫")
	if press(e, fyne.KeyX, fyne.KeyU, fyne.KeyBackspace, fyne.KeyBackspace); e.Text != "守卫" {
		t.Errorf("correcting a composition left %q", e.Text)
	}
	if press(e, fyne.KeyBackspace); e.Text != "守" {
		t.Errorf("a real Backspace left %q", e.Text)
	}
}

func TestRefusedTextStaysUntilEscape(t *testing.T) {
	e := newHost(t).NewEntry("")
	e.OnCommit = func(text string) bool { return text != "1x" }
	e.Display("1")
	press(e, fyne.KeyEnd)
	test.Type(e, "x")
	if press(e, fyne.KeyReturn); e.Text != "1x" || !e.Edited() {
		t.Errorf("after a refusal the entry holds %q", e.Text)
	}
	if press(e, fyne.KeyEscape); e.Text != "1" || e.Edited() {
		t.Errorf("after Escape the entry holds %q", e.Text)
	}
}

func TestEnterTakesTheClosestMatchAndArrowsSkipGroups(t *testing.T) {
	list, taken := newHost(t).NewList(""), ""
	var items []Item
	for _, name := range []string{"Composites/Wait for Signal", "Actions/Wait", "Actions/End"} {
		group, text, _ := strings.Cut(name, "/")
		items = Grouped(items, group, Item{Key: name, Text: text, OnTap: func() { taken = text }})
	}
	list.SetItems(items)
	search := list.NewSearch("")
	test.Type(search, "wai")
	if press(search, fyne.KeyReturn); taken != "Wait" {
		t.Errorf("Enter took %q", taken)
	}
	if press(search, fyne.KeyUp, fyne.KeyReturn); taken != "Wait for Signal" {
		t.Errorf("Up and Enter took %q", taken)
	}
}

func TestLongTextIsCutToItsRoom(t *testing.T) {
	newHost(t)
	text := NewText(strings.Repeat("巡逻 patrol ", 20), theme.ColorNameForeground)
	text.Resize(fyne.NewSize(120, RowHeight))
	if shown := text.fitted(); text.MinSize().Width != 0 || !strings.HasSuffix(shown, "…") || text.measure(shown).Width > 120 {
		t.Errorf("it shows %q", shown)
	}
}

func TestEscapeCancelsOnlyTheTopDialogFromAnyField(t *testing.T) {
	h, cancelled := newHost(t), ""
	ask := func(name string) *Entry {
		field := h.NewEntry("")
		h.Ask(Dialog{Body: field, Answers: []Answer{{Label: "Save"}, {Do: func() error { cancelled += name; return nil }}}})
		return field
	}
	ask("lower")
	field := ask("upper")
	h.Find("", "", nil)
	if press(h.Window.Canvas().Focused().(*Entry), fyne.KeyEscape); cancelled != "" {
		t.Errorf("closing a picker cancels %q", cancelled)
	}
	if press(field, fyne.KeyEscape); cancelled != "upper" {
		t.Errorf("Escape in a field cancels %q", cancelled)
	}
	if !h.Escape() || cancelled != "upperlower" || h.Escape() {
		t.Errorf("in the end %q are cancelled", cancelled)
	}
}
