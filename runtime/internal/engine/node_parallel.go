package engine

type parallelPolicy struct{ failOnOne, succeedOnOne bool }

// tally is the set of one tick's results.
type tally uint8

const (
	successes tally = 1 << Success
	failures  tally = 1 << Failure
	runners   tally = 1 << Running
)

func (t tally) with(result Status) tally { return t | 1<<(result&Running) }

func (p parallelPolicy) decide(results tally) Status {
	switch {
	case results == failures, p.failOnOne && results&failures != 0:
		return Failure
	case results == successes, p.succeedOnOne && results&successes != 0:
		return Success
	case results&runners != 0:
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
			if state := *child.state.of(r); once && state.isFinal() {
				results = results.with(state)
			} else {
				results = results.with(r.visit(child, Idle))
			}
		}
		return r.endParallel(n, policy.decide(results), aborts && results&runners != 0)
	}
	b.links = append(b.links, func() {
		if len(n.children) == 2 && n.children[0].instant && !once {
			n.work = testedParallel(n, policy, aborts)
		}
	})
}

// testedParallel is a shortcut for the commonest use of a Parallel: to test a condition for as long as a branch runs.
//
//go:noinline
func testedParallel(n *node, policy parallelPolicy, aborts bool) func(*run, Status) Status {
	carefully, at, test, branch := n.work, n.children[0].index, n.children[0].act, n.children[1]
	return func(r *run, _ Status) Status {
		if r.careful {
			return carefully(r, Idle)
		}
		r.at = at
		tested := test(r)
		result := r.visit(branch, Idle)
		if tested == Success && result == Running && !policy.succeedOnOne {
			return Running
		}
		return r.endParallel(n, policy.decide(tally(0).with(tested).with(result)), aborts && result == Running)
	}
}

func (r *run) endParallel(n *node, result Status, aborts bool) Status {
	if result != Running && aborts {
		r.abortChildren(n)
	}
	return result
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
