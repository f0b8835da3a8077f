package sheet

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/espalier-bt/espalier/editor/internal/declared"
	"github.com/espalier-bt/espalier/editor/internal/form"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
)

const (
	maxColumns = 5
	lineHeight = 24
)

// A lineView is the widget of whichever line of a table it was last given.
type lineView struct {
	widget.BaseWidget
	host   *kit.Host
	onTap  func(line form.Line, twice bool)
	onMenu func(declared.Declaration, fyne.Position)

	line    form.Line
	columns []form.Column
	hovered bool
	clicks  kit.Clicks

	back  *kit.Fill
	icon  *kit.Icon
	cells [maxColumns]*kit.Text
}

func newLineView(host *kit.Host, onTap func(form.Line, bool), onMenu func(declared.Declaration, fyne.Position)) *lineView {
	v := &lineView{host: host, onTap: onTap, onMenu: onMenu, back: kit.NewFill("", 4), icon: kit.NewIcon("", "")}
	for i := range v.cells {
		v.cells[i] = kit.NewText("", look.Muted)
	}
	v.ExtendBaseWidget(v)
	return v
}

func (v *lineView) show(line form.Line, columns []form.Column) {
	v.line, v.columns = line, columns
	v.Refresh()
}

func (v *lineView) isMember() bool { return v.line.Declaration != nil }

func (v *lineView) Tapped(e *fyne.PointEvent) {
	if v.host.Clear(); v.isMember() {
		v.onTap(v.line, v.clicks.Double(e.AbsolutePosition))
	}
}

func (v *lineView) TappedSecondary(e *fyne.PointEvent) {
	if v.host.Clear(); v.isMember() {
		v.onTap(v.line, false)
		v.onMenu(v.line.Declaration, e.AbsolutePosition)
	}
}

// MouseIn gives the cells that are cut in full.
func (v *lineView) MouseIn(e *desktop.MouseEvent) {
	var cut []string
	for _, cell := range v.cells {
		if cell.IsCut() {
			cut = append(cut, cell.Text)
		}
	}
	v.hovered = true
	v.Refresh()
	v.host.Tip(strings.Join(cut, "\n"), e.AbsolutePosition)
}

func (v *lineView) MouseMoved(*desktop.MouseEvent) {}

func (v *lineView) MouseOut() {
	v.hovered = false
	v.Refresh()
	v.host.Clear()
}

func (v *lineView) CreateRenderer() fyne.WidgetRenderer {
	objects := []fyne.CanvasObject{v.back, v.icon}
	for _, cell := range v.cells {
		objects = append(objects, cell)
	}
	return kit.Render(kit.Parts{Objects: objects, MinSize: func() fyne.Size { return fyne.NewSquareSize(lineHeight) }, Update: v.update, Layout: v.layout})
}

func (v *lineView) update() {
	ink, iconInk, back := theme.ColorNameForeground, look.Tone(v.line.Tone), fyne.ThemeColorName("")
	if v.line.Faint {
		ink, iconInk = look.Muted, look.Muted
	}
	if v.line.Current {
		back = theme.ColorNameSelection
	} else if v.hovered && v.isMember() {
		back = theme.ColorNameHover
	}
	v.back.Set(back, "")
	v.icon.Set(v.line.Icon, iconInk)
	for i, cell := range v.cells {
		cell.Text, cell.Ink, cell.Small, cell.Bold = "", ink, !v.isMember(), !v.isMember() && !v.line.Faint
		if i < len(v.line.Cells) {
			cell.Text = v.line.Cells[i]
		}
		if i == form.NotesColumn && v.line.Placeholder {
			cell.Ink = theme.ColorNameWarning
		} else if i >= form.NotesColumn {
			cell.Ink = look.Muted
		}
		cell.Refresh()
	}
}

// layout gives each cell its column's share of the width.
func (v *lineView) layout(size fyne.Size) {
	const gap = 8
	v.back.Resize(size)
	kit.Place(v.icon, 0, 0, kit.RowHeight, size.Height)
	x := float32(kit.RowHeight)
	for i, column := range v.columns {
		width := float32(int((size.Width - kit.RowHeight) * column.Share))
		kit.Place(v.cells[i], x, 0, width-gap, size.Height)
		x += width
	}
	if len(v.line.Cells) == 1 {
		v.cells[0].Move(fyne.NewPos(4, 2))
	}
}
