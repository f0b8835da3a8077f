package engine

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// World holds agents and all that they share. It belongs to one goroutine at a time.
type World struct {
	run     run
	library *Library
	now     time.Duration
	frame   int64
	seed    uint64
	log     func(*Agent, string)
	stub    Stub

	statics host.Pointer
	// instances are in the order of the meta's.
	instances []host.Ref
	// agents are in the order of ticking, unless unordered is set. Those that are gone stay until there are many.
	agents    []*Agent
	gone      int
	spawned   uint64
	ticking   int
	unordered bool
	// storing finds the agent of a game's struct, for the types that have custom properties.
	storing map[host.Pointer]*Agent
}

// NewWorld makes a world whose clock reads 0. log and stub may be nil.
func (l *Library) NewWorld(seed uint64, log func(*Agent, string), stub Stub) *World {
	w := &World{
		library: l, seed: seed, log: log, stub: stub, statics: l.types.Statics.New(),
		instances: make([]host.Ref, len(l.Meta().Instances)), storing: map[host.Pointer]*Agent{},
	}
	w.run.world = w
	return w
}

// Advance starts the next frame, which is elapsed after the last.
func (w *World) Advance(elapsed time.Duration) {
	w.now = time.Duration(later(int64(w.now), float64(max(elapsed, 0))))
	w.frame++
}

// Now returns the clock.
func (w *World) Now() time.Duration { return w.now }

// Frame returns the number of calls of Advance.
func (w *World) Frame() int64 { return w.frame }

// Spawn makes an agent that runs a tree on the struct that object points to.
func (w *World) Spawn(object any, tree string) (*Agent, error) {
	ref := w.library.types.RefOf(object)
	if ref.Self == nil {
		return nil, diag.Say("a %s cannot be spawned: it must be a pointer, not nil, to a struct that is bound", fmt.Sprintf("%T", object))
	}
	if w.storing[ref.Self] != nil && ref.Class.Go.Size() > 0 { // empty structs share an address
		return nil, w.storing[ref.Self].misuse(diag.Say("its struct cannot be spawned a second time"))
	}
	a, err := w.spawn(ref, tree)
	if err == nil && ref.Class.Stored != nil {
		a.stored = ref.Class.Stored.New()
		w.register(a)
	}
	return a, err
}

// SpawnStub makes an agent of a type, or of the tree's own if agentType is
// empty, that needs no struct. Its properties start at their defaults.
func (w *World) SpawnStub(agentType, tree string) (*Agent, error) {
	agent := w.library.Meta().Agent(agentType)
	if agentType == "" {
		source, err := w.library.read(tree)
		if err == nil {
			agent, err = w.library.agentOf(source)
		}
		if err != nil {
			return nil, err
		}
	} else if agent == nil {
		return nil, diag.Say("the type %s is not declared", agentType)
	}
	class := w.library.types.Stub(agent)
	return w.spawn(host.Ref{Class: class, Self: class.Stored.New()}, tree)
}

func (w *World) spawn(ref host.Ref, tree string) (*Agent, error) {
	p, err := w.library.load(tree, ref.Class)
	if err != nil {
		return nil, err
	}
	w.spawned++
	a := &Agent{
		world: w, class: ref.Class, self: ref.Self, current: p.newInstance(),
		idLow: uint32(w.spawned), idHigh: uint16(w.spawned >> 32), random: newRandom(w.seed, w.spawned),
	}
	w.enlist(a)
	return a, nil
}

func (w *World) remove(a *Agent) {
	a.state = gone
	w.unregister(a)
	for i, ref := range w.instances {
		if ref == a.ref() {
			w.instances[i] = host.Ref{}
		}
	}
	w.gone++
	w.compact()
}

// compact drops the agents that are gone once they are half of all, which keeps despawning cheap.
func (w *World) compact() {
	if w.ticking == 0 && 2*w.gone >= len(w.agents) {
		w.agents, w.gone = slices.DeleteFunc(w.agents, func(a *Agent) bool { return a.state == gone }), 0
	}
}

// Tick ticks each agent once, by priority and then in the order of spawning, and
// returns all their errors. One that is spawned meanwhile has its first tick next time.
func (w *World) Tick() error {
	var all []error
	w.order()
	w.ticking++
	for _, a := range w.agents {
		if a.state == gone {
			continue
		}
		if _, err := a.Tick(); err != nil {
			all = append(all, err)
		}
	}
	w.ticking--
	w.compact()
	return errors.Join(all...)
}

// adopt copies what the game passes for a value of a type.
func (w *World) adopt(t *meta.Type, given any) (host.Cell, error) {
	if a, ok := given.(*Agent); ok {
		given = a.ref()
	}
	return w.library.types.Adopt(t, given)
}

// SetInstance says who an instance of the meta is: an *Agent, a pointer to a bound struct, or nil.
func (w *World) SetInstance(name string, who any) error {
	m := w.library.Meta()
	instance := m.Instance(name)
	if instance == nil || m.Agent(instance.Class) == nil {
		return diag.Say("the meta declares no instance %s", name)
	}
	cell, err := w.adopt(m.Type(instance.Class), who)
	if err != nil {
		return diag.Say("instance %s: %s", name, diag.Because(err))
	}
	w.instances[slices.Index(m.Instances, instance)] = cell.Ref()
	return nil
}

// StubInstances binds each instance that is not bound to a stub of its own, which runs no tree.
func (w *World) StubInstances() {
	m := w.library.Meta()
	for i, instance := range m.Instances {
		if agent := m.Agent(instance.Class); agent != nil && w.instances[i].Self == nil {
			class := w.library.types.Stub(agent)
			w.instances[i] = host.Ref{Class: class, Self: class.Stored.New()}
		}
	}
}
