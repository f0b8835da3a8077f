package engine

// buildBranch makes a WithPrecondition. It is never visited: its SelectorLoop
// visits its guard and its body, and keeps its state.
func buildBranch(b *builder) {
	b.needsParent("SelectorLoop")
	b.node.walks = true
}

func buildSelectorLoop(b *builder) {
	n := b.node
	n.drives = true
	if !b.needsChildren("WithPrecondition") {
		return
	}
	restarts, active := b.Flag("ResetChildren"), b.usePosition()
	n.work = func(r *run, delivered Status) Status {
		if delivered == Success {
			return Success
		}
		first := true
		for _, branch := range n.children {
			was := *active.of(r)
			if delivered == Failure && branch.index <= was || r.visit(branch.children[0], Idle) != Success {
				continue
			}
			if first && was != 0 && (restarts || was != branch.index) {
				r.blame(branch)
				r.stop(r.node(was), abortAll)
			}
			first = false
			if result := r.visitBody(branch); result != Failure {
				if result == Running {
					*active.of(r) = branch.index
				}
				return result
			}
		}
		return Failure
	}
}

func (r *run) visitBody(branch *node) Status {
	state := branch.state.of(r)
	if *state != Running {
		r.trace(Entered, branch, Running)
	}
	result := r.visit(branch.children[1], Idle)
	if *state = result; result != Running {
		r.trace(Exited, branch, result)
	}
	return result
}
