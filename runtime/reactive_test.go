package runtime_test

import (
	"slices"
	"testing"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/testdata/sketch"
)

func TestReactiveCases(t *testing.T) {
	for _, r := range sketch.Reactions() {
		t.Run(r.Name, r.Check)
	}
}

func TestTheTraceNamesCausesAndScores(t *testing.T) {
	s := newSentry(t, grove{}.Plant("main", sel(action("A", guard("k", lower)), sketch.Scored("Utility", "", "int n")), nil), nil)
	s.Play("n=7 | k=true")
	theGuard := runtime.Place{Tree: "main", Node: 3, Class: "BlackboardGuard"}
	for _, want := range []runtime.Trace{
		{Kind: runtime.Refused, Place: runtime.Place{Tree: "main", Node: sketch.NamedID, Class: "Action"}, Status: runtime.Failure, Cause: theGuard},
		{Kind: runtime.Scored, Place: runtime.Place{Tree: "main", Node: 5, Class: "DecoratorUtility"}, Score: 7},
		{Kind: runtime.Aborted, Place: runtime.Place{Tree: "main", Node: 4, Class: "UtilitySelector"}, Status: runtime.Failure, Cause: theGuard},
	} {
		if !slices.Contains(s.Traces, want) {
			t.Errorf("%v is not in %v", want, s.Traces)
		}
	}
}

func TestReactionsReachIntoStates(t *testing.T) {
	machine := class("FSM; initialid=2", class(`ReferencedBehavior; ReferenceBehavior=const string "state"`, sensing("k", seconds("Interval", 1))))
	trees := grove{}.Plant("main", machine, nil).Plant("state", sel(action("A", guard("k", both)), action("B")), nil)
	if got, want := newSentry(t, trees, script{"Sense": "false true false"}).Play("||"), "s +B | s !B +A | s !A +B"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestASuspendedTreeDoesNotReact(t *testing.T) {
	main := sel(class("Event; ReferenceFilename=alarm; Task=OnPing(); TriggerMode=Return"),
		sensing("c", seconds("Interval", 3)+"; TickOnStart=false"), action("A", guard("k", lower)), action("B"))
	s := newSentry(t, grove{}.Plant("main", main, nil).Plant("alarm", action("C", guard("k", self, "Operator=NotSet")), nil), nil)
	s.Play("")
	s.Must(s.Agent.Fire("OnPing"))
	// The service has two seconds left when the tree is suspended, and the handler uses up the news of k.
	if got, want := s.Play("| | | k=true | |"), "+C | | | !C !B +A | | s"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRandomDelaysStayWithinTheirDeviation(t *testing.T) {
	for name, tree := range map[string]sketch.Node{
		"s":    action("A", sensing("c", seconds("Interval", 5)+"; "+seconds("Deviation", 2))),
		"A=ok": sketch.Named("A", class("RandomWait; "+seconds("Time", 4)+"; "+seconds("Deviation", 2))), // and a tick to start again
	} {
		s := newSentry(t, grove{}.Plant("main", tree, nil), nil)
		gaps, last := map[int]int{}, -1
		for tick := range 4000 {
			if s.Play("") != name {
				continue
			}
			if last >= 0 {
				gaps[tick-last]++
			}
			last = tick
		}
		for gap := 4; gap <= 7; gap++ { // delays end at the next whole second
			if len(gaps) != 4 || gaps[gap] < 140 || gaps[gap] > 225 {
				t.Fatalf("%s: the gaps were %v", name, gaps)
			}
		}
	}
}

func TestReactiveFeaturesNeedTidyExits(t *testing.T) {
	trees := grove{}.Plant("main", sketch.Watching("Sequence", self, action("A", guard("owned", none)), class("RandomWait")), nil)
	trees["main"].Properties[0].Value = "false"
	library, err := runtime.NewLibrary(sentryMeta(), sourceOf(trees))
	if err == nil {
		err = library.Load("main")
	}
	wantError(t, err, "Behavior #-1, Blackboard", "Sequence #1, ConditionalAborts", "BlackboardGuard #3", "RandomWait #4", "tidy exits")
}

func TestAReloadArmsNewWatches(t *testing.T) {
	patrol := action("B")
	for name, c := range map[string]struct{ before, after sketch.Node }{
		"a guard that now observes": {sel(action("A", guard("k", none)), patrol), sel(action("A", guard("k", lower)), patrol)},
		"a new branch":              {sel(patrol), sel(action("A", guard("k", lower)), patrol)},
		"conditional aborts":        {sel(seq(condition("k"), action("A")), patrol), sel(sketch.Watching("Sequence", lower, condition("k"), action("A")), patrol)},
	} {
		trees := grove{}.Plant("main", c.before, nil)
		s := newSentry(t, trees, nil)
		s.Play("")
		trees.Plant("main", c.after, nil)
		_, err := s.Library.Reload()
		if got, want := s.Play("| | k=true"), "| | !B +A"; err != nil || got != want {
			t.Errorf("%s: got %s (%v), want %s", name, got, err, want)
		}
	}
}
