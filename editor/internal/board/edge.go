package board

import (
	"time"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/export/graph"
)

const (
	edgeZone  = 24
	edgeSpeed = 28                     // a second, for each unit that the pointer is into the zone
	edgeDelay = 350 * time.Millisecond // so that a drag which only crosses the edge pans nothing
)

// An edgePan moves the view while a drag rests near the board's edge.
type edgePan struct {
	animation *fyne.Animation
	push      graph.Point
	again     func()
}

// edgePush is how far a point lies in the zone along the edges of an area, as the way in which the content moves.
func edgePush(at, size graph.Point) graph.Point {
	push := func(at, size float32) float32 {
		return min(max(edgeZone-at, 0), edgeZone) - min(max(at-size+edgeZone, 0), edgeZone)
	}
	return graph.Point{X: push(at.X, size.X), Y: push(at.Y, size.Y)}
}

// panAtEdge starts or stops panning for a drag that is now at a point. After each step, again aims the drag anew.
func (b *Board) panAtEdge(at fyne.Position, again func()) {
	b.edge.push, b.edge.again = edgePush(point(at), b.extent()), again
	if b.edge.push == (graph.Point{}) || b.carried == nil {
		b.stopEdgePan()
		return
	}
	if b.edge.animation != nil {
		return
	}
	last := time.Now().Add(edgeDelay)
	b.edge.animation = fyne.NewAnimation(time.Hour, func(float32) {
		if passed := time.Since(last); passed > 0 && b.edge.animation != nil {
			last = last.Add(passed)
			b.steer(b.camera.view.Panned(b.edge.push.Mul(edgeSpeed * float32(min(passed.Seconds(), 0.1)))))
			b.edge.again()
		}
	})
	b.edge.animation.Start()
}

func (b *Board) stopEdgePan() {
	if b.edge.animation != nil {
		b.edge.animation.Stop()
	}
	b.edge = edgePan{}
}
