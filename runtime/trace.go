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

	// The rest are given only to [Agent.Inspect] and [Agent.Profile].

	// Tested is the test of a condition, precondition, guard or transition, with the values Left and Right if it compares two.
	Tested = TraceKind(engine.Tested)
	// Ran is one tick's work of a leaf that is no comparison.
	Ran = TraceKind(engine.Ran)
	// Found gives the value, Right, of the variable Name when it is first seen.
	Found = TraceKind(engine.Found)
	// Changed says that the variable Name went from Left to Right. Place is what
	// had just run, or zero if the game made the change between ticks.
	Changed = TraceKind(engine.Changed)
	// Logged and Failed have a line of the log, or an error's text, in Name.
	Logged = TraceKind(engine.Logged)
	Failed = TraceKind(engine.Failed)
	// Planned has a Task as both Place and Cause when it has planned, with Failure if it found no plan.
	// One follows for each action of the plan, in order, with the same Cause.
	Planned = TraceKind(engine.Planned)
	// Ticked ends a tick. It has the tick's Status, and the current tree in Place.
	Ticked = TraceKind(engine.Ticked)
	// Began comes just before a tick's first node, for those who time it.
	Began = TraceKind(engine.Began)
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
	// Name is a property's, "Blackboard::key" or "tree:local". Left and Right are literals.
	Name, Left, Right string
}

// SetTracer has tracer called for each step of the agent's nodes, from its next
// tick on. nil stops that. An agent with no tracer pays nothing for tracing.
func (a *Agent) SetTracer(tracer func(Trace)) { a.core().SetTracer(coreTracer(tracer)) }

// Inspect adds a tracer for a debugger, beside the agent's own and any others. It also learns what
// was tested on which values and what changed each variable. Each call has all variables Found anew.
func (a *Agent) Inspect(tracer func(Trace)) (stop func()) {
	return a.core().Inspect(coreTracer(tracer))
}

// Profile is Inspect without the values, which is cheap enough for a crowd.
func (a *Agent) Profile(tracer func(Trace)) (stop func()) {
	return a.core().Profile(coreTracer(tracer))
}

// Force fixes the result of a leaf, subtree, decorator, guard or other test at
// Success or Failure, for as long as the agent is inspected. The zero Status frees it.
func (a *Agent) Force(tree string, node int, result Status) {
	a.core().Force(tree, node, engine.Status(result))
}

func coreTracer(tracer func(Trace)) engine.Tracer {
	if tracer == nil {
		return nil
	}
	return func(t engine.Trace) {
		tracer(Trace{TraceKind(t.Kind), t.Place, Status(t.Status), t.Cause, t.Score, t.Name, t.Left, t.Right})
	}
}

// Hash returns the [exported.Tree.Hash] of the version of a tree that the world runs, or "" if it has not loaded it.
func (w *World) Hash(tree string) string { return w.core().Hash(tree) }

// Running lists the nodes that are running in the current tree and its
// subtrees, children before their parents, and then those of the current command.
func (a *Agent) Running() []Place { return a.core().Running() }
