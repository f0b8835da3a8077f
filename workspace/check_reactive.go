package workspace

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

const (
	needsTidyExits = "needs-tidy-exits"
	idleAbort      = "idle-abort"
)

// NeedsTidyExits reports whether [Document.UseTidyExits] would mend a problem.
func NeedsTidyExits(problem diag.Diagnostic) bool { return problem.Code == needsTidyExits }

// UseTidyExits switches on the root's tidy exits.
func (d *Document) UseTidyExits() error { return d.Set(d.root, tidyField, "true") }

// reactive checks a node's use of guards, services and aborts. In a workspace for behaviac, any use has an error already.
func (c *checker) reactive(n *Node) {
	if !c.document.workspace.settings.Extended() {
		return
	}
	c.tidiness(n)
	s := n.written()
	switch {
	case n.reacts() && n.isPlanned():
		c.fail(n, "reacts-in-plan", "", errReactsInPlan)
	case s.ObserverAborts() != meta.AbortsNone:
		c.observer(n, s.ObserverAborts())
	case s.ConditionalAborts() != meta.AbortsNone:
		c.conditionalAborts(n, s.ConditionalAborts())
	}
}

var errReactsInPlan = diag.Say("services and aborts do not work inside a planned task; put them on the task or above it")

// reacts reports whether the node is a service or an observer.
func (n *Node) reacts() bool {
	return n.class.Family == meta.Services || n.written().ObserverAborts() != meta.AbortsNone
}

// tidiness spares a prefab, which is checked where it is used.
func (c *checker) tidiness(n *Node) {
	if c.document.prefab || c.document.root.flag(tidyField) {
		return
	}
	report := func(field, title string) {
		problem := n.problem(diag.Error, needsTidyExits, field, diag.Say("%s needs tidy exits, which the tree does not have", diag.Term(title)))
		problem.Fix = diag.Say("switch them on at the root")
		c.problems = append(c.problems, problem)
	}
	if n.class.Reactive {
		report("", n.class.Title)
		return
	}
	for _, field := range n.class.Fields {
		if field.Reactive && !strings.EqualFold(n.text(field.Name), field.Default) {
			report(field.Name, field.Title)
		}
	}
}

func (c *checker) observer(n *Node, aborts meta.Aborts) {
	composite := n.bearer().parent
	for composite != nil && composite.class.Family == meta.Decorators {
		composite = composite.parent
	}
	switch {
	case !aborts.LowerPriority():
	case composite != nil && composite.is("Sequence", "SequenceStochastic", "Parallel"):
		problem := n.problem(diag.Error, "lower-priority", observerField,
			diag.Say("the children of %s have no priorities, so there is no lower one to abort", diag.Term(composite.class.Title)))
		problem.Fix = diag.Say("choose Self, or move the guard up to a child of a Selector")
		c.problems = append(c.problems, problem)
	default:
		c.lowerPriority(n, observerField)
	}
	switch results := fixedOutcomes[n.bearer().class.Name]; {
	case aborts != meta.AbortsSelf:
	case n.is("CooldownGuard") && n.text("Tag") == "":
		c.warn(n, idleAbort, observerField, diag.Say("Self has no effect: a cooldown with no tag starts only when its node has left"))
	case results != 0 && results&run == 0:
		c.warn(n, idleAbort, observerField, diag.Say("Self has no effect: the node finishes at once"))
	}
}

func (c *checker) conditionalAborts(n *Node, aborts meta.Aborts) {
	switch {
	case n.isPlanned():
		c.warn(n, idleAbort, conditionalField, errReactsInPlan)
	case n.firstWatched() == nil && (!aborts.LowerPriority() || !n.passesWatchOn()):
		c.warn(n, idleAbort, conditionalField, diag.Say("conditional aborts have no effect: no child is a condition"))
	case n.firstWatched() == nil:
	case aborts == meta.AbortsSelf && len(n.Reach().Self) == 0:
		c.warn(n, idleAbort, conditionalField, diag.Say("Self has no effect: no child runs after the condition"))
	case aborts.LowerPriority():
		c.lowerPriority(n, conditionalField)
	}
}

// passesWatchOn reports whether something further down may rely on a composite to keep its conditions watched.
func (n *Node) passesWatchOn() bool {
	return n.anyBelow(func(below *Node) bool {
		return below != n && (below.isSubtree() || below.written().ConditionalAborts().LowerPriority())
	})
}

func (c *checker) lowerPriority(n *Node, field string) {
	passed, beyond := n.watchedPast()
	if slices.ContainsFunc(passed, (*Node).isFollowed) {
		return
	}
	problem := n.problem(diag.Warning, idleAbort, field, diag.Say("Lower Priority has no effect: nothing that it could abort runs after this node"))
	if !beyond {
		c.problems = append(c.problems, problem)
	} else if !c.document.prefab {
		c.unlessSubtree = append(c.unlessSubtree, problem)
	}
}

// checkAlone returns the warnings that hold only because no tree runs this one as a subtree.
func (d *Document) checkAlone() diag.List {
	problems := d.ownFindings().unlessSubtree
	if len(problems) == 0 || d.isCalled() {
		return nil
	}
	return problems
}

// isCalled reports whether some tree runs this one as a subtree. It searches on from where it last stopped.
func (d *Document) isCalled() bool {
	w := d.workspace
	o := &w.overview
	if o.called == nil {
		o.unsearched, o.called = w.readable(), map[string]bool{}
	}
	for ; !o.called[d.name] && len(o.unsearched) > 0; o.unsearched = o.unsearched[1:] {
		for _, n := range o.unsearched[0].ownFindings().references {
			if name, found := w.trees.find(n.Reference()); found && n.isSubtree() {
				o.called[name] = true
			}
		}
	}
	return o.called[d.name]
}

// blackboard checks the root's choice of one.
func (c *checker) blackboard(root *Node, name string) {
	scope := c.document.Scope()
	if name != "" && scope.Blackboard == nil {
		c.fail(root, "unknown-blackboard", blackboardField, diag.Say("the blackboard %s is not declared", name))
	}
	for _, key := range scope.Blackboard.AllKeys() {
		if v := scope.Variable(key.Name); v.Local {
			c.warn(root, "hidden-key", blackboardField, diag.Say("the key %s is hidden by a local of the same name", key.Name))
		} else if v.Key == nil {
			c.warn(root, "hidden-key", blackboardField, diag.Say("the key %s is hidden by a property of %s", key.Name, v.Owner.Name))
		}
	}
}
