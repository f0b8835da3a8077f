package engine

import (
	"strconv"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// Binding is a host binding with the code of the nodes and life cycles in it.
type Binding struct {
	host.Binding
	Hooks map[*host.Binding]Hooks
}

// Hooks call a game's code for a node. All but Execute may be nil.
type Hooks struct {
	Ready   func(state host.Pointer, agent any, n Context) bool
	Enter   func(state host.Pointer, agent any, n Context)
	Execute func(state host.Pointer, agent any, n Context) Status
	Exit    func(state host.Pointer, agent any, n Context, result Status, aborted bool)
}

// Context is a node as game code sees it during a call.
type Context struct {
	run  *run
	node *node
}

// Agent returns the agent that runs the node.
func (c Context) Agent() *Agent { return c.run.agent }

// Now returns the world's clock.
func (c Context) Now() time.Duration { return c.run.world.now }

// Random draws from the agent's stream.
func (c Context) Random() float64 { return c.run.agent.random.float() }

// Children returns the number of the node's children.
func (c Context) Children() int { return len(c.node.children) }

func (c Context) child(i int) *node {
	if i < 0 || i >= len(c.node.children) {
		panic(runaway{diag.Say("the node has %d children, and game code asked for child %d", len(c.node.children), i)})
	}
	return c.node.children[i]
}

// IsRunning reports whether a child is running.
func (c Context) IsRunning(i int) bool { return c.run.instance().isRunning(c.child(i)) }

// Tick visits a child.
func (c Context) Tick(i int) Status {
	if d := c.node.debt; d != nil && !*d.owed.of(c.run) {
		panic(runaway{diag.Say("children can only be ticked between Enter and Exit")})
	}
	c.run.spend(c.node, passCost)
	result := c.run.visit(c.child(i), Idle)
	c.run.at = c.node.index
	return result
}

// Abort stops a child, if it is running.
func (c Context) Abort(i int) {
	c.run.blame(c.node)
	c.run.stop(c.child(i), abortAll)
	c.run.at = c.node.index
}

// Choose ticks the chosen child after aborting any other. Choosing none fails.
func (c Context) Choose(chosen int) Status {
	for i := range c.node.children {
		if i != chosen && c.IsRunning(i) {
			c.Abort(i)
		}
	}
	if chosen < 0 {
		return Failure
	}
	return c.Tick(chosen)
}

// life runs a game's code for one node, and sees to it that each Enter gets one Exit.
type life struct {
	Hooks
	node     *node
	behavior *host.Behavior
	agent    func(self host.Pointer) any
	args     []operand
	// outputs are set for the parameters that are written back.
	outputs []operand
	state   uintptr
	// active is set from Enter to Exit.
	active slot[bool]
}

// newLife compiles the passing of arguments, given in the order of params.
func (b *builder) newLife(behavior *host.Behavior, params []*meta.Param, args []meta.Operand) (*life, error) {
	agent, problems := b.class.AgentFor(behavior)
	l := &life{
		Hooks: b.hooks[behavior.Binding], node: b.node, behavior: behavior, agent: agent,
		args: make([]operand, len(params)), outputs: make([]operand, len(params)), state: b.program.instance.Add(behavior.State.Go),
	}
	for i, p := range params {
		var err error
		if !p.Out {
			l.args[i], err = b.argument(args[i], p.Type, reads)
		}
		if err == nil && p.Writes && args[i].Form == meta.Variable {
			l.outputs[i], err = b.compileOperand(args[i], writes)
		}
		if err != nil {
			problems = host.Join(problems, diag.Say("parameter %s: %s", p.Name, diag.Because(err)))
		}
	}
	if problems != nil {
		return nil, problems
	}
	l.addState(b)
	return l, nil
}

// attach gives the node the life's entry and exit.
func (l *life) attach(b *builder) {
	n := l.node
	l.active, n.enter, n.runs = b.owe(l.exit), l.enter, true
	// Only the same code, over the same children, can go on from its state.
	n.kind += " " + l.behavior.Binding.Name
	for _, child := range n.children {
		n.kind += " " + strconv.Itoa(child.place.ID)
	}
}

func (l *life) stateIn(inst *instance) host.Cell {
	return l.behavior.State.Cell(host.AddressOf(inst), l.state)
}

// prepare fills in the parameters, and returns the arguments of a hook.
func (l *life) prepare(r *run) (state host.Pointer, agent any, ok bool) {
	state = l.stateIn(r.instance()).At
	for i, arg := range l.args {
		if !arg.isSet() {
			continue
		}
		if value := arg.fetch(r); !value.OK() || !r.set(l.behavior.Params[i].In(state), value) {
			return nil, nil, false
		}
	}
	return state, l.agent(r.bases[inSelf]), true
}

func (l *life) enter(r *run) bool {
	if l.Ready == nil && l.Enter == nil {
		*l.active.of(r) = true
		return true
	}
	state, agent, ok := l.prepare(r)
	if !ok || l.Ready != nil && !l.Ready(state, agent, Context{r, l.node}) {
		return false
	}
	if *l.active.of(r) = true; l.Enter != nil {
		l.Enter(state, agent, Context{r, l.node})
	}
	return true
}

func (l *life) execute(r *run) Status {
	state, agent, ok := l.prepare(r)
	if !ok {
		return Failure
	}
	result := r.checked(l.Execute(state, agent, Context{r, l.node}))
	for i, output := range l.outputs {
		if !output.isSet() {
			continue
		}
		if to := output.fetch(r); r.conclude(to.OK() && r.set(to, l.behavior.Params[i].In(state))) == Failure {
			return Failure
		}
	}
	return result
}

func (l *life) exit(r *run, result Status, aborted bool) {
	if l.Exit != nil {
		l.Exit(l.stateIn(r.instance()).At, l.agent(r.bases[inSelf]), Context{r, l.node}, result, aborted)
	}
}
