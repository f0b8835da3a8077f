package board

import (
	"maps"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/export/graph"
)

// guideReach is how near, on the screen, a dragged state must come to line up with another.
const guideReach = 7

// A move is a drag of states. The cards themselves go, so that their arrows follow; the document changes only on the drop.
type move struct {
	stored, drawn map[*graph.Card]graph.Point // where each was before the drag
	others        []graph.Rect
}

// dragInMachine moves states, or draws a transition or one of its ends. It reports whether the drag is one of these.
func (b *Board) dragInMachine(hit graph.Hit, e *fyne.DragEvent) bool {
	switch {
	case !b.scene.Machine || hit.Box != nil && hit.ID != hit.Box.Card.ID:
		return false
	case hit.Box != nil && hit.Grip == graph.Body:
		b.dragStates(hit, e.Position)
	default:
		b.dragWire(hit, e)
	}
	return true
}

func (b *Board) dragStates(hit graph.Hit, to fyne.Position) {
	if b.carried == nil {
		b.carried = &carry{board: b, move: b.liftStates(hit.ID)}
	}
	m, dragged := b.carried.move, hit.Rect
	at := dragged.Corner().Add(b.toScene(to).Sub(b.press.anchor))
	dragged.X, dragged.Y = float32(int(at.X)), float32(int(at.Y))
	if at, b.marks.Machine.Guides = dragged.Corner(), nil; !placesFreely() {
		at, b.marks.Machine.Guides = graph.Snap(dragged, m.others, guideReach/b.Zoom())
	}
	places := map[int]graph.Point{}
	for card, from := range m.drawn {
		card.At = at.Add(from.Sub(hit.Rect.Corner()))
		places[card.ID] = card.At
	}
	b.carried.apply = func() { b.delegate.PlaceStates(places) }
	b.scene = b.painter.Layout(b.model)
	b.raster.Refresh()
}

func placesFreely() bool {
	return modifiers()&fyne.KeyModifierAlt != 0
}

// liftStates takes up a state, and the rest of the selection if it is part of that.
func (b *Board) liftStates(id int) *move {
	m := &move{stored: map[*graph.Card]graph.Point{}, drawn: map[*graph.Card]graph.Point{}}
	for _, box := range b.scene.Boxes {
		if card := box.Card; card.ID == id || b.marks.Selected[id] && b.marks.Selected[card.ID] {
			m.stored[card], m.drawn[card] = card.At, box.Rect.Corner()
		} else {
			m.others = append(m.others, box.Rect)
		}
	}
	return m
}

func (b *Board) putBack(m *move) {
	for card, at := range m.stored {
		card.At = at
	}
	b.scene = b.painter.Layout(b.model)
}

// dragWire carries what the delegate makes of the grip, and draws an arrow between the fixed end and the pointer.
func (b *Board) dragWire(hit graph.Hit, e *fyne.DragEvent) {
	if b.carried != nil {
		b.carried.aim(e.AbsolutePosition)
	} else if cargo := b.delegate.Lift(hit); cargo != nil {
		(&carry{board: b, cargo: cargo}).aim(e.AbsolutePosition)
	} else {
		return
	}
	at := b.toScene(e.Position)
	wire := graph.Wire{From: hit.Rect, To: graph.Rect{X: at.X, Y: at.Y}}
	if drop := b.marks.Drop; drop != nil {
		wire.To, wire.Refused = drop.Box.Rect, drop.Refused
	}
	for _, a := range b.scene.Arrows {
		if a.Transition.ID != hit.ID {
			continue
		}
		if wire.From = a.From.Rect; hit.Grip == graph.Tail {
			wire.From, wire.To = wire.To, a.To.Rect
		}
	}
	b.marks.Machine.Wire = &wire
}

// Arrangement returns a tidy place for each card of the machine that is shown.
func (b *Board) Arrangement() map[int]graph.Point {
	places := b.painter.Arrange(b.model)
	maps.DeleteFunc(places, func(id int, _ graph.Point) bool { return graph.IsGhost(id) })
	return places
}

// machineSpots names the transitions, their ends, and the ports of the states.
func (b *Board) machineSpots() (spots []kit.Spot) {
	add := func(name string, r graph.Rect) {
		r = b.camera.view.ToViewport(r)
		spots = append(spots, kit.Spot{Name: name, At: fyne.NewPos(r.X, r.Y), Size: fyne.NewSize(r.W, r.H)})
	}
	dot := func(name string, p graph.Point) { add(name, graph.Rect{X: p.X - 2, Y: p.Y - 2, W: 4, H: 4}) }
	for _, a := range b.scene.Arrows {
		label, route := a.Transition.Label, a.From.Card.Title+" → "+a.To.Card.Title
		tail, head := a.Ends()
		add("arrow:"+label, a.Label)
		if h, lit := b.marks.Highlights[a.Transition.ID]; lit {
			add(h.Name+":"+route, a.Label)
		}
		dot("tail:"+route, tail)
		dot("head:"+route, head)
		if b.marks.Outcomes[a.Transition.ID].Result == graph.Success {
			add("fired:"+route, a.Label)
		}
	}
	if box := b.marks.Hovered; box != nil && b.scene.Machine {
		dot("port:"+box.Card.Title, box.Ports()[0].Add(graph.Point{X: -3}))
	}
	for _, guide := range b.marks.Machine.Guides {
		dot("guide", guide.From.Add(guide.To).Mul(0.5))
	}
	return spots
}
