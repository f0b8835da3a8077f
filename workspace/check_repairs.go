package workspace

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// repairs finds the nodes that Espalier runs otherwise than behaviac, whose bugs it does not have.
type repairs struct {
	document *Document
	problems diag.List
	// cpp is unset in a workspace for behaviac's C# runtime, which lacks some of the bugs.
	cpp bool
	surroundings
}

// checkRepairs spares a tree with tidy exits, which behaviac cannot have run, and one with
// errors, which does not run at all. A prefab is checked where it is used.
func (d *Document) checkRepairs() diag.List {
	if d.prefab || d.ownFindings().problems.HasErrors() || d.root.flag(tidyField) {
		return nil
	}
	if d.survey.repairs == nil {
		r := &repairs{document: d, cpp: d.workspace.settings.Language != "cs"}
		r.node(d.root)
		d.survey.repairs = r
	}
	return d.survey.repairs.problems
}

func (r *repairs) warn(n *Node, code, field string, message diag.Text) {
	r.problems = append(r.problems, n.problem(diag.Warning, code, field, message))
}

func (r *repairs) node(n *Node) {
	r.values(n)
	for _, a := range enabled(n.attachments) {
		r.values(a)
	}
	for _, test := range enabled(n.ChildrenAt(meta.CustomCondition)) {
		r.condition(test)
	}
	r.events(n)
	r.updateCheck(n)
	switch {
	case n == r.document.root:
		r.rootLocals(n)
	case n.is("End"):
		r.end(n)
	case n.is("Parallel"):
		r.parallelOnce(n)
	case n.is("IfElse"):
		r.ifElse(n)
	case n.loopsWithinTick():
		r.loop(n)
	case n.Plans():
		r.plan(n)
	case n.isSubtree() && !n.isPlanned():
		r.subtree(n)
	}
	if n.IsState() {
		r.state(n)
	}
	for _, step := range n.reachable() {
		r.node(step)
	}
}

// condition checks a part of a custom condition.
func (r *repairs) condition(n *Node) {
	if r.values(n); n.is("True") {
		r.warn(n, "behaviac-true", "", diag.Say("behaviac takes True for false in an interrupt, signal or restart condition; Espalier takes it for true"))
	}
	for _, child := range enabled(n.children) {
		r.condition(child)
	}
}

// values checks what the fields of a node or attachment say.
func (r *repairs) values(n *Node) {
	for u := range n.uses() {
		if u.side == leftField && u.Type.Kind == meta.KindString && orders(u.operator) {
			r.warn(n, "behaviac-string-order", operatorField,
				diag.Say("behaviac cannot tell which of two strings comes first; Espalier compares them letter by letter"))
		}
		if !r.cpp {
			continue
		}
		if u.written && u.Index != nil && u.Variable.Local {
			r.warn(n, "behaviac-local-item", u.field,
				diag.Say("behaviac loses what is written to an item of the local list %s; Espalier writes it", u.Variable.Name))
		}
		if isCut(n, u) {
			r.warn(n, "behaviac-big-count", u.field,
				diag.Say("behaviac reads %s as %d; Espalier uses the whole number", u.Phrase(), uint16(u.Value.Int())))
		}
		if why := crash(n, u); !why.IsZero() {
			r.warn(n, "behaviac-crash", u.field, why)
		}
	}
}

// isCut reports whether a decorator's number needs more than the 16 bits that behaviac keeps.
func isCut(n *Node, u use) bool {
	counts := n.class.Family == meta.Decorators && slices.Contains([]string{countField, "Frames", "Weight"}, u.side)
	return counts && u.Form == meta.Constant && u.Value.Float() >= 1<<16
}

// crash says how a use crashes behaviac, if it does.
func crash(n *Node, u use) diag.Text {
	computes := meta.OperationOf(u.operator) == meta.Computes
	switch {
	case computes && u.side == leftField && slices.Contains([]string{"sbyte", "llong", "ullong"}, u.Type.Name):
		return diag.Say("behaviac crashes when it computes with the type %s; Espalier computes it", u.Type.Name)
	case u.side == "Opr2" && u.operator == "Div" && u.Form == meta.Constant && u.Type.Kind.IsInteger() && u.Value.Int() == 0:
		return diag.Say("behaviac crashes on a division by zero; Espalier reports an error and fails the node")
	case u.side != "" && u.Form == meta.Constant && u.Type.Kind == meta.KindString && strings.Contains(u.Value.Text(), "("):
		return diag.Say("behaviac crashes on a text that holds an opening parenthesis; Espalier reads it")
	case u.Form == meta.Call && u.Method.IsBuiltin() && len(u.Args) == 2 && u.Args[1].Form == meta.Constant:
		return diag.Say("behaviac crashes when the item for %s is a constant; Espalier takes it", u.Method.Name)
	case n.isSubtree() && u.side != "" && u.Form == meta.Variable && !u.Variable.Local && !u.Variable.Custom:
		return diag.Say("behaviac crashes when a property of the game names the subtree; Espalier runs that tree")
	}
	return diag.Text{}
}
