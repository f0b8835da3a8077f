package engine

import (
	"slices"

	"github.com/espalier-bt/espalier/runtime/internal/saved"
)

// finder returns the program that now stands for a tree, or nil.
type finder func(name string) *program

func statusNamed(name string) Status { return Status(max(slices.Index(statusNames, name), 0)) }

// isUnderWay reports whether a node is running, or owes game code an Exit.
func isUnderWay(s *saved.Node) bool {
	return statusNamed(s.Status) == Running || s.Counts[enteredPart] != 0
}

// keepsPlace reports whether a program can go on from where a tree was: each
// node that was under way is still there, of the same kind and below the same parent.
// Subtrees are judged on their own, unless they are part of a plan.
func (find finder) keepsPlace(p *program, tree *saved.Tree) bool {
	return p.tidy == tree.Tidy && !slices.ContainsFunc(tree.Nodes, func(s *saved.Node) bool {
		return s == nil || (isUnderWay(s) || s.Plan != nil) && !find.goesOn(p, s)
	})
}

func (find finder) goesOn(p *program, s *saved.Node) bool {
	n, nodes := p.heir(s.Identity), p.names().nodes
	if n == nil || p.identity(n) != s.Identity || !n.runs {
		return false
	}
	at, resume := nodes[s.At], nodes[s.Resume]
	switch {
	case s.At != "" && (at == nil || at.parent != n && (at != n || !n.hasStages)):
		return false
	case s.Resume != "" && !n.walks && !n.canResumeAt(resume):
		return false
	case n.subtree != 0:
		return s.Subtree != nil && find(s.Subtree.Name) != nil
	}
	return s.Plan == nil || n.plan != 0 && s.Plan.Identity == s.Identity && find.keepsStep(p, s.Plan)
}

func (n *node) canResumeAt(below *node) bool {
	return below != nil && below != n && below.anchor == n && below.runs && !below.folded
}

func (find finder) keepsStep(p *program, s *saved.Step) bool {
	n := p.heir(s.Identity)
	if n == nil || n.planner == nil || p.identity(n) != s.Identity || (n.subtree != 0) != (s.Subtree != nil) {
		return false
	}
	parent := s.ID
	if s.Subtree != nil {
		if p = find(s.Subtree.Name); p == nil || !find.keepsPlace(p, s.Subtree) {
			return false
		}
		parent = p.names().ids[0]
	}
	return (len(s.Steps) == 0) == (n.act != nil) && !slices.ContainsFunc(s.Steps, func(child *saved.Step) bool {
		return child == nil || child.Parent != parent || !find.keepsStep(p, child)
	})
}
