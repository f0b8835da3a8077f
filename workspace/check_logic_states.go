package workspace

import (
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
)

const unreachableState = "unreachable-state"

func (l *logic) machine() {
	d := l.document
	start := d.Start().Target()
	reached := map[*Node]bool{start: true}
	for queue := []*Node{start}; len(queue) > 0; queue = queue[1:] {
		for _, t := range queue[0].triedTransitions() {
			if target := t.Target(); target != nil && !target.disabled && !reached[target] {
				reached[target], queue = true, append(queue, target)
			}
		}
	}
	spins := circles[*Node]{next: (*Node).passesOnTo}
	for _, state := range enabled(d.States()) {
		if reached[state] {
			l.node(state)
			l.state(state, len(reached) > 1, &spins)
		} else if d.ownFindings().reached[state] { // one that nothing leads to has its warning
			l.warn(state, unreachableState, "", diag.Say("no way leads to it from the start"))
		}
	}
}

func (l *logic) state(n *Node, hasOthers bool, spins *circles[*Node]) {
	tried := n.triedTransitions()
	for _, t := range n.carried("transition")[len(tried):] {
		if len(tried) == 0 {
			l.warn(t, unreachable, "", diag.Say("it is never tried, because its state ends the machine"))
		} else {
			l.warn(t, unreachable, "", diag.Say("it is never tried, because %s always fires first", tried[len(tried)-1].mention()))
		}
	}
	if next := n.passesOnTo(); len(next) > 0 && spins.join(n, next[0]) {
		l.warn(n, endlessLoop, "", diag.Say("transitions that always fire lead back to it within one tick, so that tick ends with an error"))
	} else if hasOthers && !n.canBeLeft(tried) {
		l.warn(n, "dead-end", "", diag.Say("no transition leads out of it, and it is not an end state"))
	}
}

// triedTransitions lists those of a state that can get their turn.
func (n *Node) triedTransitions() []*Node {
	if n.flag(endStateField) {
		return nil
	}
	all := n.carried("transition")
	if at := slices.IndexFunc(all, (*Node).alwaysFires); at >= 0 {
		return all[:at+1]
	}
	return all
}

func (n *Node) alwaysFires() bool {
	return n.is("WaitTransition") || n.is("AlwaysTransition") && n.text(transitionPhaseField) == "ETP_Always"
}

// passesOnTo lists the state, if any, to which a state is sure to hand over in the tick in which it is entered.
func (n *Node) passesOnTo() []*Node {
	tried := n.triedTransitions()
	if len(tried) != 1 || !tried[0].alwaysFires() || tried[0].Target() == nil || n.mayTurnAway() ||
		n.is("WaitState", "WaitFramesState") && n.can(run) {
		return nil
	}
	return []*Node{tried[0].Target()}
}

var breaksAway = &question{func(n *Node) bool { return n.is("End") && n.flag("EndOutside") || len(n.carried("event")) > 0 }}

// canBeLeft reports whether anything in the machine, or in a tree that the state runs, can take the agent out of a state.
func (n *Node) canBeLeft(tried []*Node) bool {
	return n.flag(endStateField) || slices.ContainsFunc(tried, func(t *Node) bool { return t.Target() != n }) ||
		breaksAway.test(n) || breaksAway.test(n.parent) || n.parent.mayTurnAway() ||
		n.isSubtree() && (n.namedTree() == nil || n.namedTree().holds(breaksAway))
}
