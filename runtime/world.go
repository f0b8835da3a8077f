package runtime

import (
	"strings"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/internal/engine"
)

// Options are the settings of a world.
type Options struct {
	// Seed, with an agent's id, decides that agent's random choices.
	Seed uint64
	// Log gets what LogMessage and Log nodes write. If it is nil, that is dropped.
	Log func(agent *Agent, text string)
	// Stub answers for the methods of agents that have no Go struct. If it is nil
	// or returns the zero Value, a method gives Success or its type's zero value.
	// An error fails the calling node.
	Stub func(Call) (meta.Value, error)
}

// Call is a call of a stubbed method.
type Call struct {
	// Agent is the one whose tree makes the call, at the node Place.
	Agent  *Agent
	Place  Place
	Method *meta.Method
	Args   []meta.Value
}

// String returns the call as a scenario spells it: Walk(2,"fast").
func (c Call) String() string {
	text := c.Method.Name + "("
	for i, arg := range c.Args {
		if i > 0 {
			text += ","
		}
		text += arg.Exact()
	}
	return text + ")"
}

// Trace returns the line of the log by which a debugger shows the call and its answer, which may be the zero Value.
func (c Call) Trace(answer meta.Value) Trace {
	note := Trace{Kind: Logged, Place: c.Place, Name: c.Phrase(), Left: c.String()}
	if c.Method.Result.Kind != meta.KindVoid && answer.Type() != nil {
		note.Right = answer.Phrase()
		note.Name += " → " + note.Right
	}
	if c.Method.Result.Same(meta.Status) {
		note.Status = Status(answer.Int())
	}
	return note
}

// Phrase words the call as a card does.
func (c Call) Phrase() string {
	args := make([]string, len(c.Args))
	for i, arg := range c.Args {
		args[i] = arg.Phrase()
	}
	return c.Method.Phrase() + "(" + strings.Join(args, ", ") + ")"
}

// World holds agents and what they share: a clock, static properties and named
// instances. Worlds are independent of each other. A world and its agents must
// be used by one goroutine at a time.
type World engine.World

func (w *World) core() *engine.World { return (*engine.World)(w) }

// NewWorld makes a world whose clock reads 0.
func (l *Library) NewWorld(options Options) *World {
	var log func(*engine.Agent, string)
	if options.Log != nil {
		log = func(a *engine.Agent, text string) { options.Log((*Agent)(a), text) }
	}
	var stub engine.Stub
	if options.Stub != nil {
		stub = func(a *engine.Agent, place engine.Place, method *meta.Method, args []meta.Value) (meta.Value, error) {
			return options.Stub(Call{(*Agent)(a), place, method, args})
		}
	}
	return (*World)(l.core().NewWorld(options.Seed, log, stub))
}

// Advance starts the next frame, elapsed after the last. Trees count time in milliseconds of this clock.
func (w *World) Advance(elapsed time.Duration) { w.core().Advance(elapsed) }

// BetweenFrames has each Advance begin by calling hook, which is then free to use the world
// and its agents. Hooks are called in the order of adding, and may remove themselves.
func (w *World) BetweenFrames(hook func()) (remove func()) { return w.core().BetweenFrames(hook) }

// Library returns the one that made the world.
func (w *World) Library() *Library { return (*Library)(w.core().Library()) }

// Now returns the sum of what has been given to Advance.
func (w *World) Now() time.Duration { return w.core().Now() }

// Frame returns the number of calls of Advance.
func (w *World) Frame() int64 { return w.core().Frame() }

// Spawn makes an agent that runs a tree on object, a pointer to a struct that
// the library has a [Binding] for. The first use of a tree compiles it, with
// the trees that it names; the error is then a diag.List of all their problems.
// With no tree's name, the agent only obeys its [Queue].
func (w *World) Spawn(object any, tree string) (*Agent, error) {
	a, err := w.core().Spawn(object, tree)
	return (*Agent)(a), err
}

// SpawnStub makes an agent that runs from the meta alone: its properties start
// at their defaults and [Options].Stub answers for its methods. An empty
// agentType stands for the tree's own.
func (w *World) SpawnStub(agentType, tree string) (*Agent, error) {
	a, err := w.core().SpawnStub(agentType, tree)
	return (*Agent)(a), err
}

// Agents lists the world's agents in the order of spawning.
func (w *World) Agents() []*Agent {
	var all []*Agent
	for _, a := range w.core().Agents() {
		all = append(all, (*Agent)(a))
	}
	return all
}

// Agent returns the one with an id, or nil if there is none or it has been despawned.
func (w *World) Agent(id uint64) *Agent { return (*Agent)(w.core().Agent(id)) }

// Spawned returns the highest id that an agent has had.
func (w *World) Spawned() uint64 { return w.core().Spawned() }

// SetInstance says who an instance that the meta declares is in this world: an
// *Agent, a pointer to a bound struct, or nil for nobody.
func (w *World) SetInstance(name string, who any) error {
	return w.core().SetInstance(name, unwrap(who))
}

// StubInstances gives each instance that is nobody yet a stub of its own, which runs no tree.
func (w *World) StubInstances() { w.core().StubInstances() }

// StandInForNulls is for a world of stubs. A null variable through which a tree reaches
// another agent is then given a stub, where it would fail the node, and [Options.Stub] can answer with an agent.
func (w *World) StandInForNulls() { w.core().StandInForNulls() }
