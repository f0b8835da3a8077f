package engine

import (
	"cmp"
	"strconv"

	"github.com/espalier-bt/espalier/meta/diag"
)

type transition struct {
	place Place
	// fires is given the result of a subtree state, or Running.
	fires   func(r *run, status Status) bool
	effects []operation
	// target is nil if loose says why there is none. Real machines have such
	// transitions that never fire, so it is an error only when one does.
	target *node
	loose  error
}

var transitionPhases = map[string][Running + 1]bool{
	"ETP_Always":  {Success: true, Failure: true, Running: true},
	"ETP_Success": {Success: true},
	"ETP_Failure": {Failure: true},
	"ETP_Exit":    {Success: true, Failure: true},
}

func (b *builder) addTransition(a *attached) {
	t := transition{place: b.place(), fires: func(*run, Status) bool { return true }}
	if b.Class.Field("Opl") != nil {
		test := b.attachedOperation()
		t.fires = func(r *run, _ Status) bool { return test(r) == Success }
	} else if phases, ok := transitionPhases[b.Text("TransitionPhase")]; ok {
		t.fires = func(_ *run, status Status) bool { return phases[status] }
	}
	for _, source := range b.source.Attachments {
		if effect := b.newBuilder(b.node, source); effect != nil && effect.Class.Field("Opr2") != nil {
			t.effects = append(t.effects, effect.attachedOperation())
		}
	}
	i := len(a.transitions)
	a.transitions = append(a.transitions, t)
	b.links = append(b.links, func() {
		t := &a.transitions[i]
		t.target, t.loose = b.stateNamed(b.node.parent, "TargetFSMNodeId")
	})
}

// stateNamed returns the state of a machine whose id is in a field.
func (b *builder) stateNamed(machine *node, field string) (*node, error) {
	id, err := strconv.Atoi(b.Text(field))
	if err == nil && machine != nil && machine.place.Class == "FSM" {
		if state := b.statesOf(machine)[id]; state != nil {
			return state, nil
		}
	}
	if err == nil && id < 0 {
		return nil, diag.Say("it leads to no state")
	}
	return nil, diag.Say("there is no state with the id %s", b.Text(field))
}

// statesOf gives the first state with each id, of a machine whose states have all been added.
func (c *compiler) statesOf(machine *node) map[int]*node {
	if c.machine != machine {
		c.machine, c.states = machine, make(map[int]*node, len(machine.children))
		for _, state := range machine.children {
			c.states[state.place.ID] = cmp.Or(c.states[state.place.ID], state)
		}
	}
	return c.states
}

// tryTransitions fires a state's first transition that holds, and reports whether there was one.
func (r *run) tryTransitions(state *node, status Status) bool {
	if state.attached == nil {
		return false
	}
	for i := range state.attached.transitions {
		if t := &state.attached.transitions[i]; t.fires(r, status) {
			if r.tracer != nil {
				r.tracer(Trace{Kind: Fired, Place: t.place})
			}
			for _, effect := range t.effects {
				effect(r)
			}
			if r.target = t.target; t.loose != nil {
				r.fail(diag.Say("a transition fired, but %s", diag.Because(t.loose)))
			}
			return true
		}
	}
	return false
}

func buildMachine(b *builder) {
	n, current := b.node, b.usePosition()
	initial, err := b.stateNamed(n, "initialid")
	if err != nil {
		b.problem("missing-state", "initialid", diag.Say("the machine has no start state"))
	}
	n.runs = true
	n.work = func(r *run, _ Status) Status {
		state := initial
		if at := *current.of(r); at != 0 {
			state = r.node(at)
		}
		for {
			*current.of(r), r.target = state.index, nil
			result := r.visit(state, Idle)
			next := r.target
			r.target = nil
			switch {
			case state.endsMachine && result == Success:
				return Success
			case next == nil:
				return Running
			}
			r.spend(state, spinCost)
			state = next
		}
	}
}

func buildState(b *builder) {
	n := b.node
	call, hasLifeCycle := b.lifeCycle("Method")
	if !hasLifeCycle {
		call = constantly(Success)
		if method := b.optional("Method"); method.isSet() {
			call = b.invocation(method, Success)
		}
	}
	n.runs, n.endsMachine = true, b.Flag("IsEndState")
	n.act = func(r *run) Status {
		call(r)
		return untilOver(n.endsMachine || r.tryTransitions(n, Running))
	}
}

func buildWaitState(b *builder) {
	n, isOver := b.node, b.timer()
	n.endsMachine = b.Flag("IsEndState")
	n.act = func(r *run) Status {
		if !isOver(r) {
			return Running
		}
		if !n.endsMachine {
			r.tryTransitions(n, Running)
		}
		return Success
	}
}
