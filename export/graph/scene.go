package graph

// A Scene is a model with everything measured and placed.
type Scene struct {
	Boxes  []*Box // the root first, and parents before their children
	Arrows []*Arrow
	Bounds Rect
	// Machine is true for a state machine, whose boxes have no parents.
	Machine bool
	clutter int // what the flaws of a machine's arrows cost
	Flow    Flow

	thumbnail thumbnail
}

// A Box is a placed card.
type Box struct {
	Card     *Card
	Rect     Rect
	Parent   *Box
	Children []*Box

	face
	flow     Flow
	faded    bool // the card or an ancestor is disabled
	detached bool
	// How far the branch reaches across the flow to either side of the card's pins, and how far those lie from the parent's.
	above, below, drop float32
	// extent encloses the branch, whose other boxes are the next descendants of the scene's.
	extent      Rect
	descendants int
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
	Pin  Pin
}

// Vacant reports whether the hit is on the stand-in for a missing child.
func (h Hit) Vacant() bool { return h.Box != nil && h.Box.Card.Vacant }

// Ghost reports whether the hit is on an item that is only for show.
func (h Hit) Ghost() bool { return IsGhost(h.ID) }

// Strip reports whether the hit is on a strip.
func (h Hit) Strip() bool { return h.Box != nil && h.ID != h.Box.Card.ID }

// Layout measures and places a model.
func (p *Painter) Layout(m Model) *Scene {
	s := &Scene{Machine: m.Machine}
	switch {
	case m.Root == nil:
		return s
	case s.Machine:
		s.layoutMachine(m, p.fonts)
	default:
		s.Flow = m.Flow
		s.layoutTree(m, p.fonts)
	}
	s.Bounds = s.Boxes[0].Rect
	for _, b := range s.Boxes {
		s.Bounds = s.Bounds.union(b.footprint())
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
		if hit, ok := b.pinAt(p); ok {
			return hit, true
		}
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

// touching lists the boxes of which something lies in an area. It passes over whole branches that do not.
func (s *Scene) touching(area Rect) (boxes []*Box) {
	for i := 0; i < len(s.Boxes); i++ {
		if b := s.Boxes[i]; b.descendants > 0 && !b.extent.Overlaps(area) {
			i += b.descendants
		} else if b.footprint().Overlaps(area) {
			boxes = append(boxes, b)
		}
	}
	return boxes
}
