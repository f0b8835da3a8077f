package workspace

import (
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// A conversion is how a node of another class takes one's place.
type conversion struct {
	landing  Landing
	children []*Node
	below    []Landing // for each of the children, without a Parent
}

// CanChangeClass says why [Document.ChangeClass] would refuse, or returns nil.
func (d *Document) CanChangeClass(n *Node, class *meta.Class) error {
	_, err := d.convert(n, d.current(class))
	return err
}

func (d *Document) convert(n *Node, class *meta.Class) (c conversion, err error) {
	switch err := d.Allows(class); {
	case err != nil:
		return c, err
	case !d.Holds(n):
		return c, diag.Say("the node is not in the tree %s", d.name)
	case n == d.root || n.class == startClass || n.class == class || n.IsAttachment() != class.IsAttachment():
		return c, diag.Say("%s cannot become %s", diag.Term(n.class.Title), diag.Term(class.Title))
	case n.isHollow():
		return c, diag.Say("this node cannot be changed while its prefab %s is missing", n.link.Name)
	case n.IsAttachment():
		return c, d.carries(n.parent, class)
	}
	trial := &Node{document: d, class: class, nodeState: nodeState{parent: n.parent, connector: n.connector}}
	for _, a := range n.attachments {
		if err := d.carries(trial, a.class); err != nil {
			return c, err
		}
	}
	if c.landing, err = placeInstead(trial, n); err != nil {
		return c, err
	}
	for _, child := range n.children {
		if isWrapper(child) && child.class.Parent != class.Name && len(child.children) == 1 {
			child = child.children[0]
		}
		connector := ""
		if class.Connector(child.connector) != nil && child.parent == n {
			connector = child.connector
		}
		landing, err := placeChild(child, trial, connector)
		if err != nil {
			return c, err
		}
		trial.children = trial.withChild(&Node{class: child.class, nodeState: nodeState{connector: landing.Connector}}, landing.Index)
		c.children, c.below = append(c.children, child), append(c.below, landing)
	}
	return c, nil
}

// placeInstead finds the landing of a node that is to replace another.
func placeInstead(n, old *Node) (Landing, error) {
	parent := old.parent
	index := slices.Index(parent.ChildrenAt(old.connector), old)
	if old.IsState() || old.IsDetached() {
		return Landing{Parent: parent, Connector: old.connector, Index: index, spot: old.spot}, nil
	}
	connector := parent.class.Connector(old.connector)
	if connector == nil {
		return Landing{}, diag.Say("%s takes no children", diag.Term(parent.class.Title))
	}
	return land(n, parent, connector, index, old)
}

// ChangeClass replaces a node or attachment with one of another class, and returns that. It keeps the id,
// children, attachments and comment, and the settings that fit. It refuses a class that would lose a child or attachment.
func (d *Document) ChangeClass(old *Node, class *meta.Class) (*Node, error) {
	class = d.current(class)
	c, err := d.convert(old, class)
	if err != nil {
		return nil, err
	}
	n := d.newNode(class)
	n.id, n.disabled, n.comment, n.commented = old.id, old.switchedOff(), old.comment, true
	if old.link.Name != "" {
		n.link = PrefabLink{Name: old.link.Name, NodeID: noLink.NodeID, Overridden: true}
	}
	if class.Field(operatorField) != nil && n.IsAttachment() {
		n.fields = n.fields.with(operatorField, initialOperator(class, old.parent))
	} else if old.IsState() && class.Field(nameField) != nil {
		n.fields = n.fields.with(nameField, d.freeStateName())
	}
	n.keepFields(old)
	if err := d.do(diag.Say("Change to %s", diag.Term(class.Title)), func() error { return d.supplant(old, n, c) }); err != nil {
		return nil, err
	}
	return n, nil
}

func (d *Document) supplant(old, n *Node, c conversion) error {
	owner, index := old.parent, slices.Index(old.parent.attachments, old)
	if old == d.Task() {
		d.setParameters(nil)
	}
	if err := d.detach(old); err != nil {
		return err
	}
	if n.IsAttachment() {
		return d.hang(n, owner, index)
	}
	err := d.attach(n, c.landing)
	for i, a := range old.attachments {
		if err == nil {
			err = d.hang(a, n, i)
		}
	}
	for i, child := range c.children {
		if c.below[i].Parent = n; err == nil {
			err = d.attach(child, c.below[i])
		}
	}
	return err
}

// keepFields takes over another node's settings that have the same name, or the same role as a right side, and fit.
func (n *Node) keepFields(old *Node) {
	initial, extended := n.fields, n.document.workspace.settings.Extended()
	for _, field := range n.class.Fields {
		was := counterpart(field, old.class)
		if was == nil || field.Stage == meta.ExportOnly || field.Extension && !extended {
			continue
		}
		if text, given := old.fields.lookup(was.Name); given && validText(field, text) == nil {
			n.fields = n.fields.with(field.Name, text)
		}
	}
	for _, field := range n.class.Fields {
		if field.Kind != meta.OperandField {
			continue
		}
		o, err := n.written().Operand(field.Name)
		if err == nil && (o.Form == meta.Unset && field.Default != "" || o.Form != meta.Unset && n.written().Fits(field, o) != nil) {
			n.fields = n.fields.without(field.Name)
			if text, had := initial.lookup(field.Name); had {
				n.fields = n.fields.with(field.Name, text)
			}
		}
	}
}

func counterpart(field *meta.Field, class *meta.Class) *meta.Field {
	if same := class.Field(field.Name); same != nil && same.Kind == field.Kind {
		return same
	}
	for _, other := range slices.Backward(class.Fields) {
		if field.Like != "" && other.Like == field.Like {
			return other
		}
	}
	return nil
}
