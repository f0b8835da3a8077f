package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// ItemAt returns the item at a point of the window. It is nil below the last line, where inside is still true.
func (l *List) ItemAt(inWindow fyne.Position) (item *Item, inside bool) {
	at, size := inWindow.Subtract(Origin(l.view)), l.view.Size()
	if at.X < 0 || at.Y < 0 || at.X >= size.Width || at.Y >= size.Height {
		return nil, false
	}
	if i := int((at.Y + l.view.GetScrollOffset()) / (lineHeight + theme.Padding())); i < len(l.lines) {
		return l.lines[i].Item, true
	}
	return nil, true
}

// SetTarget outlines the line that has the key, as the one that a drop would land in.
func (l *List) SetTarget(key string) {
	if l.target != key {
		l.target = key
		l.view.Refresh()
	}
}

// Reveal opens the groups around the line that has the key, and scrolls to it.
func (l *List) Reveal(key string) {
	l.unfoldTo(l.items, key)
	l.reload()
	for i, ln := range l.lines {
		if ln.Key == key {
			l.view.ScrollTo(i)
		}
	}
}

// A Backdrop takes the right clicks that nothing over it has a use for.
type Backdrop struct {
	widget.BaseWidget
	onMenu func(inWindow fyne.Position)
}

// NewBackdrop makes a backdrop, to be stacked under a list.
func NewBackdrop(onMenu func(inWindow fyne.Position)) *Backdrop {
	b := &Backdrop{onMenu: onMenu}
	b.ExtendBaseWidget(b)
	return b
}

// TappedSecondary implements [fyne.SecondaryTappable].
func (b *Backdrop) TappedSecondary(e *fyne.PointEvent) { b.onMenu(e.AbsolutePosition) }

// CreateRenderer implements [fyne.Widget].
func (b *Backdrop) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(NewFill("", 0))
}
