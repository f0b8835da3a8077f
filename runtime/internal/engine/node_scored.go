package engine

import (
	"cmp"
	"math"
	"slices"
)

// buildScore makes a node that only carries a score, which its parent reads.
func buildScore(b *builder) {
	b.weights[b.node] = b.required("Score", reads)
	buildPassThrough(b)
}

// scorer compiles the scores of a node's children. One that cannot be read is NaN, which cmp.Compare puts below all numbers.
func (b *builder) scorer() func(r *run, child int) float64 {
	n, scores := b.node, make([]operand, len(b.node.children))
	for i, child := range n.children {
		scores[i] = b.weights[child]
	}
	return func(r *run, i int) float64 {
		score := math.NaN()
		r.at = n.children[i].index
		if value := scores[i].fetch(r); value.OK() {
			score = value.Float()
		}
		if r.at = n.index; r.tracer != nil {
			r.tracer(Trace{Kind: Scored, Place: r.instance().placeOf(n.children[i]), Score: score})
		}
		return score
	}
}

type ranking struct {
	child index
	score float64
}

func buildPrioritySelector(b *builder) {
	if !b.needsChildren("DecoratorPriority") {
		return
	}
	n, score := b.node, b.scorer()
	b.runInOwnOrder(Failure)
	n.enter = func(r *run) bool {
		r.rankings = r.rankings[:0]
		for i, child := range n.children {
			r.rankings = append(r.rankings, ranking{child.index, score(r, i)})
		}
		slices.SortStableFunc(r.rankings, func(x, y ranking) int { return cmp.Compare(y.score, x.score) })
		order := r.instance().orderOf(n)
		for i, ranked := range r.rankings {
			order[i] = ranked.child
		}
		return true
	}
}

func buildUtilitySelector(b *builder) {
	if !b.needsChildren("DecoratorUtility") {
		return
	}
	n, score, chosen := b.node, b.scorer(), b.usePosition()
	rememberResults(b) // a child whose result is Failure has left the contest
	best := func(r *run) (winner *node) {
		var highest float64
		for i, child := range n.children {
			if *child.state.of(r) == Failure {
				continue
			}
			this := score(r, i)
			if order := cmp.Compare(this, highest); winner == nil || order > 0 || order == 0 && *child.state.of(r) == Running {
				winner, highest = child, this
			}
		}
		return winner
	}
	if !b.Flag("Hold") {
		n.attach().interrupt = func(r *run) bool {
			running, winner := r.node(*chosen.of(r)), best(r)
			if winner == nil || winner == running || running.index == 0 {
				return false
			}
			r.cause = r.instance().placeOf(winner)
			r.stop(running, abortLive)
			*running.state.of(r), *chosen.of(r) = Idle, winner.index
			return true
		}
	}
	n.work = func(r *run, result Status) Status {
		if at := *chosen.of(r); result == Idle && at != 0 {
			result = r.visit(r.node(at), Idle)
		}
		for result == Idle || result == Failure {
			winner := best(r)
			if winner == nil {
				return Failure
			}
			*chosen.of(r) = winner.index
			result = r.visit(winner, Idle)
		}
		return result
	}
}
