package workspace

import (
	"cmp"
	"slices"

	"github.com/espalier-bt/espalier/meta"
)

// surroundings works out what can happen around a running node. Siblings and ancestors share most of the answers.
type surroundings struct {
	deciders    memo[*Node, int]
	aborted     memo[*Node, bool]
	localsIn    memo[*Node, *meta.Member]
	localsLater memo[*Node, *meta.Member]
	localsAbove memo[ascent, *meta.Member]
}

// An ascent is the rest of a tick from a node upwards. finished is set if that node may have been cut short.
type ascent struct {
	from     *Node
	finished bool
}

// mayBeCutShort reports whether a step's parent can finish in a tick in which the step has returned Running.
func (s *surroundings) mayBeCutShort(n *Node) bool {
	switch parent := n.parent; {
	case parent.is("Parallel"):
		decisive := parent.decisive()
		deciders := s.deciders.get(parent, func() int {
			return len(slices.DeleteFunc(parent.steps(), func(step *Node) bool { return !step.can(decisive) }))
		})
		return deciders > 1 || deciders == 1 && !n.can(decisive)
	case parent.class.Family == meta.Decorators:
		return parent.decoratedResults(run)&finish != 0 && !parent.flag(waitsField)
	}
	return false
}

// mayBeAborted reports whether a node above a step can abort it while it runs.
func (s *surroundings) mayBeAborted(n *Node) bool {
	parent := n.parent
	return parent != nil && s.aborted.get(n, func() bool {
		return parent.is("Parallel") && parent.text("ExitPolicy") != "EXIT_NONE" && s.mayBeCutShort(n) ||
			parent.is("SelectorLoop") && (parent.flag("ResetChildren") || n.hasRival()) ||
			slices.ContainsFunc(parent.carried("event"), func(event *Node) bool { return !event.returns() }) ||
			s.mayBeAborted(parent)
	})
}

func (n *Node) hasRival() bool {
	return slices.ContainsFunc(n.parent.children, func(other *Node) bool { return other != n && other.isStep() })
}

// localIn returns the first local that some nodes, their attachments and all below them use, or nil.
func (s *surroundings) localIn(nodes ...*Node) *meta.Member {
	for _, n := range enabled(nodes) {
		local := s.localsIn.get(n, func() *meta.Member {
			for u := range n.uses() {
				if u.isLocal() {
					return cmp.Or(u.Via, u.Variable)
				}
			}
			return s.localIn(slices.Concat(n.attachments, n.children)...)
		})
		if local != nil {
			return local
		}
	}
	return nil
}

// localLater is like localIn, for the reachable siblings after a reachable step.
func (s *surroundings) localLater(n *Node) *meta.Member {
	if _, known := s.localsLater[n]; !known {
		var local *meta.Member
		for _, step := range slices.Backward(n.parent.reachable()) {
			s.localsLater.set(step, local)
			local = cmp.Or(s.localIn(step), local)
		}
	}
	return s.localsLater[n]
}

// localAbove is like localIn, for what can be evaluated above a step in the rest of a tick in which it has returned Running.
func (s *surroundings) localAbove(n *Node, finished bool) *meta.Member {
	parent := n.parent
	if parent == nil {
		return nil
	}
	return s.localsAbove.get(ascent{n, finished}, func() (local *meta.Member) {
		if parent.is("Parallel") || finished && goesOn[parent.class.Name] != 0 {
			local = s.localLater(n)
		}
		ends := finished || s.mayBeCutShort(n)
		if local == nil && ends && parent.parent != nil {
			local = s.localIn(parent.carried("effector")...)
		}
		if local != nil {
			return local
		}
		return s.localAbove(parent, ends)
	})
}
