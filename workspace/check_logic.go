package workspace

import (
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

const (
	unreachable = "unreachable"
	endlessLoop = "endless-loop"
	lostEvent   = "lost-event"
)

// logic finds the parts of a sound tree that cannot do what they seem to be there for.
// It says only what holds in every run that has no errors.
type logic struct {
	document *Document
	problems diag.List
}

// checkLogic spares a tree with errors, which does not run at all. A prefab is checked where it is used.
func (d *Document) checkLogic() diag.List {
	if d.prefab || d.ownFindings().problems.HasErrors() {
		return nil
	}
	if d.survey.logic == nil {
		l := &logic{document: d}
		l.node(d.root)
		d.survey.logic = l
	}
	return slices.Concat(d.survey.logic.problems, d.checkRecursion(), d.checkVariables())
}

func (l *logic) warn(n *Node, code, field string, message diag.Text) {
	l.problems = append(l.problems, n.problem(diag.Warning, code, field, message))
}

func (l *logic) node(n *Node) {
	l.constancy(n)
	for _, a := range enabled(n.attachments) {
		l.constancy(a)
	}
	for _, test := range enabled(n.ChildrenAt(meta.CustomCondition)) {
		l.expression(test)
	}
	l.events(n)
	switch {
	case n.Plans(): // a planner picks the steps by rules of its own
	case n.parent == nil && l.document.machine:
		l.machine()
	case len(n.children) > 0:
		l.waitWithinTick(n)
		for _, step := range l.enterable(n) {
			l.node(step)
		}
	}
}

func (l *logic) expression(n *Node) {
	l.constancy(n)
	for _, child := range enabled(n.children) {
		l.expression(child)
	}
}

// enterable lists the steps that a node can enter, and reports the others.
func (l *logic) enterable(n *Node) []*Node {
	steps := n.steps()
	switch n.class.Name {
	case "Sequence", "Selector":
		return l.upTo(steps, len(n.reachable()), goesOn[n.class.Name])
	case "IfElse":
		return slices.Concat(steps[:1], l.ifCan(steps[0], succeed, steps[1]), l.ifCan(steps[0], fail, steps[2]))
	case "WithPrecondition":
		return append(steps[:1:1], l.ifCan(steps[0], succeed, steps[1])...)
	case "SelectorLoop":
		if at := slices.IndexFunc(steps, (*Node).isLastResort); at >= 0 {
			return l.upTo(steps, at+1, fail)
		}
	}
	return steps
}

// isLastResort reports whether a branch of a Monitoring Selector is always taken and never fails.
func (n *Node) isLastResort() bool {
	parts := n.steps()
	return parts[0].results() == succeed && !parts[1].can(fail)
}

// upTo keeps the first few steps, the last of which never gives the result that the rest wait for.
func (l *logic) upTo(steps []*Node, count int, awaited outcomes) []*Node {
	for _, step := range steps[count:] {
		l.neverReached(step, steps[count-1], awaited)
	}
	return steps[:count]
}

func (l *logic) ifCan(test *Node, awaited outcomes, step *Node) []*Node {
	if test.can(awaited) {
		return []*Node{step}
	}
	l.neverReached(step, test, awaited)
	return nil
}

func (l *logic) neverReached(n, blocker *Node, awaited outcomes) {
	why := diag.Say("it is never reached, because %s never fails", blocker.mention())
	if !blocker.can(finish) {
		why = diag.Say("it is never reached, because %s never finishes", blocker.mention())
	} else if awaited == succeed {
		why = diag.Say("it is never reached, because %s never succeeds", blocker.mention())
	}
	l.warn(n, unreachable, "", why)
}

// mention names a node in a message about another.
func (n *Node) mention() diag.Text { return diag.Say("%s #%d", diag.Term(n.class.Title), n.id) }

// waitWithinTick leaves a tree without tidy exits to [repairs.loop], which also says what behaviac does.
func (l *logic) waitWithinTick(n *Node) {
	if !n.loopsWithinTick() || !n.flag(waitsField) || !l.document.root.flag(tidyField) {
		return
	}
	if child := n.steps()[0]; !child.can(finish) || child.can(run) && child.anyBelow((*Node).awaitsClock) {
		l.warn(n, endlessLoop, waitsField, diag.Say("it waits within one tick for a child that needs later ticks, so that tick ends with an error"))
	}
}

func (n *Node) awaitsClock() bool {
	return n.is("Wait", "WaitFrames", "RandomWait", "DecoratorTime", "DecoratorFrames") && n.can(run)
}

func (l *logic) events(n *Node) {
	var taken []string
	for _, event := range n.carried("event") {
		handler := event.namedTree()
		if handler == nil || handler.Prototype().Form != meta.Call {
			continue // the references' checks have said so
		}
		name, ours, theirs := handler.Prototype().Method.Name, l.document.Scope().Agent, handler.Scope().Agent
		switch {
		case !n.can(run):
			l.warn(event, lostEvent, "", diag.Say("%s is never delivered: events reach only running nodes, and this one finishes at once", name))
		case ours != nil && !ours.Is(theirs) && !theirs.Is(ours):
			l.warn(event, lostEvent, "", diag.Say("the tree %s is for the type %s, which is unrelated to %s", handler.name, theirs.Name, ours.Name))
		case slices.Contains(taken, name):
			l.warn(event, lostEvent, "", diag.Say("%s is never delivered: an earlier handler on this node stops it", name))
		case event.flag("TriggeredOnce"):
			taken = append(taken, name)
		}
	}
}
