package graph

import "strconv"

const (
	pinSize  = 9
	pinReach = 16 // the size of what the pointer must hit
)

// A Pin is a place on a tree's card from which an edge can be dragged.
type Pin uint8

// The pins.
const (
	NoPin  Pin = iota
	Inlet      // leads to the parent
	Outlet     // leads to the children, and folds them
)

// measureFold words how many cards a folded one hides, and takes on the worst of their problems.
func (b *Box) measureFold(f *fonts) {
	hidden := 0
	var count func(*Card)
	count = func(c *Card) {
		for _, child := range c.Children {
			if child.real() {
				hidden++
			}
			b.foldProblem = max(b.foldProblem, child.Problem)
			for _, strip := range child.Strips {
				b.foldProblem = max(b.foldProblem, strip.Problem)
			}
			count(child)
		}
	}
	if count(b.Card); hidden > 0 {
		b.fold = "+" + strconv.Itoa(hidden)
		b.foldWidth = f.width(b.fold, smallStyle) + 2*labelPadding
	}
}

func (b *Box) outletRect() Rect {
	if b.fold == "" {
		return rectAround(b.Outlet(), pinReach, pinReach)
	}
	length := b.flow.turn(Point{b.foldWidth, labelHeight}).X
	return rectAround(b.Outlet().Add(b.flow.turn(Point{X: length/2 - 3})), b.foldWidth, labelHeight)
}

// PinRect returns the area in which the pointer is on a pin, and whether the card has that pin.
func (b *Box) PinRect(pin Pin) (Rect, bool) {
	if pin == Inlet {
		return rectAround(b.Inlet(), pinReach, pinReach), !b.Card.Vacant && (b.Parent != nil || b.detached)
	}
	return b.outletRect(), b.Card.Branches
}

func (b *Box) pinAt(p Point) (Hit, bool) {
	for _, pin := range [...]Pin{Outlet, Inlet} {
		if r, has := b.PinRect(pin); has && r.Contains(p) {
			return Hit{ID: b.Card.ID, Rect: r, Box: b, Pin: pin}, true
		}
	}
	return Hit{}, false
}

// pins draws the outlet always, and the inlet when it is loose or about to be used.
func (f *frame) pins(b *Box) {
	p := &f.bright
	draw := func(pin Pin, at Point, joined bool) {
		size, ink := float32(pinSize), f.palette(b.faded && !b.detached).Edge
		if b == f.marks.Hovered {
			if ink = p.Muted; f.marks.HoveredPin == pin {
				size, ink = pinSize+4, p.Accent
			}
		}
		r := rectAround(at, size, size)
		if f.fill(r, size, ink); !joined {
			f.fill(r.grown(-1.7), size, p.Canvas)
		}
	}
	if _, has := b.PinRect(Inlet); has && (b.detached || b == f.marks.Hovered) {
		draw(Inlet, b.Inlet(), !b.detached)
	}
	switch {
	case b.fold != "" && b.foldProblem != Fine:
		f.pill(b.outletRect(), b.fold, p.problem(b.foldProblem), p.problem(b.foldProblem))
	case b.fold != "":
		f.pill(b.outletRect(), b.fold, p.Text, p.Muted)
	case b.Card.Branches:
		draw(Outlet, b.Outlet(), len(b.Children) > 0)
	}
}
