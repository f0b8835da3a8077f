package sketch

import (
	"slices"
)

// Reactions lists the worked cases. In their traces, +A is an entry, !A an abort, A=ok and A=fail
// are exits, and s is a run of a service. Bars part the ticks.
func Reactions() []Reaction {
	return slices.Concat(workedCases(), observers(), conditionalAborts(), servicesAndTimers(), scoredSelectors())
}

type script = map[string]string

// Positive is a guard that observes whether n is above 0.
func Positive(notify string) Node {
	return Guard("n", Both, "Operator=Greater", "Opr2=const int 0", "Notify="+notify)
}

func nestedWatches(outer, inner string) Node {
	return Sel(Watching("Sequence", outer, Watching("Selector", inner, Condition("see"), Condition("hear")), Action("A")), Action("B"))
}

func workedCases() []Reaction {
	a, b, c := Action("A"), Action("B"), Action("C")
	every2 := Seconds("Interval", 2)
	return []Reaction{
		{"1", Sel(Action("A", Guard("k", None)), b), "k=true | k=false", "+A | | | |", nil},
		{"2", Sel(Named("S", Seq(Guard("k", Self), a)), b), "k=true | k=false | k=true", "+S +A | !A !S +B | | |", nil},
		{"3a", Sel(Action("A", Guard("k", Lower)), b), "| k=true | k=false", "+B | !B +A | | |", nil},
		{"3b", Sel(Action("A", Guard("k", Both)), b), "| k=true | k=false", "+B | !B +A | !A +B | |", nil},
		{"4a", Sel(Action("A", Positive("OnResultChange")), b), "n=1 | n=2 | n=2", "+A | | | |", nil},
		{"4b", Sel(Action("A", Positive("OnValueChange")), b), "n=1 | n=2 | n=2", "+A | !A +A | | |", nil},
		{"5", Sel(Action("A", Guard("a", Lower)), Action("B", Guard("b", Lower)), c), "| a=true a=false | b=true a=true", "+C | | !C +A | |", nil},
		{"6a", Sel(Sel(Action("A", Guard("k", Lower))), b), "| k=true", "+B | !B +A | | |", nil},
		{"6b", Sel(Class("Selector; ScopesObservers=true", Action("A", Guard("k", Lower))), b), "| k=true", "+B | | | |", nil},
		{"7", Sel(Sensing("k", every2), Action("A", Guard("k", Lower)), b), "", "s +B | | s !B +A | | s", script{"Sense": "false true true"}},
		{"8", Sel(Action("A", Guard("k", Self), Sensing("c", every2+"; TickOnStart=false")), b), "k=true | | | k=false", "+A | | s | !A +B |", nil},
		{
			"9", Sel(Action("A", Class("CooldownGuard; ObserverAborts=LowerPriority; "+Seconds("Time", 2))), b),
			"", "+A | A=ok | +B | !B +A | A=ok", script{"A": "run ok run ok"},
		},
		{"10", Sel(Class("TimeLimit; "+Seconds("Time", 2), a), b), "", "+A | | !A +B | |", nil},
		{"11", Seq(Class("PassLoop; Count=const int 2", a), b), "", "+A A=fail | +A A=ok +B | | |", script{"A": "fail ok"}},
		{"12", Seq(Class("ConditionalLoop; Opl=bool k", a), b), "k=true | | | k=false", "+A | A=ok | +A | A=ok +B |", script{"A": "run ok run ok"}},
		{"13", Sel(Watching("Sequence", Self, Condition("c"), a), b), "c=true | c=false | c=true", "+A | !A +B | | |", nil},
		{"14a", nestedWatches(Lower, Lower), "| hear=true | see=true", "+B | !B +A | !A +A | |", nil},
		{"14b outer", nestedWatches(None, Lower), "| hear=true | see=true", "+B | | | |", nil},
		{"14b inner", nestedWatches(Lower, None), "| hear=true | see=true", "+B | | | |", nil},
		{"15", Sel(Watching("Sequence", Lower, Condition("a"), Condition("b"), a), b), "a=true | a=false", "+B | !B +B | | |", nil},
		{"16a", Scored("Priority", "", "int n", "const int 3", "const int 2"), "n=1 | n=5", "+B | | B=fail +C | |", script{"B": "run run fail"}},
		{"16b", Scored("Utility", "", "int n", "const int 3", "const int 2"), "n=1 | n=5", "+B | !B +A | A=fail +B | |", script{"A": "run fail"}},
	}
}

