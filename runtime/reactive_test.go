package runtime_test

import (
	"slices"
	"testing"

	"github.com/espalier-bt/espalier/runtime"
)

const (
	none  = "None"
	self  = "Self"
	lower = "LowerPriority"
	both  = "Both"
)

type script = map[string]string

func positive(notify string) sketch {
	return guard("n", both, "Operator=Greater", "Opr2=const int 0", "Notify="+notify)
}

// sensing is a service that copies the answers of Sense to a key.
func sensing(key, timing string) sketch {
	return class("Service; Operator=Assign; Opl=bool " + key + "; Opr2=Sense(); " + timing)
}

func watching(composite, aborts string, parts ...sketch) sketch {
	return class(composite+"; ConditionalAborts="+aborts, parts...)
}

func scored(kind, fields string, scores ...string) sketch {
	selector := class(kind + "Selector" + fields)
	for i, score := range scores {
		selector.Children = append(selector.Children, class("Decorator"+kind+"; Score="+score, action(names[i:i+1])))
	}
	return selector
}

func nestedWatches(outer, inner string) sketch {
	return sel(watching("Sequence", outer, watching("Selector", inner, condition("see"), condition("hear")), action("A")), action("B"))
}

// In the traces, +A is an entry, !A an abort, A=ok and A=fail are exits, and s is a run of a service. Bars part the ticks.
func TestReactiveCases(t *testing.T) {
	a, b, c := action("A"), action("B"), action("C")
	every2 := seconds("Interval", 2)
	for _, r := range []reaction{
		{"1", sel(action("A", guard("k", none)), b), "k=true | k=false", "+A | | | |", nil},
		{"2", sel(named("S", seq(guard("k", self), a)), b), "k=true | k=false | k=true", "+S +A | !A !S +B | | |", nil},
		{"3a", sel(action("A", guard("k", lower)), b), "| k=true | k=false", "+B | !B +A | | |", nil},
		{"3b", sel(action("A", guard("k", both)), b), "| k=true | k=false", "+B | !B +A | !A +B | |", nil},
		{"4a", sel(action("A", positive("OnResultChange")), b), "n=1 | n=2 | n=2", "+A | | | |", nil},
		{"4b", sel(action("A", positive("OnValueChange")), b), "n=1 | n=2 | n=2", "+A | !A +A | | |", nil},
		{"5", sel(action("A", guard("a", lower)), action("B", guard("b", lower)), c), "| a=true a=false | b=true a=true", "+C | | !C +A | |", nil},
		{"6a", sel(sel(action("A", guard("k", lower))), b), "| k=true", "+B | !B +A | | |", nil},
		{"6b", sel(class("Selector; ScopesObservers=true", action("A", guard("k", lower))), b), "| k=true", "+B | | | |", nil},
		{"7", sel(sensing("k", every2), action("A", guard("k", lower)), b), "", "s +B | | s !B +A | | s", script{"Sense": "false true true"}},
		{"8", sel(action("A", guard("k", self), sensing("c", every2+"; TickOnStart=false")), b), "k=true | | | k=false", "+A | | s | !A +B |", nil},
		{
			"9", sel(action("A", class("CooldownGuard; ObserverAborts=LowerPriority; "+seconds("Time", 2))), b),
			"", "+A | A=ok | +B | !B +A | A=ok", script{"A": "run ok run ok"},
		},
		{"10", sel(class("TimeLimit; "+seconds("Time", 2), a), b), "", "+A | | !A +B | |", nil},
		{"11", seq(class("PassLoop; Count=const int 2", a), b), "", "+A A=fail | +A A=ok +B | | |", script{"A": "fail ok"}},
		{"12", seq(class("ConditionalLoop; Opl=bool k", a), b), "k=true | | | k=false", "+A | A=ok | +A | A=ok +B |", script{"A": "run ok run ok"}},
		{"13", sel(watching("Sequence", self, condition("c"), a), b), "c=true | c=false | c=true", "+A | !A +B | | |", nil},
		{"14a", nestedWatches(lower, lower), "| hear=true | see=true", "+B | !B +A | !A +A | |", nil},
		{"14b outer", nestedWatches(none, lower), "| hear=true | see=true", "+B | | | |", nil},
		{"14b inner", nestedWatches(lower, none), "| hear=true | see=true", "+B | | | |", nil},
		{"15", sel(watching("Sequence", lower, condition("a"), condition("b"), a), b), "a=true | a=false", "+B | !B +B | | |", nil},
		{"16a", scored("Priority", "", "int n", "const int 3", "const int 2"), "n=1 | n=5", "+B | | B=fail +C | |", script{"B": "run run fail"}},
		{"16b", scored("Utility", "", "int n", "const int 3", "const int 2"), "n=1 | n=5", "+B | !B +A | A=fail +B | |", script{"A": "run fail"}},
	} {
		t.Run(r.name, r.check)
	}
}

