package workspace

import (
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

func (d *Document) checkRecursion() (problems diag.List) {
	recursion := &d.workspace.overview.recursion
	recursion.next = func(tree *Document) (targets []*Document) {
		for _, call := range tree.sureCalls() {
			targets = append(targets, call.target)
		}
		return targets
	}
	for _, call := range d.sureCalls() {
		if !recursion.join(d, call.target) {
			continue
		}
		why := diag.Say("the tree runs itself again, with no condition on the way that could stop it")
		if call.target != d {
			why = diag.Say("%s runs this tree again, with no condition on the way that could stop it", call.target.name)
		}
		problems = append(problems, call.node.problem(diag.Warning, "endless-recursion", treeField(call.node.class).Name, why))
	}
	return problems
}

// sureCalls lists the subtrees that every run of the tree enters in its first tick, and the calls of itself that it cannot but come to.
func (d *Document) sureCalls() []subtree {
	if s := &d.survey; !s.knowsCalls {
		s.knowsCalls = true
		if found := d.ownFindings(); len(found.references) > 0 && !found.problems.HasErrors() {
			s.sureCalls = d.root.sureCalls(nil, true, !d.machine)
		}
	}
	return d.survey.sureCalls
}

// sureCalls adds those of a node that is sure to be visited: atOnce in the first tick, and patient if nothing above can cut a wait short.
func (n *Node) sureCalls(calls []subtree, atOnce, patient bool) []subtree {
	if !atOnce && !patient || n.mayTurnAway() || n.Plans() || n.class.Extension {
		return calls
	}
	patient = patient && len(n.attachments) == 0
	switch steps := n.steps(); {
	case n.isSubtree():
		if target := n.namedTree(); target != nil && (atOnce || target == n.document) {
			calls = append(calls, subtree{n, target})
		}
	case n.parent == nil && n.document.machine:
		calls = n.document.Start().Target().sureCalls(calls, atOnce, false)
	case n.is("Sequence", "Selector"):
		goOn := goesOn[n.class.Name]
		for _, step := range steps {
			if calls = step.sureCalls(calls, atOnce, patient); step.results()&finish != goOn {
				break
			}
			if step.can(run) {
				atOnce, patient = false, patient && step.class.Family == meta.Actions && len(step.attachments) == 0
			}
		}
	case n.is("Parallel"):
		for _, step := range steps {
			calls = step.sureCalls(calls, atOnce, false)
		}
	case n.is(rootClass.Name, taskClass.Name):
		calls = steps[0].sureCalls(calls, atOnce, patient)
	case n.is("IfElse"), n.class.Family == meta.Decorators && !n.is("DecoratorIterator"):
		calls = steps[0].sureCalls(calls, atOnce, false)
	}
	return calls
}

// mayTurnAway reports whether a visit to the node can end before any of its work.
func (n *Node) mayTurnAway() bool {
	return n.guarded("") || len(n.carried("guard")) > 0 || slices.ContainsFunc(n.ChildrenAt(meta.CustomCondition), (*Node).Enabled) || n.mayRefuse()
}
