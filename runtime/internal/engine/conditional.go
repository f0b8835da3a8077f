package engine

import (
	"slices"

	"github.com/espalier-bt/espalier/meta"
)

var selectorClasses = []string{"Selector", "SelectorStochastic", "PrioritySelector"}

// addJunction says what a node that has been built does with the watches below it.
func (b *builder) addJunction() {
	n, aborts := b.node, b.ConditionalAborts()
	if b.Class.Family == meta.Composites || b.Class.Name == "FSM" {
		n.junction = &junction{
			rewinds: n.flow != nil || n.order != 0, selects: slices.Contains(selectorClasses, b.Class.Name),
			self: aborts.Self(), lower: aborts.LowerPriority(), scopes: b.Flag("ScopesObservers"),
		}
	}
	// A tree that is one condition may stand in place of it, below a composite that watches.
	if aborts != meta.AbortsNone || n.index == 0 && b.program.tidy {
		for _, child := range n.children {
			b.watchCondition(child)
		}
	}
}

// watchCondition watches a composite's child if it is a condition, or decorators around one.
func (b *builder) watchCondition(n *node) {
	for b.families[n] == meta.Decorators && len(n.children) == 1 {
		n = n.children[0]
	}
	if b.families[n] != meta.Conditions {
		return
	}
	if test := b.retest(n); test != nil {
		place := Place{b.program.name, n.place.ID, n.place.Class}
		n.attach().condition = &guard{place: place, passes: test, lower: true, interest: interest{polled: true}}
	}
}

// retest returns a test of a condition that enters nothing, or nil if there are other nodes in it.
func (b *builder) retest(n *node) func(*run) bool {
	if b.families[n] != meta.Conditions {
		return nil
	}
	if len(n.children) == 0 {
		return func(r *run) bool {
			if r.at = n.index; r.inspection != nil {
				return r.inspect(n) == Success
			}
			return n.act(r) == Success
		}
	}
	var tests []func(*run) bool
	for _, child := range n.children {
		if tests = append(tests, b.retest(child)); tests[len(tests)-1] == nil {
			return nil
		}
	}
	decisive := n.place.Class == "Or"
	return func(r *run) bool {
		for _, test := range tests {
			if test(r) == decisive {
				return decisive
			}
		}
		return !decisive
	}
}
