package graph

import (
	"iter"
	"math"
)

const (
	arrowGap     = 3 // between an arrow and the states that it joins
	bendStep     = 26
	bendTries    = 9
	loopHeight   = 46
	loopTries    = 4
	trailSamples = 32
)

// What each flaw of a route costs. A label that hides something costs most, and is never left so.
const (
	costOfCovering     = 40
	costOfCrossedCard  = 60
	costOfShadowing    = 30
	costOfCrossedLabel = 4
)

// A trail is a path as a line of points.
type trail struct {
	points [trailSamples + 1]Point
	bounds Rect
}

func trailOf(path curve) (t trail) {
	t.bounds = Rect{X: path[0].X, Y: path[0].Y}
	for i := range t.points {
		p := path.at(float32(i) / trailSamples)
		t.points[i], t.bounds = p, t.bounds.union(Rect{X: p.X, Y: p.Y})
	}
	t.bounds = t.bounds.grown(1)
	return t
}

// crosses reports whether the trail runs through r.
func (t *trail) crosses(r Rect) bool {
	if !r.Overlaps(t.bounds) {
		return false
	}
	for i, to := range t.points[1:] {
		if from := t.points[i]; r.Overlaps(Rect{min(from.X, to.X), min(from.Y, to.Y), abs(from.X - to.X), abs(from.Y - to.Y)}) {
			return true
		}
	}
	return false
}

// nearest returns how far p is from the trail, and the trail's point that is so near.
func (t *trail) nearest(p Point) (distance float32, on Point) {
	distance = math.MaxFloat32
	for i, to := range t.points[1:] {
		step, off := to.Sub(t.points[i]), p.Sub(t.points[i])
		q := t.points[i].Add(step.Mul(clamp((off.X*step.X+off.Y*step.Y)/max(step.X*step.X+step.Y*step.Y, 1e-6), 0, 1)))
		if d := p.Sub(q).Length(); d < distance {
			distance, on = d, q
		}
	}
	return distance, on
}

// shadows reports whether the trail runs along another, so that the two would look like one.
func (t *trail) shadows(other *trail) bool {
	near := func(i int) bool {
		distance, _ := other.nearest(t.points[i])
		return distance < 2*arrowGap
	}
	const fifth = trailSamples / 5
	return other.bounds.grown(2*arrowGap).Contains(t.points[trailSamples/2]) &&
		near(trailSamples/2) && (near(trailSamples/2-fifth) || near(trailSamples/2+fifth))
}

func (a *Arrow) ways(twoWay bool) iter.Seq[curve] {
	if a.From == a.To {
		return loops(a.From.Rect)
	}
	return bends(a.From.Rect, a.To.Rect, twoWay)
}

func (a *Arrow) takeFirstWay(twoWay bool) {
	for path := range a.ways(twoWay) {
		a.path, a.trail, a.Label = path, trailOf(path), rectAround(a.labelSpots(path)[0], a.Label.W, a.Label.H)
		return
	}
}

// route tries ever wider ways and keeps the first that hides the least.
func (s *Scene) route(a *Arrow, twoWay bool) {
	best, detour := math.MaxInt, 0
	for path := range a.ways(twoWay) {
		if detour++; detour/2 >= best {
			break
		}
		trail := trailOf(path)
		flaws := detour/2 + s.pathCost(a, &trail)
		for _, middle := range a.labelSpots(path) {
			if flaws >= best {
				break
			}
			label := rectAround(middle, a.Label.W, a.Label.H)
			if cost := flaws + s.labelCost(label); cost < best {
				a.path, a.trail, a.Label, best = path, trail, label, cost
			}
		}
	}
	if s.clutter += best; s.covered(a.Label) > 0 {
		a.Label = s.clearing(a.Label)
	}
}

// labelSpots lists where the middle of the label may stand, the best first.
func (a *Arrow) labelSpots(path curve) []Point {
	apex := path.at(0.5)
	if a.From != a.To {
		return []Point{apex, path.at(0.4), path.at(0.6), path.at(0.3), path.at(0.7)}
	}
	outward := apex.Sub(path[0].Add(path[3]).Mul(0.5)).unit()
	return []Point{apex.Add(Point{outward.X * (a.Label.W/2 - arrowGap), outward.Y * (a.Label.H/2 - arrowGap)})}
}

