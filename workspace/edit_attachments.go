package workspace

import (
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// CanAttach says why a node cannot carry an attachment of the class, or returns nil.
func (d *Document) CanAttach(owner *Node, class *meta.Class) error {
	if err := d.Allows(class); err != nil {
		return err
	}
	if !d.Holds(owner) {
		return diag.Say("the node is not in the tree %s", d.name)
	}
	return d.carries(owner, class)
}

func (d *Document) carries(owner *Node, class *meta.Class) error {
	switch {
	case !slices.Contains(owner.class.Takes, class.Name) || owner == d.root && d.machine:
		return diag.Say("%s cannot carry %s", diag.Term(owner.class.Title), diag.Term(class.Title))
	case class.Reactive && enclosingTest(owner) != nil:
		return diag.Say("%s cannot be part of a condition", diag.Term(class.Title))
	}
	return nil
}

// Attach adds an attachment to a node, after
// the others of its kind, and returns it. [Document.Delete] removes one.
func (d *Document) Attach(owner *Node, class *meta.Class) (*Node, error) {
	if err := d.CanAttach(owner, class); err != nil {
		return nil, err
	}
	a := d.newNode(class)
	if class.Field(operatorField) != nil {
		a.fields = a.fields.with(operatorField, initialOperator(class, owner))
	}
	err := d.do(diag.Say("Add %s", diag.Term(class.Title)), func() error { return d.hang(a, owner, len(owner.attachments)) })
	if err != nil {
		return nil, err
	}
	return a, nil
}

// MoveAttachment makes an attachment the index-th of owner, which may be its
// own. Guards and preconditions stay first, so the nearest such place is taken.
func (d *Document) MoveAttachment(a, owner *Node, index int) error {
	return d.do(diag.Say("Move attachment"), func() error {
		switch {
		case !a.IsAttachment():
			return diag.Say("%s is not an attachment", diag.Term(a.class.Title))
		case owner != a.parent:
			if err := d.CanAttach(owner, a.class); err != nil {
				return err
			}
		case slices.Index(owner.attachments, a) == attachmentIndex(a, without(owner.attachments, a), index):
			return nil
		}
		if err := d.detach(a); err != nil {
			return err
		}
		return d.hang(a, owner, index)
	}, a, owner)
}

func (d *Document) hang(a, owner *Node, index int) error {
	if err := d.override(owner); err != nil {
		return err
	}
	d.touch(a)
	a.parent = owner
	owner.attachments = slices.Insert(slices.Clone(owner.attachments), attachmentIndex(a, owner.attachments, index), a)
	return nil
}

// attachmentIndex returns the place nearest to index that keeps the attachments in their tiers.
func attachmentIndex(a *Node, others []*Node, index int) int {
	first, last := 0, 0
	for i, other := range others {
		if other.tier() < a.tier() {
			first = i + 1
		}
		if other.tier() <= a.tier() {
			last = i + 1
		}
	}
	return max(first, min(index, last))
}

// tier orders attachments as they are tested: guards, then preconditions, then those that test nothing.
func (n *Node) tier() int {
	switch {
	case n.class.Family == meta.Guards:
		return 0
	case n.IsPrecondition():
		return 1
	}
	return 2
}

// CanSwapWith reports whether either of two siblings may come first.
func (n *Node) CanSwapWith(other *Node) bool { return n.tier() == other.tier() }

// IsPrecondition reports whether the node is one of behaviac's preconditions.
func (n *Node) IsPrecondition() bool { return n.class.Flag == "precondition" }
