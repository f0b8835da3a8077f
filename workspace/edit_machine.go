package workspace

import (
	"slices"
	"strconv"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

var subtreeStateClass = meta.ClassNamed("FSMReferencedBehavior")

// IsTransition reports whether the node is a transition out of a state. The start is none.
func (n *Node) IsTransition() bool { return n.class.Flag == "transition" }

// Transitions lists the transitions out of a state, in the order in which they are tried.
func (n *Node) Transitions() []*Node {
	return slices.DeleteFunc(slices.Clone(n.attachments), func(a *Node) bool { return !a.IsTransition() })
}

// CanEnd reports whether the node is a state of a kind that can end its machine.
func (n *Node) CanEnd() bool { return n.class.Field(endStateField) != nil }

// IsEnd reports whether the node is a state that ends its machine.
func (n *Node) IsEnd() bool { return n.CanEnd() && n.flag(endStateField) }

// SetEnd makes a state one that ends the machine, or an ordinary one.
func (d *Document) SetEnd(state *Node, end bool) error {
	return d.do(diag.Say("Change end state"), func() error {
		if !state.CanEnd() {
			return diag.Say("%s cannot be an end state", diag.Term(state.class.Title))
		}
		return d.setField(state, endStateField, strconv.FormatBool(end))
	}, state)
}

// SetOrder makes a transition the index-th that its state tries, or the nearest to that.
func (d *Document) SetOrder(transition *Node, index int) error {
	return d.do(diag.Say("Reorder transitions"), func() error {
		if !transition.IsTransition() {
			return diag.Say("%s is not a transition", diag.Term(transition.class.Title))
		}
		state := transition.parent
		all := state.Transitions()
		return d.MoveAttachment(transition, state, slices.Index(state.attachments, all[max(0, min(index, len(all)-1))]))
	}, transition)
}

// CanRunAsState says why a tree or machine cannot become a state of the document, or returns nil.
func (d *Document) CanRunAsState(tree *Document) error {
	switch {
	case tree.prefab:
		return diag.Say("a state machine holds only states")
	case tree == d:
		return diag.Say("a machine cannot be one of its own states")
	}
	return d.Allows(subtreeStateClass)
}

// AddTreeState adds a state that runs a tree or another machine, and returns it.
func (d *Document) AddTreeState(tree *Document, x, y float64) (state *Node, err error) {
	err = d.do(diag.Say("Add %s", diag.Term(subtreeStateClass.Title)), func() error {
		if err := d.CanRunAsState(tree); err != nil {
			return err
		}
		if state, err = d.AddState(subtreeStateClass, x, y); err != nil {
			return err
		}
		return d.Set(state, treeField(subtreeStateClass).Name, meta.ConstantOf(meta.StringValue(tree.name)).String())
	})
	if err != nil {
		return nil, err
	}
	return state, nil
}

// usualTransition returns the class of transition that suits a state, or nil if the node is none.
// A subtree state mostly waits for its tree to finish.
func usualTransition(from *Node) *meta.Class {
	var usual *meta.Class
	for _, name := range from.class.Takes {
		class := meta.ClassNamed(name)
		if class.Flag == "transition" && (usual == nil || from.class == subtreeStateClass && class.Field(transitionPhaseField) != nil) {
			usual = class
		}
	}
	return usual
}
