package workspace

import (
	"slices"

	"github.com/espalier-bt/espalier/meta"
)

// Reach lists the branches of a tree that a guard or a composite's conditions can abort.
type Reach struct {
	Self, LowerPriority []*Node
	// beyond is set if Lower Priority goes on into a tree that runs this one.
	beyond bool
}

// Reach returns what a guard, a Conditional Loop or a composite's conditional aborts can abort in its own tree.
func (n *Node) Reach() (r Reach) {
	s := n.written()
	if aborts := s.ObserverAborts(); aborts != meta.AbortsNone {
		if aborts.Self() {
			r.Self = []*Node{n.bearer()}
		}
		if aborts.LowerPriority() {
			r.climb(n.bearer(), (*Node).selects, func(above *Node) bool { return !above.flag("ScopesObservers") })
		}
	} else if first := n.firstWatched(); first != nil {
		if s.ConditionalAborts().Self() {
			r.Self = first.triedAfter()
		}
		if s.ConditionalAborts().LowerPriority() {
			r.climb(n, (*Node).rewinds, func(above *Node) bool {
				return above.class.Family != meta.Composites || above.written().ConditionalAborts().LowerPriority()
			})
		}
	}
	return r
}

// climb collects what runs after n in each ancestor that goes back for a watch, for as long as the watch survives their exits.
func (r *Reach) climb(n *Node, goesBack, keepsWatch func(*Node) bool) {
	for ; n.parent != nil; n = n.parent {
		if goesBack(n.parent) {
			r.LowerPriority = append(r.LowerPriority, n.triedAfter()...)
		}
		if !keepsWatch(n.parent) {
			return
		}
	}
	r.beyond = true
}

// bearer returns the node that an attachment hangs on, or else the node itself.
func (n *Node) bearer() *Node {
	if n.IsAttachment() {
		return n.parent
	}
	return n
}

func (n *Node) selects() bool { return n.is("Selector", "SelectorStochastic", "PrioritySelector") }
func (n *Node) rewinds() bool { return n.selects() || n.is("Sequence", "SequenceStochastic", "IfElse") }
func (n *Node) reorders() bool {
	return n.is("SelectorStochastic", "SequenceStochastic", "PrioritySelector")
}

// triedAfter lists the siblings that can run once a node has been tried.
func (n *Node) triedAfter() []*Node {
	siblings := n.parent.steps()
	switch at := slices.Index(siblings, n); {
	case at < 0, at > 0 && n.parent.is("IfElse"):
		return nil
	case n.parent.reorders():
		return without(siblings, n)
	default:
		return siblings[at+1:]
	}
}

// firstWatched returns the first child that is a condition, also through decorators. A subtree may turn out to be one.
func (n *Node) firstWatched() *Node {
	for _, child := range n.steps() {
		inner := child
		for inner.class.Family == meta.Decorators && len(inner.steps()) == 1 {
			inner = inner.steps()[0]
		}
		if inner.class.Family == meta.Conditions || inner.isSubtree() {
			return child
		}
	}
	return nil
}
