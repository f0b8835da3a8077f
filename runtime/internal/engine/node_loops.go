package engine

import (
	"math"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// endless is the count that never runs out.
const endless = -1

// count compiles a node's Count, which is read as 0 after an error. A loop
// that stays within one tick cannot be endless.
func (b *builder) count(mayBeEndless bool) func(*run) int64 {
	check := func(n int64) error {
		switch {
		case n == endless && !mayBeEndless:
			return diag.Say("a loop within one tick cannot be endless")
		case n < endless:
			return diag.Say("the count %d is negative; only -1, for without end, can be", n)
		}
		return nil
	}
	count := b.required("Count", reads)
	if count.Form == meta.Constant && count.Type.Kind.IsSigned() {
		if err := check(count.Value.Int()); err != nil {
			b.problem("count", "Count", diag.Because(err))
		}
	}
	return func(r *run) int64 {
		value := count.fetch(r)
		if !value.OK() {
			return 0
		}
		if value.Int() < 0 && count.Type.Kind.IsUnsigned() {
			return math.MaxInt64
		}
		if err := check(value.Int()); err != nil {
			r.fail(err)
			return 0
		}
		return value.Int()
	}
}

// runsOut takes one from a count, and reports whether that was the last.
func runsOut(left *int64) bool {
	if *left > 0 {
		*left--
	}
	return *left == 0
}

// countdown gives a loop its entry rule, and returns the number of passes left.
func (b *builder) countdown(count func(*run) int64) slot[int64] {
	left := share[int64](b.compiler, PassesField, b.node)
	b.node.addPart(part{name: "passes", offset: uintptr(left), matters: b.node.isRunningIn})
	b.node.enter = func(r *run) bool {
		*left.of(r) = count(r)
		return *left.of(r) != 0
	}
	return left
}

func buildLoop(b *builder) {
	withinTick := b.Flag("DoneWithinFrame")
	count := b.count(!withinTick)
	b.node.planner = loopPlanner(count)
	if withinTick {
		b.node.kind += " within a tick"
		b.repeat(count)
		return
	}
	left := b.countdown(count)
	b.node.runs = true
	b.decorate(func(r *run, _ Status) Status { return untilOver(runsOut(left.of(r))) })
}

func buildLoopUntil(b *builder) {
	left, awaited := b.countdown(b.count(true)), statusOf(b.Flag("Until"))
	b.node.runs = true
	b.decorate(func(r *run, child Status) Status {
		switch {
		case runsOut(left.of(r)):
			return Success
		case child == awaited:
			return awaited
		}
		return Running
	})
}

func buildRepeat(b *builder) { b.repeat(b.count(false)) }

// repeat makes all passes within the tick.
func (b *builder) repeat(count func(*run) int64) {
	n, passes, waits := b.node, b.countdown(count), b.Flag("DecorateWhenChildEnds")
	child := n.children[0]
	n.drives = true
	n.work = func(r *run, _ Status) Status {
		for range *passes.of(r) {
			r.spend(n, passCost)
			result := r.visit(child, Idle)
			for waits && result == Running {
				r.spend(n, spinCost)
				result = r.visit(child, Idle)
			}
			if result == Failure {
				return Failure
			}
		}
		return Success
	}
}

// buildUntil makes a node that returns usual, but last on every Count-th run.
func buildUntil(usual, last Status) func(*builder) {
	return func(b *builder) {
		count, left := b.count(true), remember[int64](b.compiler)
		b.node.addPart(part{name: "runs", offset: uintptr(left)})
		b.node.enter = func(r *run) bool {
			if *left.of(r) == 0 {
				*left.of(r) = count(r)
			}
			return *left.of(r) != 0
		}
		b.decorate(func(r *run, _ Status) Status {
			if runsOut(left.of(r)) {
				return last
			}
			return usual
		})
	}
}

func buildCountLimit(b *builder) {
	count, restart := b.count(true), b.customCondition()
	left, begun := keep[int64](b.compiler), keep[bool](b.compiler)
	b.node.addPart(part{name: "entries", offset: uintptr(left)})
	b.node.addPart(part{name: "begun", unit: flagUnit, offset: uintptr(begun)})
	b.node.enter = func(r *run) bool {
		if restart != nil && restart(r) || !*begun.of(r) {
			*left.of(r), *begun.of(r) = count(r), true
		}
		allowed := *left.of(r) != 0
		runsOut(left.of(r))
		return allowed
	}
	b.decorate(unchanged)
}
