package workspace

import (
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
)

// labelAttribute holds a node's label in its comment's element, since both are for readers alone.
const labelAttribute = "Label"

// Label returns the name that the designer has given the node, if any.
func (n *Node) Label() string { return n.comment.label }

// CanLabel reports whether the node can have a label. The root goes by its tree's name, and most states by a field.
func (n *Node) CanLabel() bool {
	return n.parent != nil && !n.IsAttachment() && (!n.IsState() || n.class.Field(nameField) == nil)
}

// SetLabel names a node; an empty label removes the name. It is not exported, and does not override a prefab.
func (d *Document) SetLabel(n *Node, label string) error {
	label = strings.Join(strings.Fields(label), " ")
	return d.do(diag.Say("Rename node"), func() error {
		switch {
		case !n.CanLabel():
			return diag.Say("%s cannot be given a name", diag.Term(n.class.Title))
		case label != n.comment.label:
			d.touch(n)
			n.comment.label, n.commented = label, true
		}
		return nil
	}, n)
}
