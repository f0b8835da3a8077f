package arena

import (
	"math"

	"github.com/espalier-bt/espalier/meta"
)

// A Point is a place on the ground, in the game's units. Y points up the screen.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Distance returns how far another point is.
func (p Point) Distance(q Point) float64 { return math.Hypot(q.X-p.X, q.Y-p.Y) }

// Ahead returns the point at a distance, in a heading: degrees anticlockwise from the X axis.
func (p Point) Ahead(heading, distance float64) Point {
	sin, cos := math.Sincos(heading * math.Pi / 180)
	return Point{p.X + cos*distance, p.Y + sin*distance}
}

func (p Point) bearing(q Point) float64 { return math.Atan2(q.Y-p.Y, q.X-p.X) * 180 / math.Pi }

// groundAxes returns which fields of a type are a point's X and Y. A type with only x and z lies on the ground too.
func groundAxes(t *meta.Type) (x, y int, ok bool) {
	axes, ok := t.Axes()
	switch {
	case axes[0] < 0:
		return axes[1], axes[2], ok
	case axes[1] < 0:
		return axes[0], axes[2], ok
	}
	return axes[0], axes[1], ok
}

func pointOf(v meta.Value) (Point, bool) {
	x, y, ok := groundAxes(v.Type())
	if !ok {
		return Point{}, false
	}
	p := Point{v.Items()[x].Float(), v.Items()[y].Float()}
	return p, p.valid()
}

func (p Point) valid() bool { return math.Abs(p.X) <= farthest && math.Abs(p.Y) <= farthest }

// as returns the point as a value of a type that has axes.
func (p Point) as(t *meta.Type) meta.Value {
	x, y, _ := groundAxes(t)
	fields := append([]meta.Value(nil), meta.Zero(t).Items()...)
	fields[x], fields[y] = number(fields[x].Type(), p.X), number(fields[y].Type(), p.Y)
	return meta.ListValue(t, fields...)
}

// number rounds to thousandths, which keeps the values that the debugger shows readable.
func number(t *meta.Type, n float64) meta.Value {
	if t.Kind.IsFloat() {
		return meta.FloatValue(t, math.Round(n*1000)/1000)
	}
	return meta.IntValue(t, int64(math.Round(n)))
}
