package graph

const (
	columnGap  = 40
	siblingGap = 10
	branchGap  = 16 // between siblings of which one has children
	roleGap    = 6  // between a role's caption and its card
)

// layoutTree places a tree from left to right. Each branch has a horizontal
// band to itself, so nothing overlaps and an edit moves only what lies below it.
func (s *Scene) layoutTree(root *Card, f *fonts) {
	s.measure(root, nil, f).place(0, 0)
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
	b.band = max(b.Rect.H, b.childrenHeight())
	return b
}

func (b *Box) childrenHeight() (height float32) {
	for i, child := range b.Children {
		height += b.gapBefore(i) + child.band
	}
	return height
}

func (b *Box) gapBefore(i int) float32 {
	switch {
	case i == 0:
		return 0
	case len(b.Children[i-1].Children)+len(b.Children[i].Children) > 0:
		return branchGap
	}
	return siblingGap
}

// place puts the branch in the band whose top left corner is given.
func (b *Box) place(x, top float32) {
	b.Rect.X, b.Rect.Y = x, top
	if len(b.Children) == 0 {
		return
	}
	var captions float32
	for _, child := range b.Children {
		captions = max(captions, child.roleWidth)
	}
	y := top + (b.band-b.childrenHeight())/2
	for i, child := range b.Children {
		y += b.gapBefore(i)
		child.place(b.Rect.right()+columnGap+captions, y)
		y += child.band
	}
	middle := (b.Children[0].inlet().Y + b.Children[len(b.Children)-1].inlet().Y) / 2
	b.Rect.Y = clamp(middle-b.headTop-b.headHeight/2, top, top+b.band-b.Rect.H)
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
