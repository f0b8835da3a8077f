package workspace

import (
	"cmp"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// The repairs here are those of subtrees and events.

func (r *repairs) subtree(n *Node) {
	if r.cpp && r.rebinds(n) {
		r.warn(n, "behaviac-arguments", argumentsField,
			diag.Say("behaviac passes the arguments only the first time that it enters this subtree; Espalier passes them every time"))
	}
	if !n.can(run) {
		return
	}
	if len(r.document.Scope().Locals) > 0 {
		r.hiddenLocals(n)
	}
	target := n.namedTree()
	if target == nil {
		return
	}
	if r.skipsEffectors(n, target) {
		r.warn(n, "behaviac-abort", "",
			diag.Say("when this subtree is aborted, behaviac skips effectors of the nodes that run in it; Espalier runs those for failure"))
	}
	if target.holds(handlesEvent) && n.isOutOfEarshot() {
		r.warn(n, "behaviac-event", "", diag.Say("in behaviac, events do not reach a subtree in this place; in Espalier they do"))
	}
}

// rebinds reports whether a parameter that the subtree uses can differ from its argument when it is entered again.
func (r *repairs) rebinds(n *Node) bool {
	call, _ := n.Settings().Operand(argumentsField) // the tree has no errors
	target := n.namedTree()
	for i, arg := range call.Args {
		used, changed := true, false
		if target != nil {
			used, changed = target.usesLocal(meta.TaskParam(i), false), target.usesLocal(meta.TaskParam(i), true)
		}
		arg.Walk(func(o meta.Operand) {
			if v := o.Variable; o.Form == meta.Variable {
				changed = changed || !v.Local || v.IsTaskParam() || r.document.usesLocal(v.Name, true)
			}
		})
		if used && changed {
			return true
		}
	}
	return false
}

type localUse struct {
	name    string
	writing bool
}

func (d *Document) usesLocal(name string, writing bool) bool {
	return d.survey.locals.get(localUse{name, writing}, func() bool {
		_, found := findUse(func(u use) bool {
			return u.Form == meta.Variable && u.Variable.Local && u.Variable.Name == name && (u.written || !writing) ||
				!writing && u.Via != nil && u.Via.Name == name
		}, d.root)
		return found
	})
}

func (r *repairs) hiddenLocals(n *Node) {
	if local := cmp.Or(r.localIn(n.carried("transition")...), r.localAbove(n, false)); local != nil {
		r.warn(n, "behaviac-locals", "",
			diag.Say("while this subtree runs, behaviac looks for the local %s in it and not in this tree; Espalier finds this tree's", local.Name))
	}
}

func (r *repairs) rootLocals(root *Node) {
	for _, a := range enabled(root.attachments) {
		if r.localIn(a) != nil {
			r.warn(a, "behaviac-locals", "", diag.Say("in behaviac, an attachment of the root cannot see the tree's locals; in Espalier it can"))
		}
	}
}

var (
	owesEffector = &question{func(n *Node) bool {
		return n.can(run) && slices.ContainsFunc(n.carried("effector"), func(a *Node) bool { return a.text(phaseField) != "Success" })
	}}
	handlesEvent = &question{func(n *Node) bool { return len(n.handlers()) > 0 }}
)

func (r *repairs) skipsEffectors(n *Node, target *Document) bool {
	if r.mayBeAborted(n) {
		return target.holds(owesEffector)
	}
	// A transition aborts the state's own tree properly, but not the subtrees of that.
	interrupts := slices.ContainsFunc(n.carried("transition"), func(t *Node) bool {
		phase := t.class.Field(transitionPhaseField)
		return phase == nil || t.text(phase.Name) == phase.Default
	})
	return interrupts && target.root.anyBelow(func(inner *Node) bool {
		return inner.namedTree() != nil && inner.namedTree().holds(owesEffector)
	})
}

// handlers lists a node's events that can fire: those that have a name, on a node that can be running.
func (n *Node) handlers() []*Node {
	return slices.DeleteFunc(n.carried("event"), func(event *Node) bool {
		return !n.can(run) || event.namedTree() == nil || event.namedTree().Task() == nil
	})
}

// returns reports whether an event suspends the current tree, to come back to it.
func (n *Node) returns() bool { return n.text("TriggerMode") == "Return" }

// isOutOfEarshot reports whether behaviac passes a running node by when it offers an event.
func (n *Node) isOutOfEarshot() bool {
	if n.IsState() {
		return n.document.Start().Target() != n
	}
	for above := n.parent; above != nil; above = above.parent {
		if above.drives() || above.is("WaitforSignal") {
			return true
		}
	}
	return false
}

func (r *repairs) events(n *Node) {
	for _, event := range n.handlers() {
		if n.isSubtree() || n.isOutOfEarshot() {
			r.warn(event, "behaviac-event", "", diag.Say("behaviac misses an event in this place; Espalier fires it whenever its node is running"))
		}
		if event.returns() && r.disturbsStack(event.namedTree(), map[*Document]bool{}) {
			r.warn(event, "behaviac-tree-stack", "",
				diag.Say("if another event fires before this one has come back, behaviac can restart a tree that should go on; Espalier resumes each where it was"))
		}
	}
}

// disturbsStack reports whether, while this tree is suspended, a handler can lead back to it or be suspended too.
func (r *repairs) disturbsStack(handler *Document, seen map[*Document]bool) bool {
	if seen[handler] {
		return false
	}
	seen[handler] = true
	return handler == r.document || handler.holds(handlesEvent) && handler.root.anyWithin(func(n *Node) bool {
		return slices.ContainsFunc(n.handlers(), func(event *Node) bool {
			return event.returns() && handler.root.can(finish) || r.disturbsStack(event.namedTree(), seen)
		})
	})
}
