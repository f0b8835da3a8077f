package engine

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// Agent runs trees for one object. A crowd is mostly agents, so what few need is in rare.
type Agent struct {
	world *World
	class *host.Class
	// self is the game's struct, or a stub's variables; stored holds custom properties.
	self, stored host.Pointer
	current      *instance
	rare         *rare
	random       random
	// id and state share a word: 48 bits number more agents than any world will spawn.
	idLow  uint32
	idHigh uint16
	state  agentState
}

const maxID = 1<<48 - 1

type agentState uint8

const (
	resting agentState = iota
	acting             // inside a tick, or something else that runs its nodes
	gone
)

type rare struct {
	suspended []*instance
	// known holds the first instance of each tree that has been current, once there has been a switch.
	known []*instance
	// deferred is what game code asked for while the agent was acting.
	deferred []func(*run)
	audience
	keys      *keyring
	cooldowns []tagged
	queue     *queue
}

func (a *Agent) rarely() *rare {
	if a.rare == nil {
		a.rare = &rare{}
	}
	return a.rare
}

func (a *Agent) ref() host.Ref { return host.Ref{Class: a.class, Self: a.self} }

// ID returns the agent's number in its world, counted from 1 in the order of spawning.
func (a *Agent) ID() uint64 { return uint64(a.idHigh)<<32 | uint64(a.idLow) }

func (a *Agent) String() string { return fmt.Sprintf("%s#%d", a.class.Agent.Name, a.ID()) }

// Type returns the agent's type in the meta.
func (a *Agent) Type() *meta.Agent { return a.class.Agent }

// Object returns the game's struct, or nil for a stub.
func (a *Agent) Object() any { return a.class.Object(a.self) }

// Tree returns the name of the current tree.
func (a *Agent) Tree() string { return a.current.program.name }

// Running lists the live nodes of the current tree, children first, and then those of the current command.
func (a *Agent) Running() []Place {
	var places []Place
	add := func(inst *instance, n *node) { places = append(places, inst.placeOf(n)) }
	addTree := func(tree *instance) {
		tree.eachLive(tree.root(), func(inst *instance, n *node) {
			if plan := inst.planOf(n); plan != nil {
				plan.eachRunningBelow(inst, add)
			}
			add(inst, n)
		})
	}
	if addTree(a.current); len(a.commands()) > 0 {
		addTree(a.commands()[0].instance)
	}
	return places
}

// Tick runs the current tree once. An error fails its node and the tick goes
// on; a panic or a runaway ends the tick with Failure, and the tree starts over.
func (a *Agent) Tick() (result Status, err error) {
	if a.state != resting {
		return Failure, a.unavailable()
	}
	r := &a.world.run
	if r.busy {
		r = a.world.freeRun()
	}
	defer func() {
		if r.busy {
			r.rescue(recover())
			err = r.end()
		}
	}()
	result, r.busy = Failure, true
	p := r.take(a)
	if a.isTraced() {
		return r.tickTraced(), nil
	}
	first := p.tick(r)
	if r.hasMore(a) {
		return r.tickRest(first), nil
	}
	a.state, r.busy = resting, false
	return first, nil
}

func (a *Agent) unavailable() error {
	if a.state == gone {
		return a.misuse(diag.Say("it has been despawned"))
	}
	return a.misuse(diag.Say("it cannot be ticked from inside its own tick"))
}

// freeRun returns the world's run, or a nested one if game code is calling from inside a tick.
func (w *World) freeRun() *run {
	r := &w.run
	for r.busy {
		if r.nested == nil {
			r.nested = &run{world: w}
		}
		r = r.nested
	}
	return r
}

// begin readies a run for the agent.
func (a *Agent) begin() *run {
	r := a.world.freeRun()
	r.busy = true
	if r.take(a); a.isTraced() {
		r.listen()
	}
	return r
}

