package graph

// A DropMark shows where a dragged item would land.
type DropMark struct {
	Box     *Box
	Zone    Zone
	Refused bool
	// Strip, if set, is the strip of the box that the zone is before or after.
	Strip *Rect
}

// A Tether is an edge that is being dragged, from the side of the parent to that of the child.
type Tether struct{ From, To Point }

// gestures draws what the pointer is in the middle of.
func (f *frame) gestures(flow Flow) {
	if w := f.marks.Tether; w != nil {
		f.curve(flow.wire(w.From, w.To), activeWidth, f.bright.Accent)
	}
	if f.marks.Drop != nil {
		f.dropMark(*f.marks.Drop, flow)
	}
}

func (f *frame) dropMark(d DropMark, flow Flow) {
	const thickness = 4
	c, r := f.bright.Accent, d.Box.Rect.grown(siblingGap/2)
	if d.Refused {
		c = f.bright.Error
	}
	if d.Strip != nil {
		r, flow = *d.Strip, LeftToRight
	}
	var side Point
	switch d.Zone {
	case Onto:
		f.outline(r, cardRadius+siblingGap/2, 2, false, c)
		return
	case Before:
		side = flow.turn(Point{Y: -1})
	case After:
		side = flow.turn(Point{Y: 1})
	case Around:
		side = flow.turn(Point{X: -1})
	}
	middle := r.Center().Add(Point{side.X * r.W / 2, side.Y * r.H / 2})
	f.fill(rectAround(middle, max(r.W*abs(side.Y), thickness), max(r.H*abs(side.X), thickness)), thickness/2, c)
}
