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
	children := n.children
	n.work = func(r *run, _ Status) Status {
		var results tally
		for _, child := range children {
			switch {
			case once && child.state.of(r).isFinal():
				results = results.with(*child.state.of(r))
			case child.instant && !once && !r.careful:
				r.at = child.index
				results = results.with(child.act(r))
			default:
				results = results.with(r.visit(child, Idle))
			}
		}
		result := policy.decide(results)
		if result != Running && aborts && results&runners != 0 {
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
