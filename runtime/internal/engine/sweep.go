package engine

import "github.com/espalier-bt/espalier/runtime/internal/host"

// sweep says how running nodes are stopped from outside.
type sweep struct {
	// result is what they exit with.
	result Status
	// liveOnly spares nodes that a finished ancestor has abandoned.
	liveOnly bool
}

var (
	abortAll  = sweep{result: Failure}
	abortLive = sweep{result: Failure, liveOnly: true}
)

// isRunning also answers for a folded node, which has no state of its own.
func (inst *instance) isRunning(n *node) bool {
	if n.folded {
		return *n.head.state.in(inst) == Running && n.contains(*n.head.position.in(inst))
	}
	return n.runs && *n.state.in(inst) == Running
}

// stop exits the running nodes at and below n, children first.
func (r *run) stop(n *node, how sweep) {
	inst := r.instance()
	running := inst.isRunning(n)
	// A branch's guard can be running while the branch is not.
	if running || n.runs && (!how.liveOnly || n.walks && inst.program.tidy) {
		r.stopBelow(n, how)
	}
	switch {
	case n.attached != nil && *n.state.of(r) == cut:
		*n.state.of(r) = Failure
	case !running:
	case n.folded:
		r.trace(Aborted, n, how.result)
	default:
		*n.bookmark.of(r) = 0
		if inst.program.tidy && n.anchorBookmark != 0 && *n.anchorBookmark.of(r) == n.index {
			*n.anchorBookmark.of(r) = 0
		}
		r.exit(n, how.result, Aborted)
	}
}

func (r *run) stopBelow(n *node, how sweep) {
	for _, child := range n.children {
		r.stop(child, how)
	}
	if sub := r.instance().subtreeOf(n); sub != nil {
		how.liveOnly = true
		r.at = n.index
		r.inside(sub, func() { r.stop(sub.root(), how) })
	}
	if plan := r.instance().planOf(n); plan != nil {
		r.stopStepsBelow(plan, how.result)
		r.dropPlan(n)
	}
}

func (inst *instance) planOf(n *node) *step {
	if n.plan == 0 {
		return nil
	}
	return *n.plan.in(inst)
}

func (inst *instance) subtreeOf(n *node) *instance {
	if n.subtree == 0 {
		return nil
	}
	return *n.subtree.in(inst)
}

// reset makes every node Idle and runs nothing. Locals and count limits are kept.
func (inst *instance) reset() {
	inst.posted = Idle
	for _, s := range inst.program.forgotten {
		clear(host.Slice[byte](host.AddressOf(inst), s.offset, int(s.size)))
	}
}

// eachLive calls visit for each running node whose ancestors all run, subtrees
// included, children first and left to right.
func (inst *instance) eachLive(n *node, visit func(*instance, *node)) {
	if !inst.isRunning(n) {
		return
	}
	for _, child := range n.children {
		inst.eachLive(child, visit)
	}
	if sub := inst.subtreeOf(n); sub != nil {
		sub.eachLive(sub.root(), visit)
	}
	visit(inst, n)
}