func TestObservers(t *testing.T) {
	a, b, c := action("A"), action("B"), action("C")
	lowerA := action("A", guard("k", lower))
	for _, r := range []reaction{
		{"a guard that is still true does not fire", sel(lowerA, b), "k=true | k=true | k=false | k=true", "+A A=fail +B | | | !B +A", script{"A": "fail"}},
		{"a guard follows its key while its node runs", sel(lowerA, b), "k=true | k=false | k=true", "+A | A=fail +B | !B +A", script{"A": "run fail"}},
		{"a node that was never tried is not armed", sel(seq(c, sel(lowerA)), b), "| k=true", "+C C=fail +B |", script{"C": "fail"}},
		{"nor is one below a running Sequence", seq(sel(lowerA, c), b), "| k=true", "+C C=ok +B |", script{"C": "ok"}},
		{"every guard on the way must pass", sel(sel(guard("a", none), lowerA), b), "a=true | a=false k=true | a=true k=false | k=true", "+B | | | !B +A", nil},
		{"so must the node's other guards", sel(action("A", guard("a", lower), guard("b", lower)), b), "| b=true | a=true", "+B | | !B +A", nil},
		{"a value change wakes a branch again", sel(action("A", positive("OnValueChange")), b), "n=1 | n=1 | n=2", "+A A=fail +B | | !B +A", script{"A": "fail"}},
		{"a change undone is none", sel(action("A", positive("OnValueChange")), b), "n=1 | n=2 n=1", "+A |", nil},
		{"the outer of two aborts first", sel(seq(guard("a", self), sel(action("A", guard("b", self)), c)), b), "a=true b=true | a=false b=false", "+A | !A +B", nil},
		{
			"each branch of a Parallel is checked", class("Parallel", sel(lowerA, class("DecoratorAlwaysRunning", class("Noop"))), sel(action("B", guard("k", lower)), c)),
			"| k=true", "+C | !C +A +B", nil,
		},
		{"siblings abort from left to right", sel(named("S", class("Parallel", guard("k", self), a, b)), c), "k=true | k=false", "+S +A +B | !A !B !S +C", nil},
		{"a write in the tree interrupts next tick", sel(lowerA, seq(class("SetBool; Opl=bool k"), b)), "", "+B | !B +A", nil},
		{"a synced key is observed", sel(action("A", guard("siren", both)), b), "| siren=true | siren=false", "+B | !B +A | !A +B", nil},
		{"a property is polled", sel(action("A", guard("owned", both)), b), "| owned=true | owned=false", "+B | !B +A | !A +B", nil},
		{"a method is polled", sel(action("A", class("BlackboardGuard; Opl=Sense(); ObserverAborts=Self")), b), "", "+A | | !A +B", script{"Sense": "true true false true"}},
		{"an object is set or not", sel(action("A", guard("foe", both, "Operator=NotSet")), b), "| foe=wolf | foe=null", "+A | !A +B | !B +A", nil},
		{"another object is a change", action("A", guard("foe", self, "Notify=OnValueChange")), "foe=wolf | foe=wolf | foe=bear", "+A | | !A +A", nil},
		{"keys are compared", sel(action("A", class("CompareKeysGuard; Opl=int n; Operator=Less; Opr2=int m; ObserverAborts=Both")), b), "| m=1 | n=1", "+B | !B +A | !A +B", nil},
		{"a Priority Selector goes back by its own order", class("PrioritySelector",
			class("DecoratorPriority; Score=const int 1", b), class("DecoratorPriority; Score=const int 2", lowerA)), "| k=true | |", "+B | !B +A | A=fail +B |", script{"A": "run fail"}},
		{"a Conditional Loop can cut a pass short", sel(class("ConditionalLoop; Opl=bool k; ObserverAborts=Self", a), b), "k=true | k=false", "+A | !A +B", nil},
	} {
		t.Run(r.name, r.check)
	}
}

