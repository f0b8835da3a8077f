package scenario

import (
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/coverage"
	"github.com/espalier-bt/espalier/runtime/record"
)

// Stub answers a call from a scenario's stubs, and counts it among the step's calls.
type Stub = func(runtime.Call) (meta.Value, error)

// Options are the settings of a run. Each may be left out.
type Options struct {
	// Names gives the designer's name for a node, or "". Exports do not hold these.
	Names func(tree string, node int) string
	// NewObject makes the agent a Go struct. It returns a pointer to one that the
	// library has a binding for, whose methods may pass their calls to stub. For nil the agent is a stub.
	NewObject func(stub Stub) any
	// Fallback answers a call that has no stub, which would otherwise end the run. [Scenario.Accept] keeps its answers as stubs.
	Fallback func(runtime.Call) meta.Value
	// Frames asks for [Result.Frames].
	Frames bool
	// Coverage has the run added to it.
	Coverage *coverage.Set
}

// Result is how a run went.
type Result struct {
	// Differences are those of the first tick that has any.
	Differences []Difference
	// Err says why the scenario cannot be played, such as a name that means nothing.
	Err error
	// Frames has one for each tick. The run goes on past a difference, for as long as it can.
	Frames []record.Frame

	path string
}

// Difference is one thing that was not as expected.
type Difference struct {
	// Step and Tick count from 1.
	Step, Tick int
	Message    diag.Text
	// Place is the node that it is about, if any.
	Place runtime.Place

	gist diag.Text
}

// Gist is the Message in a designer's words: without the calls that were as expected, or a file's spelling of a status.
func (d Difference) Gist() diag.Text {
	if d.gist.IsZero() {
		return d.Message
	}
	return d.gist
}

// Passed reports whether all was as expected.
func (r *Result) Passed() bool { return r.Err == nil && len(r.Differences) == 0 }

// Tick returns the first that differs, or 0.
func (r *Result) Tick() int {
	if len(r.Differences) == 0 {
		return 0
	}
	return r.Differences[0].Tick
}

// Problems lists all that is wrong, each with its step and tick.
func (r *Result) Problems() diag.List {
	problems := diag.From(r.Err, r.path)
	for _, d := range r.Differences {
		problems = append(problems, diag.Diagnostic{Code: "scenario", File: r.path, Message: diag.Say("step %d, tick %d: %s", d.Step, d.Tick, d.Message)})
	}
	return problems
}

// Play runs the scenario in a world of its own.
func (s *Scenario) Play(library *runtime.Library, options Options) *Result {
	p := newPlayer(s, library, options)
	p.play()
	return &p.result
}

// Run plays the scenario. It returns nil if all was as expected, and otherwise the [Result.Problems].
func (s *Scenario) Run(library *runtime.Library) error {
	return s.Play(library, Options{}).Problems().Err()
}
