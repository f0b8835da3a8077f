package sheet

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/internal/form"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
)

// A lineView is the widgets of one line of a table, and the layout of its cells.
type lineView struct {
	*fyne.Container
	back    *kit.Button // nil for the titles
	icon    *kit.Icon
	cells   *fyne.Container
	columns []form.Column
}

func newLineView(back *kit.Button) *lineView {
	v := &lineView{back: back, icon: kit.NewIcon("", "")}
	v.cells = container.New(shares{v})
	v.Container = container.NewStack(container.NewBorder(nil, nil, kit.AtLeast(kit.RowHeight, kit.RowHeight, v.icon), nil, v.cells))
	if back != nil {
		v.Objects = slices.Insert(v.Objects, 0, fyne.CanvasObject(back))
	}
	return v
}

func (v *lineView) show(line form.Line, columns []form.Column) {
	ink, iconInk := theme.ColorNameForeground, look.Tone(line.Tone)
	if line.Faint {
		ink, iconInk = look.Muted, look.Muted
	}
	if v.icon.Set(line.Icon, iconInk); v.back != nil {
		v.back.Set(kit.Face{Active: line.Current})
	}
	for len(v.cells.Objects) < len(columns) {
		text := kit.NewText("", ink)
		text.Small = v.back == nil
		v.cells.Objects = append(v.cells.Objects, text)
	}
	v.columns, v.cells.Objects = columns, v.cells.Objects[:len(columns)]
	for i, cell := range v.cells.Objects {
		cell.(*kit.Text).Set(line.Cells[i], ink)
	}
}

// shares gives each cell its column's share of the width.
type shares struct{ line *lineView }

func (shares) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (s shares) Layout(cells []fyne.CanvasObject, size fyne.Size) {
	const gap = 8
	var x float32
	for i, cell := range cells {
		width := float32(int(size.Width * s.line.columns[i].Share))
		kit.Place(cell, x, 0, width-gap, size.Height)
		x += width
	}
}