func TestConditionalAborts(t *testing.T) {
	a, b, c := action("A"), action("B"), action("C")
	for _, r := range []reaction{
		{"Self goes on at the condition that flipped", watching("Sequence", self, c, condition("k"), a), "k=true | k=false", "+C C=ok +A | !A", script{"C": "ok"}},
		{"Self in a Selector", watching("Selector", self, condition("k"), a), "| k=true", "+A | !A", nil},
		{"Self does not reach to the right", sel(watching("Sequence", self, condition("k"), a), b), "| k=true", "+B |", nil},
		{"Lower Priority does not abort itself", sel(watching("Sequence", lower, condition("k"), a), b), "k=true | k=false", "+A |", nil},
		{"Both", sel(watching("Sequence", both, condition("k"), a), b), "| k=true | k=false", "+B | !B +A | !A +B", nil},
		{"Lower Priority enters at the first child", sel(watching("Sequence", lower, c, condition("k"), a), b), "| k=true", "+C C=ok +B | !B +C", script{"C": "ok"}},
		{"through a decorator", sel(watching("Sequence", both, class("DecoratorNot", condition("k")), a), b), "| k=true | k=false", "+A | !A +B | !B +A", nil},
		{"And is one condition", sel(watching("Sequence", both, class("And", condition("a"), condition("b")), a), b), "| a=true | b=true", "+B | | !B +A", nil},
		{"a condition that has not run is not watched", sel(watching("Sequence", lower, condition("a"), condition("b"), a), b), "| b=true", "+B |", nil},
		{"If / Else changes its branch", watching("IfElse", self, condition("k"), a, b), "| k=true | k=false", "+B | !B +A | !A +B", nil},
		{"a Parallel's siblings are not to the right", class("Parallel; FailurePolicy=FAIL_ON_ALL; ChildFinishPolicy=CHILDFINISH_ONCE",
			watching("Sequence", lower, condition("k"), a), b), "| k=true", "+B |", nil},
	} {
		t.Run(r.name, r.check)
	}
}

func TestServicesAndTimers(t *testing.T) {
	a, b := action("A"), action("B")
	every3 := seconds("Interval", 3) + "; TickOnStart=false"
	tagged := class("CooldownGuard; Tag=shout; " + seconds("Time", 2))
	for _, r := range []reaction{
		{"a service runs every tick", action("A", sensing("c", "EveryTick=true")), "", "s +A | s | s", nil},
		{"its first run follows the node's guards", sel(action("A", guard("k", none), sensing("k", every3+"; TickOnStart=true")), b), "", "+B |", script{"Sense": "true"}},
		{"the time that was left carries over", sel(action("A", guard("k", both), sensing("c", every3)), b), "k=true | | k=false | k=true", "+A | | !A +B | !B +A | s", nil},
		{
			"unless the timer restarts", sel(action("A", guard("k", both), sensing("c", every3+"; RestartTimer=true")), b),
			"k=true | | k=false | k=true", "+A | | !A +B | !B +A | | | s", nil,
		},
		{"a Game Service asks the stub", sel(class(`GameService; Service=Look; Key=bool k; EveryTick=true`), action("A", guard("k", lower)), b),
			"", `Serve("Look") s +B | Serve("Look") s !B +A | Serve("Look") s`, script{"Serve": "false true"}},
		{"a refused entry does not extend a cooldown", action("A", class("CooldownGuard; "+seconds("Time", 2))), "", "+A A=ok | | +A", script{"A": "ok"}},
		{"an abort starts a cooldown", action("A", guard("k", self), class("CooldownGuard; "+seconds("Time", 2))), "k=true | k=false | k=true", "+A | !A | | +A", nil},
		{"a tag shares a cooldown", sel(action("A", tagged), action("B", tagged)), "", "+A A=fail | | +A", script{"A": "fail"}},
		{"a time limit starts afresh", class("TimeLimit; "+seconds("Time", 2), a), "", "+A | A=ok | +A | | !A", script{"A": "run ok"}},
		{"Retry ends with a success", seq(class("Retry", a), b), "", "+A A=fail | +A A=ok +B", script{"A": "fail ok"}},
		{"Retry gives up", sel(class("Retry; Count=const int 2", a), b), "", "+A A=fail | +A A=fail +B", script{"A": "fail fail"}},
		{"a loop returns its last pass", sel(class("PassLoop; Count=const int 2", a), b), "", "+A A=ok | +A A=fail +B", script{"A": "ok fail"}},
		{"a timeout waits for the pass", seq(class("PassLoop; Count=const int -1; "+seconds("Timeout", 2), a), b), "", "+A A=ok | +A | | A=ok +B", script{"A": "ok run run ok"}},
		{"a Conditional Loop always makes one pass", seq(class("ConditionalLoop; Opl=bool k", a), b), "", "+A A=ok +B", script{"A": "ok"}},
	} {
		t.Run(r.name, r.check)
	}
}

func TestScoredSelectors(t *testing.T) {
	for _, r := range []reaction{
		{"ties go left", scored("Priority", "", "const int 1", "const int 2", "const int 2"), "", "+B B=fail +C C=fail +A", script{"B": "fail", "C": "fail"}},
		{"ties keep the running child", scored("Utility", "", "int n", "const int 3"), "| n=3 | n=4", "+B | | !B +A", nil},
		{"Hold keeps it whatever the scores", scored("Utility", "; Hold=true", "int n", "const int 3"), "| n=9", "+B | | B=fail +A", script{"B": "run run fail"}},
		{"an aborted child stays in the contest", scored("Utility", "", "int n", "const int 3"), "| n=4 | n=0", "+B | !B +A | !A +B", nil},
		{"it fails when none is left", sel(scored("Utility", "", "int n", "int m"), action("C")), "", "+A A=fail +B B=fail +C", script{"A": "fail", "B": "fail"}},
		{"NaN ranks last", seq(class("Compute; Opl=float x; Opr1=float x; Operator=Div; Opr2=float x"), scored("Utility", "", "float x", "const int -9")), "", "+B", nil},
	} {
		t.Run(r.name, r.check)
	}
}

