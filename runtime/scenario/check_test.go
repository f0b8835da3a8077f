package scenario_test

import (
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/scenario"
	"github.com/espalier-bt/espalier/testdata/conformance"
	"github.com/espalier-bt/espalier/testdata/sketch"
)

// hunter patrols until b0 is set, and then loses one of i0 in each tick of its chase.
const hunter = `
tree hunter Probe; TidyExits=true
  local laps int 0
  SelectorLoop
    WithPrecondition
      Condition; Opl=bool b0; Opr=const bool true; id=10
      Parallel
        Act(2); id=20
        DecoratorLoop; Count=const int -1
          Compute; Operator=Sub; Opl=int i0; Opr1=int i0; Opr2=const int 1
    WithPrecondition
      True
      Sequence
        Assignment; Opl=int laps; Opr=const int 1
        Act(1); id=30
`

// hunt patrols for two ticks and chases for three. Its checks are to be put in place of the words in capitals.
const hunt = `{"tree": "hunter", "stubs": {"Act": "BT_RUNNING"}, "checks": [WHOLE],
 "steps": [{"repeat": 2}, {"set": {"b0": true}, "repeat": 3, "checks": [CHASE]}]}`

var named = scenario.Options{Names: func(_ string, node int) string { return map[int]string{20: "Chase", 30: "Patrol"}[node] }}

func libraryOf(t *testing.T, outline string) *runtime.Library {
	t.Helper()
	library, err := runtime.NewLibrary(conformance.Meta(t, conformance.Files(t)), sketch.Source(sketch.Outlines(outline)))
	if err != nil {
		t.Fatal(err)
	}
	return library
}

func huntWith(whole, chase string) (*scenario.Scenario, error) {
	return scenario.Parse("s.json", []byte(strings.NewReplacer("WHOLE", whole, "CHASE", chase).Replace(hunt)))
}

func TestChecks(t *testing.T) {
	library := libraryOf(t, hunter)
	for _, c := range []struct{ whole, chase, want string }{
		{whole: `{"node": "Chase", "is": "running", "within": 3}`},
		{whole: `{"node": "Chase", "is": "running", "within": 2}`, want: "tick 2: expected “Chase” is running within 2 ticks, but it did not run in this tick; “Patrol” is running"},
		{chase: `{"node": "Chase", "is": "running", "when": "always"}, {"node": "Patrol", "is": "aborted", "within": 1}`},
		{whole: `{"node": "Patrol", "is": "running", "when": "always"}`, want: "step 2, tick 3: expected “Patrol” is running throughout, but it was aborted"},
		{whole: `{"node": "Patrol", "is": "running", "when": "always", "within": 2}`},
		{whole: `{"id": 10, "is": "fails", "within": 1}`, chase: `{"id": 10, "is": "succeeds"}`},
		{whole: `{"node": "Chase", "is": "succeeds", "when": "eventually"}`, want: "tick 5: expected “Chase” succeeds, sooner or later"},
		{whole: `{"var": "i0", "op": "<", "value": 0, "when": "never"}`, want: "tick 3: expected never: i0 < 0, but i0 is -1"},
		{whole: `{"var": "i0", "op": ">=", "value": -3, "when": "always"}`, chase: `{"var": "i0", "value": -3}`},
		{chase: `{"var": "i0", "value": -5, "within": 5}`},
		{chase: `{"var": "i0", "value": -5, "within": 4}`, want: "tick 6: expected i0 == -5 within 4 ticks, but i0 is -4"},
		{whole: `{"var": "laps", "value": 1, "within": 1}, {"var": "hunter:laps", "value": 1, "within": 1}`},
		{whole: `{"call": "Act(2)", "when": "eventually"}, {"call": "Note", "when": "never"}`},
		{chase: `{"call": "Act(1)", "when": "eventually"}`, want: "the calls of this tick were [Act(2)]"},

		{whole: `{"node": "Chaze", "is": "running", "when": "never"}`, want: "did you mean Chase?"},
		{whole: `{"id": 99, "is": "running", "when": "never"}`, want: "has no node “#99”"},
		{whole: `{"node": "Chase", "id": 30, "is": "running"}`, want: "“Chase” has the id 20, not 30"},
		{whole: `{"node": "Chase", "id": 99, "is": "running"}`},
		{whole: `{"call": "Atc", "when": "never"}`, want: "Probe has no method Atc"},
		{whole: `{"call": "Act(1,2)", "when": "never"}`, want: "Act takes 1 arguments"},
		{whole: `{"var": "hp", "value": 1, "when": "never"}`, want: "no property or key hp"},
		{whole: `{"var": "b0", "op": "<", "value": true}`, want: "b0 is no number"},
		{whole: `{"var": "i0"}`, want: `has no "value"`},
		{whole: `{"var": "i0", "value": 1, "call": "Act"}`, want: "a check is about one"},
		{chase: `{"node": "Chase", "is": "runs"}`, want: `step 2: check 1: "is" cannot be "runs"`},
		{whole: `{"call": "Act", "within": 1000000}`, want: "within cannot be"},
	} {
		s, err := huntWith(c.whole, c.chase)
		if err == nil {
			err = s.Play(library, named).Problems().Err()
		}
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s%s\ngot  %v\nwant %s", c.whole, c.chase, err, c.want)
		}
	}
}

func TestAForcedResultLastsUntilItIsFreed(t *testing.T) {
	s, err := scenario.Parse("s.json", []byte(`{"tree": "hunter", "stubs": {"Act": "BT_RUNNING"}, "steps": [
	 {"force": [{"id": 10, "result": "BT_SUCCESS"}]}, {"checks": [{"node": "Chase", "is": "running"}]},
	 {"force": [{"id": 10, "result": "free"}], "checks": [{"node": "Patrol", "is": "running"}]}]}`))
	if err == nil {
		err = s.Play(libraryOf(t, hunter), named).Problems().Err()
	}
	if err != nil {
		t.Error(err)
	}
}
