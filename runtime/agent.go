package runtime

import (
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/internal/engine"
)

// Agent is the state with which one object runs its trees.
//
// Game code may call Fire, SetTree, PushTree, Reset and Despawn from inside the
// agent's own tick. They then take effect, in order, when that tick's nodes have
// all returned, and their errors are the tick's.
type Agent engine.Agent

func (a *Agent) core() *engine.Agent { return (*engine.Agent)(a) }

func unwrap(value any) any {
	if a, ok := value.(*Agent); ok {
		if a == nil {
			return nil
		}
		return a.core()
	}
	return value
}

func unwrapAll(values []any) []any {
	unwrapped := make([]any, len(values))
	for i, value := range values {
		unwrapped[i] = unwrap(value)
	}
	return unwrapped
}

// Tick runs the current tree once, and then the current command. A tree that has finished starts again.
//
// The error joins one [*Error] for each thing that went wrong, and the status
// is valid even then. A bad index or a division by zero fails its node, and the
// tick goes on. A panic in game code, or a tick that would never end, aborts
// the tree and gives Failure.
func (a *Agent) Tick() (Status, error) {
	status, err := a.core().Tick()
	return Status(status), err
}

// Fire offers an event, which is a task of the agent's type, to the Event
// attachments on its running nodes, innermost first. Each one that matches
// switches trees and ticks the agent at once. An event with no handler is lost.
// An argument is a Go value of the parameter's type, an *Agent or a [meta.Value].
func (a *Agent) Fire(event string, args ...any) error {
	return a.core().Fire(event, unwrapAll(args))
}

// SetTree aborts the current tree and makes another current.
func (a *Agent) SetTree(tree string) error { return a.core().Switch(tree, false) }

// PushTree suspends the current tree until another has run to its end.
func (a *Agent) PushTree(tree string) error { return a.core().Switch(tree, true) }

// Reset aborts whatever runs, suspended trees too, and empties the queue. The next tick starts the
// outermost tree from the top. Variables keep their values.
func (a *Agent) Reset() error { return a.core().Reset() }

// Despawn aborts whatever runs, and takes the agent out of its world for good. Agents that were spawned
// by the thousand share memory in groups, so the agent's struct may only be collected with the last of its group.
func (a *Agent) Despawn() error { return a.core().Despawn() }

// ID returns the agent's number in its world, counted from 1 in the order of spawning.
func (a *Agent) ID() uint64 { return a.core().ID() }

// String returns the agent's type and id, such as "Guard#3".
func (a *Agent) String() string { return a.core().String() }

// Type returns the agent's type in the meta.
func (a *Agent) Type() *meta.Agent { return a.core().Type() }

// Object returns the pointer that the agent was spawned with, or nil for a stub.
func (a *Agent) Object() any { return a.core().Object() }

// Tree returns the name of the current tree.
func (a *Agent) Tree() string { return a.core().Tree() }

// Variables lists what Get and Set can name: the agent's properties, then the locals and keys
// of its current tree. They can also name any key as "Blackboard::key", and a running subtree's local as "tree:local".
func (a *Agent) Variables() []*meta.Member { return a.core().Variables() }

// Get returns a copy of a variable's value. It looks the name up on each call, so it is for tools rather than ticks.
func (a *Agent) Get(name string) (meta.Value, error) { return a.core().Get(name) }

// Set writes a variable. The value is given as for Fire.
func (a *Agent) Set(name string, value any) error { return a.core().Set(name, unwrap(value)) }