func TestTheTraceNamesCausesAndScores(t *testing.T) {
	s := newSentry(t, grove{}.plant("main", sel(action("A", guard("k", lower)), scored("Utility", "", "int n")), nil), nil)
	s.play("n=7 | k=true")
	theGuard := runtime.Place{Tree: "main", Node: 3, Class: "BlackboardGuard"}
	for _, want := range []runtime.Trace{
		{Kind: runtime.Refused, Place: runtime.Place{Tree: "main", Node: namedID, Class: "Action"}, Status: runtime.Failure, Cause: theGuard},
		{Kind: runtime.Scored, Place: runtime.Place{Tree: "main", Node: 5, Class: "DecoratorUtility"}, Score: 7},
		{Kind: runtime.Aborted, Place: runtime.Place{Tree: "main", Node: 4, Class: "UtilitySelector"}, Status: runtime.Failure, Cause: theGuard},
	} {
		if !slices.Contains(s.traces, want) {
			t.Errorf("%v is not in %v", want, s.traces)
		}
	}
}

func TestReactionsReachIntoStates(t *testing.T) {
	machine := class("FSM; initialid=2", class(`ReferencedBehavior; ReferenceBehavior=const string "state"`, sensing("k", seconds("Interval", 1))))
	trees := grove{}.plant("main", machine, nil).plant("state", sel(action("A", guard("k", both)), action("B")), nil)
	if got, want := newSentry(t, trees, script{"Sense": "false true false"}).play("||"), "s +B | s !B +A | s !A +B"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestASuspendedTreeDoesNotReact(t *testing.T) {
	main := sel(class("Event; ReferenceFilename=alarm; Task=OnPing(); TriggerMode=Return"),
		sensing("c", seconds("Interval", 3)+"; TickOnStart=false"), action("A", guard("k", lower)), action("B"))
	s := newSentry(t, grove{}.plant("main", main, nil).plant("alarm", action("C", guard("k", self, "Operator=NotSet")), nil), nil)
	s.play("")
	s.must(s.agent.Fire("OnPing"))
	// The service has two seconds left when the tree is suspended, and the handler uses up the news of k.
	if got, want := s.play("| | | k=true | |"), "+C | | | !C !B +A | | s"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRandomDelaysStayWithinTheirDeviation(t *testing.T) {
	for name, tree := range map[string]sketch{
		"s":    action("A", sensing("c", seconds("Interval", 5)+"; "+seconds("Deviation", 2))),
		"A=ok": named("A", class("RandomWait; "+seconds("Time", 4)+"; "+seconds("Deviation", 2))), // and a tick to start again
	} {
		s := newSentry(t, grove{}.plant("main", tree, nil), nil)
		gaps, last := map[int]int{}, -1
		for tick := range 4000 {
			if s.play("") != name {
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
	trees := grove{}.plant("main", watching("Sequence", self, action("A", guard("owned", none)), class("RandomWait")), nil)
	trees["main"].Properties[0].Value = "false"
	library, err := runtime.NewLibrary(sentryMeta(), sourceOf(trees))
	if err == nil {
		err = library.Load("main")
	}
	wantError(t, err, "Behavior #-1, Blackboard", "Sequence #1, ConditionalAborts", "BlackboardGuard #3", "RandomWait #4", "tidy exits")
}

func TestAReloadArmsNewWatches(t *testing.T) {
	patrol := action("B")
	for name, c := range map[string]struct{ before, after sketch }{
		"a guard that now observes": {sel(action("A", guard("k", none)), patrol), sel(action("A", guard("k", lower)), patrol)},
		"a new branch":              {sel(patrol), sel(action("A", guard("k", lower)), patrol)},
		"conditional aborts":        {sel(seq(condition("k"), action("A")), patrol), sel(watching("Sequence", lower, condition("k"), action("A")), patrol)},
	} {
		trees := grove{}.plant("main", c.before, nil)
		s := newSentry(t, trees, nil)
		s.play("")
		trees.plant("main", c.after, nil)
		_, err := s.library.Reload()
		if got, want := s.play("| | k=true"), "| | !B +A"; err != nil || got != want {
			t.Errorf("%s: got %s (%v), want %s", name, got, err, want)
		}
	}
}
