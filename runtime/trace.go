package runtime

import "github.com/espalier-bt/espalier/runtime/internal/engine"

// Place names a node: its Tree, its id there (Node, -1 for the root) and its Class.
type Place = engine.Place

// Error is something that went wrong while an agent ran. It has the fields
// Agent (such as "Guard#3"), Place (zero outside any node) and Cause.
type Error = engine.Error

// Panic is the Cause of an [Error] when game code has panicked. It has the
// fields Value, which was given to panic, and Stack.
type Panic = engine.Panic

// TraceKind says what happened to a node.
type TraceKind uint8

// The kinds of trace. In a tree with tidy exits, each Entered is followed by
// exactly one Exited or Aborted.
const (
	Entered = TraceKind(engine.Entered)
	Exited  = TraceKind(engine.Exited)
	// Aborted is an exit forced from outside the node.
	Aborted = TraceKind(engine.Aborted)
	// Refused is a failure without entry, such as that of a precondition.
	Refused = TraceKind(engine.Refused)
	// Served is a run of the service at Place.
	Served = TraceKind(engine.Served)
	// Scored gives the Score of a child of a Priority or Utility Selector.
	Scored = TraceKind(engine.Scored)
	// Fired is the firing of the transition at Place.
	Fired = TraceKind(engine.Fired)
)

// Trace is one step in the life of a node.
type Trace struct {
	Kind  TraceKind
	Place Place
	// Status is the node's result; Running for Entered.
	Status Status
	// Cause is the guard, condition, event or node because of which the node was
	// Aborted, or the guard by which it was Refused. It is zero if the game asked for the abort.
	Cause Place
	Score float64
}

// SetTracer has tracer called for each step of the agent's nodes, from its next
// tick on. nil stops that. An agent with no tracer pays nothing for tracing.
func (a *Agent) SetTracer(tracer func(Trace)) {
	if tracer == nil {
		a.core().SetTracer(nil)
		return
	}
	a.core().SetTracer(func(t engine.Trace) {
		tracer(Trace{TraceKind(t.Kind), t.Place, Status(t.Status), t.Cause, t.Score})
	})
}

// Running lists the nodes that are running in the current tree and its
// subtrees, children before their parents, and then those of the current command.
func (a *Agent) Running() []Place { return a.core().Running() }
