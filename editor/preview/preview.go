// Package preview plays a workspace's trees with no game. It exports the
// documents in memory, unsaved edits included, and runs them on the same runtime
// that a game embeds, with stubs for the agents' methods.
//
// A run follows from its first state and its inputs alone. So any tick can be had
// again by restoring a checkpoint and repeating the inputs since, which is how
// the run is rewound, and how a tick is taken back when a stub has to ask.
package preview

import (
	"maps"
	"slices"
	"time"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
	"github.com/espalier-bt/espalier/workspace"
)

// TickLength is how far the clock moves in each step.
const TickLength = 100 * time.Millisecond

// Options are the settings of a run. Each may be left out.
type Options struct {
	// Setup replaces the workspace's.
	Setup *Setup
	Stage Stage
	// Now replaces the real clock, by which the run is paced and profiled.
	Now func() time.Time
}

// Session is one run, and a [debugger.Source] with every ability. It belongs to the goroutine that edits the workspace.
type Session struct {
	workspace *workspace.Workspace
	stage     Stage
	now       func() time.Time
	seed      uint64

	library *runtime.Library
	world   *runtime.World
	// cast holds the agents that tick. The world may also have stand-ins.
	cast     []*actor
	settings settings
	stamps   stamps
	memory   memory
	history  history
	// events have been fired since the last tick.
	events   []func()
	question *Question
	// tape is set while the run is made again for a scenario.
	tape *tape

	watched     *actor
	news        debugger.News
	listed      []record.Agent
	breakpoints []record.Breakpoint
	trap        record.Trap
	profile     map[runtime.Place]debugger.Cost
	pace        pace
}

// Start readies a tree for its first step, paused. If it cannot run, the session is nil and the list says why.
func Start(w *workspace.Workspace, tree string, options Options) (*Session, diag.List) {
	s := &Session{workspace: w, stage: options.Stage, now: options.Now, memory: newMemory()}
	if s.stage == nil {
		s.stage = bareStage{}
	}
	if s.now == nil {
		s.now = time.Now
	}
	setup, err := options.Setup, error(nil)
	if setup == nil {
		if setup, err = LoadSetup(w); err != nil {
			return nil, diag.From(err, w.Path())
		}
	}
	if err = s.begin(tree, setup); err != nil {
		return nil, diag.From(err, w.Path())
	}
	return s, nil
}

func (s *Session) begin(tree string, setup *Setup) (err error) {
	s.seed, s.pace.speed, s.stamps = setup.Seed, setup.Speed, newStamps(s.workspace)
	s.settings = settings{edition: newEdition(s.workspace.Meta()), stubs: maps.Clone(setup.Stubs)}
	if s.library, err = s.newLibrary(); err != nil {
		return err
	}
	s.world = s.newWorld()
	s.world.StubInstances()
	if err := s.stage.Populate(tree, s.spawn); err != nil {
		return err
	}
	at := slices.IndexFunc(s.cast, func(a *actor) bool { return a.agent.Tree() == tree })
	if at < 0 {
		at = len(s.cast)
		if _, err := s.spawn("", tree); err != nil {
			return err
		}
	}
	s.watched = s.cast[at]
	for _, a := range s.cast {
		values := setup.Values[a.agent.Tree()]
		for _, name := range slices.Sorted(maps.Keys(values)) {
			if err := s.set(a, name, values[name]); err != nil {
				s.notice(diag.Say("the starting value of %s is not used: %s", name, diag.Because(err)))
			}
		}
	}
	for _, a := range s.cast {
		a.survey(s.world)
	}
	s.introduce()
	return s.checkpoint()
}

func (s *Session) newWorld() *runtime.World {
	world := s.library.NewWorld(runtime.Options{Seed: s.seed, Stub: s.answer})
	world.StandInForNulls()
	return world
}

func (s *Session) spawn(name, tree string) (*runtime.Agent, error) {
	agent, err := s.world.SpawnStub("", tree)
	if err == nil {
		a := &actor{name: name, known: newKnown()}
		s.cast = append(s.cast, a)
		s.follow(a, agent)
	}
	return agent, err
}

// tick makes the next tick, and leaves its frames with the actors. What goes wrong is in them.
func (s *Session) tick() {
	s.repeatInputs()
	s.world.Advance(TickLength)
	s.world.StubInstances() // the types may have new ones
	s.watched.fault(s.stage.BeforeTick(s.world))
	for _, fire := range s.events {
		fire()
	}
	s.events = nil
	for _, a := range s.cast {
		taped := s.tape.begin(a, s.settings.forced)
		if status, _ := a.agent.Tick(); taped { // its errors are in the frame
			s.tape.end(status)
		}
	}
}

// Ticks returns the number of steps made.
func (s *Session) Ticks() int { return int(s.world.Frame()) }

// World returns the world as it is now, to be read. A rewind replaces it.
func (s *Session) World() *runtime.World { return s.world }

// Watched returns the id of the agent whose frames are delivered.
func (s *Session) Watched() uint64 { return s.watched.agent.ID() }

// Tree returns the name of the tree that the watched agent is running.
func (s *Session) Tree() string { return s.watched.agent.Tree() }
