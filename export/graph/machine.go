package graph

const (
	stateGap   = 24 // the least space between states
	arrowGap   = 3  // between an arrow and the states that it joins
	bendStep   = 26
	bendTries  = 9
	loopHeight = 46
)

// layoutMachine puts states at their stored positions and routes the transitions between them.
func (s *Scene) layoutMachine(m Model, f *fonts) {
	byID := map[int]*Box{}
	for _, card := range append([]*Card{m.Root}, m.States...) {
		b := newBox(card, f)
		b.Rect = s.freeSpot(b.Rect.moved(card.At))
		s.Boxes = append(s.Boxes, b)
		byID[card.ID] = b
	}
	joined := map[[2]int]bool{}
	for _, t := range m.Transitions {
		joined[[2]int{t.From, t.To}] = true
	}
	for _, t := range m.Transitions {
		from, to := byID[t.From], byID[t.To]
		if from == nil || to == nil {
			continue
		}
		a := &Arrow{Transition: t, text: f.cut(t.Label, smallStyle, maxLabelWidth)}
		a.Label = Rect{W: f.width(a.text, smallStyle) + 2*labelPadding, H: labelHeight}
		s.route(a, from.Rect, to.Rect, joined[[2]int{t.To, t.From}])
		s.Arrows = append(s.Arrows, a)
	}
}

// freeSpot slides r down until it is clear of the boxes placed so far. Stored
// positions were chosen for cards of other sizes, or for none at all.
func (s *Scene) freeSpot(r Rect) Rect {
	for moved := true; moved; {
		moved = false
		for _, b := range s.Boxes {
			if y := b.Rect.bottom() + stateGap; y > r.Y && r.Overlaps(b.Rect.grown(stateGap/4)) {
				r.Y, moved = y, true
			}
		}
	}
	return r
}

// route tries ever wider bends and keeps the first that hides the least.
// Opposite transitions each keep to their own left, which parts them.
func (s *Scene) route(a *Arrow, from, to Rect, twoWay bool) {
	best := -1
	for try := range bendTries {
		path := bentPath(from, to, bendOf(try, twoWay))
		if from == to {
			path = loopPath(from, try)
		}
		crossings := s.crossings(path, from, to)
		for _, t := range [...]float32{0.5, 0.38, 0.62} {
			label := rectAround(path.at(t), a.Label.W, a.Label.H)
			if cost := crossings + 2*s.covered(label); best < 0 || cost < best {
				a.path, a.Label, best = path, label, cost
			}
		}
		if best == 0 {
			return
		}
	}
}

func bendOf(try int, twoWay bool) float32 {
	switch {
	case twoWay:
		return float32(try+1) * bendStep
	case try%2 == 1:
		return float32(try+1) * bendStep
	}
	return -float32(try) * bendStep
}

func bentPath(from, to Rect, bend float32) curve {
	from, to = from.grown(arrowGap), to.grown(arrowGap)
	span := to.Center().Sub(from.Center())
	via := from.Center().Add(span.Mul(0.5)).Add(span.unit().left().Mul(2 * bend))
	start, end := from.exit(via), to.exit(via)
	if bend == 0 {
		start, end = straightEnds(from, to)
		via = start.Add(end).Mul(0.5)
	}
	return curve{start, start.Add(via.Sub(start).Mul(2. / 3)), end.Add(via.Sub(end).Mul(2. / 3)), end}
}

// straightEnds joins two rectangles level or upright where they face each other, and otherwise middle to middle.
func straightEnds(from, to Rect) (start, end Point) {
	if left, right := max(from.X, to.X), min(from.right(), to.right()); right-left > headHeight {
		x := (left + right) / 2
		return Point{x, clamp(to.Center().Y, from.Y, from.bottom())}, Point{x, clamp(from.Center().Y, to.Y, to.bottom())}
	}
	if top, bottom := max(from.Y, to.Y), min(from.bottom(), to.bottom()); bottom-top > headHeight {
		y := (top + bottom) / 2
		return Point{clamp(to.Center().X, from.X, from.right()), y}, Point{clamp(from.Center().X, to.X, to.right()), y}
	}
	return from.exit(to.Center()), to.exit(from.Center())
}

// loopPath leads from a state back to itself, over and under it by turns.
func loopPath(r Rect, try int) curve {
	y, rise := r.Y-arrowGap, -float32(loopHeight+try/2*bendStep*3/2)
	if try%2 == 1 {
		y, rise = r.bottom()+arrowGap, -rise
	}
	x := r.Center().X
	return curve{{x - 16, y}, {x - 44, y + rise}, {x + 44, y + rise}, {x + 16, y}}
}

// crossings counts the other states and labels that a path runs through.
func (s *Scene) crossings(path curve, from, to Rect) (n int) {
	const samples = 24
	reach := path.bounds().grown(1)
	crosses := func(r Rect) bool {
		for i := 1; i < samples && r.Overlaps(reach); i++ {
			if r.Contains(path.at(float32(i) / samples)) {
				return true
			}
		}
		return false
	}
	for _, b := range s.Boxes {
		if b.Rect != from && b.Rect != to && crosses(b.Rect.grown(arrowGap)) {
			n++
		}
	}
	for _, a := range s.Arrows {
		if crosses(a.Label) {
			n++
		}
	}
	return n
}

// covered counts the states and labels that a label would hide or crowd.
func (s *Scene) covered(label Rect) (n int) {
	for _, b := range s.Boxes {
		if label.grown(arrowHead).Overlaps(b.Rect) {
			n++
		}
	}
	for _, a := range s.Arrows {
		if label.grown(arrowGap).Overlaps(a.Label) {
			n++
		}
	}
	return n
}
