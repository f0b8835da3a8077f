package coverage_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/coverage"
	"github.com/espalier-bt/espalier/runtime/scenario"
	"github.com/espalier-bt/espalier/testdata/conformance"
	"github.com/espalier-bt/espalier/testdata/sketch"
)

const trees = `
tree main Probe
  Selector
    Sequence
      Condition; Opl=bool b0; Opr=const bool true
      ReferencedBehavior; ReferenceBehavior=const string "door"
    Note(1)!
tree door Probe
  FSM; initialid=1; id=-1
    State; id=1
      @Transition; Opl=int i1; Opr2=const int 99; Operator=Equal; TargetFSMNodeId=2; id=5
    State; id=2
`

func TestGapsCloseAsRunsAreAdded(t *testing.T) {
	library, err := runtime.NewLibrary(conformance.Meta(t, conformance.Files(t)), sketch.Source(sketch.Outlines(trees)))
	if err != nil {
		t.Fatal(err)
	}
	var all coverage.Set
	for _, c := range []struct {
		steps string
		want  []string
	}{
		{`{}`, []string{"main #2 never-true", "main #3 never-entered", "door #1 never-entered", "door #5 never-taken", "door #2 never-entered"}},
		{`{"set": {"b0": true}}`, []string{"door #5 never-taken", "door #2 never-entered"}},
		{`{"set": {"b0": true, "i1": 99}, "repeat": 2}`, nil},
	} {
		s, err := scenario.Parse("s.json", []byte(`{"tree": "main", "steps": [`+c.steps+`]}`))
		if err == nil {
			err = s.Play(library, scenario.Options{Coverage: &all}).Problems().Err()
		}
		if err != nil {
			t.Fatal(err)
		}
		report := all.Report(library, []string{"main", "door"}, nil)
		var gaps []string
		for _, tree := range report.Trees {
			for _, gap := range tree.Gaps {
				gaps = append(gaps, fmt.Sprintf("%s #%d %s", tree.Name, gap.Place.Node, gap.Kind))
			}
		}
		if diff := cmp.Diff(c.want, gaps); diff != "" || report.Total != 9 || report.Reached != 9-len(gaps) {
			t.Errorf("after %s: %v\n%s", c.steps, report.Count, diff)
		}
	}
	if diff := cmp.Diff([]string{"door", "main"}, all.Trees(library)); diff != "" {
		t.Error(diff)
	}
	if all.Report(library, []string{"main", "gone"}, nil).Reaches(1) {
		t.Error("a tree that cannot be read did not fail the threshold")
	}
}

func TestAlmostAllIsNotShownAsAll(t *testing.T) {
	if got := (coverage.Count{Reached: 9999, Total: 10000}).String(); got != "99.9% (9999 of 10000)" {
		t.Error(got)
	}
}
