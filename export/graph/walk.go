package graph

import "slices"

// Step returns the id of the item that an arrow key leads to. Up and down pass through a card's strips first.
// In a tree, a step against the flow is to the parent and one with it to the first child.
func (s *Scene) Step(from Hit, direction Point) (id int, ok bool) {
	if from.Box != nil && direction.Y != 0 {
		lines := from.Box.lines()
		if at := slices.Index(lines, from.ID) + int(direction.Y); at >= 0 && at < len(lines) {
			return lines[at], true
		}
	}
	var next *Box
	switch along := s.Flow.turn(direction).X; {
	case s.Machine:
		return s.stepInMachine(from, direction)
	case along < 0:
		next = from.Box.Parent
	case along > 0:
		next = firstReal(from.Box.Children)
	default:
		next = s.beside(from.Box, direction)
	}
	switch {
	case next == nil:
		return 0, false
	case direction.Y > 0:
		return next.lines()[0], true
	case direction.Y < 0:
		return next.lines()[len(next.lines())-1], true
	}
	return next.Card.ID, true
}

// lines lists the ids of the card and its strips from the top.
func (b *Box) lines() []int {
	var above, below []int
	for _, strip := range b.Card.Strips {
		switch {
		case IsGhost(strip.ID):
		case strip.Above:
			above = append(above, strip.ID)
		default:
			below = append(below, strip.ID)
		}
	}
	return append(append(above, b.Card.ID), below...)
}

// beside returns the next card as deep in the same branch. From the root it leads through the detached branches.
func (s *Scene) beside(b *Box, direction Point) *Box {
	top, depth := b.top()
	row := slices.DeleteFunc(slices.Clone(s.Boxes), func(other *Box) bool {
		otherTop, otherDepth := other.top()
		return !other.Card.real() || otherDepth != depth || depth > 0 && otherTop != top
	})
	if at := slices.Index(row, b) + int(direction.X+direction.Y); at >= 0 && at < len(row) {
		return row[at]
	}
	return nil
}

func (b *Box) top() (top *Box, depth int) {
	for top = b; top.Parent != nil; top = top.Parent {
		depth++
	}
	return top, depth
}

func firstReal(boxes []*Box) *Box {
	if at := slices.IndexFunc(boxes, func(b *Box) bool { return b.Card.real() }); at >= 0 {
		return boxes[at]
	}
	return nil
}

// stepInMachine finds the nearest state or transition, and prefers one straight ahead.
func (s *Scene) stepInMachine(from Hit, direction Point) (id int, ok bool) {
	if from.Box != nil {
		from.Rect = from.Box.Rect
	}
	var best float32
	consider := func(other int, r Rect) {
		d := r.Center().Sub(from.Rect.Center())
		along, across := d.X*direction.X+d.Y*direction.Y, abs(d.X*direction.Y-d.Y*direction.X)
		if cost := along + 2*across; along > 1 && !IsGhost(other) && (!ok || cost < best) {
			id, ok, best = other, true, cost
		}
	}
	for _, b := range s.Boxes {
		consider(b.Card.ID, b.Rect)
	}
	for _, a := range s.Arrows {
		consider(a.Transition.ID, a.Label)
	}
	return id, ok
}
