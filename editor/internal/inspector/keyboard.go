package inspector

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/kit"
)

// EditField gives the keyboard to the row of a field. Without a name it goes to the first that holds a value.
func (p *Panel) EditField(name string) {
	at := slices.IndexFunc(p.order, func(v *rowView) bool {
		return len(v.stops) > 0 && (v.row.Key == name || name == "" && v.row.Kind.IsLabelled())
	})
	if at < 0 {
		return
	}
	p.host.Focus(p.order[at].stops[0])
	if entry, ok := p.order[at].stops[0].(*kit.Entry); ok {
		entry.TypedShortcut(&fyne.ShortcutSelectAll{})
	}
}

// focusedRow returns the place of the row that has the keyboard under any picker, or -1.
func (p *Panel) focusedRow() int {
	focused := p.host.Window.Canvas().Focused()
	return slices.IndexFunc(p.order, func(v *rowView) bool { return slices.Contains(v.stops, focused) })
}

// passKeyboard takes the keyboard from a row that has gone, which Fyne would leave it with.
// While the subject stays, the row that now stands in its place gets it.
func (p *Panel) passKeyboard(from *rowView, at int, sameSubject bool) {
	if slices.Contains(p.order, from) {
		return
	}
	if entry, ok := from.editor.(*kit.Entry); ok {
		entry.OnCommit = nil
	}
	p.host.Window.Canvas().Unfocus()
	for _, v := range slices.Backward(p.order[:min(at+1, len(p.order))]) {
		if sameSubject && len(v.stops) > 0 {
			p.host.Focus(v.stops[0])
			return
		}
	}
}

// reveal scrolls a row into view.
func (p *Panel) reveal(v *rowView) {
	const margins = 12
	top, height := v.Position().Y, v.Size().Height+margins
	p.scroll.ScrollToOffset(fyne.NewPos(0, min(top, max(p.scroll.Offset.Y, top+height-p.scroll.Size().Height))))
}