// take turns to an agent and its current tree, and returns that.
func (r *run) take(a *Agent) *program {
	inst, p := a.current, a.current.program
	a.state, r.spent = acting, 0
	// As one assignment they share a write barrier.
	r.agent, r.bases[inSelf], r.bases[inStored], r.bases[inInstance], r.bases[inConstants] = a, a.self, a.stored, host.AddressOf(inst), p.constants
	return p
}

func (a *Agent) isTraced() bool { return a.rare != nil && a.rare.tracer != nil }

func (r *run) listen() {
	r.tracer, r.inspection, r.careful = r.agent.rare.tracer, r.agent.rare.inspection, true
}

// maxDeferred bounds a handler that fires the event that starts it.
const maxDeferred = 1000

// end does what was deferred, frees the run, and returns its errors.
func (r *run) end() error {
	a := r.agent
	if a.rare != nil {
		for i := 0; i < len(a.rare.deferred) && a.state != gone; i++ {
			if i == maxDeferred {
				r.errors = append(r.errors, a.misuse(diag.Say("events and tree switches keep causing more within one tick; the rest are dropped")))
				break
			}
			r.guarded(a.rare.deferred[i])
		}
		a.rare.deferred = nil
	}
	if a.state == acting {
		a.state = resting
	}
	return r.free()
}

// free makes the run available, and returns its errors.
func (r *run) free() error {
	err := errors.Join(r.errors...)
	r.busy, r.careful, r.tracer, r.inspection, r.errors = false, false, nil, nil, nil
	return err
}

// do runs something that visits the agent's nodes: now, or when it has finished acting.
func (a *Agent) do(action func(*run)) error {
	switch a.state {
	case gone:
		return a.unavailable()
	case acting:
		a.rarely().deferred = append(a.rarely().deferred, action)
		return nil
	}
	if a.world.together {
		return a.misuse(errTogether)
	}
	r := a.begin()
	r.guarded(action)
	return r.end()
}

func (r *run) guarded(action func(*run)) {
	defer func() { r.rescue(recover()) }()
	r.use(r.agent.current)
	r.at, r.cause = 0, Place{}
	action(r)
}

// rescue reports what was thrown, if anything, and puts the agent back at the start of its tree.
func (r *run) rescue(thrown any) {
	if thrown == nil {
		return
	}
	r.report(thrown)
	// Aborting runs effectors and exits, which may throw in their turn. None runs twice, so this ends.
	for attempt := 0; !r.tryAbandoning() && attempt < limit.Nodes; attempt++ {
	}
}

func (r *run) tryAbandoning() (done bool) {
	defer func() {
		if again := recover(); again != nil {
			r.report(again)
		}
	}()
	r.abandonAll()
	return true
}

func (r *run) report(thrown any) {
	var cause error = &Panic{Value: thrown, Stack: debug.Stack()}
	if limit, ok := thrown.(runaway); ok {
		cause = limit.why
	}
	r.fail(cause)
	r.closing, r.careful, r.depth, r.spent, r.target = false, r.tracer != nil, 0, 0, nil
	r.command, r.refuser, r.way = nil, nil, emptied(r.way)
	r.discard()
}

// Switch makes another tree current. The old one is aborted, or, if suspend is
// set, goes on when the new one has finished.
func (a *Agent) Switch(tree string, suspend bool) error {
	p, err := a.world.edition.load(tree, a.class)
	if err != nil {
		return err
	}
	return a.do(func(r *run) { r.switchTo(p, suspend) })
}

// Reset aborts whatever runs, suspended trees too, so that the next tick starts the main tree afresh.
func (a *Agent) Reset() error { return a.do((*run).abandonAll) }

// Despawn aborts whatever runs, and takes the agent out of its world.
func (a *Agent) Despawn() error {
	if a.state == gone {
		return nil
	}
	return a.do(func(r *run) {
		defer a.world.remove(a)
		r.abandonAll()
	})
}
