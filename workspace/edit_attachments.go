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
	switch {
	case !d.Holds(owner):
		return diag.Say("the node is not in the tree %s", d.name)
	case !slices.Contains(owner.class.Takes, class.Name) || owner == d.root && d.machine:
		return diag.Say("%s cannot carry %s", diag.Term(owner.class.Title), diag.Term(class.Title))
	}
	return nil
}

// Attach adds a precondition, effector, event or transition to a node, after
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
// own. Preconditions stay before the others, so the nearest such place is taken.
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

// attachmentIndex returns the place nearest to index that keeps preconditions first.
func attachmentIndex(a *Node, others []*Node, index int) int {
	border := 0
	for i, other := range others {
		if other.IsPrecondition() {
			border = i + 1
		}
	}
	if a.IsPrecondition() {
		return max(0, min(index, border))
	}
	return max(border, min(index, len(others)))
}

// IsPrecondition reports whether the node is an attachment of the kind that is listed first.
func (n *Node) IsPrecondition() bool { return n.class.Flag == "precondition" }
