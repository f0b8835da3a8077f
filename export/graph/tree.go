package graph

const (
	columnGap   = 44 // between a card and its children, along the flow
	siblingGap  = 10
	branchGap   = 16 // between siblings of which one has children
	roleGap     = 9  // between a role's caption and its card
	detachedGap = 28 // the least space around a detached branch
)

// A Flow is the direction in which a tree grows from its root.
type Flow uint8

// The flows.
const (
	LeftToRight Flow = iota
	TopDown
)

// turn converts between the scene's axes and the flow's, in which X leads to the children and Y to the next sibling.
func (f Flow) turn(p Point) Point {
	if f == TopDown {
		return Point{p.Y, p.X}
	}
	return p
}

// layoutTree gives each branch a band of its own, so nothing overlaps, and the root stays where it is through edits.
func (s *Scene) layoutTree(m Model, f *fonts) {
	s.measure(m.Root, nil, f).place(Point{})
	for _, card := range m.Detached {
		placed := s.Boxes
		b := s.measure(card, nil, f)
		b.detached = true
		b.place(Point{})
		inlet := card.At.Sub(b.Rect.Corner())
		b.place(inlet)
		b.place(inlet.Add(s.clearance(b.extent, placed)))
	}
}

// clearance is how far r must slide across the flow to be clear of the boxes and their edges.
func (s *Scene) clearance(r Rect, boxes []*Box) (slide Point) {
	for moved := true; moved; {
		moved = false
		for _, b := range boxes {
			if taken, at := b.footprint(), r.moved(slide); at.Overlaps(taken.grown(detachedGap / 2)) {
				past := s.Flow.turn(Point{taken.right(), taken.bottom()}.Sub(at.Corner())).Y
				slide, moved = slide.Add(s.Flow.turn(Point{Y: past + detachedGap})), true
			}
		}
	}
	return slide
}

func (s *Scene) measure(c *Card, parent *Box, f *fonts) *Box {
	b := newBox(c, f)
	b.Parent, b.flow = parent, s.Flow
	b.faded = b.faded || parent != nil && parent.faded
	s.Boxes = append(s.Boxes, b)
	if c.Folded {
		b.measureFold(f)
	} else {
		for _, card := range c.Children {
			child := s.measure(card, b, f)
			b.Children, b.descendants = append(b.Children, child), b.descendants+child.descendants+1
		}
	}
	b.evenOut()
	b.stack()
	return b
}

// evenOut gives the children that have children one width, which lines up the next column.
func (b *Box) evenOut() {
	var widest float32
	for _, child := range b.Children {
		if len(child.Children) > 0 {
			widest = max(widest, child.Rect.W)
		}
	}
	for _, child := range b.Children {
		if len(child.Children) > 0 && b.flow == LeftToRight {
			child.Rect.W = widest
		}
	}
}

// stack sets the children side by side, centred on the card's pins, and so finds the breadth of the branch.
func (b *Box) stack() {
	b.above = b.headTop + b.headHeight/2
	b.below = b.Rect.H - b.above
	if b.flow == TopDown {
		b.above = max(b.Rect.W, b.roleWidth) / 2
		b.below = b.above
	}
	if len(b.Children) == 0 {
		return
	}
	for i, child := range b.Children[1:] {
		before := b.Children[i]
		child.drop = before.drop + before.below + gapBetween(before, child) + child.above
	}
	first, last := b.Children[0], b.Children[len(b.Children)-1]
	middle := last.drop / 2
	for _, child := range b.Children {
		child.drop -= middle
	}
	b.above, b.below = max(b.above, first.above-first.drop), max(b.below, last.drop+last.below)
}

func gapBetween(a, b *Box) float32 {
	if len(a.Children)+len(b.Children) > 0 || a.flow == TopDown {
		return branchGap
	}
	return siblingGap
}

// place puts the branch so that the edge from its parent ends at inlet.
func (b *Box) place(inlet Point) {
	b.Rect = b.Rect.moved(inlet.Sub(b.Inlet()))
	var captions float32
	for _, child := range b.Children {
		captions = max(captions, child.roleLength())
	}
	b.extent = b.footprint()
	for _, child := range b.Children {
		child.place(b.Outlet().Add(b.flow.turn(Point{columnGap + captions, child.drop})))
		b.extent = b.extent.union(child.extent)
	}
}

// footprint encloses the card with its caption, its fold and the edge that leads to it.
func (b *Box) footprint() Rect {
	r := b.Rect
	if b.Card.Role != "" {
		r = r.union(b.roleRect())
	}
	if b.fold != "" {
		r = r.union(b.outletRect())
	}
	if b.Parent != nil {
		r = r.union(rectAround(b.Parent.Outlet(), 1, 1))
	}
	return r
}

// Inlet returns the pin at which the edge from the parent ends.
func (b *Box) Inlet() Point {
	if b.flow == TopDown {
		return Point{b.Rect.Center().X, b.Rect.Y}
	}
	return Point{b.Rect.X, b.Head().Center().Y}
}

// Outlet returns the pin from which the edges to the children start.
func (b *Box) Outlet() Point {
	if b.flow == TopDown {
		return Point{b.Rect.Center().X, b.Rect.bottom()}
	}
	return Point{b.Rect.right(), b.Head().Center().Y}
}

// roleLength is how much of the edge the role's caption takes.
func (b *Box) roleLength() float32 {
	if b.Card.Role == "" {
		return 0
	}
	return b.flow.turn(Point{b.roleWidth, labelHeight}).X
}

func (b *Box) roleRect() Rect {
	return rectAround(b.Inlet().Sub(b.flow.turn(Point{X: roleGap + b.roleLength()/2})), b.roleWidth, labelHeight)
}
