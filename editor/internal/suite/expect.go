package suite

import (
	"bytes"
	"cmp"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/scenario"
)

// A Claim is a check that a test makes, or could make. Its Tick is 0 if it is about the whole run.
type Claim struct {
	scenario.Suggestion
	Made bool
}

func same(a, b scenario.Suggestion) bool {
	// As JSON, so that the spaces in a value do not count.
	x, errX := json.Marshal(a)
	y, errY := json.Marshal(b)
	return errX == nil && errY == nil && bytes.Equal(x, y)
}

// eachList visits the lists of checks in a scenario, each with a function that places a check of it.
func eachList(s *scenario.Scenario, visit func(checks *[]scenario.Check, place func(scenario.Check) scenario.Suggestion)) {
	visit(&s.Checks, func(c scenario.Check) scenario.Suggestion { return scenario.Suggestion{Check: c} })
	first := 1
	for i := range s.Steps {
		last := first + s.Steps[i].Ticks() - 1
		visit(&s.Steps[i].Checks, func(c scenario.Check) scenario.Suggestion {
			if IsMomentary(c) {
				return scenario.Suggestion{Tick: last, Check: c}
			}
			return scenario.Suggestion{Tick: first, Check: c}
		})
		first = last + 1
	}
}

// IsMomentary reports whether a check is about one tick.
func IsMomentary(c scenario.Check) bool {
	return c.When == "now" || c.When == scenario.Now && c.Within == 0
}

func checksOf(s *scenario.Scenario) (all []scenario.Suggestion) {
	eachList(s, func(checks *[]scenario.Check, place func(scenario.Check) scenario.Suggestion) {
		for _, c := range *checks {
			all = append(all, place(c))
		}
	})
	return all
}

// Claims lists the test's checks among those that could be added, in an order that does not depend on which are made.
func (t *Test) Claims() (claims []Claim) {
	if t.Scenario == nil {
		return nil
	}
	made := checksOf(t.Scenario)
	byTick := map[int][]scenario.Suggestion{}
	for i, c := range slices.Concat(made, t.spares, t.offers) {
		if !slices.ContainsFunc(byTick[c.Tick], func(other scenario.Suggestion) bool { return same(c, other) }) {
			claims, byTick[c.Tick] = append(claims, Claim{c, i < len(made)}), append(byTick[c.Tick], c)
		}
	}
	slices.SortStableFunc(claims, func(a, b Claim) int {
		return cmp.Or(a.Tick-b.Tick, a.Check.Within-b.Check.Within, cmp.Compare(a.Check.Phrase().String(), b.Check.Phrase().String()))
	})
	return claims
}

// Exact reports whether any step has an exact expectation.
func (t *Test) Exact() bool {
	return t.Scenario != nil && slices.ContainsFunc(t.Scenario.Steps, func(s scenario.Step) bool { return !reflect.ValueOf(s.Expect).IsZero() })
}

// SetExact has a test expect exactly what its inputs lead to now, or else only its checks.
func (s *Suite) SetExact(t *Test, exact bool) error {
	return s.edit(t, func(draft *scenario.Scenario, library *runtime.Library, options scenario.Options) error {
		if exact {
			return draft.Pin(library, options)
		}
		draft.DropExact()
		return nil
	})
}

// Add adds a check. One that does not hold is taken, as a test may come before its tree; one that means nothing is not.
func (s *Suite) Add(t *Test, c scenario.Suggestion) error {
	return s.edit(t, func(draft *scenario.Scenario, library *runtime.Library, options scenario.Options) error {
		if !slices.ContainsFunc(checksOf(draft), func(other scenario.Suggestion) bool { return same(c, other) }) {
			draft.AddCheck(c.Tick, c.Check)
		}
		return draft.Play(library, options).Err
	})
}

// Remove takes a check out. It stays among the claims, so that it can be put back.
func (s *Suite) Remove(t *Test, unwanted scenario.Suggestion) error {
	return s.edit(t, func(draft *scenario.Scenario, _ *runtime.Library, _ scenario.Options) error {
		eachList(draft, func(checks *[]scenario.Check, place func(scenario.Check) scenario.Suggestion) {
			*checks = slices.DeleteFunc(*checks, func(c scenario.Check) bool { return same(place(c), unwanted) })
		})
		t.spares = append(t.spares, unwanted)
		return nil
	})
}

func (s *Suite) edit(t *Test, change func(*scenario.Scenario, *runtime.Library, scenario.Options) error) error {
	library, options, err := s.atOnce()
	if err != nil {
		return err
	}
	draft, err := s.draft(t)
	if err == nil {
		err = change(draft, library, options)
	}
	if err != nil {
		return err
	}
	return s.keep(t, t.Scenario, draft)
}

// An Acceptance is what a test would become if it expected what happens now.
type Acceptance struct {
	// Dropped are the checks that no longer hold.
	Dropped []scenario.Check
	// Guessed holds the answers for methods that the test has no stub for, by name.
	Guessed map[string]meta.Value
	// Keep saves it.
	Keep func() error
}

// Accept works that out, and changes nothing yet.
func (s *Suite) Accept(t *Test) (*Acceptance, error) {
	library, options, err := s.atOnce()
	if err != nil {
		return nil, err
	}
	draft, err := s.draft(t)
	if err != nil {
		return nil, err
	}
	a, was := &Acceptance{Guessed: map[string]meta.Value{}}, t.Scenario
	options.Fallback = func(call runtime.Call) meta.Value {
		answer := meta.Zero(call.Method.Result)
		if call.Method.Result.Same(meta.Status) {
			answer = meta.IntValue(meta.Status, int64(runtime.Success))
		}
		a.Guessed[call.Method.Name] = answer
		return answer
	}
	a.Keep = func() error {
		t.spares = append(t.spares, checksOf(was)...)
		return s.keep(t, was, draft)
	}
	a.Dropped, err = draft.Accept(library, options)
	return a, err
}
