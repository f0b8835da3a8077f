package board

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/export/graph"
)

const (
	wheelNotch = 25
	notchZoom  = 1.15
	dragSlack  = 5 // how far a click may slip and still be a click
)

// A press is a mouse button that is down. Fyne's drag events do not name the button.
type press struct {
	button      desktop.MouseButton
	start, last fyne.Position
	hit         *graph.Hit
	moved       bool
	double      bool
}

func (b *Board) hitAt(p fyne.Position) *graph.Hit {
	if hit, ok := b.scene.At(b.toScene(p)); ok {
		return &hit
	}
	return nil
}

// MouseDown implements [desktop.Mouseable].
func (b *Board) MouseDown(e *desktop.MouseEvent) {
	b.host.Clear()
	b.camera.held = true
	// Taking the keyboard commits a half-typed field, which may lay the scene out anew: aim first.
	hit := b.hitAt(e.Position)
	b.host.Focus(b)
	b.press = press{button: e.Button, start: e.Position, last: e.Position, hit: hit, double: b.clicks.Double(e.Position)}
	if hit != nil && !hit.Vacant() && e.Button != desktop.MouseButtonTertiary {
		b.delegate.Select(hit.ID)
	}
}

// MouseUp implements [desktop.Mouseable]. A drag that began elsewhere also ends here, with no press.
func (b *Board) MouseUp(e *desktop.MouseEvent) {
	p := b.press
	if p.moved && p.button != desktop.MouseButtonSecondary {
		return
	}
	b.press = press{}
	switch {
	case p.moved:
	case p.button == desktop.MouseButtonSecondary:
		b.delegate.Menu(p.hit, e.AbsolutePosition, b.toScene(e.Position))
	case p.button != desktop.MouseButtonPrimary:
	case p.hit == nil:
		b.delegate.Select()
	case p.double || p.hit.Vacant():
		b.delegate.Open(*p.hit, e.AbsolutePosition)
	}
}

// follow records a move of the pressed pointer, and returns how far it has gone since the last that counted.
func (p *press) follow(to fyne.Position) (step graph.Point, moving bool) {
	if p.moved = p.moved || point(to.Subtract(p.start)).Length() > dragSlack; p.moved {
		step, p.last = point(to.Subtract(p.last)), to
	}
	return step, p.moved
}

// Dragged implements [fyne.Draggable].
func (b *Board) Dragged(e *fyne.DragEvent) {
	if b.press.button == 0 {
		return
	}
	step, moving := b.press.follow(e.Position)
	switch hit := b.press.hit; {
	case !moving:
	case hit == nil || hit.Vacant() || b.press.button != desktop.MouseButtonPrimary:
		b.steer(b.camera.view.Panned(step))
	default:
		b.dragItem(*hit, e)
	}
}

// DragEnd implements [fyne.Draggable]. MouseUp can be lost when the button is released outside the board.
func (b *Board) DragEnd() {
	b.press = press{}
	b.drop()
}

// MouseIn implements [desktop.Hoverable].
func (b *Board) MouseIn(*desktop.MouseEvent) {}

// MouseMoved implements [desktop.Hoverable]. The right button never causes a drag, so it pans from here.
func (b *Board) MouseMoved(e *desktop.MouseEvent) {
	if b.press.button == desktop.MouseButtonSecondary {
		step, _ := b.press.follow(e.Position)
		b.steer(b.camera.view.Panned(step))
		return
	}
	if hit, _ := b.scene.At(b.toScene(e.Position)); e.Button == 0 && hit != b.hovered {
		b.hover(hit)
		if hit != (graph.Hit{}) && !hit.Vacant() {
			b.host.Tip(b.delegate.Tip(hit), e.AbsolutePosition)
		}
	}
}

// MouseOut implements [desktop.Hoverable].
func (b *Board) MouseOut() {
	if b.press.button == desktop.MouseButtonSecondary {
		b.press = press{}
	}
	if b.carried == nil {
		b.hover(graph.Hit{})
	}
}

func (b *Board) hover(hit graph.Hit) {
	b.host.Clear()
	if b.hovered = hit; b.marks.Hovered != hit.Box {
		b.marks.Hovered = hit.Box
		b.raster.Refresh()
	}
}

// Scrolled implements [fyne.Scrollable]: the wheel zooms at the pointer, and sideways scrolling pans.
func (b *Board) Scrolled(e *fyne.ScrollEvent) {
	b.host.Clear()
	factor := float32(math.Pow(notchZoom, float64(e.Scrolled.DY/wheelNotch)))
	b.steer(b.camera.view.ZoomedAt(point(e.Position), factor).Panned(graph.Point{X: e.Scrolled.DX}))
}

// FocusGained implements [fyne.Focusable].
func (b *Board) FocusGained() {}

// FocusLost implements [fyne.Focusable].
func (b *Board) FocusLost() {}

// TypedRune implements [fyne.Focusable].
func (b *Board) TypedRune(rune) {}

// TypedKey implements [fyne.Focusable].
func (b *Board) TypedKey(key *fyne.KeyEvent) {
	switch name := key.Name; {
	case name == fyne.KeyLeft:
		b.walk(graph.Point{X: -1})
	case name == fyne.KeyRight:
		b.walk(graph.Point{X: 1})
	case name == fyne.KeyUp:
		b.walk(graph.Point{Y: -1})
	case name == fyne.KeyDown:
		b.walk(graph.Point{Y: 1})
	case name == fyne.KeyEscape && b.carried != nil:
		b.cancelDrag()
	case name == fyne.KeyEscape:
		b.delegate.Select()
	case kit.IsEnter(name):
		if hit, ok := b.current(); ok {
			b.delegate.Open(hit, b.Beside())
		}
	default:
		b.host.OnKey(key)
	}
}

func (b *Board) current() (graph.Hit, bool) {
	if b.cursor == nil {
		return graph.Hit{}, false
	}
	return b.scene.Find(*b.cursor)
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

func (b *Board) walk(direction graph.Point) {
	hit, ok := b.current()
	if !ok || hit.Box == nil {
		if len(b.scene.Boxes) > 0 {
			b.delegate.Select(b.scene.Boxes[0].Card.ID)
		}
	} else if next := b.scene.Neighbor(hit.Box, direction); next != nil {
		b.delegate.Select(next.Card.ID)
	}
}
