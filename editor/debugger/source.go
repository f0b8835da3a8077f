// Package debugger is the model of the one debugger that serves the preview, a Go
// game, a behaviac game and a recording. It needs no window.
package debugger

import (
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
)

// A Source is where frames come from. It is used from one goroutine and never
// blocks: one that talks to a game keeps what arrives until the next Poll.
//
// What else a source can do, it says by the interfaces below.
type Source interface {
	// Title says what it is, such as "Go game at 127.0.0.1:60637".
	Title() diag.Text
	// Poll returns what has happened since the last call.
	Poll() News
	// Watch says whose frames to deliver from now on. A source starts by watching none, or its only agent.
	Watch(agent uint64)
	// Lacks says why the source cannot do a thing, at all or just now. It is nil if it can.
	Lacks(Ability) error
	Close() error
}

// News is what a source has to tell.
type News struct {
	// Agents is nil unless the list has changed.
	Agents []record.Agent
	// Frames are in order. One whose Tick is not after the last means that the run has been rewound.
	Frames []record.Frame
	// Hit is set if the last of Frames has stopped at a breakpoint.
	Hit record.Hit
	// Profile is nil unless there are new totals for all agents.
	Profile map[runtime.Place]Cost
	// Notices are for the designer, such as that frames were dropped.
	Notices []diag.Text
	// Done says what has been carried out as asked, such as a push.
	Done []diag.Text
	// Ended is set once, when the source is lost or over.
	Ended error
}

// Cost is a node's share of a profile.
type Cost struct {
	Runs        int64
	Nanoseconds int64
}

// Ability is one of the things that not every source can do.
type Ability uint8

// The abilities, each with the interface that a source has for it.
const (
	Running    Ability = iota // Runner
	Breaking                  // Breaker
	Editing                   // Editor
	Firing                    // Firer
	Forcing                   // Forcer
	Rewinding                 // Rewinder
	Pushing                   // Pusher
	ProfileAll                // Profiler
	Explaining                // none: its frames have the tests and writes that "Why?" needs
)

// A Runner can be paused and stepped.
type Runner interface {
	Paused() bool
	Pause()
	Resume()
	// Step makes one tick and stays paused.
	Step()
}

// A Breaker stops at breakpoints.
type Breaker interface{ SetBreakpoints([]record.Breakpoint) }

// An Editor sets a variable of the watched agent, named as in a trace, to a literal.
type Editor interface {
	Set(variable, literal string) error
}

// A Firer fires an event at the watched agent.
type Firer interface {
	Fire(event string, literals []string) error
}

// A Forcer fixes a node's result for the watched agent; see [runtime.Agent.Force].
type Forcer interface {
	Force(tree string, node int, result runtime.Status)
}

// A Rewinder goes back to the end of an earlier tick, to run on from there.
type Rewinder interface{ Rewind(tick int64) error }

// A Pusher has the game take up trees as the editor has them.
type Pusher interface{ Push(trees ...string) error }

// A Profiler adds up the costs of all agents, and reports them in [News].
type Profiler interface{ ProfileAll(on bool) }