func observers() []Reaction {
	a, b, c := Action("A"), Action("B"), Action("C")
	lowerA := Action("A", Guard("k", Lower))
	return []Reaction{
		{"a guard that is still true does not fire", Sel(lowerA, b), "k=true | k=true | k=false | k=true", "+A A=fail +B | | | !B +A", script{"A": "fail"}},
		{"a guard follows its key while its node runs", Sel(lowerA, b), "k=true | k=false | k=true", "+A | A=fail +B | !B +A", script{"A": "run fail"}},
		{"a node that was never tried is not armed", Sel(Seq(c, Sel(lowerA)), b), "| k=true", "+C C=fail +B |", script{"C": "fail"}},
		{"nor is one below a running Sequence", Seq(Sel(lowerA, c), b), "| k=true", "+C C=ok +B |", script{"C": "ok"}},
		{"every guard on the way must pass", Sel(Sel(Guard("a", None), lowerA), b), "a=true | a=false k=true | a=true k=false | k=true", "+B | | | !B +A", nil},
		{"so must the node's other guards", Sel(Action("A", Guard("a", Lower), Guard("b", Lower)), b), "| b=true | a=true", "+B | | !B +A", nil},
		{"a value change wakes a branch again", Sel(Action("A", Positive("OnValueChange")), b), "n=1 | n=1 | n=2", "+A A=fail +B | | !B +A", script{"A": "fail"}},
		{"a change undone is none", Sel(Action("A", Positive("OnValueChange")), b), "n=1 | n=2 n=1", "+A |", nil},
		{"the outer of two aborts first", Sel(Seq(Guard("a", Self), Sel(Action("A", Guard("b", Self)), c)), b), "a=true b=true | a=false b=false", "+A | !A +B", nil},
		{
			"each branch of a Parallel is checked", Class("Parallel", Sel(lowerA, Class("DecoratorAlwaysRunning", Class("Noop"))), Sel(Action("B", Guard("k", Lower)), c)),
			"| k=true", "+C | !C +A +B", nil,
		},
		{"siblings abort from left to right", Sel(Named("S", Class("Parallel", Guard("k", Self), a, b)), c), "k=true | k=false", "+S +A +B | !A !B !S +C", nil},
		{"a write in the tree interrupts next tick", Sel(lowerA, Seq(Class("SetBool; Opl=bool k"), b)), "", "+B | !B +A", nil},
		{"a synced key is observed", Sel(Action("A", Guard("siren", Both)), b), "| siren=true | siren=false", "+B | !B +A | !A +B", nil},
		{"a property is polled", Sel(Action("A", Guard("owned", Both)), b), "| owned=true | owned=false", "+B | !B +A | !A +B", nil},
		{"a method is polled", Sel(Action("A", Class("BlackboardGuard; Opl=Sense(); ObserverAborts=Self")), b), "", "+A | | !A +B", script{"Sense": "true true false true"}},
		{"an object is set or not", Sel(Action("A", Guard("foe", Both, "Operator=NotSet")), b), "| foe=wolf | foe=null", "+A | !A +B | !B +A", nil},
		{"another object is a change", Action("A", Guard("foe", Self, "Notify=OnValueChange")), "foe=wolf | foe=wolf | foe=bear", "+A | | !A +A", nil},
		{"keys are compared", Sel(Action("A", Class("CompareKeysGuard; Opl=int n; Operator=Less; Opr2=int m; ObserverAborts=Both")), b), "| m=1 | n=1", "+B | !B +A | !A +B", nil},
		{"a Priority Selector goes back by its own order", Class("PrioritySelector",
			Class("DecoratorPriority; Score=const int 1", b), Class("DecoratorPriority; Score=const int 2", lowerA)), "| k=true | |", "+B | !B +A | A=fail +B |", script{"A": "run fail"}},
		{"a Conditional Loop can cut a pass short", Sel(Class("ConditionalLoop; Opl=bool k; ObserverAborts=Self", a), b), "k=true | k=false", "+A | !A +B", nil},
	}
}

func conditionalAborts() []Reaction {
	a, b, c := Action("A"), Action("B"), Action("C")
	return []Reaction{
		{"Self goes on at the condition that flipped", Watching("Sequence", Self, c, Condition("k"), a), "k=true | k=false", "+C C=ok +A | !A", script{"C": "ok"}},
		{"Self in a Selector", Watching("Selector", Self, Condition("k"), a), "| k=true", "+A | !A", nil},
		{"Self does not reach to the right", Sel(Watching("Sequence", Self, Condition("k"), a), b), "| k=true", "+B |", nil},
		{"Lower Priority does not abort itself", Sel(Watching("Sequence", Lower, Condition("k"), a), b), "k=true | k=false", "+A |", nil},
		{"Both", Sel(Watching("Sequence", Both, Condition("k"), a), b), "| k=true | k=false", "+B | !B +A | !A +B", nil},
		{"Lower Priority enters at the first child", Sel(Watching("Sequence", Lower, c, Condition("k"), a), b), "| k=true", "+C C=ok +B | !B +C", script{"C": "ok"}},
		{"through a decorator", Sel(Watching("Sequence", Both, Class("DecoratorNot", Condition("k")), a), b), "| k=true | k=false", "+A | !A +B | !B +A", nil},
		{"And is one condition", Sel(Watching("Sequence", Both, Class("And", Condition("a"), Condition("b")), a), b), "| a=true | b=true", "+B | | !B +A", nil},
		{"a condition that has not run is not watched", Sel(Watching("Sequence", Lower, Condition("a"), Condition("b"), a), b), "| b=true", "+B |", nil},
		{"If / Else changes its branch", Watching("IfElse", Self, Condition("k"), a, b), "| k=true | k=false", "+B | !B +A | !A +B", nil},
		{"a Parallel's siblings are not to the right", Class("Parallel; FailurePolicy=FAIL_ON_ALL; ChildFinishPolicy=CHILDFINISH_ONCE",
			Watching("Sequence", Lower, Condition("k"), a), b), "| k=true", "+B |", nil},
	}
}

