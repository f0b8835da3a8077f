package workspace

import (
	"cmp"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// CanSaveAsPrefab says why a node cannot be the top of a new prefab, or returns nil.
func (d *Document) CanSaveAsPrefab(n *Node) error {
	switch {
	case !d.Holds(n):
		return diag.Say("the node is not in the tree %s", d.name)
	case n == d.root || n.IsAttachment() || n.IsState() || n.class == taskClass:
		return diag.Say("%s cannot be the top of a prefab", diag.Term(n.class.Title))
	case n.link.Name != "":
		return diag.Say("the node is part of a prefab instance; break that first")
	}
	return cmp.Or(fitsConnector(n.class, rootClass, rootClass.Connector(meta.Children)), n.whole())
}

// whole says which prefab a branch is waiting for, if any.
func (n *Node) whole() error {
	for below := range n.All() {
		if below.isHollow() || below.follows && below.link.Name != "" && below.Original() == nil {
			return diag.Say("this node cannot be changed while its prefab %s is missing", below.link.Name)
		}
	}
	return nil
}

// SaveAsPrefab writes a branch, with the locals that it uses, to a new prefab, and returns that. The branch
// becomes an instance. Undoing this unlinks the branch again, and treats the file as for [Document.Extract].
func (d *Document) SaveAsPrefab(n *Node, name string) (*Document, error) {
	w := d.workspace
	name = slashed(name)
	if err := cmp.Or(d.CanSaveAsPrefab(n), checkFileName(name)); err != nil {
		return nil, err
	}
	if found, ok := w.prefabs.find(name); ok {
		return nil, diag.Say("there is a prefab %s already", found)
	}
	draft, err := w.draft(resolve(w.prefabs.dir, name+treeSuffix), d.AgentType(), false)
	if err != nil {
		return nil, err
	}
	if blackboard := d.rootText(blackboardField); blackboard != "" {
		draft.root.fields = draft.root.fields.with(blackboardField, blackboard)
	}
	top := draft.transcribe(n, draft.root, n.idOffset())
	top.disabled = n.switchedOff()
	top.connector, draft.root.children, draft.declared = meta.Children, []*Node{top}, n.usedLocals()
	if err := w.publish(draft); err != nil {
		return nil, err
	}
	prefab, err := w.Prefab(name)
	if err != nil {
		return nil, err
	}
	return prefab, d.do(diag.Say("Save as prefab"), func() error {
		d.noteOffshoot(prefab)
		d.relink(n, prefab.Top(), prefab.linkName())
		d.restore(n, prefab.Top(), true)
		d.markInstance(n)
		d.settle()
		return nil
	})
}

// idOffset is what to add to a branch's ids in a prefab of it. Nested instances take
// their ids as the file is read, and must not displace a node that links will name.
func (n *Node) idOffset() int {
	size, highest := 0, 0
	for below := range n.All() {
		if size++; below.link.Name != "" {
			if prefab, err := below.LinkedPrefab(); err == nil {
				highest = max(highest, prefab.nextID)
			}
		}
	}
	if highest == 0 {
		return 0
	}
	return highest + size
}

// transcribe copies a branch of another document, links and all.
func (d *Document) transcribe(n, parent *Node, idOffset int) *Node {
	twin := &Node{document: d, class: n.class, className: n.className, id: n.id + idOffset, nodeState: n.nodeState}
	twin.parent, twin.attachments, twin.children = parent, nil, nil
	twin.follows, twin.renumbered = n.follows && !n.link.Overridden, false
	twin.commented = n.commented || n.source != nil
	for _, a := range n.attachments {
		twin.attachments = append(twin.attachments, d.transcribe(a, twin, idOffset))
	}
	for _, child := range n.children {
		twin.children = append(twin.children, d.transcribe(child, twin, idOffset))
	}
	return twin
}

func (d *Document) markInstance(top *Node) {
	d.touch(top)
	top.comment.Text, top.commented = cmp.Or(top.comment.Text, top.link.instanceMark()), true
}

// PlacePrefab says where [Document.InsertPrefab] would put an instance, or why it would refuse.
func (d *Document) PlacePrefab(prefab *Document, at Place) (Landing, error) {
	if err := d.Admits(prefab); err != nil {
		return Landing{}, err
	}
	return d.place(&Node{class: prefab.Top().class, nodeState: nodeState{children: prefab.Top().children}}, at)
}

// Admits says why the document can hold no instance of a prefab anywhere, or returns nil.
func (d *Document) Admits(prefab *Document) error {
	ours, theirs := d.Scope(), prefab.Scope()
	switch {
	case !prefab.prefab || prefab.Top() == nil:
		return diag.Say("%s has no branch to make an instance of", prefab.name)
	case d.machine:
		return diag.Say("a state machine holds only states")
	case ours.Agent != nil && theirs.Agent != nil && !ours.Agent.Is(theirs.Agent):
		return diag.Say("the prefab is for the type %s, but this tree is for %s", theirs.Agent.Name, ours.Agent.Name)
	}
	_, clash := d.lacking(prefab.Top().usedLocals())
	return cmp.Or(d.mayContain(prefab), prefab.Top().whole(), clash)
}

// InsertPrefab adds an instance of a prefab, with the locals that it uses, and returns its top.
func (d *Document) InsertPrefab(prefab *Document, at Place) (*Node, error) {
	landing, err := d.PlacePrefab(prefab, at)
	if err != nil {
		return nil, err
	}
	top := d.newFollower().copy(prefab.Top(), nil, prefab.linkName())
	err = d.do(diag.Say("Add prefab %s", prefab.name), func() error {
		d.markInstance(top)
		if err := cmp.Or(d.adoptLocals(prefab.Top()), d.drop(top, at, landing)); err != nil {
			return err
		}
		d.settle()
		return nil
	})
	if err != nil {
		return nil, err
	}
	return top, nil
}

// Break turns the instance that a node is in into ordinary nodes. Instances of other prefabs within it stay linked.
func (d *Document) Break(n *Node) error {
	return d.do(diag.Say("Break prefab link"), func() error {
		top, err := n.wholeInstance()
		if err != nil {
			return err
		}
		link, loose := top.link, noLink
		if outer := top.parent.link; outer.Name != "" {
			if err := d.override(top.parent); err != nil {
				return err
			}
			loose = PrefabLink{Name: outer.Name, NodeID: noLink.NodeID, Overridden: true}
		}
		d.keepBorrowed()
		nodes := slices.DeleteFunc(slices.Collect(top.All()), (*Node).IsAttachment)
		own := slices.DeleteFunc(slices.Clone(nodes), func(below *Node) bool { return below.Instance() != top })
		for _, below := range nodes { // what the prefab said of nested instances is now said here
			d.touch(below)
			below.follows = below.follows && !below.link.Overridden
			below.commented = below.commented || below.comment != Comment{}
		}
		for _, below := range own {
			below.link, below.follows, below.renumbered = loose, false, false
		}
		if top.comment.Text == link.instanceMark() {
			top.comment.Text = ""
		}
		d.settle()
		return nil
	}, n)
}

func (n *Node) wholeInstance() (*Node, error) {
	top := n.Instance()
	if top == nil || top.parent == nil {
		return nil, diag.Say("the node is not part of a prefab instance")
	}
	return top, top.whole()
}
