package board

import (
	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/export/graph"
)

var arrows = map[fyne.KeyName]graph.Point{fyne.KeyLeft: {X: -1}, fyne.KeyRight: {X: 1}, fyne.KeyUp: {Y: -1}, fyne.KeyDown: {Y: 1}}

// FocusGained implements [fyne.Focusable].
func (b *Board) FocusGained() {}

// FocusLost implements [fyne.Focusable].
func (b *Board) FocusLost() {}

// TypedRune implements [fyne.Focusable]. Space acts here, or it would be typed into the search that it opens.
func (b *Board) TypedRune(char rune) {
	if char == ' ' {
		b.host.OnKey(&fyne.KeyEvent{Name: fyne.KeySpace})
	}
}

// TypedKey implements [fyne.Focusable].
func (b *Board) TypedKey(key *fyne.KeyEvent) {
	const page = 0.8
	b.host.Clear()
	switch name := key.Name; {
	case name == fyne.KeyEscape && b.carried != nil:
		b.cancelDrag()
	case name == fyne.KeyEscape:
		b.delegate.Select()
	case arrows[name] != graph.Point{}:
		b.walk(arrows[name])
	case name == fyne.KeySpace:
	case name == fyne.KeyInsert:
		b.TypedRune(' ')
	case name == fyne.KeyHome:
		b.selectRoot()
	case name == fyne.KeyPageUp:
		b.turnPage(page)
	case name == fyne.KeyPageDown:
		b.turnPage(-page)
	case kit.IsEnter(name):
		if hit, ok := b.current(); ok {
			b.delegate.Open(hit, b.Beside())
		}
	default:
		b.host.OnKey(key)
	}
}

// turnPage pans by a share of the board's height, or with Shift of its width.
func (b *Board) turnPage(share float32) {
	step := graph.Point{Y: b.extent().Y * share}
	if modifiers()&fyne.KeyModifierShift != 0 {
		step = graph.Point{X: b.extent().X * share}
	}
	b.steer(b.camera.view.Panned(step))
}

func (b *Board) current() (graph.Hit, bool) {
	if len(b.selection) == 0 {
		return graph.Hit{}, false
	}
	return b.scene.Find(b.selection[len(b.selection)-1])
}

// Beside returns a point of the window next to the selection, for a popup that a key opens.
func (b *Board) Beside() fyne.Position {
	at := b.extent().Mul(0.3)
	if hit, ok := b.current(); ok {
		r := b.camera.view.ToViewport(hit.Rect)
		at = graph.Point{X: r.X + r.W + 8, Y: r.Y}
	}
	return kit.Origin(b).AddXY(at.X, at.Y)
}

func (b *Board) selectRoot() {
	if len(b.scene.Boxes) > 0 {
		b.delegate.Select(b.scene.Boxes[0].Card.ID)
	}
}

// walk selects the next item in a direction. Shift adds it to the selection, and going back takes the last one out again.
func (b *Board) walk(direction graph.Point) {
	hit, ok := b.current()
	if !ok {
		b.selectRoot()
		return
	}
	switch next, ok := b.scene.Step(hit, direction); {
	case !ok:
	case modifiers()&fyne.KeyModifierShift == 0:
		b.delegate.Select(next)
	case b.marks.Selected[next]:
		b.delegate.Select(append(without(without(b.selection, hit.ID), next), next)...)
	default:
		b.delegate.Select(append(without(b.selection, next), next)...)
	}
}
