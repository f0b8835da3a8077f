package workspace

import (
	"slices"

	"github.com/espalier-bt/espalier/meta"
)

// Reach lists the branches of a tree that a guard or a composite's conditions can abort.
type Reach struct {
	Self, LowerPriority []*Node
}

// Reach returns what a guard, a Conditional Loop or a composite's conditional aborts can abort in its own tree.
func (n *Node) Reach() (r Reach) {
	s := n.written()
	if aborts := s.ObserverAborts(); aborts.Self() {
		r.Self = []*Node{n.bearer()}
	} else if first := n.firstWatched(); aborts == meta.AbortsNone && first != nil && s.ConditionalAborts().Self() {
		r.Self = first.triedAfter()
	}
	passed, _ := n.watchedPast()
	for _, branch := range passed {
		r.LowerPriority = append(r.LowerPriority, branch.triedAfter()...)
	}
	return r
}

// watchedPast lists the branches after which Lower Priority can abort. beyond is set if it goes on into a tree that runs this one.
func (n *Node) watchedPast() (passed []*Node, beyond bool) {
	switch s := n.written(); {
	case s.ObserverAborts().LowerPriority():
		return n.bearer().climb((*Node).selects, func(above *Node) bool { return !above.flag("ScopesObservers") })
	case s.ObserverAborts() == meta.AbortsNone && s.ConditionalAborts().LowerPriority() && n.firstWatched() != nil:
		return n.climb((*Node).rewinds, func(above *Node) bool {
			return above.class.Family != meta.Composites || above.written().ConditionalAborts().LowerPriority()
		})
	}
	return nil, false
}

// climb collects the branch that holds n in each ancestor that goes back for a watch, for as long as the watch survives their exits.
func (n *Node) climb(goesBack, keepsWatch func(*Node) bool) (passed []*Node, beyond bool) {
	for ; n.parent != nil; n = n.parent {
		if goesBack(n.parent) {
			passed = append(passed, n)
		}
		if !keepsWatch(n.parent) {
			return passed, false
		}
	}
	return passed, true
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

// isFollowed reports whether triedAfter lists any. Of many siblings, only the last needs the list for that.
func (n *Node) isFollowed() bool {
	for _, last := range slices.Backward(n.parent.children) {
		if last.isStep() {
			return n != last && n.isStep() && !n.parent.is("IfElse") || len(n.triedAfter()) > 0
		}
	}
	return false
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
