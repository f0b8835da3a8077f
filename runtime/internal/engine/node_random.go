package engine

import (
	"math"

	"github.com/espalier-bt/espalier/meta"
)

// random is an agent's own stream: SplitMix64, whose whole state is one word.
type random uint64

func (s *random) next() uint64 {
	*s += 0x9e3779b97f4a7c15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

func (s *random) float() float64 { return float64(s.next()>>11) / (1 << 53) }

// newRandom scrambles twice, so that the streams of neighbouring seeds and ids do not overlap.
func newRandom(seed, id uint64) random {
	s := random(seed)
	s = random(s.next() ^ id)
	return random(s.next())
}

// generator compiles a draw from [0, 1): a call of the node's method, or the agent's stream.
func (b *builder) generator() func(*run) float64 {
	own := func(r *run) float64 { return r.agent.random.float() }
	if o, err := b.Operand("RandomGenerator"); err == nil && (o.Form != meta.Call || o.Type.Kind != meta.KindFloat32) {
		return own // behaviac never calls a method of another type
	}
	method := b.optional("RandomGenerator")
	return func(r *run) float64 {
		if drawn := method.fetch(r); drawn.OK() && drawn.Float() > 0 {
			return min(drawn.Float(), math.Nextafter(1, 0))
		}
		return 0
	}
}

func buildRandomSequence(b *builder) { buildShuffled(b, Success) }

func buildRandomSelector(b *builder) { buildShuffled(b, Failure) }

func buildShuffled(b *builder, goOn Status) {
	n, count, draw := b.node, len(b.node.children), b.generator()
	b.runInOwnOrder(goOn)
	// behaviac's shuffle, which slightly favours the order in the file.
	n.enter = func(r *run) bool {
		order := r.instance().resetOrder(n)
		for range count {
			x := int(float64(count) * draw(r))
			y := int(float64(count) * draw(r))
			order[x], order[y] = order[y], order[x]
		}
		return true
	}
}

// buildWeight makes a node that only carries a weight, which its parent reads.
func buildWeight(b *builder) {
	b.weights[b.node] = b.required("Weight", reads)
	buildPassThrough(b)
}

func buildWeightedChoice(b *builder) {
	if !b.needsChildren("DecoratorWeight") {
		return
	}
	n, draw, chosen := b.node, b.generator(), b.usePosition()
	weights, read := make([]operand, len(n.children)), make([]slot[int64], len(n.children))
	for i, child := range n.children {
		weights[i], read[i] = b.weights[child], remember[int64](b.compiler)
	}
	n.enter = func(r *run) bool {
		for i, weight := range weights {
			value := weight.fetch(r)
			if !value.OK() {
				return false
			}
			*read[i].of(r) = max(value.Int(), 0)
		}
		return true
	}
	n.work = func(r *run, delivered Status) Status {
		if delivered != Idle {
			return delivered
		}
		if *chosen.of(r) == 0 {
			i := pick(r, read, draw(r))
			if i < 0 {
				return Failure
			}
			*chosen.of(r) = n.children[i].index
		}
		return r.visit(r.node(*chosen.of(r)), Idle)
	}
}

// pick returns the child in whose share of the total weight a draw falls, or -1 if all weights are 0.
func pick(r *run, weights []slot[int64], draw float64) int {
	var total, sum float64
	for _, weight := range weights {
		total += float64(*weight.of(r))
	}
	for i, weight := range weights {
		if sum += float64(*weight.of(r)); *weight.of(r) > 0 && sum >= draw*total {
			return i
		}
	}
	return -1
}
