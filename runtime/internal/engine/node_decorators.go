package engine

// decorate makes a node that visits its child and maps the result. Unless it
// waits for the child to end, it maps Running too.
func (b *builder) decorate(decide func(r *run, child Status) Status) {
	n, waits := b.node, b.Flag("DecorateWhenChildEnds")
	child := n.children[0]
	if n.drives = true; waits {
		n.below = child
	}
	n.work = func(r *run, result Status) Status {
		if result == Idle {
			if result = r.visit(child, Idle); waits && result == Running {
				return Running
			}
		}
		return decide(r, result)
	}
}

func unchanged(_ *run, child Status) Status { return child }

func buildNot(b *builder) {
	b.decorate(func(_ *run, child Status) Status {
		if child == Running {
			return Running
		}
		return statusOf(child == Failure)
	})
}

func buildAlways(result Status) func(*builder) {
	return func(b *builder) {
		b.node.runs = b.node.runs || result == Running
		b.decorate(func(*run, Status) Status { return result })
	}
}

func buildLog(b *builder) {
	text := b.Text("Log")
	b.decorate(func(r *run, child Status) Status {
		r.log(text)
		return child
	})
}
