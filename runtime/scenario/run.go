package scenario

import (
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
)

// Run plays the scenario in a world of its own. It returns nil if all was as
// expected, and otherwise an error that tells of the first step that was not.
func (s *Scenario) Run(library *runtime.Library) error { return s.play(library, nil, nil) }

// Stub answers a call from a scenario's stubs, and counts it among the step's calls.
type Stub = func(runtime.Call) (meta.Value, error)

// RunOn is Run for an agent that is a Go struct. newObject returns a pointer to
// one that the library has a binding for, whose methods may pass their calls to stub.
func (s *Scenario) RunOn(library *runtime.Library, newObject func(stub Stub) any) error {
	return s.play(library, newObject, nil)
}

func (s *Scenario) play(library *runtime.Library, newObject func(Stub) any, tracer func(runtime.Trace)) error {
	p := &player{library: library, stubs: stubs{}, used: map[string]int{}, others: map[*meta.Agent]*runtime.Agent{}}
	p.world = library.NewWorld(runtime.Options{Seed: s.file.Seed, Stub: p.answer})
	p.world.StubInstances()
	var err error
	if newObject == nil {
		p.agent, err = p.world.SpawnStub(s.file.Agent, s.file.Tree)
	} else {
		p.agent, err = p.world.Spawn(newObject(p.answer), s.file.Tree)
	}
	if err != nil {
		return diag.From(err, s.path)
	}
	if err := p.addStubs(s.file.Stubs); err != nil {
		return s.invalid(0, diag.Because(err))
	}
	if s.file.QueueCapacity != nil {
		p.agent.Queue().SetCapacity(*s.file.QueueCapacity)
	}
	p.nameVariables()
	p.agent.SetTracer(tracer)
	for i, step := range s.file.Steps {
		differences, err := p.step(step)
		if err != nil {
			differences = []diag.Text{diag.Because(err)}
		}
		var failures diag.List
		for _, difference := range differences {
			failures = append(failures, diag.Diagnostic{Code: "scenario", File: s.path, Message: diag.Say("step %d: %s", i+1, difference)})
		}
		if failures != nil {
			return failures
		}
	}
	return nil
}

type player struct {
	library *runtime.Library
	world   *runtime.World
	agent   *runtime.Agent
	// others stand in for the agents that the scenario names, one of each type.
	others map[*meta.Agent]*runtime.Agent
	// named holds the properties and keys by the names that messages give them.
	named map[string]*meta.Member
	stubs stubs
	// used counts the values taken from each stub.
	used  map[string]int
	calls []string
}

// step returns what differs from the expectation, or an error if the step cannot be played.
func (p *player) step(s step) ([]diag.Text, error) {
	if !(s.AdvanceMS >= 0 && s.AdvanceMS < 1e12) {
		return nil, diag.Say("%s cannot be %v", "advance_ms", s.AdvanceMS)
	}
	before := p.values()
	p.calls = nil
	p.world.Advance(time.Duration(s.AdvanceMS * float64(time.Millisecond)))
	if err := p.addStubs(s.Stubs); err != nil {
		return nil, err
	}
	if err := p.set(s.Set); err != nil {
		return nil, err
	}
	if err := p.command(s); err != nil {
		return nil, err
	}
	for _, f := range s.Fire {
		if err := p.fire(f); err != nil {
			return nil, err
		}
	}
	status, err := p.agent.Tick()
	if err != nil {
		return nil, err
	}
	return p.compare(s.Expect, status, before)
}

func (p *player) fire(f firing) error {
	task := p.agent.Type().Method(f.Event)
	if task == nil {
		return p.agent.Fire(f.Event) // for its error
	}
	args, err := p.arguments(f.Event, task.Params, f.Args)
	if err != nil {
		return err
	}
	return p.agent.Fire(f.Event, args...)
}
