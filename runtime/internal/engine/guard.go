package engine

import (
	"strconv"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// guard is a test that keeps a node from being entered, or aborts because of it, or both.
// The watch that a composite keeps on one of its conditions is a guard too.
type guard struct {
	place  Place
	passes func(*run) bool
	// gates is set if the node is refused when the test fails.
	gates bool

	// self and lower say what it aborts. With neither, the rest is unused.
	self, lower bool
	// interest says when its result may have changed.
	interest interest
	// look, if set, is like passes, but also notes the values tested and reports whether they have changed.
	look func(*run) (passes, changed bool)
	// last is its last result, or Idle if its node has not been tried since an ancestor was entered.
	last slot[Status]
}

func (g *guard) observes() bool { return g.self || g.lower }

// observe tests the guard and remembers the result.
func (g *guard) observe(r *run) (passes, flipped, changed bool) {
	if g.look != nil {
		passes, changed = g.look(r)
	} else {
		passes = g.passes(r)
	}
	last := g.last.of(r)
	// A guard that a reload has added to a running node counts as having passed.
	flipped, *last = *last != unknown && passes != (*last != Failure), statusOf(passes)
	return passes, flipped, changed
}

func (b *builder) place() Place { return Place{b.program.name, b.source.ID, b.source.Class} }

func (b *builder) newGuard() *guard {
	aborts := b.ObserverAborts()
	g := &guard{place: b.place(), self: aborts.Self(), lower: aborts.LowerPriority(), interest: interest{polled: true}}
	a := b.node.attach()
	a.guards = append(a.guards, g)
	return g
}

func (b *builder) addGuard(a *attached) {
	g := b.newGuard()
	g.gates = true
	planned := &guard{}
	switch b.Class.Name {
	case "CooldownGuard":
		g.passes = b.reported(b.cooldown(a))
		planned.passes = g.passes
	case "LocationGuard":
		g.passes, planned.passes = b.reported(b.isAtLocation()), b.forPlanning().isAtLocation()
	default:
		b.testValues(g)
		b.forPlanning().testValues(planned)
	}
	a.plannedGuards = append(a.plannedGuards, planned)
}

// reported lets an inspection see, and force, a test that compares no values.
func (b *builder) reported(test func(*run) bool) func(*run) bool {
	place := b.place()
	return func(r *run) bool { return r.tested(place, host.Cell{}, host.Cell{}, test(r)) }
}

// testValues makes a guard of a node's Opl, Operator and Opr2.
func (b *builder) testValues(g *guard) {
	operator, left := b.Text("Operator"), b.required("Opl", reads)
	if !left.isSet() {
		return
	}
	var right operand
	if unary, ok := map[string]string{"IsSet": "NotEqual", "NotSet": "Equal"}[operator]; ok {
		operator, right = unary, b.compileField("Opl", meta.ConstantOf(meta.Zero(left.Type)), reads)
	} else if right = b.required("Opr2", reads); !right.isSet() {
		return
	}
	place := b.place()
	holds, err := comparer(operator, left.Type)
	if err != nil {
		b.problem("operator", "Operator", diag.Because(err))
	}
	g.passes = func(r *run) bool {
		x, y, ok := fetchBoth(r, left, right)
		return ok && r.tested(place, x, y, holds(x, y))
	}
	if explained, direct := g.passes, directComparison(operator, b.inShapeOf(left, right.shape), b.inShapeOf(right, left.shape)); direct != nil {
		g.passes = func(r *run) bool {
			if r.inspection != nil {
				return explained(r)
			}
			return direct(r) == Success
		}
	}
	if passes := g.passes; b.code != nil {
		test := b.outlined(func(r *run) Status { return statusOf(passes(r)) }, Operation{Does: meta.Compares, Operator: operator}, left, right)
		g.passes = func(r *run) bool { return test(r) == Success }
	}
	if g.interest = b.interestIn(left).and(b.interestIn(right)); g.observes() && b.Text("Notify") == "OnValueChange" {
		noteLeft, noteRight := b.noticeChanges(left, "left"), b.noticeChanges(right, "right")
		g.look = func(r *run) (passes, changed bool) {
			x, y, ok := fetchBoth(r, left, right)
			if !ok {
				return false, false
			}
			changed = noteLeft(r, x)
			return r.tested(place, x, y, holds(x, y)), noteRight(r, y) || changed
		}
	}
}

func fetchBoth(r *run, left, right operand) (x, y host.Cell, ok bool) {
	if x = left.fetch(r); x.OK() {
		y = right.fetch(r)
	}
	return x, y, y.OK()
}

// interestIn says when an operand's value can change. Only keys give notice.
func (b *builder) interestIn(o operand) (i interest) {
	o.Walk(func(part meta.Operand) {
		if part.Form == meta.Variable && part.Variable.Key != nil {
			i.keys |= bitOf(b.types.Key(part.Variable.Key))
		} else if part.Form != meta.Constant {
			i.polled = true
		}
	})
	return i
}

// noticeChanges returns a function that is shown an operand's values in turn, and reports each that differs from the last.
func (b *builder) noticeChanges(o operand, side string) func(*run, host.Cell) bool {
	if o.Form == meta.Constant {
		return func(*run, host.Cell) bool { return false }
	}
	shape := b.types.Native(o.Type)
	offset := b.program.instance.Add(shape.Go)
	b.node.addPart(part{name: side + " " + strconv.Itoa(b.source.ID), unit: valueUnit, shape: shape, offset: offset, optional: true})
	return func(r *run, value host.Cell) bool {
		seen := shape.Cell(r.bases[inInstance], offset)
		if seen.Same(value) {
			return false
		}
		seen.Set(value)
		return true
	}
}

// passesGuards tests a node's guards for its entry. Observers are tested even
// after another has failed, since they must know which result to compare with.
func (r *run) passesGuards(a *attached) bool {
	all := true
	for _, g := range a.guards {
		passes := true
		if g.observes() {
			passes, _, _ = g.observe(r)
		} else if g.gates && all {
			passes = g.passes(r)
		}
		if all && g.gates && !passes {
			all, r.refuser = false, &g.place
		}
	}
	return all
}