// bends yields the ways between two states. Opposite transitions each keep to their own left while they can, which parts them.
func bends(from, to Rect, twoWay bool) iter.Seq[curve] {
	from, to = from.grown(arrowGap), to.grown(arrowGap)
	return func(yield func(curve) bool) {
		if !twoWay && !yield(straightPath(from, to)) {
			return
		}
		for try := 1; try <= bendTries; try++ {
			bend := float32(try * bendStep)
			if !yield(bentPath(from, to, bend)) || (!twoWay || try > 2) && !yield(bentPath(from, to, -bend)) {
				return
			}
			if try > 1 && (!yield(archedPath(from, to, bend)) || !yield(archedPath(from, to, -bend))) {
				return
			}
		}
	}
}

func bentPath(from, to Rect, bend float32) curve {
	span := to.Center().Sub(from.Center())
	via := from.Center().Add(span.Mul(0.5)).Add(span.unit().left().Mul(2 * bend))
	return pathVia(from.exit(via), via, to.exit(via))
}

func pathVia(start, via, end Point) curve {
	return curve{start, start.Add(via.Sub(start).Mul(2. / 3)), end.Add(via.Sub(end).Mul(2. / 3)), end}
}

// archedPath leaves and arrives sideways, to get past the states that lie between.
func archedPath(from, to Rect, bend float32) curve {
	aside := to.Center().Sub(from.Center()).unit().left().Mul(bend)
	start, end := from.exit(from.Center().Add(aside)), to.exit(to.Center().Add(aside))
	return curve{start, start.Add(aside), end.Add(aside), end}
}

// straightPath joins two rectangles level or upright where they face each other, and otherwise middle to middle.
func straightPath(from, to Rect) curve {
	start, end := from.exit(to.Center()), to.exit(from.Center())
	if left, right := max(from.X, to.X), min(from.right(), to.right()); right-left > headHeight {
		x := (left + right) / 2
		start, end = Point{x, clamp(to.Center().Y, from.Y, from.bottom())}, Point{x, clamp(from.Center().Y, to.Y, to.bottom())}
	} else if top, bottom := max(from.Y, to.Y), min(from.bottom(), to.bottom()); bottom-top > headHeight {
		y := (top + bottom) / 2
		start, end = Point{clamp(to.Center().X, from.X, from.right()), y}, Point{clamp(from.Center().X, to.X, to.right()), y}
	}
	return pathVia(start, start.Add(end).Mul(0.5), end)
}

// loops yields the ways from a state back to itself: on each of its sides, and then ever further out.
func loops(r Rect) iter.Seq[curve] {
	return func(yield func(curve) bool) {
		for try := range loopTries {
			for _, outward := range [...]Point{{Y: -1}, {Y: 1}, {X: 1}, {X: -1}} {
				foot := r.grown(arrowGap).exit(r.Center().Add(outward))
				half := outward.left().Mul(12 + 4*float32(try))
				top := foot.Add(outward.Mul(float32(loopHeight + try*bendStep*2)))
				if !yield(curve{foot.Add(half), top.Add(half.Mul(3)), top.Sub(half.Mul(3)), foot.Sub(half)}) {
					return
				}
			}
		}
	}
}

func (s *Scene) pathCost(a *Arrow, t *trail) (cost int) {
	for _, b := range s.Boxes {
		r := b.Rect
		if b != a.From && b != a.To {
			r = r.grown(2 * arrowGap)
		}
		if t.crosses(r) {
			cost += costOfCrossedCard
		}
	}
	for _, other := range s.Arrows {
		if t.crosses(other.Label) {
			cost += costOfCrossedLabel
		}
		if t.shadows(&other.trail) {
			cost += costOfShadowing
		}
	}
	return cost
}

func (s *Scene) labelCost(label Rect) int {
	cost := costOfCovering * s.covered(label)
	for _, other := range s.Arrows {
		if other.trail.crosses(label) {
			cost += costOfCrossedLabel
		}
	}
	return cost
}

// covered counts the states and labels that a label would hide or crowd.
func (s *Scene) covered(label Rect) (n int) {
	for _, b := range s.Boxes {
		if label.grown(arrowHead).Overlaps(b.Rect) {
			n++
		}
	}
	for _, a := range s.Arrows {
		if label.grown(arrowGap).Overlaps(a.Label) {
			n++
		}
	}
	return n
}

// clearing returns the nearest place for a label that has none on its arrow. A thin line then leads to it.
func (s *Scene) clearing(label Rect) Rect {
	// The count of rings is bounded for positions so large that a step is lost in rounding.
	for ring := 1; ring < 400; ring++ {
		for _, toward := range [...]Point{{0, -1}, {0, 1}, {1, 0}, {-1, 0}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}} {
			if moved := label.moved(toward.unit().Mul(float32(ring) * labelHeight / 2)); s.covered(moved) == 0 {
				return moved
			}
		}
	}
	return label
}
