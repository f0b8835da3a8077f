package engine

import (
	"cmp"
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
	edition *edition
	// declined is a newer edition that the agents cannot move to.
	declined *edition
	now      time.Duration
	frame    int64
	seed     uint64
	log      func(*Agent, string)
	stub     Stub
	standsIn bool

	statics host.Pointer
	// instances are in the order of the meta's.
	instances []host.Ref
	// agents are in the order of spawning. Those that are gone stay until there are many.
	agents  []*Agent
	gone    int
	spawned uint64
	nursery nursery
	ticking bool
	// round counts the calls of Tick.
	round    int64
	schedule *schedule
	crew     crew
	// together is set while independent agents tick.
	together bool
	synced   syncedWrites
	// frozen says why the set of agents cannot change just now.
	frozen error
	// storing finds the agent of a game's struct, for the types that have custom properties.
	storing map[host.Pointer]*Agent
	hooks   []*func()
}

// NewWorld makes a world whose clock reads 0. log and stub may be nil.
func (l *Library) NewWorld(seed uint64, log func(*Agent, string), stub Stub) *World {
	e := l.newest.Load()
	w := &World{
		edition: e, seed: seed, log: log, stub: stub, statics: e.types.Statics.New(),
		instances: make([]host.Ref, len(e.Meta().Instances)), storing: map[host.Pointer]*Agent{},
	}
	w.run.world = w
	return w
}

// Advance starts the next frame, which is elapsed after the last.
func (w *World) Advance(elapsed time.Duration) {
	w.callHooks()
	w.catchUp()
	w.now = time.Duration(later(int64(w.now), float64(max(elapsed, 0))))
	w.frame++
}

// BetweenFrames has each Advance begin by calling hook.
func (w *World) BetweenFrames(hook func()) (remove func()) {
	w.hooks = append(w.hooks, &hook)
	return func() { w.hooks = without(w.hooks, &hook) }
}

func (w *World) callHooks() {
	if !w.isBusy() {
		for _, hook := range w.hooks {
			(*hook)()
		}
	}
}

// Library returns the one that made the world.
func (w *World) Library() *Library { return w.edition.Library }

// Spawned returns the highest id that an agent has had.
func (w *World) Spawned() uint64 { return w.spawned }

// Now returns the clock.
func (w *World) Now() time.Duration { return w.now }

// Frame returns the number of calls of Advance.
func (w *World) Frame() int64 { return w.frame }

// Spawn makes an agent that runs a tree on the struct that object points to.
func (w *World) Spawn(object any, tree string) (*Agent, error) {
	w.catchUp()
	ref := w.edition.types.RefOf(object)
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
	w.catchUp()
	agent := w.edition.Meta().Agent(agentType)
	if agentType == "" {
		var err error
		if agent, err = w.edition.ownAgent(tree); err != nil {
			return nil, err
		}
	} else if agent == nil {
		return nil, diag.Say("the type %s is not declared", agentType)
	}
	return w.spawn(w.edition.types.Stub(agent).New(), tree)
}

func (w *World) spawn(ref host.Ref, tree string) (*Agent, error) {
	if w.frozen != nil {
		return nil, diag.Say("no agent can be spawned now, because %s", diag.Because(w.frozen))
	}
	p, err := w.edition.load(tree, ref.Class)
	if err != nil {
		return nil, err
	}
	w.spawned++
	a := w.newAgent(ref, w.spawned)
	a.current, w.agents = w.nursery.newInstance(p), append(w.agents, a)
	if w.schedule != nil {
		w.schedule.turns = append(w.scheduled().turns, turn{interval: 1, due: w.round})
	}
	return a, nil
}

func (w *World) newAgent(ref host.Ref, id uint64) *Agent {
	a := w.nursery.newAgent()
	*a = Agent{world: w, class: ref.Class, self: ref.Self, idLow: uint32(id), idHigh: uint16(id >> 32), random: newRandom(w.seed, id)}
	return a
}

// Agents lists the agents in the order of spawning.
func (w *World) Agents() []*Agent {
	return slices.DeleteFunc(slices.Clone(w.agents), func(a *Agent) bool { return a.state == gone })
}

// position returns an agent's place in w.agents, where it may be gone.
func (w *World) position(id uint64) (int, bool) {
	return slices.BinarySearchFunc(w.agents, id, func(a *Agent, id uint64) int { return cmp.Compare(a.ID(), id) })
}

// Agent returns the agent with an id, or nil.
func (w *World) Agent(id uint64) *Agent {
	if i, found := w.position(id); found && w.agents[i].state != gone {
		return w.agents[i]
	}
	return nil
}

// isBusy reports whether the caller is game code that the world has called.
func (w *World) isBusy() bool { return w.run.busy || w.ticking || w.frozen != nil }

func (w *World) remove(a *Agent) {
	if w.schedule != nil {
		a.changeTurn((*schedule).leave)
	}
	a.state, w.nursery = gone, nursery{}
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
	if w.ticking || w.gone == 0 || 2*w.gone < len(w.agents) {
		return
	}
	if s := w.schedule; s != nil {
		kept := s.turns[:0]
		for i, a := range w.agents {
			if a.state != gone {
				kept = append(kept, s.turns[i])
			}
		}
		s.turns, s.ranked = kept, s.ranked[:0]
		s.unsettle(w.round)
		s.dismiss()
	}
	w.agents, w.gone = slices.DeleteFunc(w.agents, func(a *Agent) bool { return a.state == gone }), 0
}

// adopt copies what the game passes for a value of a type.
func (w *World) adopt(t *meta.Type, given any) (host.Cell, error) {
	if a, ok := given.(*Agent); ok {
		given = a.ref()
	}
	return w.edition.types.Adopt(t, given)
}

// SetInstance says who an instance of the meta is: an *Agent, a pointer to a bound struct, or nil.
func (w *World) SetInstance(name string, who any) error {
	m := w.edition.Meta()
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
	m := w.edition.Meta()
	for i, instance := range m.Instances {
		if agent := m.Agent(instance.Class); agent != nil && w.instances[i].Self == nil {
			w.instances[i] = w.edition.types.Stub(agent).New()
		}
	}
}

func (w *World) instanceNamed(name string) host.Ref {
	m := w.edition.Meta()
	if i := slices.Index(m.Instances, m.Instance(name)); i >= 0 {
		return w.instances[i]
	}
	return host.Ref{}
}
