// Package preview plays a workspace's tree with no game. It exports the
// documents in memory, unsaved edits included, and runs them on the same runtime
// that a game embeds, with stubs for the agent's methods.
package preview

import (
	"errors"
	"io/fs"
	"time"

	"github.com/espalier-bt/espalier/export"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/workspace"
)

// TickLength is how far the clock moves in each step.
const TickLength = 100 * time.Millisecond

// Options are the settings of a run.
type Options struct {
	// Seed decides the random choices. The same seed gives the same run.
	Seed uint64
}

// Session is one run of a tree by one agent. It belongs to the goroutine that edits the workspace.
type Session struct {
	workspace *workspace.Workspace
	types     *meta.Meta
	world     *runtime.World
	agent     *runtime.Agent
	status    runtime.Status

	nodes     map[nodeKey]NodeState
	reactions reactions
	// blackboards holds that of each tree that has been entered, or nil, by the tree's name.
	blackboards map[string]*meta.Blackboard
	// at is the place to which the agent has last moved, as a scenario spells it.
	at    string
	stubs stubs
	log   log
	// before holds the variables as they were before the last step.
	before map[*meta.Member]meta.Value
}

// Library returns a runtime library of a workspace's trees, each as it stands when it is first needed.
func Library(w *workspace.Workspace) (*runtime.Library, error) {
	if err := w.Problems().Err(); err != nil && !w.HasMeta() {
		return nil, err
	}
	return runtime.NewLibrary(w.Meta(), func(name string) (*exported.Tree, error) {
		document, err := w.Tree(name)
		if missing := (diag.Diagnostic{}); errors.As(err, &missing) && missing.Code == "missing-tree" {
			return nil, fs.ErrNotExist // the runtime then names the node that wants it
		} else if err != nil {
			return nil, err
		}
		return export.Tree(document)
	})
}

// Start readies a tree for its first step. If it cannot run, the session is nil and the list says why.
func Start(w *workspace.Workspace, tree string, options Options) (*Session, diag.List) {
	library, err := Library(w)
	if err != nil {
		return nil, diag.From(err, w.Path())
	}
	s := &Session{
		workspace: w, types: w.Meta(), nodes: map[nodeKey]NodeState{}, stubs: stubs{},
		reactions: newReactions(), blackboards: map[string]*meta.Blackboard{},
	}
	s.world = library.NewWorld(runtime.Options{Seed: options.Seed, Stub: s.answer, Log: s.logged})
	s.world.StubInstances()
	if s.agent, err = s.world.SpawnStub("", tree); err != nil {
		return nil, diag.From(err, w.Path())
	}
	s.reach(s.agent.Tree())
	s.agent.SetTracer(s.trace)
	return s, nil
}

// Step makes one tick. What goes wrong in it goes into the log.
func (s *Session) Step() {
	s.before = s.values()
	s.world.Advance(TickLength)
	var err error
	s.status, err = s.agent.Tick()
	s.logErrors(err)
	s.settle()
}

// Ticks returns the number of steps made.
func (s *Session) Ticks() int { return int(s.world.Frame()) }

// Clock returns the time in the run.
func (s *Session) Clock() time.Duration { return s.world.Now() }

// Status returns the result of the last step, or 0 before the first.
func (s *Session) Status() runtime.Status { return s.status }

// Tree returns the name of the tree that the agent is running.
func (s *Session) Tree() string { return s.agent.Tree() }

// Commands lists the agent's current command, and then those that wait.
func (s *Session) Commands() []runtime.Command { return s.agent.Queue().Commands() }
