package engine

import (
	"math"
	"time"
)

// timer compiles the Time or Frames of a node that waits. It gives the node its
// entry rule, and returns the test of whether the wait is over.
func (b *builder) timer() func(*run) bool {
	b.node.runs = true
	if b.Class.Field("Time") == nil {
		frames, deadline := b.required("Frames", reads), remember[int64](b.compiler)
		b.node.addPart(part{name: "frames", unit: frameUnit, offset: uintptr(deadline), matters: b.node.isRunningIn})
		b.node.enter = func(r *run) bool {
			count := frames.fetch(r)
			if !count.OK() || count.Float() <= 0 {
				return false
			}
			*deadline.of(r) = later(r.world.frame, count.Float()-1) // the frame of entry counts
			return true
		}
		return func(r *run) bool { return r.world.frame >= *deadline.of(r) }
	}
	milliseconds, deadline := b.required("Time", reads), b.deadline()
	b.node.enter = func(r *run) bool {
		length := milliseconds.fetch(r)
		if !length.OK() || !(length.Float() > 0) {
			return false
		}
		*deadline.of(r) = later(int64(r.world.now), max(math.Round(length.Float()*float64(time.Millisecond)), 1))
		return true
	}
	return func(r *run) bool { return int64(r.world.now) >= *deadline.of(r) }
}

// deadline gives the node a reading of the clock, which its entry rule sets.
func (b *builder) deadline() slot[int64] {
	deadline := remember[int64](b.compiler)
	b.node.addPart(part{name: "time", unit: timeUnit, offset: uintptr(deadline), matters: b.node.mayRunIn})
	return deadline
}

// later adds without overflow: a wait beyond the clock's range never ends.
func later(now int64, length float64) int64 {
	if length >= float64(math.MaxInt64-now) {
		return math.MaxInt64
	}
	return now + int64(length)
}

func untilOver(over bool) Status {
	if over {
		return Success
	}
	return Running
}

func buildWait(b *builder) {
	isOver := b.timer()
	b.node.act = func(r *run) Status { return untilOver(isOver(r)) }
}

func buildTimed(b *builder) {
	isOver := b.timer()
	b.decorate(func(r *run, _ Status) Status { return untilOver(isOver(r)) })
}
