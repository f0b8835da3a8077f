package scenario

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
)

// Run plays the scenario in a world of its own. It returns nil if all was as
// expected, and otherwise an error that tells of the first step that was not.
func (s *Scenario) Run(library *runtime.Library) error { return s.play(library, nil) }

func (s *Scenario) play(library *runtime.Library, tracer func(runtime.Trace)) error {
	p := &player{stubs: s.file.Stubs, used: map[string]int{}}
	p.world = library.NewWorld(runtime.Options{Seed: s.file.Seed, Stub: p.answer})
	p.world.StubInstances()
	var err error
	if p.agent, err = p.world.SpawnStub("", s.file.Tree); err != nil {
		return diag.From(err, s.path)
	}
	if err := p.checkStubs(library.Meta()); err != nil {
		return s.invalid(0, diag.Because(err))
	}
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
	world *runtime.World
	agent *runtime.Agent
	stubs map[string][]json.RawMessage
	// used counts the values taken from each stub.
	used  map[string]int
	calls []string
}

// checkStubs catches a misspelt method, whose stub would silently never be used.
func (p *player) checkStubs(m *meta.Meta) error {
	for _, key := range slices.Sorted(maps.Keys(p.stubs)) {
		name, _, _ := strings.Cut(key, "(")
		isNode := slices.ContainsFunc(m.Nodes, func(n *meta.Node) bool { return n.Name == name })
		if !isNode && !meta.IsGameCall(name) && !slices.ContainsFunc(m.Agents, func(a *meta.Agent) bool { return a.Method(name) != nil }) {
			return diag.Say("the stub of %s: %s", key, diag.Say("%s has no method %s", p.agent.Type().Name, name))
		}
	}
	return nil
}

func (p *player) answer(call runtime.Call) (meta.Value, error) {
	key := call.String()
	p.calls = append(p.calls, key)
	if call.Method.Result.Kind == meta.KindVoid {
		return meta.Value{}, nil
	}
	if len(p.stubs[key]) == 0 {
		key = call.Method.Name
	}
	values := p.stubs[key]
	if len(values) == 0 {
		return meta.Value{}, diag.Say("the scenario has no stub for %s", call.String())
	}
	v, err := decodeValue(call.Method.Result, values[p.used[key]%len(values)])
	if p.used[key]++; err != nil {
		return v, diag.Say("the stub of %s: %s", key, diag.Because(err))
	}
	return v, nil
}

// step returns what differs from the expectation, or an error if the step cannot be played.
func (p *player) step(s step) ([]diag.Text, error) {
	if !(s.AdvanceMS >= 0 && s.AdvanceMS < 1e12) {
		return nil, diag.Say("advance_ms cannot be %v", s.AdvanceMS)
	}
	before := p.properties()
	p.calls = nil
	p.world.Advance(time.Duration(s.AdvanceMS * float64(time.Millisecond)))
	set, err := p.decodeVariables(s.Set)
	if err != nil {
		return nil, err
	}
	for name, v := range set {
		if err := p.agent.Set(name, v); err != nil {
			return nil, err
		}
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

func (p *player) properties() map[string]meta.Value {
	values := map[string]meta.Value{}
	for _, v := range p.agent.Type().AllMembers() {
		if value, err := p.agent.Get(v.Name); err == nil {
			values[v.Name] = value
		}
	}
	return values
}

func (p *player) decodeVariables(given map[string]json.RawMessage) (map[string]meta.Value, error) {
	values := map[string]meta.Value{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		member := p.agent.Type().Member(name)
		if member == nil {
			return nil, diag.Say("%s has no variable %s", p.agent.Type().Name, name)
		}
		var err error
		if values[name], err = decodeValue(member.Type, given[name]); err != nil {
			return nil, diag.Say("property %s: %s", name, diag.Because(err))
		}
	}
	return values, nil
}

func (p *player) fire(f firing) error {
	args := make([]any, len(f.Args))
	if task := p.agent.Type().Method(f.Event); task != nil && len(task.Params) == len(args) {
		for i, param := range task.Params {
			var err error
			if args[i], err = decodeValue(param.Type, f.Args[i]); err != nil {
				return diag.Say("argument %s of %s: %s", param.Name, f.Event, diag.Because(err))
			}
		}
	}
	return p.agent.Fire(f.Event, args...)
}

func (p *player) compare(want expectation, status runtime.Status, before map[string]meta.Value) ([]diag.Text, error) {
	var differences []diag.Text
	if want.Calls != nil && !slices.Equal(p.calls, *want.Calls) {
		differences = append(differences,
			diag.Say("the calls were [%s], not [%s]", strings.Join(p.calls, " "), strings.Join(*want.Calls, " ")))
	}
	if got := meta.IntValue(meta.Status, int64(status)).Text(); want.Status != "" && got != want.Status {
		differences = append(differences, diag.Say("the status was %s, not %s", got, want.Status))
	}
	if want.Vars == nil {
		return differences, nil
	}
	changed, err := p.decodeVariables(want.Vars)
	after := p.properties()
	for _, name := range slices.Sorted(maps.Keys(after)) {
		expected, listed := changed[name]
		switch same := sameValue(after[name], before[name]); {
		case !listed && !same:
			differences = append(differences, diag.Say("%s changed to %s, and should have stayed %s", name, after[name].Phrase(), before[name].Phrase()))
		case listed && !sameValue(after[name], expected):
			differences = append(differences, diag.Say("%s is %s, not %s", name, after[name].Phrase(), expected.Phrase()))
		case listed && same:
			differences = append(differences, diag.Say("%s was already %s, and should have changed", name, expected.Phrase()))
		}
	}
	return differences, err
}

// sameValue compares values as a file writes them, where -0 is 0.
func sameValue(a, b meta.Value) bool { return a.Exact() == b.Exact() }
