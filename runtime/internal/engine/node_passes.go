package engine

import "math"

// afterEachPass makes a decorator that waits for its child to end, and then decides.
func (b *builder) afterEachPass(decide func(r *run, pass Status) Status) {
	n, child := b.node, b.node.children[0]
	n.drives, n.runs = true, true
	n.work = func(r *run, _ Status) Status {
		result := r.visit(child, Idle)
		if result == Running {
			return Running
		}
		r.at = n.index
		return decide(r, result)
	}
}

func resultIf(over bool, pass Status) Status {
	if over {
		return pass
	}
	return Running
}

func buildRetry(b *builder) {
	left := b.countdown(b.count(true))
	b.afterEachPass(func(r *run, pass Status) Status { return resultIf(pass == Success || runsOut(left.of(r)), pass) })
}

func buildPassLoop(b *builder) {
	left, timeout := b.countdown(b.count(true)), b.duration("Timeout")
	deadline, counts := b.deadline(), b.node.enter
	b.node.enter = func(r *run) bool {
		if *deadline.of(r) = math.MaxInt64; !counts(r) {
			return false
		}
		if *left.of(r) != endless {
			return true
		}
		if length := timeout(r); length >= 0 {
			*deadline.of(r) = later(int64(r.world.now), length)
		}
		return true
	}
	b.afterEachPass(func(r *run, pass Status) Status {
		return resultIf(runsOut(left.of(r)) || int64(r.world.now) >= *deadline.of(r), pass)
	})
}

func buildConditionalLoop(b *builder) {
	g := b.newGuard()
	b.testValues(g)
	b.afterEachPass(func(r *run, pass Status) Status {
		if !g.observes() {
			return resultIf(!g.passes(r), pass)
		}
		passes, _, _ := g.observe(r)
		return resultIf(!passes, pass)
	})
}

func buildTimeLimit(b *builder) {
	n, child, isOver, place := b.node, b.node.children[0], b.timer(), b.place()
	n.drives = true
	n.attach().interrupt = func(r *run) bool {
		if !isOver(r) {
			return false
		}
		r.cause = place
		r.stopBelow(n, abortLive)
		return true
	}
	n.work = func(r *run, _ Status) Status {
		if isOver(r) {
			return Failure
		}
		return r.visit(child, Idle)
	}
}
