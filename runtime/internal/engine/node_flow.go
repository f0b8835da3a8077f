package engine

// inOrder moves to the next child for as long as each returns goOn.
func inOrder(count int, goOn Status) func(int, Status) int {
	return func(i int, result Status) int {
		if result == goOn && i+1 < count {
			return i + 1
		}
		return -1
	}
}

func buildSequence(b *builder) {
	b.node.flow = &flow{inOrder(len(b.node.children), Success), b.customCondition()}
	b.node.planner = sequencePlanner{b.node.flow.interrupt}
}

func buildSelector(b *builder) {
	b.node.flow = &flow{inOrder(len(b.node.children), Failure), b.customCondition()}
	b.node.planner = choicePlanner{b.node.flow.interrupt}
}

func buildIfElse(b *builder) {
	const condition, then, otherwise = 0, 1, 2
	b.node.flow = &flow{after: func(i int, result Status) int {
		switch {
		case i != condition:
			return -1
		case result == Success:
			return then
		}
		return otherwise
	}}
}

func buildAnd(b *builder) { buildLogic(b, Success, Failure) }

func buildOr(b *builder) { buildLogic(b, Failure, Success) }

// buildLogic makes a node that returns decisive as soon as a child does, and
// otherwise goOn. Unlike a Sequence it passes over a running child.
func buildLogic(b *builder, goOn, decisive Status) {
	n := b.node
	if !n.runs {
		n.flow = &flow{after: inOrder(len(n.children), goOn)}
		return
	}
	b.strays = true
	n.work = func(r *run, _ Status) Status {
		for _, child := range n.children {
			if r.visit(child, Idle) == decisive {
				return decisive
			}
		}
		return goOn
	}
}

func buildRoot(b *builder) {
	b.node.walks = b.tree.FSM
	buildPassThrough(b)
}

// buildPassThrough makes a node that returns its only child's result.
func buildPassThrough(b *builder) {
	child := b.node.children[0]
	b.node.work = func(r *run, delivered Status) Status {
		if delivered != Idle {
			return delivered
		}
		return r.visit(child, Idle)
	}
}

func buildWaitForSignal(b *builder) {
	n, signal, signalled := b.node, b.customCondition(), b.usePosition()
	n.runs, n.hasStages = true, true
	n.work = func(r *run, delivered Status) Status {
		if delivered != Idle {
			return delivered
		}
		if *signalled.of(r) == 0 {
			if signal == nil || !signal(r) {
				return Running
			}
			*signalled.of(r) = n.index
		}
		if len(n.children) == 0 {
			return Success
		}
		return r.visit(n.children[0], Idle)
	}
}
