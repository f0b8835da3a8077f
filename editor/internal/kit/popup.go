package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/espalier-bt/espalier/editor/internal/tr"
)

const (
	pickerWidth = 300
	pickerLines = 12
	dialogWidth = 480
)

// PickBelow opens a searchable list under a widget.
func (h *Host) PickBelow(anchor fyne.CanvasObject, items []Item, current string) {
	at, size := Origin(anchor), anchor.Size()
	h.Pick(at.AddXY(size.Width-pickerWidth, size.Height+2), items, current)
}

// Pick opens a searchable list at a point of the window. Choosing an item closes it and calls its OnTap.
func (h *Host) Pick(at fyne.Position, items []Item, current string) {
	h.pick(picker{at, pickerWidth, tr.T("Search"), tr.T("Nothing fits here.")}, items, current)
}

type picker struct {
	at                     fyne.Position
	width                  float32
	placeholder, whenEmpty string
}

func (h *Host) pick(p picker, items []Item, current string) {
	h.Clear()
	list := h.NewList(p.whenEmpty)
	search := list.NewSearch(p.placeholder)
	frame := NewFill("", 4)
	frame.Border = theme.ColorNameDisabled
	body := container.NewBorder(Inset(2, 2, search), nil, nil, nil, list.Container)
	popup := widget.NewPopUp(container.NewStack(frame, Inset(3, 3, body)), h.Window.Canvas())

	listKey := search.OnKey
	search.OnKey = func(key fyne.KeyName) bool {
		if key == fyne.KeyEscape {
			popup.Hide()
			return true
		}
		return listKey(key)
	}
	list.SetItems(closing(items, popup.Hide))
	lines := float32(max(2, min(len(list.lines), pickerLines)))
	popup.Resize(fyne.NewSize(p.width, lines*(lineHeight+theme.Padding())+RowHeight+22))
	popup.ShowAtPosition(p.at)
	if list.SetCurrent(current); list.currentIndex() < 0 {
		list.step(1) // so that Enter always has a choice
	}
	h.Focus(search)
}

func closing(items []Item, hide func()) []Item {
	wrapped := make([]Item, len(items))
	for i, item := range items {
		wrapped[i] = item
		wrapped[i].Children = closing(item.Children, hide)
		wrapped[i].OnTap = func() {
			hide()
			item.OnTap()
		}
	}
	return wrapped
}

// MenuLabel gives a menu's entry the margins that the compact theme takes from it.
func MenuLabel(text string) string { return "  " + text + "      " }

// An Answer is a button of a dialog. If Do fails, the dialog stays open and says why.
type Answer struct {
	Label string
	Do    func() error // may be nil
	Risky bool         // Escape passes over it
}

// A Dialog is a question that must be answered before work goes on.
type Dialog struct {
	Title, Text string
	Body        fyne.CanvasObject // under the text; may be nil
	Entry       *Entry            // the part of the body that gets the keyboard; may be nil
	More        []*Entry          // the body's other entries
	Width       float32           // if the usual one is too narrow
	Failure     string            // why an earlier answer came to nothing
	// Enter gives the first answer and Escape the last.
	Answers []Answer
}

// Cancel is the answer that does nothing.
func Cancel() Answer { return Answer{Label: tr.T("Cancel")} }

// Tell shows a message.
func (h *Host) Tell(title, text string) {
	h.Ask(Dialog{Title: title, Text: text, Answers: []Answer{{Label: tr.T("OK")}}})
}

// Ask shows a dialog. Fyne's own ignore Enter and Escape.
func (h *Host) Ask(d Dialog) {
	h.Clear()
	m := &modal{Dialog: d, host: h, failure: NewParagraph(d.Failure, theme.ColorNameError)}
	buttons := Across(8, layout.NewSpacer())
	var focus fyne.Focusable
	for i, answer := range d.Answers {
		b := &answerButton{modal: m, Button: widget.Button{Text: answer.Label, OnTapped: func() { m.give(answer) }}}
		b.ExtendBaseWidget(b)
		if i == 0 {
			b.Importance, focus = widget.HighImportance, b
		}
		buttons.Add(AtLeast(max(84, b.MinSize().Width+16), RowHeight+2, b))
	}
	for _, entry := range d.More {
		entry.OnKey = m.key
	}
	if d.Entry != nil {
		d.Entry.OnKey, focus = m.key, d.Entry
	}
	m.popup = widget.NewModalPopUp(Inset(12, 14, Down(10, m.content(), Inset(0, 4, buttons))), h.Window.Canvas())
	m.show()
	h.Focus(focus)
}

type modal struct {
	Dialog
	host    *Host
	popup   *widget.PopUp
	failure *Paragraph
}

func (m *modal) content() *fyne.Container {
	const maxTextHeight = 300
	title := NewText(m.Title, theme.ColorNameForeground)
	title.Bold = true
	content := Down(6, Inset(0, 4, title))
	if m.Text != "" {
		text := NewParagraph(m.Text, theme.ColorNameForeground)
		content.Add(AtLeast(0, min(SizeFor(text, dialogWidth-40).Height, maxTextHeight), container.NewVScroll(text)))
	}
	if m.Body != nil {
		content.Add(Inset(0, 4, m.Body))
	}
	content.Add(m.failure)
	return content
}

func (m *modal) show() {
	m.popup.Resize(SizeFor(m.popup.Content, max(dialogWidth, m.Width)))
	m.popup.Show()
	m.host.dialogs[m.popup] = m
}

func (m *modal) give(answer Answer) {
	// Hidden first, because removing an overlay also removes any that the answer opens over it.
	focused := m.popup.Canvas.Focused()
	m.popup.Hide()
	delete(m.host.dialogs, m.popup)
	if answer.Do == nil {
		return
	}
	if err := answer.Do(); err != nil {
		m.failure.Set(tr.Error(err), theme.ColorNameError)
		m.popup.Content.Refresh()
		m.show()
		m.popup.Canvas.Focus(focused)
	}
}

func (m *modal) key(key fyne.KeyName) bool {
	switch {
	case IsEnter(key):
		m.give(m.Answers[0])
	case key == fyne.KeyEscape:
		last := len(m.Answers) - 1
		for last > 0 && m.Answers[last].Risky {
			last--
		}
		m.give(m.Answers[last])
	default:
		return false
	}
	return true
}

type answerButton struct {
	widget.Button
	modal *modal
}

func (b *answerButton) TypedKey(key *fyne.KeyEvent) {
	if IsEnter(key.Name) {
		b.OnTapped()
	} else if !b.modal.key(key.Name) {
		b.Button.TypedKey(key)
	}
}
