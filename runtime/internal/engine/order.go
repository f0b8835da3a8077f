package engine

import (
	"reflect"
	"slices"

	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// runInOwnOrder makes a composite that moves on for as long as each child
// returns goOn, in the order that its entry rule has put them in.
func (b *builder) runInOwnOrder(goOn Status) {
	n, interrupt, reached := b.node, b.customCondition(), b.usePosition()
	n.order = slot[index](b.program.instance.AddBytes(uintptr(len(n.children)) * reflect.TypeFor[index]().Size()))
	n.work = func(r *run, result Status) Status {
		order := r.instance().orderOf(n)
		for i := max(slices.Index(order, *reached.of(r)), 0); ; i++ {
			if *reached.of(r) = order[i]; result == Idle {
				if r.at = n.index; interrupt != nil && interrupt(r) {
					return Failure
				}
				result = r.visit(r.node(order[i]), Idle)
			}
			if result != goOn || i+1 == len(order) {
				return result
			}
			result = Idle
		}
	}
}

func (inst *instance) orderOf(n *node) []index {
	return host.Slice[index](host.AddressOf(inst), uintptr(n.order), len(n.children))
}

// childInTurn returns the child that a composite runs i-th.
func (inst *instance) childInTurn(n *node, i int) *node {
	if n.order != 0 {
		return inst.program.nodes[inst.orderOf(n)[i]]
	}
	return n.children[i]
}

// resetOrder puts a node's children in the order of the file.
func (inst *instance) resetOrder(n *node) []index {
	order := inst.orderOf(n)
	for i, child := range n.children {
		order[i] = child.index
	}
	return order
}
