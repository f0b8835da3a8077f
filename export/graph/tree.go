package graph

const (
	columnGap  = 40
	siblingGap = 10
	branchGap  = 16 // between siblings of which one has children
	roleGap    = 6  // between a role's caption and its card
)

// layoutTree places a tree from left to right. Each branch has a horizontal
// band to itself, so nothing overlaps, and the root stays where it is through edits.
func (s *Scene) layoutTree(root *Card, f *fonts) {
	s.measure(root, nil, f).place(Point{})
}

func (s *Scene) measure(c *Card, parent *Box, f *fonts) *Box {
	b := newBox(c, f)
	b.Parent = parent
	b.faded = b.faded || parent != nil && parent.faded
	s.Boxes = append(s.Boxes, b)
	var widest float32
	for _, card := range c.Children {
		child := s.measure(card, b, f)
		b.Children = append(b.Children, child)
		if len(child.Children) > 0 {
			widest = max(widest, child.Rect.W)
		}
	}
	// Siblings with children share a width, which lines up the next column.
	for _, child := range b.Children {
		if len(child.Children) > 0 {
			child.Rect.W = widest
		}
	}
	b.stack()
	return b
}

// stack sets the children one under another, centred on the card's title, and so finds the height of the branch.
func (b *Box) stack() {
	b.above = b.headTop + b.headHeight/2
	b.below = b.Rect.H - b.above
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
	if len(a.Children)+len(b.Children) > 0 {
		return branchGap
	}
	return siblingGap
}

// place puts the branch so that the edge from its parent ends at inlet.
func (b *Box) place(inlet Point) {
	b.Rect.X, b.Rect.Y = inlet.X, inlet.Y-b.headTop-b.headHeight/2
	var captions float32
	for _, child := range b.Children {
		captions = max(captions, child.roleWidth)
	}
	for _, child := range b.Children {
		child.place(b.outlet().Add(Point{columnGap + captions, child.drop}))
	}
}

func (b *Box) inlet() Point  { return Point{b.Rect.X, b.Head().Center().Y} }
func (b *Box) outlet() Point { return Point{b.Rect.right(), b.Head().Center().Y} }

// edge is the curve from the parent. It ends one column gap on, and a straight line leads from there to the card.
func (b *Box) edge() curve {
	from := b.Parent.outlet()
	to := Point{from.X + columnGap, b.inlet().Y}
	bend := Point{X: columnGap * 0.55}
	return curve{from, from.Add(bend), to.Sub(bend), to}
}

func (b *Box) roleRect() Rect {
	return rectAround(b.inlet().Sub(Point{X: roleGap + b.roleWidth/2}), b.roleWidth, labelHeight)
}
