package workspace

import (
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
)

func (r *repairs) end(n *Node) {
	const statusField = "EndStatus"
	if status, constant := n.constant(statusField); constant && status.Int() == 0 {
		r.warn(n, "behaviac-invalid-status", statusField,
			diag.Say("with the result Invalid, behaviac never ends the tree; Espalier reports an error and fails the node"))
	} else if n.flag("EndOutside") || !n.opensTree() {
		r.warn(n, "behaviac-end", "",
			diag.Say("in behaviac a tree gets stuck at this End, at once or on its next run; Espalier ends the tree, and its next run starts from the top"))
	}
}

// opensTree reports whether nothing at all happens in a tree before or around a node.
func (n *Node) opensTree() bool {
	for ; len(enabled(n.attachments)) == 0; n = n.parent {
		if n.parent == nil {
			return true
		}
		if !n.parent.is("Sequence", "Selector", taskClass.Name, rootClass.Name) || n.parent.children[slices.IndexFunc(n.parent.children, (*Node).Enabled)] != n {
			break
		}
	}
	return false
}

// parallelOnce tells of the one bug that is kept, because trees rely on it.
func (r *repairs) parallelOnce(n *Node) {
	const field = "ChildFinishPolicy"
	if n.text(field) != "CHILDFINISH_ONCE" || (n.workResults()&finish == 0 && !n.mayTurnAway()) || n.isPlanned() {
		return
	}
	problem := n.problem(diag.Warning, "parallel-once", field, diag.Say("when it is entered again, the children that have finished do not run again"))
	if r.document.workspace.settings.Extended() {
		problem.Fix = diag.Say("switch on the root's tidy exits to have them run")
	}
	r.problems = append(r.problems, problem)
}

// isWalked reports whether a running node is reached from above on every tick, and not resumed where it is.
func (n *Node) isWalked() bool {
	for above := n.parent; above != nil && !above.drives(); above = above.parent {
		if above.is("WithPrecondition", "WaitforSignal") {
			return true
		}
	}
	return false
}

func (r *repairs) ifElse(n *Node) {
	if n.isWalked() && union(n.steps()[1:])&run != 0 {
		r.warn(n, "behaviac-if-else", "",
			diag.Say("here behaviac hangs once the chosen branch takes more than one tick; Espalier goes on with that branch"))
	}
}

// updateCheck looks at a node from which a tree resumes, and whose preconditions can fail while it runs.
func (r *repairs) updateCheck(n *Node) {
	resumes := n.parent == nil && !r.document.machine || n.parent != nil && n.parent.drives() && !n.is("WithPrecondition")
	if resumes && n.guarded("Enter") && !n.drives() && !n.isPlanned() && n.outlivesFailure() {
		r.warn(n, "behaviac-failed-check", "",
			diag.Say("when its precondition fails while it runs, behaviac can still start nodes below it or leave them running; Espalier starts none and aborts the rest"))
	}
}

// outlivesFailure reports whether failing the node that runs below n starts another, or leaves one running.
func (n *Node) outlivesFailure() bool {
	steps := n.reachable()
	for i, step := range steps {
		if !step.can(run) {
			continue
		}
		goesOn := n.is("Selector") && i+1 < len(steps) || n.is("SelectorStochastic") && len(steps) > 1 || n.is("IfElse") && i == 0
		holdsOthers := step.isSubtree() || (step.drives() || step.is("WaitforSignal")) && union(step.steps())&run != 0
		if goesOn || holdsOthers || !step.drives() && step.outlivesFailure() {
			return true
		}
	}
	return false
}

func (r *repairs) loop(n *Node) {
	child := n.steps()[0]
	if !n.flag(waitsField) || !child.can(run) || n.isPlanned() {
		return
	}
	awaitsClock := child.anyWithin(func(n *Node) bool {
		return n.can(run) && (n.class.Field("Time") != nil || n.class.Field("Frames") != nil)
	})
	switch {
	case awaitsClock || !child.can(finish):
		r.warn(n, "behaviac-loop", "",
			diag.Say("it waits within one tick for a child that needs later ticks: behaviac freezes, and Espalier ends the tick with an error"))
	case child.can(fail) || n.is("DecoratorLoop") && !n.says(countField, 1):
		r.warn(n, "behaviac-loop", "",
			diag.Say("once its child has been running, behaviac ignores that child's failure and can miscount; Espalier counts each pass and stops at a failure"))
	}
}

func (r *repairs) state(n *Node) {
	if n.flag(endStateField) && n.can(run|fail) {
		r.warn(n, "behaviac-end-state", endStateField,
			diag.Say("behaviac ends the machine as soon as it reaches this state; Espalier ends it when the wait is over"))
	}
	if n.guarded("Update") && len(n.carried("transition")) > 0 {
		r.warn(n, "behaviac-old-transition", "",
			diag.Say("when its precondition fails, behaviac follows the transition that it took last time; Espalier stays and tries again"))
	}
}
