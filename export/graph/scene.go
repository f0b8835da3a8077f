package graph

// A Scene is a model with everything measured and placed.
type Scene struct {
	Boxes  []*Box // the root first, and parents before their children
	Arrows []*Arrow
	Bounds Rect
	// Machine is true for a state machine, whose boxes have no parents.
	Machine bool
	clutter int // what the flaws of a machine's arrows cost
}

// A Box is a placed card.
type Box struct {
	Card     *Card
	Rect     Rect
	Parent   *Box
	Children []*Box

	face
	faded bool // the card or an ancestor is disabled
	// How far the branch reaches above and below the card's title, and how far that lies below the parent's.
	above, below, drop float32
}

// An Arrow is a placed transition.
type Arrow struct {
	Transition Transition
	Label      Rect
	From, To   *Box

	text  string
	path  curve
	trail trail
}

// A Hit is a card, one of its strips or a transition.
type Hit struct {
	ID   int
	Rect Rect
	Box  *Box // nil for a transition
	Grip Grip
}

// Vacant reports whether the hit is on the stand-in for a missing child.
func (h Hit) Vacant() bool { return h.Box != nil && h.Box.Card.Vacant }

// Layout measures and places a model.
func (p *Painter) Layout(m Model) *Scene {
	s := &Scene{Machine: m.Machine}
	switch {
	case m.Root == nil:
		return s
	case s.Machine:
		s.layoutMachine(m, p.fonts)
	default:
		s.layoutTree(m.Root, p.fonts)
	}
	s.Bounds = s.Boxes[0].Rect
	for _, b := range s.Boxes {
		s.Bounds = s.Bounds.union(b.Rect)
	}
	for _, a := range s.Arrows {
		s.Bounds = s.Bounds.union(a.Label).union(a.trail.bounds)
	}
	return s
}

// At returns what lies under a point.
func (s *Scene) At(p Point) (Hit, bool) {
	for _, a := range s.Arrows {
		if a.Label.Contains(p) {
			return Hit{ID: a.Transition.ID, Rect: a.Label}, true
		}
	}
	if hit, ok := s.gripAt(p); ok {
		return hit, true
	}
	for _, b := range s.Boxes {
		if !b.Rect.Contains(p) {
			continue
		}
		for i, strip := range b.Card.Strips {
			if r := b.stripRect(i); r.Contains(p) {
				return Hit{ID: strip.ID, Rect: r, Box: b}, true
			}
		}
		return Hit{ID: b.Card.ID, Rect: b.Rect, Box: b}, true
	}
	return Hit{}, false
}

// Find returns the card, strip or transition that has an id.
func (s *Scene) Find(id int) (Hit, bool) {
	for _, b := range s.Boxes {
		if b.Card.ID == id && !b.Card.Vacant {
			return Hit{ID: id, Rect: b.Rect, Box: b}, true
		}
		for i, strip := range b.Card.Strips {
			if strip.ID == id {
				return Hit{ID: id, Rect: b.stripRect(i), Box: b}, true
			}
		}
	}
	for _, a := range s.Arrows {
		if a.Transition.ID == id {
			return Hit{ID: id, Rect: a.Label}, true
		}
	}
	return Hit{}, false
}

// A Zone is the part of a card that something is dropped on.
type Zone uint8

// The zones.
const (
	Onto   Zone = iota // the middle, or the space to the right: a new child
	Before             // the top edge: the sibling before
	After              // the bottom edge: the sibling after
	Around             // the edge that leads in: a new parent
)

// dropReach is how far from a card a drop still means that card.
const dropReach = 44

// ZoneAt returns the card that a drop at p aims at, if any, and the part of it.
func (s *Scene) ZoneAt(p Point) (*Box, Zone) {
	var nearest *Box
	best := float32(dropReach)
	if s.Machine {
		best = 1
	}
	for _, b := range s.Boxes {
		if d := b.Rect.distance(p); d < best {
			nearest, best = b, d
		}
	}
	if nearest == nil || nearest.Parent == nil || nearest.Card.Vacant {
		return nearest, Onto
	}
	r := nearest.Rect
	switch {
	case p.Y < r.Y+headHeight/4:
		return nearest, Before
	case p.Y > r.bottom()-headHeight/4:
		return nearest, After
	case p.X < r.X:
		return nearest, Around
	}
	return nearest, Onto
}

// Neighbor returns the card that a step from b in a direction leads to, or nil.
// In a tree, left is the parent and right the first child.
func (s *Scene) Neighbor(b *Box, direction Point) *Box {
	if !s.Machine && direction.X < 0 {
		return b.Parent
	}
	if !s.Machine && direction.X > 0 {
		return firstReal(b.Children)
	}
	var nearest *Box
	var best float32
	for _, other := range s.Boxes {
		d := other.Rect.Center().Sub(b.Rect.Center())
		along, across := d.X*direction.X+d.Y*direction.Y, abs(d.X*direction.Y-d.Y*direction.X)
		if along <= 0 || other.Card.Vacant || other.depth() != b.depth() {
			continue
		}
		if !s.Machine {
			across = 0
		}
		if cost := along + 2*across; nearest == nil || cost < best {
			nearest, best = other, cost
		}
	}
	return nearest
}

func firstReal(boxes []*Box) *Box {
	for _, b := range boxes {
		if !b.Card.Vacant {
			return b
		}
	}
	return nil
}

func (b *Box) depth() (n int) {
	for ; b.Parent != nil; b = b.Parent {
		n++
	}
	return n
}
