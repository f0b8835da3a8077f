package engine

type parallelPolicy struct{ failOnOne, succeedOnOne bool }

// tally counts one tick's results, by status.
type tally [Running + 1]int

func (p parallelPolicy) decide(results tally) Status {
	all := results[Success] + results[Failure] + results[Running]
	switch {
	case results[Failure] == all, p.failOnOne && results[Failure] > 0:
		return Failure
	case results[Success] == all, p.succeedOnOne && results[Success] > 0:
		return Success
	case results[Running] > 0:
		return Running
	}
	return Failure
}

func (b *builder) parallelPolicy() parallelPolicy {
	return parallelPolicy{b.Text("FailurePolicy") == "FAIL_ON_ONE", b.Text("SuccessPolicy") == "SUCCEED_ON_ONE"}
}

func buildParallel(b *builder) {
	n, policy := b.node, b.parallelPolicy()
	once, aborts := b.Text("ChildFinishPolicy") == "CHILDFINISH_ONCE", b.Text("ExitPolicy") == "EXIT_ABORT_RUNNINGSIBLINGS"
	n.drives, n.planner = true, parallelPlanner{policy, once}
	if once {
		rememberResults(b)
	}
	n.work = func(r *run, _ Status) Status {
		var results tally
		for _, child := range n.children {
			if state := *child.state.of(r); once && (state == Success || state == Failure) {
				results[state]++
			} else {
				results[r.visit(child, Idle)&Running]++
			}
		}
		result := policy.decide(results)
		if result != Running && aborts && results[Running] > 0 {
			r.abortChildren(n)
		}
		return result
	}
}

func (r *run) abortChildren(n *node) {
	r.blame(n)
	for _, child := range n.children {
		if *child.state.of(r) == Running {
			r.stop(child, abortAll)
		}
	}
}

// rememberResults keeps each child's result. Only with tidy exits does entry
// forget them: trees made for behaviac rely on their being kept.
func rememberResults(b *builder) {
	n := b.node
	for _, child := range n.children {
		child.state, child.keepsResult = share[Status](b.compiler, StateField, child), true
	}
	n.enter = func(r *run) bool {
		if r.instance().program.tidy {
			for _, child := range n.children {
				*child.state.of(r) = Idle
			}
		}
		return true
	}
}