func servicesAndTimers() []Reaction {
	a, b := Action("A"), Action("B")
	every3 := Seconds("Interval", 3) + "; TickOnStart=false"
	tagged := Class("CooldownGuard; Tag=shout; " + Seconds("Time", 2))
	return []Reaction{
		{"a service runs every tick", Action("A", Sensing("c", "EveryTick=true")), "", "s +A | s | s", nil},
		{"its first run follows the node's guards", Sel(Action("A", Guard("k", None), Sensing("k", every3+"; TickOnStart=true")), b), "", "+B |", script{"Sense": "true"}},
		{"the time that was left carries over", Sel(Action("A", Guard("k", Both), Sensing("c", every3)), b), "k=true | | k=false | k=true", "+A | | !A +B | !B +A | s", nil},
		{
			"unless the timer restarts", Sel(Action("A", Guard("k", Both), Sensing("c", every3+"; RestartTimer=true")), b),
			"k=true | | k=false | k=true", "+A | | !A +B | !B +A | | | s", nil,
		},
		{"a Game Service asks the stub", Sel(Class(`GameService; Service=Look; Key=bool k; EveryTick=true`), Action("A", Guard("k", Lower)), b),
			"", `Serve("Look") s +B | Serve("Look") s !B +A | Serve("Look") s`, script{"Serve": "false true"}},
		{"a refused entry does not extend a cooldown", Action("A", Class("CooldownGuard; "+Seconds("Time", 2))), "", "+A A=ok | | +A", script{"A": "ok"}},
		{"an abort starts a cooldown", Action("A", Guard("k", Self), Class("CooldownGuard; "+Seconds("Time", 2))), "k=true | k=false | k=true", "+A | !A | | +A", nil},
		{"a tag shares a cooldown", Sel(Action("A", tagged), Action("B", tagged)), "", "+A A=fail | | +A", script{"A": "fail"}},
		{"a time limit starts afresh", Class("TimeLimit; "+Seconds("Time", 2), a), "", "+A | A=ok | +A | | !A", script{"A": "run ok"}},
		{"Retry ends with a success", Seq(Class("Retry", a), b), "", "+A A=fail | +A A=ok +B", script{"A": "fail ok"}},
		{"Retry gives up", Sel(Class("Retry; Count=const int 2", a), b), "", "+A A=fail | +A A=fail +B", script{"A": "fail fail"}},
		{"a loop returns its last pass", Sel(Class("PassLoop; Count=const int 2", a), b), "", "+A A=ok | +A A=fail +B", script{"A": "ok fail"}},
		{"a timeout waits for the pass", Seq(Class("PassLoop; Count=const int -1; "+Seconds("Timeout", 2), a), b), "", "+A A=ok | +A | | A=ok +B", script{"A": "ok run run ok"}},
		{"a Conditional Loop always makes one pass", Seq(Class("ConditionalLoop; Opl=bool k", a), b), "", "+A A=ok +B", script{"A": "ok"}},
	}
}

func scoredSelectors() []Reaction {
	return []Reaction{
		{"ties go left", Scored("Priority", "", "const int 1", "const int 2", "const int 2"), "", "+B B=fail +C C=fail +A", script{"B": "fail", "C": "fail"}},
		{"ties keep the running child", Scored("Utility", "", "int n", "const int 3"), "| n=3 | n=4", "+B | | !B +A", nil},
		{"Hold keeps it whatever the scores", Scored("Utility", "; Hold=true", "int n", "const int 3"), "| n=9", "+B | | B=fail +A", script{"B": "run run fail"}},
		{"an aborted child stays in the contest", Scored("Utility", "", "int n", "const int 3"), "| n=4 | n=0", "+B | !B +A | !A +B", nil},
		{"it fails when none is left", Sel(Scored("Utility", "", "int n", "int m"), Action("C")), "", "+A A=fail +B B=fail +C", script{"A": "fail", "B": "fail"}},
		{"NaN ranks last", Seq(Class("Compute; Opl=float x; Opr1=float x; Operator=Div; Opr2=float x"), Scored("Utility", "", "float x", "const int -9")), "", "+B", nil},
	}
}
