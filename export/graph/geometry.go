package graph

import "math"

// A Point is a position or an offset.
type Point struct{ X, Y float32 }

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p-q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by k.
func (p Point) Mul(k float32) Point { return Point{p.X * k, p.Y * k} }

// Length returns the distance from the origin.
func (p Point) Length() float32 { return float32(math.Sqrt(float64(p.X*p.X + p.Y*p.Y))) }

// unit returns p with length 1, or a step to the right if p has no direction.
func (p Point) unit() Point {
	if length := p.Length(); length > 1e-4 {
		return p.Mul(1 / length)
	}
	return Point{X: 1}
}

// left returns p turned a quarter to the left, as seen on the screen.
func (p Point) left() Point { return Point{p.Y, -p.X} }

// A Rect is a top left corner and a size.
type Rect struct{ X, Y, W, H float32 }

func rectAround(center Point, w, h float32) Rect {
	return Rect{center.X - w/2, center.Y - h/2, w, h}
}

// Spanning returns the rectangle that has a and b as opposite corners.
func Spanning(a, b Point) Rect { return Rect{X: a.X, Y: a.Y}.union(Rect{X: b.X, Y: b.Y}) }

// Corner returns the top left corner.
func (r Rect) Corner() Point { return Point{r.X, r.Y} }

// Center returns the middle.
func (r Rect) Center() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

func (r Rect) right() float32  { return r.X + r.W }
func (r Rect) bottom() float32 { return r.Y + r.H }

// Contains reports whether p is inside r.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.X && p.X < r.right() && p.Y >= r.Y && p.Y < r.bottom()
}

// Overlaps reports whether r and s share any area.
func (r Rect) Overlaps(s Rect) bool {
	return r.X < s.right() && s.X < r.right() && r.Y < s.bottom() && s.Y < r.bottom()
}

func (r Rect) grown(by float32) Rect { return Rect{r.X - by, r.Y - by, r.W + 2*by, r.H + 2*by} }

func (r Rect) moved(by Point) Rect { return Rect{r.X + by.X, r.Y + by.Y, r.W, r.H} }

func (r Rect) union(s Rect) Rect {
	x, y := min(r.X, s.X), min(r.Y, s.Y)
	return Rect{x, y, max(r.right(), s.right()) - x, max(r.bottom(), s.bottom()) - y}
}

// distance is how far p lies outside r.
func (r Rect) distance(p Point) float32 {
	return Point{max(r.X-p.X, p.X-r.right(), 0), max(r.Y-p.Y, p.Y-r.bottom(), 0)}.Length()
}

// exit is where the ray from the middle of r towards p leaves r.
func (r Rect) exit(p Point) Point {
	d := p.Sub(r.Center()).unit()
	return r.Center().Add(d.Mul(min(r.W/2/max(abs(d.X), 1e-6), r.H/2/max(abs(d.Y), 1e-6))))
}

// A curve is a cubic Bezier curve.
type curve [4]Point

func (c curve) at(t float32) Point {
	u := 1 - t
	return c[0].Mul(u * u * u).Add(c[1].Mul(3 * u * u * t)).Add(c[2].Mul(3 * u * t * t)).Add(c[3].Mul(t * t * t))
}

// bounds encloses the control points, and so the curve.
func (c curve) bounds() Rect {
	r := Rect{X: c[0].X, Y: c[0].Y}
	for _, p := range c[1:] {
		r = r.union(Rect{X: p.X, Y: p.Y})
	}
	return r
}

func abs(v float32) float32           { return max(v, -v) }
func clamp(v, lo, hi float32) float32 { return max(lo, min(v, hi)) }
func floor(v float32) int             { return int(math.Floor(float64(v))) }
func round(v float32) int             { return floor(v + 0.5) }
