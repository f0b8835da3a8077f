package suite

import (
	"cmp"
	"slices"

	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/scenario"
	"github.com/espalier-bt/espalier/workspace"
)

// A Subject is something that a check can be about.
type Subject struct {
	// Check names it, and says no more.
	Check scenario.Check
	// Node is set for a node, and Type for a variable. With neither it is a method.
	Node *workspace.Node
	Type *meta.Type
}

// Subjects lists the variables, the nodes and the methods of a test's tree, and the nodes of its subtrees.
func (s *Suite) Subjects(t *Test) (all []Subject) {
	scope, own := meta.Scope{}, s.stampOf(t.Scenario.Tree).document
	if own != nil {
		scope = own.Scope()
	}
	if scope.Agent = cmp.Or(s.workspace.Meta().Agent(t.Scenario.Agent), scope.Agent); scope.Agent == nil {
		return nil
	}
	var variables []*meta.Member
	for _, key := range scope.Blackboard.AllKeys() {
		variables = append(variables, &key.Member)
	}
	for _, v := range slices.Concat(variables, scope.Agent.AllMembers(), scope.Locals) {
		if scope.Variable(v.Name) == v {
			all = append(all, Subject{Check: scenario.Check{Variable: v.Name}, Type: v.Type})
		}
	}
	all = append(all, s.nodesFrom(own)...)
	for _, method := range scope.Agent.AllMethods() {
		if !method.Task {
			all = append(all, Subject{Check: scenario.Check{Call: method.Name}})
		}
	}
	return all
}

func (s *Suite) nodesFrom(own *workspace.Document) (all []Subject) {
	nameOf, docs := preview.Names(s.workspace), []*workspace.Document{own}
	for i := 0; own != nil && i < len(docs); i++ {
		for n := range docs[i].Root().All() {
			if n.ID() == workspace.RootID {
				continue
			}
			node := scenario.Node{Name: cmp.Or(nameOf(docs[i].Name(), n.ID()), n.Settings().Phrase(nil)), ID: new(n.ID())}
			if i > 0 {
				node.Tree = docs[i].Name()
			}
			all = append(all, Subject{Check: scenario.Check{Node: node}, Node: n})
			if next := s.stampOf(n.Reference()).document; next != nil && !slices.Contains(docs, next) {
				docs = append(docs, next)
			}
		}
	}
	return all
}
