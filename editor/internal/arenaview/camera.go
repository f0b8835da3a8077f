package arenaview

import (
	"math"
	"slices"

	"github.com/espalier-bt/espalier/editor/arena"
	"github.com/espalier-bt/espalier/export/graph"
)

const leastScale, mostScale = 1e-4, 400

// A camera looks straight down on the ground.
type camera struct {
	middle arena.Point
	// scale is the size of one unit on the screen.
	scale float64
	size  graph.Point
}

func (c camera) toScreen(p arena.Point) graph.Point {
	return c.size.Mul(0.5).Add(pt(float32((p.X-c.middle.X)*c.scale), float32((c.middle.Y-p.Y)*c.scale)))
}

func (c camera) toGround(p graph.Point) arena.Point {
	p = p.Sub(c.size.Mul(0.5))
	return arena.Point{X: c.middle.X + float64(p.X)/c.scale, Y: c.middle.Y - float64(p.Y)/c.scale}
}

func (c *camera) pan(by graph.Point) { c.middle = c.toGround(c.size.Mul(0.5).Sub(by)) }

// zoom keeps the ground under a point of the screen in place.
func (c *camera) zoom(pivot graph.Point, factor float64) {
	under := c.toGround(pivot)
	c.scale = max(leastScale, min(c.scale*factor, mostScale))
	c.pan(pivot.Sub(c.toScreen(under)))
}

// shows reports whether each body of a scene is above the bottom edge, with room for a name.
func (c camera) shows(scene arena.Scene) bool {
	return !slices.ContainsFunc(scene, func(b arena.Body) bool { return c.toScreen(b.Point).Y > c.size.Y-bodyRadius-captionDepth })
}

// fit shows all of a scene, with room for names and captions.
func (c *camera) fit(scene arena.Scene) {
	const marginX, marginY, leastSpan = 58, 70, 10
	low, high := arena.Point{}, arena.Point{}
	for i, b := range scene {
		if i == 0 {
			low, high = b.Point, b.Point
		}
		low, high = arena.Point{X: min(low.X, b.X), Y: min(low.Y, b.Y)}, arena.Point{X: max(high.X, b.X), Y: max(high.Y, b.Y)}
	}
	across := math.Max(float64(c.size.X-2*marginX), marginX) / max(high.X-low.X, leastSpan)
	down := math.Max(float64(c.size.Y-2*marginY), marginY) / max(high.Y-low.Y, leastSpan)
	c.middle, c.scale = arena.Point{X: (low.X + high.X) / 2, Y: (low.Y + high.Y) / 2}, max(leastScale, min(across, down))
}
