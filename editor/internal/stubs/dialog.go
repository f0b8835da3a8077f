package stubs

import (
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/meta"
)

func describe(mode preview.Mode) (name, help string) {
	switch mode {
	case preview.Fixed:
		return tr.T("Fixed"), tr.T("Every call gives the same value.")
	case preview.Sequence:
		return tr.T("In turn"), tr.T("Each call gives the next value, and then they start over. Put commas between them.")
	case preview.Timed:
		return tr.T("Timed"), tr.T("It is Running for a time, and then gives the value.")
	case preview.Random:
		return tr.T("Random"), tr.T("Each call picks one of the values. Repeat one to make it likelier. 1..6 is a range.")
	case preview.Ask:
		return tr.T("Ask me"), tr.T("The run waits at each call until you answer.")
	}
	return tr.T("Automatic"), tr.T("The arena answers if it can. Otherwise an action succeeds after 300 ms, and a value is zero or false.")
}

// stubForm is the body of the dialog that sets a stub.
type stubForm struct {
	callee       preview.Callee
	mode         preview.Mode
	modes        map[preview.Mode]*kit.Button
	help         *kit.Paragraph
	value, time  *kit.Entry
	valueRows    *fyne.Container
	timeRow, all *fyne.Container
}

func (p *Panel) editStub(c preview.Callee, stub preview.Stub) {
	f := &stubForm{callee: c, modes: map[preview.Mode]*kit.Button{}, help: kit.NewParagraph("", look.Muted), value: p.host.NewEntry(""), time: p.host.NewEntry("")}
	choose := func(mode preview.Mode) {
		if mode == stub.Mode {
			f.show(stub)
		} else {
			f.show(preview.NewStub(mode, c.Result))
		}
		if f.valueRows.Visible() {
			p.host.Focus(f.value)
			f.value.TypedShortcut(&fyne.ShortcutSelectAll{})
		}
	}
	modes := kit.Across(2)
	for _, mode := range preview.Modes(c.Result) {
		f.modes[mode] = p.host.NewButton(kit.Face{}, func() { choose(mode) })
		modes.Add(kit.NewStop(f.modes[mode]))
	}
	f.valueRows = kit.Down(4, kit.Labelled(tr.T("Value"), f.value), kit.Labelled("", kit.NewText(hint(c.Result), look.Muted)))
	f.timeRow = kit.Labelled(tr.T("Time (ms)"), f.time)
	f.all = kit.Down(8, modes, f.help, f.timeRow, f.valueRows)
	f.show(stub)

	const width, height = 560, 176 // the dialog keeps its size from one mode to the next
	p.host.Ask(kit.Dialog{
		Title: tr.T("Stub of %s", title(c)), Body: kit.AtLeast(0, height, f.all), More: []*kit.Entry{f.value, f.time}, Width: width,
		Answers: []kit.Answer{{Label: tr.T("OK"), Do: func() error {
			stub, err := f.read()
			if err != nil {
				return err
			}
			return p.save(func(s *preview.Setup) { s.SetStub(c.Name, stub) })
		}}, kit.Cancel()},
	})
	choose(stub.Mode)
}

func (f *stubForm) show(stub preview.Stub) {
	f.mode = stub.Mode
	for mode, button := range f.modes {
		name, _ := describe(mode)
		button.Set(kit.Face{Label: name, Active: mode == f.mode})
	}
	_, help := describe(f.mode)
	f.help.Set(help, look.Muted)
	f.value.SetText(stub.Value)
	f.time.SetText(strconv.Itoa(stub.Milliseconds))
	f.valueRows.Hidden = slices.Contains([]preview.Mode{preview.Automatic, preview.Ask}, f.mode)
	f.timeRow.Hidden = f.mode != preview.Timed
	f.all.Refresh()
}

func (f *stubForm) read() (preview.Stub, error) {
	stub := preview.Stub{Mode: f.mode, Value: strings.TrimSpace(f.value.Text)}
	if f.mode == preview.Timed {
		time, err := meta.ParseValue(meta.Int, strings.TrimSpace(f.time.Text))
		if err != nil {
			return stub, err
		}
		stub.Milliseconds = int(time.Int())
	}
	return stub, stub.Check(f.callee.Result)
}
