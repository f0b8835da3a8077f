package engine

import (
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// planner is how a class takes part in a hierarchical task network's plan.
type planner interface {
	// plan chooses the step's children, and reports whether the node can be done.
	plan(r *run, s *step) bool
	// work does one tick of the step, once it has been entered and checked.
	work(r *run, s *step) Status
}

// enteringPlanner is a planner whose steps have an entry rule.
type enteringPlanner interface {
	enter(r *run, s *step) bool
}

// step is a node as part of one plan. A node can be in a plan many times, so its state is here.
type step struct {
	node     *node
	children []*step
	state    Status
	// counter is a sequence's position, a loop's passes left, or an iterator's item.
	counter int64
	subtree *instance
}

// draft holds what planning has written to the agent's properties and keys. Planning reads it, and then it is thrown away.
type draft struct {
	values map[int]host.Cell // by the index of a property, or below 0 for a key
	undo   []draftChange
	// tasks counts the Task nodes being planned.
	tasks int
}

type draftChange struct {
	index  int
	before host.Cell
}

// drafted returns a property as planning sees it.
func (r *run) drafted(use propertyUse) host.Cell {
	reading := use
	reading.how = reads
	value := r.draft.use(use.index, use.how && !access(use.member.Readonly), func() host.Cell { return reading.fetch(r, r.agent.ref()) })
	if use.how == writes && use.member.Readonly && value.OK() {
		return duplicate(value) // the write is dropped
	}
	return value
}

// use returns the draft's value of a variable, or the real one if it has none. What is to be written is a new copy.
func (d *draft) use(index int, how access, real func() host.Cell) host.Cell {
	before := d.values[index]
	value := before
	if !value.OK() {
		value = real()
	}
	if how == writes && value.OK() {
		value = duplicate(value)
		d.values[index], d.undo = value, append(d.undo, draftChange{index, before})
	}
	return value
}

func duplicate(value host.Cell) host.Cell {
	copied := value.Shape.New()
	copied.Set(value)
	return copied
}

func (d *draft) rollBack(to int) {
	for len(d.undo) > to {
		last := d.undo[len(d.undo)-1]
		d.values[last.index], d.undo = last.before, d.undo[:len(d.undo)-1]
	}
}

// makePlan returns the plan of a task, or nil if there is none.
func (r *run) makePlan(task *node) *step {
	r.draft = draft{values: map[int]host.Cell{}}
	plan := r.plan(task)
	if r.draft = (draft{}); r.inspection != nil {
		place := r.instance().placeOf(task)
		r.tracer(Trace{Kind: Planned, Place: place, Cause: place, Status: statusOf(plan != nil)})
		if plan != nil {
			r.tellActions(plan, r.instance(), place)
		}
	}
	return plan
}

// tellActions reports the leaves of a plan to an inspector.
func (r *run) tellActions(s *step, inst *instance, task Place) {
	if s.subtree != nil {
		inst = s.subtree
	}
	for _, child := range s.children {
		if len(child.children) == 0 {
			r.tracer(Trace{Kind: Planned, Place: inst.placeOf(child.node), Cause: task, Status: Running})
		}
		r.tellActions(child, inst, task)
	}
}

// plan plans one node. If it cannot be done, the draft is left as it was.
func (r *run) plan(n *node) *step {
	r.spend(n, passCost)
	s, mark := &step{node: n}, len(r.draft.undo)
	r.at = n.index
	if n.attached != nil && !r.mayPlan(n) || n.planner == nil || !n.planner.plan(r, s) {
		r.draft.rollBack(mark)
		return nil
	}
	if r.at = n.index; n.attached != nil {
		r.runEffectors(n.attached.plannedEffectors, Success)
	}
	return s
}

var errReactsInPlan = error(diag.Say("services and aborts do not work inside a planned task; put them on the task or above it"))

func (r *run) mayPlan(n *node) bool {
	a := n.attached
	// The guards and services of the outermost task are the tree's business.
	if n.plan == 0 || r.draft.tasks > 0 {
		if len(a.services) > 0 || slices.ContainsFunc(a.guards, (*guard).observes) {
			r.fail(errReactsInPlan)
			return false
		}
		if slices.ContainsFunc(a.plannedGuards, func(g *guard) bool { return !g.passes(r) }) {
			return false
		}
	}
	return r.holds(a.plannedEntry)
}

// planChild adds a node to a step's children, if it can be planned.
func (r *run) planChild(s *step, child *node) bool {
	planned := r.plan(child)
	if planned != nil {
		s.children = append(s.children, planned)
	}
	return planned != nil
}

// perform visits a step of a plan. Plans are walked from the top every tick.
func (r *run) perform(s *step) Status {
	n, a := s.node, s.node.attached
	if r.at = n.index; s.state != Running && !r.enterStep(s) {
		return Failure
	}
	result := Failure
	if a == nil || r.holds(a.update) {
		result = n.planner.work(r, s)
	}
	if result == Running {
		s.state = Running
		return Running
	}
	if r.instance().program.tidy {
		r.blame(n)
		r.stopStepsBelow(s, Failure)
	}
	r.exitStep(s, result, Exited)
	return result
}

func (r *run) enterStep(s *step) bool {
	if r.closing {
		return false
	}
	n := s.node
	entering, hasRule := n.planner.(enteringPlanner)
	if n.attached != nil && (!r.isTop(s) && !r.passesGuards(n.attached) || !r.holds(n.attached.entry)) || hasRule && !entering.enter(r, s) {
		s.state = Failure
		r.traceStep(Refused, s, Failure)
		r.refuser = nil
		return false
	}
	r.traceStep(Entered, s, Running)
	return true
}

func (r *run) exitStep(s *step, result Status, how TraceKind) {
	s.state = result
	if s.node.debt != nil {
		s.node.debt.settle(r, result, how == Aborted)
	}
	if s.node.attached != nil && !r.isTop(s) {
		r.leave(s.node.attached, result)
	}
	// behaviac never tells a plan that it is aborted, so only a tidy tree runs the effectors.
	if a := s.node.attached; a != nil && (how == Exited || r.instance().program.tidy) {
		r.at = s.node.index
		r.runEffectors(a.effectors, result)
	}
	r.traceStep(how, s, result)
}

func (r *run) isTop(s *step) bool { return s.node.plan != 0 && *s.node.plan.of(r) == s }

// traceStep leaves out a plan's top step, whose node is traced as part of the tree.
func (r *run) traceStep(kind TraceKind, s *step, result Status) {
	if !r.isTop(s) {
		r.trace(kind, s.node, result)
	}
}

func (r *run) stopStepsBelow(s *step, result Status) {
	stop := func() {
		for _, child := range s.children {
			if child.state == Running {
				r.stopStepsBelow(child, result)
				r.exitStep(child, result, Aborted)
			}
		}
	}
	if s.subtree != nil {
		r.inside(s.subtree, stop)
	} else {
		stop()
	}
}

// eachRunningBelow calls visit for each running step below s, children first.
func (s *step) eachRunningBelow(inst *instance, visit func(*instance, *node)) {
	if s.subtree != nil {
		inst = s.subtree
	}
	for _, child := range s.children {
		if child.state == Running {
			child.eachRunningBelow(inst, visit)
			visit(inst, child.node)
		}
	}
}
