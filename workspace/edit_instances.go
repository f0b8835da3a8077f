package workspace

import (
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
)

// Revert makes a node follow its prefab again: its settings, attachments and list of children.
// The children that stay keep their own overrides. For an attachment it reverts the owner.
func (d *Document) Revert(n *Node) error {
	return d.do(diag.Say("Revert node"), func() error {
		if n.IsAttachment() {
			n = n.parent
		}
		return d.revert(n, false)
	}, n)
}

// RevertInstance takes back every override in the instance that a node is in.
func (d *Document) RevertInstance(n *Node) error {
	return d.do(diag.Say("Revert instance"), func() error {
		top, err := n.wholeInstance()
		if err != nil {
			return err
		}
		return d.revert(top, true)
	}, n)
}

func (d *Document) revert(n *Node, deep bool) error {
	original := n.Original()
	if original == nil {
		return diag.Say("no node of a prefab stands behind this one")
	}
	if n.Strays() {
		d.restore(n, original, deep)
		d.settle()
	}
	return nil
}

// restore makes a node a plain copy of its original but for its id and comment, so that a file need not hold it.
func (d *Document) restore(n, original *Node, deep bool) {
	own, prefab, f := n.childrenFor(original), n.nameFor(original), d.newFollower()
	d.touch(n)
	remember(d, &n.source)
	n.source, n.renumbered, n.commented = nil, false, n.comment != original.comment
	n.link, n.follows, n.fields, n.disabled = linkTo(original, prefab), true, original.fields, original.disabled || n.IsDetached()
	n.attachments = nil
	for _, a := range original.attachments {
		n.attachments = append(n.attachments, f.copy(a, n, prefab))
	}
	for i, child := range original.children {
		if own[i] == nil {
			own[i] = f.copy(child, n, prefab)
			continue
		}
		d.touch(own[i])
		if own[i].connector = child.connector; deep {
			d.restore(own[i], child, true)
		}
	}
	n.children = own
}

// relink links a branch to one of a prefab that has the same shape.
func (d *Document) relink(n, original *Node, prefab string) {
	d.touch(n)
	n.link = linkTo(original, prefab)
	for i, child := range n.children[:min(len(n.children), len(original.children))] {
		d.relink(child, original.children[i], prefab)
	}
}

// settle ends a command on instances. It records all their nodes, so that a redo
// brings back the very copies that later commands have changed, and then fills them.
func (d *Document) settle() {
	for n := range d.root.All() {
		if n.link.Name != "" || n.IsAttachment() && n.parent.link.Name != "" {
			d.touch(n)
		}
	}
	d.outdated = true
	d.refollow()
}

// Apply makes a prefab like the instance that a node is in, which then has no overrides
// left. It is one command in both documents, and reaches the other instances like any edit.
func (d *Document) Apply(n *Node) error {
	return d.do(diag.Say("Apply to prefab"), func() error {
		top, err := n.wholeInstance()
		if err != nil || !top.Strays() {
			return err
		}
		target, err := top.original()
		if err != nil {
			return err
		}
		prefab := target.document
		a := applier{prefab: prefab, top: top, targets: map[*Node]*Node{}, own: map[*Node]bool{}}
		if err := a.pair(top, target, map[*Node]bool{target: true}); err != nil {
			return err
		}
		if err := prefab.adoptLocals(top); err != nil {
			return err
		}
		a.write(top)
		prefab.changed()
		d.relink(top, target, top.link.Name)
		prefab.settle()
		d.restore(top, target, true)
		d.settle()
		return nil
	}, n)
}

// An applier writes an instance over its prefab, and keeps as many of the prefab's nodes as it can.
type applier struct {
	prefab  *Document
	top     *Node
	targets map[*Node]*Node // the prefab's node for each of the instance's, unless that is new
	own     map[*Node]bool  // the nodes that are not in a nested instance
}

// pair finds the targets below n, before anything changes. A node that was moved within the instance keeps its own.
func (a *applier) pair(n, target *Node, taken map[*Node]bool) error {
	a.targets[n], a.own[n] = target, n.link.Name == "" || n.Instance() == a.top
	if nested, err := n.LinkedPrefab(); err == nil && !a.own[n] {
		if err := a.prefab.mayContain(nested); err != nil {
			return err
		}
	}
	for _, child := range n.children {
		original := child.Original()
		if at := slices.Index(target.standIns(n), child); at >= 0 {
			original = target.children[at]
		}
		if taken[original] || !a.targets[a.top].Contains(original) {
			original = nil
		}
		taken[original] = true
		if err := a.pair(child, original, taken); err != nil {
			return err
		}
	}
	return nil
}

// standIns is [Node.childrenFor] seen from the original, which may be nil.
func (n *Node) standIns(instance *Node) []*Node {
	if n == nil {
		return nil
	}
	return instance.childrenFor(n)
}

func (a *applier) write(n *Node) *Node {
	target, isNew := a.targets[n], a.targets[n] == nil
	if isNew {
		target = a.blank(n)
	}
	a.prefab.touch(target)
	if isNew || !n.follows {
		target.fields, target.attachments = n.fields, a.attachments(n, target)
		if !n.IsDetached() {
			target.disabled = n.disabled
		}
		if target.link, target.follows = n.link, n.follows && !n.link.Overridden; a.own[n] {
			target.link, target.follows = noLink, false
		}
	}
	if comment := n.comment; comment != (Comment{}) && comment != target.comment && (n != a.top || comment.Text != n.link.instanceMark()) {
		target.comment, target.commented = comment, true
	}
	target.renumbered, target.children = target.renumbered && !a.own[n], nil
	for _, child := range n.children {
		written := a.write(child)
		written.parent, written.connector, target.children = target, child.connector, append(target.children, written)
	}
	return target
}

func (a *applier) attachments(n, target *Node) []*Node {
	all := make([]*Node, len(n.attachments))
	for i, from := range n.attachments {
		if i < len(target.attachments) && target.attachments[i].class == from.class {
			all[i] = target.attachments[i]
		} else {
			all[i] = a.blank(from)
		}
		a.prefab.touch(all[i])
		all[i].parent, all[i].fields, all[i].disabled = target, from.fields, from.disabled
	}
	return all
}

func (a *applier) blank(like *Node) *Node {
	return &Node{document: a.prefab, class: like.class, className: like.className, id: a.prefab.newID(), nodeState: nodeState{link: noLink}}
}
