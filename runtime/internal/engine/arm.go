package engine

// unknown is the last result of a condition that is watched, but has yet to be tested.
const unknown = Running

// armNew arms the watches that a changed tree has gained to the left of what is
// running. They would otherwise wait for the composite's next entry, which an endless patrol never makes.
func (inst *instance) armNew() {
	if !inst.program.reacts {
		return
	}
	inst.eachLive(inst.root(), func(inst *instance, n *node) {
		if n.junction == nil || !n.junction.rewinds {
			return
		}
		for i := range n.children {
			child := inst.childInTurn(n, i)
			if inst.isRunning(child) {
				return
			}
			inst.armTried(child)
		}
	})
}

// armTried is given a node that has certainly been tried, so a watch there that has no result is new. It reports whether there was one.
func (inst *instance) armTried(n *node) (isNew bool) {
	a := n.attached
	if a == nil || a.watched == (interest{}) {
		return false
	}
	for _, g := range a.watches() {
		if last := g.last.in(inst); *last == Idle && g == a.condition {
			*last, isNew = unknown, true
		} else if *last == Idle {
			*last, isNew = Failure, true // so that one which already passes fires at once
		}
	}
	sub := inst.subtreeOf(n)
	switch {
	case len(a.guards)+len(a.entry)+len(a.update) > 0 && !isNew: // it may have been refused
	case sub != nil && a.tried != 0:
		*a.tried.in(inst) = Success
		return sub.armTried(sub.root()) || isNew
	case len(n.children) > 0 && n.enter == nil && (n.flow != nil && n.flow.interrupt == nil || len(n.children) == 1) && inst.armTried(n.children[0]):
		for _, child := range n.children[1:] {
			inst.armTried(child)
		}
		return true
	}
	return isNew
}
