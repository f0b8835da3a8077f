package workspace

import (
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// isPlanned reports whether a node is a step of a Task that plans.
func (n *Node) isPlanned() bool {
	for ; n != nil; n = n.parent {
		if isPlanMethod(n.class) {
			return true
		}
	}
	return false
}

// planned lists the agent's variables that planning a node's own attachments writes, or else reads.
func planned(n *Node, written bool) (variables []*meta.Member) {
	for _, a := range slices.Concat(n.carried("precondition"), n.carried("effector")) {
		skipped := a.text(phaseField) == "Update" || a.text(phaseField) == "Failure"
		for u := range a.uses() {
			if !skipped && u.Form == meta.Variable && u.written == written && !u.Variable.Local && !u.Variable.Static && (written || a.IsPrecondition()) {
				variables = append(variables, u.Variable)
			}
		}
	}
	return variables
}

// plansTest reports whether planning some branches tests a variable in a precondition.
func plansTest(branches []*Node, v *meta.Member) bool {
	return slices.ContainsFunc(branches, func(branch *Node) bool {
		return branch.anyWithin(func(n *Node) bool { return slices.Contains(planned(n, false), v) })
	})
}

// sequels lists what is planned after a step if it works, and what instead of it if the plan fails after it.
func (n *Node) sequels() (next, instead []*Node) {
	for mayFail := false; n.parent != nil; n = n.parent {
		switch parent := n.parent; {
		case parent.is("Sequence", "Parallel"):
			later := parent.steps()[slices.Index(parent.steps(), n)+1:]
			next, mayFail = append(next, later...), mayFail || len(later) > 0
		case mayFail && parent.is("DecoratorIterator"):
			instead = append(instead, n)
		case mayFail && parent.is("Selector", taskClass.Name):
			instead = append(instead, parent.steps()[slices.Index(parent.steps(), n)+1:]...)
		}
	}
	return next, instead
}

func (r *repairs) plan(task *Node) {
	for _, v := range planned(task, true) {
		if plansTest([]*Node{task}, v) {
			r.warn(task, "behaviac-planning", "", diag.Say("behaviac's later plans see %s as its first plan left it; Espalier plans each afresh", v.Name))
			break
		}
	}
	for _, method := range task.steps() {
		r.step(method, false)
	}
}

// step checks a step of a plan and all below it.
func (r *repairs) step(n *Node, looped bool) {
	if why := n.planningFault(looped); !why.IsZero() {
		r.warn(n, "behaviac-planning", "", why)
	}
	for _, below := range n.steps() {
		r.step(below, looped || n.is("DecoratorLoop") && !n.says(countField, 1))
	}
}

func (n *Node) planningFault(looped bool) diag.Text {
	effects, subtask := planned(n, true), n.namedTree()
	if len(effects) == 0 && subtask == nil {
		return diag.Text{}
	}
	next, instead := n.sequels()
	if subtask != nil {
		if looped {
			return diag.Say("behaviac crashes when a plan enters a subtree twice; Espalier runs it again")
		}
		var inner []*meta.Member
		subtask.root.anyWithin(func(n *Node) bool {
			inner = append(inner, planned(n, true)...)
			return false
		})
		// What the runtime stores, behaviac never takes back, so it cannot forget it either.
		if at := slices.IndexFunc(inner, func(v *meta.Member) bool { return !v.Custom && plansTest(next, v) }); at >= 0 {
			return diag.Say("while planning, behaviac can forget what this subtree does to %s; Espalier remembers it for the next steps", inner[at].Name)
		}
		effects = append(effects, inner...)
	}
	if at := slices.IndexFunc(effects, func(v *meta.Member) bool { return plansTest(instead, v) }); at >= 0 {
		return diag.Say("when a later step cannot be planned, behaviac can keep what this one does to %s; Espalier takes it back", effects[at].Name)
	}
	return diag.Text{}
}
