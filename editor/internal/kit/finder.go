package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/internal/look"
)

const finderWidth = 560

// Find opens a wide searchable list at the top of the window. Enter takes the first item until another is chosen.
func (h *Host) Find(placeholder, whenEmpty string, items []Item) {
	first := ""
	if len(items) > 0 {
		first = items[0].Key
	}
	at := fyne.NewPos((h.Window.Canvas().Size().Width-finderWidth)/2, 2*RowHeight+12)
	h.pick(picker{at, finderWidth, placeholder, whenEmpty}, items, first)
}

// A Progress is a thin bar that fills.
type Progress struct {
	*fyne.Container
	share float32
}

// NewProgress makes an empty bar.
func NewProgress() *Progress {
	p := &Progress{}
	p.Container = container.New(progressLayout{p}, NewFill(theme.ColorNameInputBorder, 2), NewFill(theme.ColorNamePrimary, 2))
	return p
}

// Set fills the bar as far as the work is done.
func (p *Progress) Set(done, total int) {
	p.share = float32(done) / float32(max(total, 1))
	p.Refresh()
}

type progressLayout struct{ bar *Progress }

const progressHeight = 5

func (progressLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(120, progressHeight)
}

func (l progressLayout) Layout(parts []fyne.CanvasObject, size fyne.Size) {
	y := (size.Height - progressHeight) / 2
	Place(parts[0], 0, y, size.Width, progressHeight)
	Place(parts[1], 0, y, size.Width*l.bar.share, progressHeight)
}

// Heading is the caption over a part of a page.
func Heading(title string) *Text {
	t := NewText(title, look.Muted)
	t.Bold = true
	return t
}
