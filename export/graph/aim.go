package graph

// A Zone is the part of a card that something is dropped on.
type Zone uint8

// The zones.
const (
	Onto   Zone = iota // the middle, or the space where children go: a new child
	Before             // the edge towards the sibling before
	After              // the edge towards the sibling after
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
		if d := b.Rect.distance(p); d < best && !IsGhost(b.Card.ID) {
			nearest, best = b, d
		}
	}
	if nearest == nil || nearest.Parent == nil || nearest.Card.Vacant {
		return nearest, Onto
	}
	r := nearest.Rect
	at, size, rim := s.Flow.turn(p.Sub(r.Corner())), s.Flow.turn(Point{r.W, r.H}), float32(headHeight/4)
	if s.Flow == TopDown {
		rim = headHeight / 2
	}
	switch {
	case at.Y < rim:
		return nearest, Before
	case at.Y > size.Y-rim:
		return nearest, After
	case at.X < 0:
		return nearest, Around
	}
	return nearest, Onto
}

// Within lists the ids of the cards that an area touches.
func (s *Scene) Within(area Rect) (ids []int) {
	for _, b := range s.Boxes {
		if b.Card.real() && b.Rect.Overlaps(area) {
			ids = append(ids, b.Card.ID)
		}
	}
	return ids
}
