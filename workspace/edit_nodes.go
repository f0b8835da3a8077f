package workspace

import (
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// Insert adds a node of the class, with its default settings, and returns it.
func (d *Document) Insert(class *meta.Class, at Place) (*Node, error) {
	landing, err := d.PlaceNew(class, at)
	if err != nil {
		return nil, err
	}
	if landing.Connector == States {
		x, y := d.freeSpot()
		return d.AddState(class, x, y)
	}
	n := d.newNode(d.current(class))
	if err := d.do(diag.Say("Add %s", diag.Term(class.Title)), func() error { return d.drop(n, at, landing) }); err != nil {
		return nil, err
	}
	return n, nil
}

// Move takes a node, with all below it, to another place.
func (d *Document) Move(n *Node, at Place) error {
	landing, err := d.PlaceMoved(n, at)
	if err != nil {
		return err
	}
	wrapper := n.parent
	if landing.Wrapper == wrapper.class && len(wrapper.children) == 1 && at.Where != AsParent && !wrapper.Contains(landing.Parent) {
		// Its wrapper, and so its weight, goes with it.
		if wrapper.parent == landing.Parent && slices.Index(wrapper.parent.ChildrenAt(wrapper.connector), wrapper) < landing.Index {
			landing.Index--
		}
		n, landing.Wrapper = wrapper, nil
	}
	if at.Where != AsParent && landing.Parent == n.parent && landing.Connector == n.connector && landing.spot == n.spot &&
		slices.Index(n.parent.ChildrenAt(n.connector), n) == landing.Index {
		return nil
	}
	title := diag.Say("Move %s", diag.Term(n.class.Title))
	if at.Where == Apart && !n.IsDetached() {
		title = diag.Say("Detach %s", diag.Term(n.class.Title))
	}
	return d.do(title, func() error {
		if prefab := n.parent.link.Name; prefab != "" && prefab != landing.Parent.link.Name {
			d.leaveInstance(n, prefab)
		}
		if err := d.detach(n); err != nil {
			return err
		}
		return d.drop(n, at, landing)
	})
}

// drop puts a node that is in no tree at its landing.
func (d *Document) drop(n *Node, at Place, landing Landing) error {
	if at.Where != AsParent || landing.Connector == States {
		return d.attach(n, landing)
	}
	below, err := placeChild(at.Target, n, "")
	if err == nil {
		err = d.detach(at.Target)
	}
	if err == nil {
		err = d.attach(n, landing)
	}
	if err == nil {
		err = d.attach(at.Target, below)
	}
	return err
}

func (d *Document) attach(n *Node, landing Landing) error {
	parent := landing.Parent
	if landing.Wrapper != nil {
		wrapper := d.newNode(landing.Wrapper)
		landing.Wrapper = nil
		if err := d.attach(wrapper, landing); err != nil {
			return err
		}
		return d.attach(n, Landing{Parent: wrapper, Connector: preferredConnectors(wrapper.class, n.class)[0].Name})
	}
	if err := d.override(parent); err != nil {
		return err
	}
	d.touch(n)
	n.settle(landing)
	n.parent, n.connector = parent, landing.Connector
	if n.link.Name == "" && parent.link.Name != "" {
		n.link = PrefabLink{Name: parent.link.Name, NodeID: noLink.NodeID, Overridden: true}
	}
	parent.children = parent.withChild(n, landing.Index)
	return nil
}

// detach goes through each parent's lists once, however many leave them.
func (d *Document) detach(nodes ...*Node) error {
	var parents []*Node
	seen := map[*Node]bool{}
	for _, n := range nodes {
		if !seen[n.parent] {
			if err := d.override(n.parent); err != nil {
				return err
			}
			seen[n.parent], parents = true, append(parents, n.parent)
		}
		d.touch(n)
		n.parent = nil
	}
	for _, parent := range parents {
		left := func(n *Node) bool { return n.parent == nil }
		parent.children, parent.attachments = slices.DeleteFunc(slices.Clone(parent.children), left), slices.DeleteFunc(slices.Clone(parent.attachments), left)
	}
	return nil
}

// Delete removes nodes with all below them, or attachments. A state takes the
// transitions that lead to it along, and a Task its parameters.
func (d *Document) Delete(nodes ...*Node) error {
	title := diag.Say("Delete %d nodes", len(nodes))
	if len(nodes) == 1 && nodes[0] != nil {
		title = diag.Say("Delete %s", diag.Term(nodes[0].class.Title))
	}
	return d.do(title, func() error {
		if slices.Contains(nodes, d.root) {
			return diag.Say("the root cannot be deleted")
		}
		tops, states := d.Tops(nodes), map[*Node]bool{}
		for _, n := range tops {
			if n.IsState() {
				states[n] = true
			}
		}
		if slices.Contains(tops, d.Task()) {
			d.setParameters(nil)
		}
		transitions, err := d.transitionsTo(states)
		if err != nil {
			return err
		}
		return d.detach(d.Tops(append(transitions, tops...))...)
	}, nodes...)
}

// SetEnabled switches a node or attachment on or off.
func (d *Document) SetEnabled(n *Node, on bool) error {
	title := diag.Say("Disable")
	if on {
		title = diag.Say("Enable")
	}
	return d.do(title, func() error {
		switch {
		case n.disabled != on:
			return nil
		case n.IsDetached():
			return diag.Say("the branch is detached; connect it to switch it on")
		case n == d.root && !on:
			return diag.Say("the root cannot be disabled")
		}
		if err := d.override(n); err != nil {
			return err
		}
		n.disabled = !on
		return nil
	}, n)
}

// SetComment changes a node's comment, which does not override a prefab.
func (d *Document) SetComment(n *Node, comment Comment) error {
	if comment.Background == noColor {
		comment.Background = ""
	}
	return d.do(diag.Say("Change comment"), func() error {
		comment.label, comment.silenced = n.comment.label, n.comment.silenced
		switch color := comment.Background; {
		case n.IsAttachment():
			return diag.Say("an attachment has no comment")
		case color != "" && color != n.comment.Background && !slices.Contains(Backgrounds(), color):
			return diag.Say("%q is not a colour of comments", color)
		case comment != n.comment:
			d.touch(n)
			n.comment, n.commented = comment, true
		}
		return nil
	}, n)
}
