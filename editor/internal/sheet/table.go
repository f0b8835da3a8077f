package sheet

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/espalier-bt/espalier/editor/internal/form"
	"github.com/espalier-bt/espalier/editor/internal/kit"
)

// A lineList shows the lines of a table that are in view, and takes the keyboard for them.
type lineList struct {
	widget.List
	panel *Panel
}

func newLineList(p *Panel) *lineList {
	l := &lineList{panel: p}
	l.HideSeparators = true
	l.Length = func() int { return len(p.table.Lines) }
	l.CreateItem = func() fyne.CanvasObject { return newLineView(p.host, l.tap, p.menu) }
	l.UpdateItem = func(i widget.ListItemID, o fyne.CanvasObject) { o.(*lineView).show(p.table.Lines[i], p.table.Columns) }
	l.ExtendBaseWidget(l)
	return l
}

func (l *lineList) tap(line form.Line, twice bool) {
	l.panel.desk.SelectMember(line.Declaration)
	if l.panel.host.Focus(l); twice {
		l.panel.desk.OnEditField(form.NameKey)
	}
}

// FocusGained leaves out the mark that Fyne would put on a line of its own choosing.
func (l *lineList) FocusGained() {}

func (l *lineList) FocusLost() {}

func (l *lineList) TypedKey(key *fyne.KeyEvent) { l.panel.TypedKey(key) }

func (p *Panel) currentLine() int {
	return slices.IndexFunc(p.table.Lines, func(line form.Line) bool { return line.Current })
}

// TypedKey works the table: arrows select, Enter edits the name, and Insert adds another of the kind.
func (p *Panel) TypedKey(key *fyne.KeyEvent) {
	switch name := key.Name; {
	case name == fyne.KeyDown:
		p.step(1)
	case name == fyne.KeyUp:
		p.step(-1)
	case name == fyne.KeyEscape:
		p.desk.SelectMember(nil)
	case kit.IsEnter(name), name == fyne.KeyF2:
		p.desk.OnEditField(form.NameKey)
	case name == fyne.KeyInsert && len(p.table.Adds) > 0:
		p.add(p.table.Likeliest)
	default:
		p.host.OnKey(key)
	}
}

// step selects the next member, up or down. Above the first stands the subject itself.
func (p *Panel) step(by int) {
	for i := p.currentLine() + by; i < len(p.table.Lines); i += by {
		if i < 0 {
			p.desk.SelectMember(nil)
			return
		}
		if member := p.table.Lines[i].Declaration; member != nil {
			p.desk.SelectMember(member)
			return
		}
	}
}
