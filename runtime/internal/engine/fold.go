package engine

// flow describes a composite whose path depends only on its children's results.
// Such a composite runs from a jump table: each step knows the step that follows
// its Success and its Failure. If a child is such a composite too, and has
// nothing attached, its steps join the table and it is never visited: it is
// folded, and the composite that owns the table is its head.
type flow struct {
	// after returns the child that follows the i-th child's result, or -1 to finish with that result.
	after func(i int, result Status) int
	// interrupt, if set, is asked before each visit to a child, and fails the composite.
	interrupt expression
}

// foldChildren decides which of a composite's children it folds. One that can
// fail while a child runs folds none, since that child would outlive the table's
// position and be resumed on a later entry.
func foldChildren(n *node) {
	if canAbandon(n) {
		return
	}
	for _, child := range n.children {
		child.folded = child.flow != nil && child.flow.interrupt == nil && child.attached == nil
	}
}

func canAbandon(n *node) bool {
	return n.flow.interrupt != nil || n.attached != nil && len(n.attached.update) > 0
}

func firstStep(n *node) *node {
	for n.folded {
		n = n.children[0]
	}
	return n
}

// thread fills in the jump table below n. next is where n's own results lead.
func thread(n *node, next [2]*node) {
	for i, child := range n.children {
		child.next = next
		for _, result := range []Status{Success, Failure} {
			if to := n.flow.after(i, result); to >= 0 {
				child.next[result&1] = firstStep(n.children[to])
			}
		}
		if child.folded {
			thread(child, child.next)
		}
	}
}

// flowWork returns the work of a head.
func flowWork(head *node) func(*run, Status) Status {
	thread(head, [2]*node{})
	first, interruptible := firstStep(head.children[0]), head.flow.interrupt != nil
	return func(r *run, result Status) Status {
		if r.careful || interruptible {
			return r.stepCarefully(head, first, result)
		}
		step := first
		if at := *head.position.of(r); at != 0 {
			step = r.node(at)
		}
		if result != Idle {
			step = step.after(result)
		}
		for ; step != nil; step = step.after(result) {
			if r.at = step.index; step.instant {
				result = step.act(r)
				continue
			}
			if !step.plain || step.act == nil {
				result = r.visit(step, Idle)
			} else if result = step.act(r); result == Running {
				r.wrapUp(step, Running)
			} else {
				*step.state.of(r) = result
			}
			if result == Running {
				*head.position.of(r) = step.index
				break
			}
		}
		return result
	}
}

// stepCarefully does the same work with a visit to every step, a trace of the
// folded nodes between them, and the interrupt condition.
func (r *run) stepCarefully(head, step *node, result Status) Status {
	if at := *head.position.of(r); at != 0 {
		step = r.node(at)
	} else {
		r.traceJump(head, nil, step, Idle)
	}
	for {
		if result == Idle {
			if r.at = head.index; head.flow.interrupt != nil && head.flow.interrupt(r) {
				return Failure
			}
			if result = r.visit(step, Idle); result == Running {
				*head.position.of(r) = step.index
				return Running
			}
		}
		next := step.after(result)
		r.traceJump(head, step, next, result)
		if next == nil {
			return result
		}
		step, result = next, Idle
	}
}
