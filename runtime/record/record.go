// Package record captures what agents do, tick by tick, for a debugger or a file.
package record

import (
	"time"

	"github.com/espalier-bt/espalier/runtime"
)

// Agent names one.
type Agent struct {
	ID         uint64
	Type, Tree string
	// Name is the game's own for it, if it has one.
	Name string
}

// Frame is one tick of one agent, with what happened to the agent since the tick before.
type Frame struct {
	Agent uint64
	// Tick is the world's frame number, and Now its clock.
	Tick   int64
	Now    time.Duration
	Tree   string
	Status runtime.Status
	Events []Event
	// Running and Queue are as they were after the tick. Commands are spelt as calls.
	Running []runtime.Place
	Queue   []string
	// Hashes holds those of the trees that appear for the first time, or in another version than before.
	Hashes map[string]string
}

// Event is a step within a tick.
type Event struct {
	runtime.Trace
	// Took is the real time since the event before, or 0 if that is not measured.
	Took time.Duration
}
