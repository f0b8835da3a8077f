package engine

import "github.com/espalier-bt/espalier/runtime/internal/host"

// cut is the state of a node that its own guard has aborted. Its next visit fails without entering it.
const cut = Running + 1

// reactions is the part of what hangs on a node that acts before the tree is ticked.
type reactions struct {
	guards, plannedGuards []*guard
	services              []*service
	// condition is set on a condition that a composite may test again.
	condition *guard
	// interrupt is the class's own check while it runs. It reports whether it has aborted something.
	interrupt func(*run) bool
	// leaving is done whenever the node exits.
	leaving []func(*run)

	// watched is the interest of what at and below the node can abort to its right,
	// and memory holds their last results.
	watched interest
	memory  span
	// tried is set once a subtree node has been entered, until its memory is cleared.
	tried slot[Status]
}

// junction is what a composite does with the watches below it.
type junction struct {
	// rewinds is set if it can go back to an earlier child, and selects if it is a kind of Selector.
	rewinds, selects bool
	// self and lower are its conditional aborts; scopes drops its observers when it exits.
	self, lower, scopes bool
}

// react does what comes before the visit to a tree's root: services, then interrupts.
// An interrupt aborts, and moves a composite's position; the visit then finds its way there.
func (r *run) react(root *node, l lane) {
	if !r.instance().isRunning(root) {
		return
	}
	if root.interest.serves {
		r.serve(root)
	}
	r.stirred, r.interrupted = interest{polled: true}, false
	if root.interest.keys != 0 {
		r.stirred.keys = r.agent.takeWritten(l)
	}
	if !root.interest.meets(r.stirred) {
		return
	}
	if r.check(root); r.interrupted && r.stirred.keys != 0 {
		r.agent.keyring().written[l] |= r.stirred.keys // for the observers that were silenced
	}
}

// isUndisturbed reports whether react is sure to find nothing to do in the agent's current tree.
func (r *run) isUndisturbed(i interest) bool {
	rare := r.agent.rare
	return !i.polled && !i.serves && rare != nil && rare.keys != nil &&
		rare.keys.written[decidingLane] == 0 && rare.keys.synced == r.world.synced.count
}

// eachRunningBelow does something for each running child, or subtree, that has a share in an interest.
func (r *run) eachRunningBelow(n *node, wanted interest, do func(*run, *node)) {
	inst := r.instance()
	if n.flow != nil { // only one child runs, and the position leads past those that are folded
		if step := r.node(*n.position.of(r)); step.index != 0 && step.interest.meets(wanted) && inst.isRunning(step) {
			do(r, step)
		}
		return
	}
	for _, child := range n.children {
		if child.interest.meets(wanted) && (inst.isRunning(child) || child.walks) {
			do(r, child)
		}
	}
	if sub := inst.subtreeOf(n); sub != nil && sub.root().interest.meets(wanted) && sub.isRunning(sub.root()) {
		r.within(sub, func() { do(r, sub.root()) })
	}
}

// check looks for interrupts at and below a running node, in tree order. The first one silences those below it.
func (r *run) check(n *node) {
	if a := n.attached; a != nil {
		if r.at = n.index; r.abortsItself(n) || a.interrupt != nil && a.interrupt(r) || a.watched.meets(r.stirred) && r.rewinds(n) {
			r.interrupted = true
			return
		}
	}
	r.eachRunningBelow(n, r.stirred, (*run).check)
}

func (r *run) abortsItself(n *node) bool {
	for _, g := range n.attached.guards {
		if !g.observes() || !g.interest.meets(r.stirred) {
			continue
		}
		if passes, flipped, changed := g.observe(r); g.self && (changed || flipped && !passes) {
			r.cause = g.place
			if r.stop(n, abortLive); !passes {
				*n.state.of(r) = cut
			}
			return true
		}
	}
	return false
}

// arming says which watches can fire at some place below a running node.
type arming struct {
	// kept is cleared where observers have been dropped. Others follow their keys even while they cannot fire.
	kept, observers bool
	// conditions is for those of the nearest composite, and nested for those of composites further down.
	conditions, nested bool
}

// rewinds looks at the children of a running node that have finished, and goes back to the first in which a watch fires.
func (r *run) rewinds(n *node) bool {
	armed := arming{kept: true}
	if j := n.junction; j != nil && j.rewinds {
		armed = arming{kept: true, observers: j.selects, conditions: j.self, nested: true}
	}
	for _, child := range n.children {
		if child.attached == nil || !child.attached.watched.meets(r.stirred) || r.instance().isRunning(child) {
			continue
		}
		r.way = r.way[:0]
		if g := r.scan(child, armed); g != nil {
			r.cause = g.place
			r.goBack(n, child)
			return true
		}
	}
	return false
}

// scan returns the first watch that fires at or below a node that is not running.
func (r *run) scan(n *node, armed arming) (fired *guard) {
	a := n.attached
	if a == nil || !a.watched.meets(r.stirred) {
		return nil
	}
	r.way, r.at = append(r.way, liveNode{r.instance(), n}), n.index
	fired = r.firing(a, armed)
	if j := n.junction; j != nil {
		armed.kept, armed.nested = armed.kept && !j.scopes, armed.nested && j.lower
		armed.conditions = armed.nested
	}
	for i := 0; fired == nil && i < len(n.children) && (armed.kept || armed.nested); i++ {
		fired = r.scan(n.children[i], armed)
	}
	if sub := r.instance().subtreeOf(n); fired == nil && sub != nil && a.tried != 0 && *a.tried.of(r) != Idle {
		r.within(sub, func() { fired = r.scan(sub.root(), armed) })
	}
	r.way[len(r.way)-1], r.way = liveNode{}, r.way[:len(r.way)-1]
	return fired
}

func (r *run) firing(a *attached, armed arming) *guard {
	for _, g := range a.guards {
		if !armed.kept || !g.lower || *g.last.of(r) == Idle || !g.interest.meets(r.stirred) {
			continue
		}
		if passes, flipped, changed := g.observe(r); armed.observers && passes && (flipped || changed) && r.wayIsClear(g) {
			return g
		}
	}
	if g := a.condition; g != nil && armed.conditions && *g.last.of(r) != Idle {
		if _, flipped, _ := g.observe(r); flipped {
			return g
		}
	}
	return nil
}

// wayIsClear reports whether every other guard on the way down to a node would let it be entered.
func (r *run) wayIsClear(known *guard) bool {
	inst, at, passes := r.instance(), r.at, true
	for _, step := range r.way {
		r.use(step.instance)
		r.at = step.node.index
		for _, g := range step.node.attached.guards {
			passes = passes && (g == known || !g.gates || g.passes(r))
		}
	}
	r.use(inst)
	r.at = at
	return passes
}

// goBack aborts what runs in a composite, and has it go on at an earlier child. Those after that one have not been tried any more.
func (r *run) goBack(n, to *node) {
	r.stopBelow(n, abortLive)
	*n.position.of(r) = to.index
	passed := false
	for i := range n.children {
		child := r.instance().childInTurn(n, i)
		if passed && child.attached != nil {
			r.forget(child.attached)
		}
		passed = passed || child == to
	}
}

func (r *run) forget(a *attached) {
	if a.memory.size > 0 {
		clear(host.Slice[byte](r.bases[inInstance], a.memory.offset, int(a.memory.size)))
	}
}

// leave is the reactive part of a node's exit.
func (r *run) leave(a *attached, result Status) {
	if a.condition != nil {
		*a.condition.last.of(r) = result
	}
	for _, do := range a.leaving {
		do(r)
	}
}
