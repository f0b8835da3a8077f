package graph

const (
	portReach  = 8 // how near the pointer must come to a port
	arrowReach = 6
	// SnapStep is the spacing of the grid to which states snap.
	SnapStep = gridStep / 2
)

// A Grip is the part of a state or transition that a drag takes hold of.
type Grip uint8

// The grips.
const (
	Body Grip = iota // of a transition, this stands for its head
	Port             // a dot on a state's border, from which a transition is drawn
	Tail             // the end at which a transition leaves its state
)

// Ports returns the middles of a state's sides.
func (b *Box) Ports() [4]Point {
	r, c := b.Rect, b.Rect.Center()
	return [...]Point{{r.right(), c.Y}, {c.X, r.bottom()}, {r.X, c.Y}, {c.X, r.Y}}
}

// gripAt finds the line of a transition, or a port. Arrows often end at ports, so they win outside the card.
func (s *Scene) gripAt(p Point) (hit Hit, found bool) {
	if !s.Machine {
		return Hit{}, false
	}
	for _, b := range s.Boxes {
		for _, port := range b.Ports() {
			if port.Sub(p).Length() <= portReach {
				hit, found = Hit{ID: b.Card.ID, Rect: b.Rect, Box: b, Grip: Port}, true
			}
		}
		if b.Rect.Contains(p) {
			return hit, found
		}
	}
	best := float32(arrowReach)
	for _, a := range s.Arrows {
		if !a.trail.bounds.grown(arrowReach).Contains(p) {
			continue
		}
		if distance, _ := a.trail.nearest(p); distance < best {
			hit, found, best = Hit{ID: a.Transition.ID, Rect: a.Label}, true, distance
			if tail, head := a.Ends(); 2*tail.Sub(p).Length() < head.Sub(p).Length() {
				hit.Grip = Tail
			}
		}
	}
	return hit, found
}

// A Guide is a line along which a dragged state lines up with another.
type Guide struct{ From, To Point }

// OnGrid returns the nearest point of the grid to which states snap.
func OnGrid(p Point) Point {
	return Point{float32(round(p.X/SnapStep)) * SnapStep, float32(round(p.Y/SnapStep)) * SnapStep}
}

// Snap returns where the corner of a dragged state comes to rest. On each axis its middle or an edge lines up
// with that of one of the others, if that is within reach; otherwise it goes to the grid.
func Snap(dragged Rect, others []Rect, reach float32) (at Point, guides []Guide) {
	flip := func(r Rect) Rect { return Rect{r.Y, r.X, r.H, r.W} }
	flipped := make([]Rect, len(others))
	for i, r := range others {
		flipped[i] = flip(r)
	}
	at = OnGrid(dragged.Corner())
	column, inColumn := lineUp(dragged, others, reach)
	row, inRow := lineUp(flip(dragged), flipped, reach)
	if inColumn {
		at.X = column.corner
	}
	if inRow {
		at.Y = row.corner
	}
	rest := Rect{at.X, at.Y, dragged.W, dragged.H}
	if span := rest.union(column.with).grown(SnapStep); inColumn {
		guides = append(guides, Guide{Point{column.line, span.Y}, Point{column.line, span.bottom()}})
	}
	if span := rest.union(flip(row.with)).grown(SnapStep); inRow {
		guides = append(guides, Guide{Point{span.X, row.line}, Point{span.right(), row.line}})
	}
	return at, guides
}

// An alignment is an upright line through two rectangles, and the X that puts the dragged one on it.
type alignment struct {
	with         Rect
	line, corner float32
}

func lineUp(dragged Rect, others []Rect, reach float32) (best alignment, found bool) {
	for _, share := range [...]float32{0.5, 0, 1} {
		for _, other := range others {
			line := other.X + other.W*share
			if corner := line - dragged.W*share; abs(corner-dragged.X) < reach {
				best, found, reach = alignment{other, line, float32(round(corner))}, true, abs(corner-dragged.X)-0.5
			}
		}
	}
	return best, found
}
