package engine

// visit takes a node through entry, the update check, its work and its exit.
// delivered is the result of the child that a resume has just finished, or Idle.
//
// It is visitFully with fewer calls, for a light node. Most ticks only go on with one that runs far
// below, so it goes straight down to the first node that has work to do even then.
func (r *run) visit(n *node, delivered Status) (result Status) {
	if r.careful || !n.light {
		return r.visitFully(n, delivered)
	}
	if *n.state.of(r) != Running {
		return r.visitAfresh(n, delivered)
	}
	step := n
	for step.resumes || step.below != nil {
		next := step.below
		if step.resumes {
			bookmark := *step.bookmark.of(r)
			if bookmark == 0 {
				break
			} else if next == nil {
				next = r.node(bookmark)
			}
		}
		if !next.light || *next.state.of(r) != Running {
			return r.comeBack(n, next, r.visit(next, Idle))
		}
		step, delivered = next, Idle
	}
	if r.at = step.index; step.act != nil {
		result = step.act(r)
	} else {
		result = step.work(r, delivered)
	}
	if result == Running && (n.anchorBookmark == 0 || *n.anchorBookmark.of(r) != 0) && r.instance().posted == Idle {
		return Running
	}
	return r.comeBack(n, step, r.wrapUp(step, result))
}

// comeBack ends the visits that were passed on the way down from n, given the result of the one to step.
func (r *run) comeBack(n, step *node, result Status) Status {
	for step != n {
		if anchor := step.anchor; anchor != step {
			step, result = anchor, r.climb(anchor, step, result)
		} else if step = step.parent; result != Running {
			result = step.work(r, result)
		}
		result = r.wrapUp(step, result)
	}
	return result
}

// visitAfresh visits a light node that is not running.
func (r *run) visitAfresh(n *node, delivered Status) (result Status) {
	if !n.plain {
		return r.visitFully(n, delivered)
	}
	if r.at = n.index; n.act != nil {
		result = n.act(r)
	} else {
		*n.position.of(r), *n.bookmark.of(r) = 0, 0
		result = n.work(r, delivered)
	}
	if result == Running || n.tidies || r.instance().posted != Idle {
		return r.wrapUp(n, result)
	}
	*n.state.of(r) = result
	return result
}

func (r *run) visitFully(n *node, delivered Status) (result Status) {
	r.at = n.index
	switch {
	case n.generated != nil && delivered == Idle && !r.careful:
		return n.generated(r)
	case *n.state.of(r) != Running && !r.enter(n):
		return Failure
	case n.attached != nil && !r.passesUpdate(n):
		result = r.failUpdate(n)
	case r.inspection != nil && r.inspects(n):
		result = r.inspect(n)
	case n.resumes && *n.bookmark.of(r) != 0:
		result = r.resume(n, Idle)
	case n.act != nil:
		result = n.act(r)
	default:
		result = n.work(r, delivered)
	}
	return r.wrapUp(n, result)
}

// wrapUp ends a visit, given the result of the node's work.
func (r *run) wrapUp(n *node, result Status) Status {
	if n.index == 0 && r.instance().posted != Idle {
		result = r.obeyEnd(n, result)
	}
	if result != Running {
		r.finish(n, result)
		return result
	}
	*n.state.of(r) = Running
	if n.anchorBookmark != 0 && *n.anchorBookmark.of(r) == 0 {
		r.takeBookmark(n)
	}
	return Running
}

func (r *run) enter(n *node) bool {
	if r.closing {
		return false
	}
	a := n.attached
	if a != nil && *n.state.of(r) == cut {
		*n.state.of(r) = Failure
		return false
	}
	if a == nil || r.passesEntry(n) {
		*n.position.of(r), *n.bookmark.of(r) = 0, 0
		if n.enter == nil || n.enter(r) {
			if r.trace(Entered, n, Running); a != nil {
				r.entered(a)
			}
			return true
		}
	}
	*n.state.of(r) = Failure
	r.trace(Refused, n, Failure)
	r.refuser = nil
	return false
}

func (r *run) finish(n *node, result Status) {
	if n.tidies {
		r.blame(n)
		r.stopBelow(n, abortLive)
	}
	r.exit(n, result, Exited)
}

func (r *run) exit(n *node, result Status, how TraceKind) {
	*n.state.of(r) = result
	if n.debt != nil {
		n.debt.settle(r, result, how == Aborted)
	}
	if a := n.attached; a != nil {
		if r.at = n.index; a.condition != nil || len(a.leaving)+len(a.effectors) > 0 {
			r.leave(a, result)
			r.runEffectors(a.effectors, result)
		}
	}
	r.trace(how, n, result)
}

// takeBookmark makes n the node at which its region resumes. Children return
// before their parents, so that is the deepest one running.
func (r *run) takeBookmark(n *node) {
	*n.anchorBookmark.of(r) = n.index
	if n.attached != nil && n.attached.chain != nil {
		*n.attached.chained.of(r) = true
	}
}

// resume visits an anchor's bookmarked node and, if that finishes, each of its
// ancestors in turn, delivering the result of the one before.
func (r *run) resume(anchor *node, delivered Status) Status {
	n := r.node(*anchor.bookmark.of(r))
	return r.climb(anchor, n, r.visit(n, delivered))
}

// climb is given the result of the bookmarked node, and returns that of the anchor's work.
func (r *run) climb(anchor, n *node, result Status) Status {
	if result == Running {
		return Running
	}
	*anchor.bookmark.of(r) = 0
	for n = n.head; n != anchor; n = n.head {
		if result = r.visit(n, result); result == Running {
			return Running
		}
	}
	r.at = anchor.index
	return anchor.work(r, result)
}

// failUpdate deals with a failed update check. An anchor still resumes once, as
// in behaviac, but nothing may be entered and nothing is left running.
func (r *run) failUpdate(n *node) Status {
	if n.resumes && *n.bookmark.of(r) != 0 {
		closing, careful := r.closing, r.careful
		r.closing, r.careful = true, true
		r.resume(n, Failure)
		r.closing, r.careful = closing, careful
		r.blame(n)
		r.stopBelow(n, abortLive)
		*n.bookmark.of(r) = 0
	}
	return Failure
}

// obeyEnd finishes a tree that would run on although an End node was reached.
func (r *run) obeyEnd(root *node, result Status) Status {
	inst := r.instance()
	if result == Running {
		result = inst.posted
		r.blame(root)
		r.stopBelow(root, sweep{result: result, liveOnly: true})
		*root.bookmark.of(r) = 0
	}
	inst.posted = Idle
	return result
}
