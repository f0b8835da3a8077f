package engine

import (
	"math"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// errand makes a leaf that keeps the game busy from its first Running answer to
// its last. If the node ends in between, for whatever reason, the game is told to stop.
// ask gets the game's answer, or says by own that the node has decided for itself.
func (b *builder) errand(ask func(r *run, first bool) (result Status, own bool), stop func(*run)) {
	n := b.node
	b.needsInterface()
	busy := b.owe(func(r *run, _ Status, _ bool) { stop(r) })
	n.runs, n.planner = true, actionPlanner{}
	n.act = func(r *run) Status {
		result, own := ask(r, !*busy.of(r))
		if own {
			return result
		}
		*busy.of(r) = result == Running
		return r.checked(result)
	}
}

// stubErrand is errand for an agent with no game. The stub's default is to succeed at once.
func (b *builder) stubErrand(args []operand, stop string, stopArgs ...operand) {
	ask, tell := b.gameCall(b.Class.Name, meta.Status, args...), b.gameCall(stop, meta.Void, stopArgs...)
	loops := b.Flag("Looping")
	b.errand(func(r *run, _ bool) (Status, bool) {
		answer, ok := ask(r)
		switch {
		case !ok:
			return Failure, true
		case answer.Type() != nil && answer.Int() != int64(Success):
			return Status(min(uint64(answer.Int()), uint64(Running+1))), false
		}
		return resultIf(!loops, Success), false
	}, func(r *run) { tell(r) })
}

func buildMoveTo(b *builder) {
	if game := b.game; b.class.IsStub() {
		b.stubErrand([]operand{b.required("Target", reads), b.required("Radius", reads)}, "StopMoving")
	} else {
		location, radius := b.location(), b.number("Radius")
		b.errand(func(r *run, _ bool) (Status, bool) {
			target, ok := location(r)
			if near := radius(r); ok && r.wayTo(target).length() > near {
				return game.MoveToward(r.agent.Object(), target, float32(near)), false
			}
			return statusOf(ok), true
		}, func(r *run) { game.StopMoving(r.agent.Object()) })
	}
	b.giveUpAfter(b.duration("Timeout"))
}

// giveUpAfter fails a leaf that is still running after a time, if that is above 0.
func (b *builder) giveUpAfter(timeout func(*run) float64) {
	deadline, act := b.deadline(), b.node.act
	b.node.enter = func(r *run) bool {
		*deadline.of(r) = math.MaxInt64
		if length := timeout(r); length > 0 {
			*deadline.of(r) = later(int64(r.world.now), length)
		}
		return true
	}
	b.node.act = func(r *run) Status {
		result := act(r)
		if result == Running && int64(r.world.now) >= *deadline.of(r) {
			return Failure
		}
		return result
	}
}

func buildRotateTo(b *builder) {
	if b.class.IsStub() {
		b.stubErrand([]operand{b.required("Target", reads), b.required("Precision", reads)}, "StopRotating")
		return
	}
	game, location, precision := b.game, b.location(), b.number("Precision")
	b.errand(func(r *run, _ bool) (Status, bool) {
		target, ok := location(r)
		if ok && degreesBetween(game.Facing(r.agent.Object()), r.wayTo(target)) > precision(r) {
			return game.RotateToward(r.agent.Object(), target), false
		}
		return statusOf(ok), true
	}, func(r *run) { game.StopRotating(r.agent.Object()) })
}

// degreesBetween counts a target at the agent's own position as faced, and no facing as the worst.
func degreesBetween(facing, way Vector) float64 {
	if way == (Vector{}) {
		return 0
	} else if facing == (Vector{}) {
		return 180
	}
	return math.Acos(min(max(facing.dot(way)/facing.length()/way.length(), -1), 1)) * 180 / math.Pi
}

func buildPlayAnimation(b *builder) {
	given, loops, game := b.required("Animation", reads), b.Flag("Looping"), b.game
	// The name is kept, since the one to stop is the one that was started.
	shape := b.types.Native(meta.String)
	name := keep[string](b.compiler)
	b.node.addPart(part{name: "animation", unit: valueUnit, shape: shape, offset: uintptr(name)})
	b.node.enter = func(r *run) bool {
		value := given.fetch(r)
		return value.OK() && shape.Cell(host.AddressOf(name.of(r)), 0).Set(value)
	}
	if b.class.IsStub() {
		kept := fixed(shape, address{inInstance, uint32(name)})
		kept.Type = meta.String
		b.stubErrand([]operand{kept, b.literal(meta.BoolValue(loops))}, "StopAnimation", kept)
		return
	}
	b.errand(func(r *run, first bool) (Status, bool) {
		if first && !game.StartAnimation(r.agent.Object(), *name.of(r), loops) {
			return Failure, false
		}
		return untilOver(!loops && !game.IsAnimating(r.agent.Object(), *name.of(r))), false
	}, func(r *run) { game.StopAnimation(r.agent.Object(), *name.of(r)) })
}

func buildCustomTask(b *builder) {
	name, data, game := b.Text("TaskName"), b.required("Data", reads), b.game
	if b.node.kind += " " + name; b.class.IsStub() {
		named := b.literal(meta.StringValue(name))
		b.stubErrand([]operand{named, data}, "StopTask", named)
		return
	}
	b.errand(func(r *run, first bool) (Status, bool) {
		value := data.fetch(r)
		if !value.OK() {
			return Failure, true
		}
		return game.RunTask(r.agent.Object(), name, value.Text(), first), false
	}, func(r *run) { game.StopTask(r.agent.Object(), name) })
}

func buildRandomWait(b *builder) {
	n, length, deadline := b.node, b.randomDuration("Time"), b.deadline()
	n.runs, n.planner = true, actionPlanner{}
	n.enter = func(r *run) bool {
		*deadline.of(r) = later(int64(r.world.now), length(r))
		return true
	}
	n.act = func(r *run) Status { return untilOver(int64(r.world.now) >= *deadline.of(r)) }
}

func buildSet(b *builder) {
	if b.node.planner = (actionPlanner{}); !b.Flag("Random") {
		buildAssignment(b)
		return
	}
	target, least, most := b.required("Opl", writes), b.required("Opr", reads), b.required("Max", reads)
	b.node.act = func(r *run) Status {
		x, y, ok := fetchBoth(r, least, most)
		if !ok {
			return Failure
		}
		low, high := min(x.Int(), y.Int()), max(x.Int(), y.Int())
		to := target.fetch(r)
		if to.OK() {
			to.SetInt(low + int64(r.agent.random.float()*float64(high-low+1)))
		}
		return r.conclude(to.OK())
	}
}
