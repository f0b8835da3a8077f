package engine

import (
	"fmt"
	"strings"
)

// Error is something that went wrong while an agent ran.
type Error struct {
	// Agent is the agent's type and id, such as "Guard#3".
	Agent string
	// Place is the zero Place for an error outside any node.
	Place Place
	Cause error
}

func (e *Error) Error() string {
	var b strings.Builder
	b.WriteString("agent " + e.Agent)
	if e.Place.Tree != "" {
		fmt.Fprintf(&b, ", tree %s, %s #%d", e.Place.Tree, e.Place.Class, e.Place.Node)
	}
	return b.String() + ": " + e.Cause.Error()
}

func (e *Error) Unwrap() error { return e.Cause }

// Panic is the cause of an Error when game code has panicked.
type Panic struct {
	// Value is what was given to panic.
	Value any
	// Stack is the goroutine's stack at that moment.
	Stack []byte
}

func (p *Panic) Error() string { return fmt.Sprintf("game code panicked: %v", p.Value) }

func (a *Agent) errorAt(inst *instance, at index, cause error) error {
	nodes := inst.program.nodes
	return &Error{Agent: a.String(), Place: inst.placeOf(nodes[min(int(at), len(nodes)-1)]), Cause: cause}
}

func (a *Agent) misuse(cause error) error { return &Error{Agent: a.String(), Cause: cause} }
