package engine

// visit takes a node through entry, the update check, its work and its exit.
// delivered is the result of the child that a resume has just finished, or Idle.
func (r *run) visit(n *node, delivered Status) Status {
	state := n.state.of(r)
	r.at = n.index
	var result Status
	switch {
	case n.bare && !r.careful:
		if result = n.act(r); result != Running {
			*state = result
			return result
		}
	case n.generated != nil && delivered == Idle && !r.careful:
		return n.generated(r)
	case *state != Running && !r.enter(n):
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
	if n.index == 0 && r.instance().posted != Idle {
		result = r.obeyEnd(n, result)
	}
	if result != Running {
		r.finish(n, result)
		return result
	}
	*state = Running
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
	if n.attached != nil {
		r.at = n.index
		r.leave(n.attached, result)
		r.runEffectors(n.attached.effectors, result)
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
	bookmark := anchor.bookmark.of(r)
	n := r.node(*bookmark)
	result := r.visit(n, delivered)
	if result == Running {
		return Running
	}
	*bookmark = 0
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

//go:noinline
func visitorOf(n *node) operation { return func(r *run) Status { return r.visit(n, Idle) } }
