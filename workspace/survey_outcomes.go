package workspace

import (
	"cmp"
	"slices"

	"github.com/espalier-bt/espalier/meta"
)

// outcomes is the set of results that a visit to a node can have. It errs towards too many.
type outcomes uint8

const (
	succeed outcomes = 1 << iota
	fail
	run

	finish   = succeed | fail
	anything = finish | run
)

const waitsField = "DecorateWhenChildEnds"

var (
	// goesOn is the result of a child after which a composite visits the next.
	goesOn = map[string]outcomes{"Sequence": succeed, "SequenceStochastic": succeed, "Selector": fail, "SelectorStochastic": fail}

	fixedOutcomes = map[string]outcomes{
		"Condition": finish, "And": finish, "Or": finish, "True": succeed, "False": fail,
		"Assignment": succeed, "Compute": succeed, "Noop": succeed, "End": run,
	}
	statuses = map[string]outcomes{"BT_SUCCESS": succeed, "BT_FAILURE": fail, "BT_RUNNING": run}

	// decorations are what decorators return whatever their child does.
	decorations = map[string]outcomes{
		"DecoratorAlwaysSuccess": succeed, "DecoratorAlwaysFailure": fail, "DecoratorAlwaysRunning": run,
		"DecoratorSuccessUntil": finish, "DecoratorFailureUntil": finish, "DecoratorLoopUntil": anything,
		"DecoratorTime": succeed | run, "DecoratorFrames": succeed | run,
	}
)

// can reports whether a node can have any of some results.
func (n *Node) can(results outcomes) bool { return n.results()&results != 0 }

func (n *Node) results() outcomes {
	s := &n.document.survey
	if known, ok := s.outcomes[n]; ok {
		return known
	}
	if s.outcomes == nil {
		s.outcomes = map[*Node]outcomes{}
	}
	s.outcomes[n] = anything // for a tree that runs itself
	results := n.workResults()
	if n.guarded("") || len(n.carried("guard")) > 0 || len(enabled(n.ChildrenAt(meta.CustomCondition))) > 0 && !n.is("WaitforSignal") || n.mayRefuse() {
		results |= fail
	}
	if n.mayRecallAborted() {
		results |= finish
	}
	if results&(run|fail) == run && n.isCheckedFromAbove() {
		results |= fail
	}
	s.outcomes[n] = results
	return results
}

// mayRecallAborted reports whether a Parallel can take the result with which a child was once aborted for that child's own.
func (n *Node) mayRecallAborted() bool {
	return n.is("Parallel") && n.text("ChildFinishPolicy") == "CHILDFINISH_ONCE" && !n.document.root.flag(tidyField) && union(n.steps())&run != 0
}

// isCheckedFromAbove reports whether an ancestor has an every-tick precondition. If that fails, it is the running node that does.
func (n *Node) isCheckedFromAbove() bool {
	parent := n.parent
	return parent != nil && n.document.survey.checked.get(parent, func() bool { return parent.guarded("Enter") || parent.isCheckedFromAbove() })
}

// mayRefuse reports whether the node has a time or count that can be 0, with which it fails.
func (n *Node) mayRefuse() bool {
	return n.is("DecoratorCountLimit") || slices.ContainsFunc([]string{"Time", "Frames", countField}, func(field string) bool {
		if n.class.Field(field) == nil {
			return false
		}
		value, constant := n.constant(field)
		return !constant || value.Float() <= 0 && field != countField
	})
}

func (n *Node) says(field string, number float64) bool {
	value, constant := n.constant(field)
	return constant && value.Float() == number
}

func (n *Node) workResults() outcomes {
	steps := n.reachable()
	switch name := n.class.Name; {
	case fixedOutcomes[name] != 0:
		return fixedOutcomes[name]
	case n.class.Role() == "Condition":
		return finish
	case name == "Action":
		return cmp.Or(statuses[n.text(resultField)], anything)
	case n.is("WaitFrames", "WaitFramesState") && n.says("Frames", 1), name == "State" && n.flag(endStateField):
		return succeed
	case n.is("Wait", "WaitFrames", "State", "WaitState", "WaitFramesState"):
		return succeed | run
	case n.isSubtree() && n.namedTree() != nil:
		return n.namedTree().root.results()
	case name == "WaitforSignal" && len(steps) == 0:
		return succeed | run
	case len(steps) == 0 || n.class.Extension || !n.known() || n.Plans():
		return anything
	case n.class == rootClass:
		return n.treeResults(steps)
	case n.class.Family == meta.Decorators:
		return n.decoratedResults(steps[0].results())
	}
	return n.composedResults(steps)
}

func (n *Node) treeResults(steps []*Node) outcomes {
	results := steps[0].results()
	if n.document.machine {
		results = run
	}
	if n.anyBelow(func(n *Node) bool { return n.is("End") || n.flag(endStateField) }) {
		results |= finish
	}
	return results
}

func union(nodes []*Node) (results outcomes) {
	for _, n := range nodes {
		results |= n.results()
	}
	return results
}

func allCan(nodes []*Node, results outcomes) bool {
	return !slices.ContainsFunc(nodes, func(n *Node) bool { return !n.can(results) })
}

func (n *Node) composedResults(steps []*Node) outcomes {
	switch goOn := goesOn[n.class.Name]; {
	case goOn != 0 && !allCan(steps, goOn):
		return union(steps) &^ goOn
	case n.is("IfElse"):
		return steps[0].results()&run | union(steps[1:])
	case n.is("WithPrecondition"):
		return union(steps[1:]) | fail
	case n.is("WaitforSignal"):
		return union(steps) | run
	case n.is("SelectorProbability"):
		return union(steps) | fail
	case n.is("Parallel"):
		return n.parallelResults(steps)
	}
	return union(steps)
}

func (n *Node) parallelResults(steps []*Node) outcomes {
	results, decisive := union(steps), n.decisive()
	if decisive&succeed == 0 && !allCan(steps, succeed) {
		results &^= succeed
	}
	if slices.ContainsFunc(steps, func(step *Node) bool { return !step.can(anything &^ decisive) }) {
		results &^= run
	}
	return results
}

// decisive returns the results with which one child finishes a Parallel.
func (n *Node) decisive() (results outcomes) {
	if n.text("FailurePolicy") == "FAIL_ON_ONE" {
		results |= fail
	}
	if n.text("SuccessPolicy") == "SUCCEED_ON_ONE" {
		results |= succeed
	}
	return results
}

func (n *Node) loopsWithinTick() bool { return n.is("DecoratorRepeat") || n.flag("DoneWithinFrame") }

func (n *Node) decoratedResults(child outcomes) outcomes {
	results, mapped := decorations[n.class.Name]
	switch {
	case n.loopsWithinTick():
		return succeed | child&fail
	case n.is("DecoratorLoop") && n.says(countField, -1):
		return run
	case n.is("DecoratorLoop") && n.says(countField, 1):
		results = succeed
	case n.is("DecoratorLoop"):
		results = succeed | run
	case n.is("DecoratorNot") && child&finish != finish && child != run:
		return child ^ finish
	case !mapped:
		return child
	}
	if !n.flag(waitsField) {
		return results
	}
	if child == run {
		return run
	}
	return results | child&run
}
