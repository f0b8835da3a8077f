package board

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/espalier-bt/espalier/export/graph"
)

const (
	wheelNotch = 25
	notchZoom  = 1.15
	dragSlack  = 5 // how far a click may slip and still be a click

	extending = fyne.KeyModifierShift | fyne.KeyModifierShortcutDefault
)

// A press is a mouse button that is down. Fyne's drag events do not name the button.
type press struct {
	button      desktop.MouseButton
	start, last fyne.Position
	anchor      graph.Point // the start in the scene, which may have been panned since
	hit         *graph.Hit
	before      []int // the selection
	extends     bool
	onMinimap   bool
	moved       bool
	double      bool
}

func modifiers() fyne.KeyModifier {
	if driver, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok {
		return driver.CurrentKeyModifiers()
	}
	return 0
}

func (b *Board) hitAt(p fyne.Position) *graph.Hit {
	if hit, ok := b.scene.At(b.toScene(p)); ok && !b.onMinimap(p) {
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
	b.press = press{
		button: e.Button, start: e.Position, last: e.Position, anchor: b.toScene(e.Position), hit: hit, before: b.selection,
		extends: e.Modifier&extending != 0, double: b.clicks.Double(e.Position),
		onMinimap: e.Button == desktop.MouseButtonPrimary && b.onMinimap(e.Position),
	}
	switch {
	case b.press.onMinimap:
		b.lookThroughMinimap(e.Position)
	case hit == nil || hit.Vacant() || hit.Ghost() || e.Button == desktop.MouseButtonTertiary:
	case b.press.extends || b.marks.Selected[hit.ID]: // the others stay, in case this is a drag or a menu for them all
		b.delegate.Select(append(without(b.selection, hit.ID), hit.ID)...)
	default:
		b.delegate.Select(hit.ID)
	}
}

func without(ids []int, id int) []int {
	return slices.DeleteFunc(slices.Clone(ids), func(other int) bool { return other == id })
}

// MouseUp implements [desktop.Mouseable]. A drag that began elsewhere also ends here, with no press.
func (b *Board) MouseUp(e *desktop.MouseEvent) {
	p := b.press
	if p.moved && p.button != desktop.MouseButtonSecondary {
		return
	}
	b.press = press{}
	switch {
	case p.moved || p.onMinimap:
	case p.hit != nil && p.hit.Ghost():
		if p.button == desktop.MouseButtonPrimary && !p.double { // the second click may land on another
			b.delegate.Open(*p.hit, e.AbsolutePosition)
		}
	case p.button == desktop.MouseButtonSecondary:
		b.delegate.Menu(p.hit, e.AbsolutePosition, b.toScene(e.Position))
	case p.button == desktop.MouseButtonPrimary:
		b.click(p, e.AbsolutePosition)
	}
}

func (b *Board) click(p press, inWindow fyne.Position) {
	switch {
	case p.extends:
		if p.hit != nil && slices.Contains(p.before, p.hit.ID) {
			b.delegate.Select(without(p.before, p.hit.ID)...)
		}
	case p.hit == nil:
		b.delegate.Select()
	case p.double || p.hit.Vacant() || p.hit.Pin == graph.Outlet:
		b.delegate.Open(*p.hit, inWindow)
	default:
		b.delegate.Select(p.hit.ID)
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
	case b.press.onMinimap:
		b.lookThroughMinimap(e.Position)
	case !moving:
	case b.press.button != desktop.MouseButtonPrimary:
		b.steer(b.camera.view.Panned(step))
	case hit == nil || hit.Vacant() || hit.Ghost():
		b.stretchBand(e.Position)
		b.panAtEdge(e.Position, func() { b.stretchBand(e.Position) })
	default:
		b.dragItem(*hit, e)
		b.panAtEdge(e.Position, func() { b.dragItem(*hit, e) })
	}
}

// stretchBand marks the cards that the rubber band touches. They are selected when it is let go.
func (b *Board) stretchBand(to fyne.Position) {
	band := graph.Spanning(b.press.anchor, b.toScene(to))
	var ids []int
	if b.press.extends {
		ids = slices.Clone(b.press.before)
	}
	marked := setOf(ids)
	for _, id := range b.scene.Within(band) {
		if !marked[id] {
			ids, marked[id] = append(ids, id), true
		}
	}
	b.carried = &carry{board: b, apply: func() { b.selectInPlace(ids) }}
	b.marks.Band, b.marks.Selected = &band, marked
	b.raster.Refresh()
}

// DragEnd implements [fyne.Draggable]. MouseUp can be lost when the button is released outside the board.
func (b *Board) DragEnd() {
	b.press = press{anchor: b.press.anchor}
	b.drop()
}

// MouseIn implements [desktop.Hoverable].
func (b *Board) MouseIn(e *desktop.MouseEvent) { b.MouseMoved(e) }

// MouseMoved implements [desktop.Hoverable]. The right button never causes a drag, so it pans from here.
func (b *Board) MouseMoved(e *desktop.MouseEvent) {
	if b.press.button == desktop.MouseButtonSecondary {
		step, _ := b.press.follow(e.Position)
		b.steer(b.camera.view.Panned(step))
		return
	}
	switch hit := b.hitAt(e.Position); {
	case e.Button != 0:
	case hit == nil && b.hovered != graph.Hit{}:
		b.hover(graph.Hit{})
	case hit != nil && *hit != b.hovered:
		if b.hover(*hit); !hit.Vacant() {
			b.host.Tip(b.delegate.Tip(*hit), e.AbsolutePosition)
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
	if b.hovered = hit; hit.Ghost() {
		hit = graph.Hit{} // it has no pins or ports to offer
	}
	if b.marks.Hovered != hit.Box || b.marks.HoveredPin != hit.Pin {
		b.marks.Hovered, b.marks.HoveredPin = hit.Box, hit.Pin
		b.raster.Refresh()
	}
}

// Scrolled implements [fyne.Scrollable]: the wheel zooms at the pointer, and sideways scrolling pans.
func (b *Board) Scrolled(e *fyne.ScrollEvent) {
	b.host.Clear()
	factor := float32(math.Pow(notchZoom, float64(e.Scrolled.DY/wheelNotch)))
	b.steer(b.camera.view.ZoomedAt(point(e.Position), factor).Panned(graph.Point{X: e.Scrolled.DX}))
}
