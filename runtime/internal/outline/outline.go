// Package outline lists the nodes of exported trees as a designer knows them, for scenarios and coverage.
package outline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
)

// Tree is the outline of one.
type Tree struct {
	Name   string
	Locals []*meta.Member
	// Nodes are in the order of the file, parents first. The root is among them.
	Nodes []*Node
}

// Node is a node or an attachment.
type Node struct {
	meta.Settings
	Place runtime.Place
	// Name is the designer's own, if there is one and it is known.
	Name string
	// Inert is set within a custom condition, whose parts are evaluated and never entered.
	Inert bool
}

// Title words the node as its card does.
func (n *Node) Title() string { return cmp.Or(n.Name, n.Phrase(nil)) }

// Compares reports whether the runtime traces the node's tests.
func (n *Node) Compares() bool {
	switch class := n.Class; {
	case class.Family == meta.Guards, class.Name == "Condition", class.Name == "ConditionalLoop":
		return true
	case class.Flag == "precondition", class.Flag == "transition":
		return class.Field("Opl") != nil && n.Text("Opl") != "" && meta.OperationOf(n.Text("Operator")) == meta.Compares
	}
	return false
}

// Key is the same for all spellings of a tree's name.
func Key(tree string) string { return strings.ToLower(strings.ReplaceAll(tree, `\`, "/")) }

// Of outlines a tree. names may be nil.
func Of(library *runtime.Library, name string, names func(tree string, node int) string) (*Tree, error) {
	source, err := library.Tree(name)
	if err != nil {
		return nil, err
	}
	m, t := library.Meta(), &Tree{Name: name}
	for _, l := range source.Locals {
		t.Locals = append(t.Locals, &meta.Member{About: meta.About{Name: l.Name}, Local: true, Type: m.Type(l.Type)})
	}
	board, _ := source.Properties.Lookup("Blackboard")
	scope := meta.Scope{Meta: m, Agent: m.Agent(source.AgentType), Blackboard: m.Blackboard(board), Locals: t.Locals}
	var add func(n *exported.Node, inert bool)
	add = func(n *exported.Node, inert bool) {
		// A machine shares the root's id. An effect has no class.
		if class := m.Class(n.Class); class != nil && scope.Agent != nil && (n.ID >= 0 || len(t.Nodes) == 0) {
			node := &Node{
				Settings: meta.Settings{Class: class, Scope: scope, Lookup: n.Properties.Lookup, Term: n.Properties.Term},
				Place:    runtime.Place{Tree: name, Node: n.ID, Class: n.Class}, Inert: inert,
			}
			if n.ID < 0 {
				node.Name = name
			} else if names != nil {
				node.Name = names(name, n.ID)
			}
			t.Nodes = append(t.Nodes, node)
		}
		for _, a := range n.Attachments {
			add(a, inert)
		}
		if n.Custom != nil {
			add(n.Custom, true)
		}
		for _, child := range n.Children {
			add(child, inert)
		}
	}
	add(source.Root(), false)
	t.titleTaskParams()
	return t, nil
}

// titleTaskParams calls the hidden locals after the parameters of the tree's task, as cards do. Exports hold no such titles.
func (t *Tree) titleTaskParams() {
	at := slices.IndexFunc(t.Nodes, func(n *Node) bool { return n.Class.Name == "Task" })
	if at < 0 {
		return
	}
	task, err := t.Nodes[at].Operand("Prototype")
	if err != nil || task.Form != meta.Call {
		return
	}
	for i, param := range task.Method.Params {
		for _, local := range t.Locals {
			if local.Name == meta.TaskParam(i) {
				local.DisplayName = param.Title()
			}
		}
	}
}

// Node returns the one with an id, or nil.
func (t *Tree) Node(id int) *Node {
	if at := slices.IndexFunc(t.Nodes, func(n *Node) bool { return n.Place.Node == id }); at >= 0 {
		return t.Nodes[at]
	}
	return nil
}

// Named lists the trees that this one names: as subtrees, for events and as commands.
func (t *Tree) Named() (trees []string) {
	for _, n := range t.Nodes {
		for _, field := range n.Class.Fields {
			if field.Kind == meta.TreeField {
				trees = append(trees, n.Text(field.Name))
			} else if field.Need == meta.NeedTreeName {
				if name, isConstant := n.Constant(field.Name); isConstant {
					trees = append(trees, name)
				}
			}
		}
	}
	return trees
}

// Constant returns the text in an operand's field, if that is a constant.
func (n *Node) Constant(field string) (string, bool) {
	if o, err := n.Operand(field); err == nil && o.Form == meta.Constant {
		return o.Value.Bare(), true
	}
	return "", false
}
