package runtime_test

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
	"github.com/espalier-bt/espalier/testdata/conformance"
	"github.com/espalier-bt/espalier/testdata/sketch"
)

// details words the tests and changes of a frame.
func details(f record.Frame) string {
	var words []string
	for _, e := range f.Events {
		switch e.Kind {
		case runtime.Tested:
			words = append(words, fmt.Sprintf("#%d %s?%s %s", e.Place.Node, e.Left, e.Right, e.Status))
		case runtime.Changed:
			words = append(words, fmt.Sprintf("#%d %s %s>%s", e.Place.Node, e.Name, e.Left, e.Right))
		}
	}
	return strings.Join(words, ", ")
}

func recordedSentry(t *testing.T) (*sketch.Sentry, *[]record.Frame) {
	s := newSentry(t, grove{}.Plant("main", sel(
		seq(guard("k", both), condition("owned"), action("A")),
		seq(class("SetInt; Opl=int n; Opr=const int 4"), action("B", sensing("k", seconds("Interval", 1)+"; TickOnStart=false"))),
	), nil), script{"Sense": "true"})
	frames := new([]record.Frame)
	record.Start(s.World, s.Agent, func(f record.Frame) { *frames = append(*frames, f) })
	return s, frames
}

func TestAFrameSaysWhatWasTestedAndWhatChangedEachValue(t *testing.T) {
	s, frames := recordedSentry(t)
	s.Play("| owned=true")
	first, second := (*frames)[0], (*frames)[1]
	wantSame(t, details(first), "#3 false?false failure, #7 Base::n 0>4")
	wantSame(t, details(second), "#0 owned false>true, #9 Base::k false>true, #3 true?false success, #3 true?false success, #4 true?true success")
	found := slices.ContainsFunc(first.Events, func(e record.Event) bool { return e.Kind == runtime.Found && e.Name+e.Right == `Base::word"hush"` })
	if !found || len(first.Hashes["main"]) != 16 || second.Hashes != nil || second.Tick != 1 || second.Running[0].Node != sketch.NamedID {
		t.Errorf("the frames are %+v", *frames)
	}
}

func TestResultsCanBeForced(t *testing.T) {
	s, frames := recordedSentry(t)
	s.Script = nil
	running := func() int {
		s.Play("")
		return append((*frames)[len(*frames)-1].Running, runtime.Place{})[0].Node
	}
	s.Agent.Force("main", 4, runtime.Success)
	before := running()
	s.Agent.Force("main", 3, runtime.Success)
	forced := running()
	s.Agent.Force("main", 3, 0)
	s.Agent.Force("main", sketch.NamedID+1, runtime.Failure)
	wantSame(t, fmt.Sprint(before, forced, running()), fmt.Sprint(sketch.NamedID+1, sketch.NamedID, 0))
}

func TestBreakpointsAreFoundInFrames(t *testing.T) {
	for b, want := range map[record.Breakpoint]string{
		{On: record.OnAbort}:                                 "[1 2]",
		{On: record.OnChange, Variable: "Base::n"}:           "[0]",
		{On: record.OnExit, Tree: "main", Node: 2}:           "[0]",
		{On: record.OnEnter, Tree: "main", Node: 7, From: 2}: "[2]",
		{On: record.OnEnter, Tree: "main", Node: 7, If: record.Condition{Variable: "Base::n", Operator: ">=", Value: "10"}}:                         "[]",
		{On: record.OnExit, Tree: "main", Node: 7, Result: runtime.Success, If: record.Condition{Variable: "Base::n", Operator: ">", Value: "3.5"}}: "[0 2]",
	} {
		s, frames := recordedSentry(t)
		s.Play("| owned=true | k=false")
		var trap record.Trap
		var hits []int64
		b.ID = 1
		for _, f := range *frames {
			if trap.Check(f, []record.Breakpoint{b}).Breakpoint == 1 {
				hits = append(hits, f.Tick)
			}
		}
		wantSame(t, fmt.Sprint(hits), want)
	}
}

func TestInspectingChangesNothing(t *testing.T) {
	check := func(r func() *replay, stir func(*replay, int)) {
		calls := func(inspected bool) []string {
			r := r()
			r.stir, r.tracer, r.inspected = stir, func(runtime.Trace) {}, inspected
			return r.run(10, func(*replay) {})
		}
		if plain, inspected := calls(false), calls(true); !slices.Equal(plain, inspected) {
			t.Fatalf("%s:\n%q\n%q", r().tree, plain, inspected)
		}
	}
	for seed := range uint64(100) {
		name, trees := randomGrove(seed)
		check(func() *replay { return newReplay(t, sentryMeta(), sourceOf(trees), name, seed) }, stir)
	}
	folder, _ := fs.Sub(conformance.Files(t), "exported")
	basics, _ := fs.Glob(folder, "basic/*.xml")
	plans, _ := fs.Glob(folder, "htn/*.xml")
	for _, file := range append(basics, plans...) {
		check(func() *replay {
			return newReplay(t, probeMeta(t), runtime.Files(folder), strings.TrimSuffix(file, ".xml"), 1)
		}, nil)
	}
}
