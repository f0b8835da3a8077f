package graph

import "image/color"

const (
	edgeWidth   = 1.4
	activeWidth = 2.4
	elbowRadius = 8
)

// edges draws the path of the latest tick last, so that it lies on top.
func (f *frame) edges(boxes []*Box) {
	var taken, running []*Box
	for _, b := range boxes {
		switch outcome := f.outcome(b); {
		case b.Parent == nil:
		case outcome.Result == Running:
			running = append(running, b)
		case outcome.Result != Idle && !outcome.Stale:
			taken = append(taken, b)
		default:
			f.edge(b, edgeWidth, f.palette(b.faded || b.Card.Vacant).Edge)
		}
	}
	for _, b := range taken {
		c := f.bright.result(f.outcome(b).Result)
		f.edge(b, edgeWidth, mix(f.bright.Edge, c, 0.6))
	}
	for _, b := range running {
		f.edge(b, activeWidth, f.bright.Running)
	}
}

// edge joins a card to its parent. Rows are far wider than columns are tall, so from the top down a curve would be too flat to follow.
func (f *frame) edge(b *Box, width float32, c color.NRGBA) {
	from, to := b.Parent.Outlet(), b.Inlet()
	if b.flow == TopDown {
		f.elbow(from, to, width, c)
		return
	}
	level := Point{from.X + columnGap, to.Y}
	f.curve(LeftToRight.wire(from, level), width, c)
	f.line(level, to, width, c)
}

// wire is a curve that leaves and arrives along the flow.
func (f Flow) wire(from, to Point) curve {
	bend := f.turn(Point{X: clamp(abs(f.turn(to.Sub(from)).X), columnGap, 3*columnGap) * 0.55})
	return curve{from, from.Add(bend), to.Sub(bend), to}
}

// elbow goes down, across and down again.
func (f *frame) elbow(from, to Point, width float32, c color.NRGBA) {
	across := Point{X: clamp((to.X-from.X)/2, -elbowRadius, elbowRadius)}
	down := Point{Y: abs(across.X)}
	first, second := Point{from.X, from.Y + columnGap/2}, Point{to.X, from.Y + columnGap/2}
	f.line(from, first.Sub(down), width, c)
	f.curve(curve{first.Sub(down), first, first, first.Add(across)}, width, c)
	f.line(first.Add(across), second.Sub(across), width, c)
	f.curve(curve{second.Sub(across), second, second, second.Add(down)}, width, c)
	f.line(second.Add(down), to, width, c)
}
