package engine

// debt is a call that game code is owed when a node exits.
type debt struct {
	node *node
	// owed outlives a reset, which must not forget it.
	owed slot[bool]
	pay  func(r *run, result Status, aborted bool)
}

// owe sees to it that pay is called once, whenever the returned flag has been set.
func (b *builder) owe(pay func(r *run, result Status, aborted bool)) slot[bool] {
	n := b.node
	n.debt = &debt{n, keep[bool](b.compiler), pay}
	n.addPart(part{name: enteredPart, unit: flagUnit, offset: uintptr(n.debt.owed)})
	return n.debt.owed
}

func (d *debt) settle(r *run, result Status, aborted bool) {
	if *d.owed.of(r) {
		*d.owed.of(r), r.at = false, d.node.index
		d.pay(r, result, aborted)
	}
}

// listOwing lists, children first, the nodes that can have a debt, or hold a subtree or plan that can.
func (c *compiler) listOwing(n *node) {
	for _, child := range n.children {
		c.listOwing(child)
	}
	if n.debt != nil || n.reference != nil && c.traitsOf(n.reference.program).owes || n.plan != 0 && c.traitsOf(c.program).owes {
		c.program.owing = append(c.program.owing, n)
	}
}

// release settles every debt in the current instance and its subtrees, before their state is reset or dropped.
func (r *run) release() {
	inst := r.instance()
	for _, n := range inst.program.owing {
		if sub := inst.subtreeOf(n); sub != nil {
			r.within(sub, r.release)
		}
		if n.plan != 0 {
			r.dropPlan(n)
		}
		if n.debt != nil {
			n.debt.settle(r, Failure, true)
		}
	}
}

// releasePlan does for a plan's subtrees what release does for an instance.
func (r *run) releasePlan(s *step) {
	for _, child := range s.children {
		if s.subtree == nil {
			r.releasePlan(child)
			continue
		}
		r.within(s.subtree, func() {
			r.releasePlan(child)
			r.release()
		})
	}
	if s.node.debt != nil {
		s.node.debt.settle(r, Failure, true)
	}
}

// dropPlan forgets a task's plan.
func (r *run) dropPlan(task *node) {
	if plan := *task.plan.of(r); plan != nil {
		r.releasePlan(plan)
		*task.plan.of(r) = nil
	}
}
