package engine

import (
	"github.com/espalier-bt/espalier/meta/diag"
)

func buildTask(b *builder) {
	n := b.node
	n.planner = taskPlanner{}
	if !b.Flag("IsHTN") {
		if len(n.children) > 1 {
			b.problem("children", "", diag.Say("it cannot run with this number of children: %d", len(n.children)))
		}
		buildPassThrough(b)
		return
	}
	planned := b.usePosition()
	n.runs, n.plan = true, keep[*step](b.compiler)
	n.kind, n.hasStages = n.kind+" planned", true
	n.work = func(r *run, _ Status) Status {
		plan := n.plan.of(r)
		if *planned.of(r) == 0 {
			r.dropPlan(n)
			*plan, *planned.of(r) = r.makePlan(n), n.index
		}
		result := Failure
		if *plan != nil {
			result = r.perform(*plan)
		}
		if result != Running {
			r.dropPlan(n)
		}
		return result
	}
}

func buildMethod(b *builder) {
	b.node.planner = choicePlanner{}
	buildPassThrough(b)
}

type actionPlanner struct{}

func (actionPlanner) plan(*run, *step) bool { return true }

func (actionPlanner) enter(r *run, s *step) bool { return s.node.enter == nil || s.node.enter(r) }

func (actionPlanner) work(r *run, s *step) Status {
	if r.inspection != nil {
		return r.inspect(s.node)
	}
	return s.node.act(r)
}

// choicePlanner keeps the first child that can be planned.
type choicePlanner struct{ interrupt expression }

func (choicePlanner) plan(r *run, s *step) bool {
	for _, child := range s.node.children {
		if r.planChild(s, child) {
			return true
		}
	}
	return false
}

func (p choicePlanner) work(r *run, s *step) Status {
	if p.interrupt != nil && p.interrupt(r) {
		return Failure
	}
	return r.perform(s.children[0])
}

// maxPlannedTasks is behaviac's limit on tasks inside each other; deeper alternatives fail.
const maxPlannedTasks = 256

type taskPlanner struct{ choicePlanner }

func (p taskPlanner) plan(r *run, s *step) bool {
	r.draft.tasks++
	ok := r.draft.tasks < maxPlannedTasks && p.choicePlanner.plan(r, s)
	r.draft.tasks--
	return ok
}

// planAll needs every child, and never goes back on an earlier child's choice.
func planAll(r *run, s *step) bool {
	for _, child := range s.node.children {
		if !r.planChild(s, child) {
			return false
		}
	}
	return true
}

type sequencePlanner struct{ interrupt expression }

func (sequencePlanner) plan(r *run, s *step) bool { return planAll(r, s) }

func (sequencePlanner) enter(_ *run, s *step) bool {
	s.counter = 0
	return true
}

func (p sequencePlanner) work(r *run, s *step) Status {
	for ; s.counter < int64(len(s.children)); s.counter++ {
		if r.at = s.node.index; p.interrupt != nil && p.interrupt(r) {
			return Failure
		}
		if result := r.perform(s.children[s.counter]); result != Success {
			return result
		}
	}
	return Success
}

type parallelPlanner struct {
	policy parallelPolicy
	once   bool
}

func (parallelPlanner) plan(r *run, s *step) bool { return planAll(r, s) }

func (parallelPlanner) enter(r *run, s *step) bool {
	if r.instance().program.tidy {
		for _, child := range s.children {
			child.state = Idle
		}
	}
	return true
}

func (p parallelPlanner) work(r *run, s *step) Status {
	var results tally
	for _, child := range s.children {
		if p.once && child.state.isFinal() {
			results = results.with(child.state)
		} else {
			results = results.with(r.perform(child))
		}
	}
	return p.policy.decide(results)
}

// loopPlanner performs its child once a tick, for a count of ticks.
type loopPlanner func(*run) int64

func (loopPlanner) plan(r *run, s *step) bool { return planAll(r, s) }

func (count loopPlanner) enter(r *run, s *step) bool {
	s.counter = count(r)
	return s.counter != 0
}

func (loopPlanner) work(r *run, s *step) Status {
	r.perform(s.children[0])
	return untilOver(runsOut(&s.counter))
}

func (ref *reference) plan(r *run, s *step) (ok bool) {
	r.spend(s.node, subtreeCost)
	p := ref.resolve(r, nil)
	if p == nil {
		return false
	}
	if s.subtree = p.newInstance(); ref.bind(r, s.subtree, ref.plannedArgs) {
		r.inside(s.subtree, func() { ok = r.planChild(s, s.subtree.root().children[0]) })
	}
	return ok
}

func (ref *reference) enter(r *run, s *step) bool { return ref.bind(r, s.subtree, ref.args) }

func (ref *reference) work(r *run, s *step) (result Status) {
	r.inside(s.subtree, func() { result = r.perform(s.children[0]) })
	return result
}

// iterator plans its child with a variable set to each item of a list in turn.
type iterator struct {
	choicePlanner
	performing, planning iteration
}

type iteration struct{ variable, list operand }

func buildIterator(b *builder) {
	planned := b.forPlanning()
	b.node.planner = &iterator{
		performing: iteration{b.required("Opl", writes), b.required("Opr", reads)},
		planning:   iteration{planned.required("Opl", writes), planned.required("Opr", reads)},
	}
	b.node.work = func(r *run, _ Status) Status {
		return r.fail(diag.Say("this node works only inside a planned task"))
	}
}

// take sets the variable to the i-th item, if there is one. behaviac evaluates
// the list once for its length and again for the item, which a method can tell.
func (it iteration) take(r *run, i int64) bool {
	if list := it.list.fetch(r); !list.OK() || i >= int64(list.Len()) {
		return false
	}
	list := it.list.fetch(r)
	if !list.OK() || i >= int64(list.Len()) {
		return false
	}
	variable := it.variable.fetch(r)
	return r.conclude(variable.OK() && r.set(variable, list.Item(int(i)))) == Success
}

func (it *iterator) plan(r *run, s *step) bool {
	for mark := len(r.draft.undo); it.planning.take(r, s.counter); s.counter++ {
		if r.planChild(s, s.node.children[0]) {
			return true
		}
		r.draft.rollBack(mark)
		r.at = s.node.index
	}
	return false
}

func (it *iterator) enter(r *run, s *step) bool { return it.performing.take(r, s.counter) }
