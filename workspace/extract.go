package workspace

import (
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

var referenceClass = meta.ClassNamed("ReferencedBehavior")

// PlaceReference says where [Document.InsertReference] would put its node, or why it would refuse.
func (d *Document) PlaceReference(tree *Document, at Place) (Landing, error) {
	ours, theirs := d.Scope().Agent, tree.Scope().Agent
	switch {
	case tree == d:
		return Landing{}, diag.Say("this is the open tree itself")
	case ours != nil && theirs != nil && !ours.Is(theirs):
		return Landing{}, diag.Say("%s is for the type %s, but this tree is for %s", tree.name, theirs.Name, ours.Name)
	}
	return d.PlaceNew(referenceClass, at)
}

// InsertReference adds a node that runs another tree or a machine, and returns it.
func (d *Document) InsertReference(tree *Document, at Place) (n *Node, err error) {
	if _, err := d.PlaceReference(tree, at); err != nil {
		return nil, err
	}
	err = d.do(diag.Say("Add %s", diag.Term(referenceClass.Title)), func() error {
		if n, err = d.Insert(referenceClass, at); err != nil {
			return err
		}
		return d.refer(n, tree)
	})
	return n, err
}

func (d *Document) refer(n *Node, tree *Document) error {
	return d.Set(n, treeField(referenceClass).Name, meta.ConstantOf(meta.StringValue(tree.name)).String())
}

// CanExtract says why [Document.Extract] would refuse the branch, or returns nil.
func (d *Document) CanExtract(n *Node) error {
	switch {
	case !d.Holds(n):
		return diag.Say("the node is not in the tree %s", d.name)
	case n == d.root || n.IsAttachment() || n.IsState() || n.class.Parent != "" || n.isHollow():
		return diag.Say("%s cannot be the top of a subtree", diag.Term(n.class.Title))
	}
	if err := d.Allows(n.class); err != nil && n.known() {
		return err
	}
	_, err := placeInstead(&Node{class: referenceClass}, n)
	return err
}

// SharedLocals names the locals that a branch shares with the rest of its tree or with the tree's caller.
// A subtree has locals of its own, so extracting the branch would part them.
func (d *Document) SharedLocals(n *Node) (names []string) {
	_, shared := d.partLocals(n)
	for _, l := range shared {
		names = append(names, l.member(d.workspace.meta).Title())
	}
	return names
}

// partLocals sorts the locals that a branch names into its own and the shared ones.
func (d *Document) partLocals(branch *Node) (own, shared []local) {
	outside := d.localsIn(slices.Values(slices.DeleteFunc(slices.Collect(d.root.All()), branch.Contains)), func(local) bool { return true })
	for _, l := range branch.usedLocals() {
		if l.hidden || slices.Contains(outside, l) {
			shared = append(shared, l)
		} else {
			own = append(own, l)
		}
	}
	return own, shared
}

// Extract saves a branch, with its locals, as a new tree, and puts a reference in its place, which it returns.
// Undo brings the branch back, and removes the new tree unless that has been edited, used or saved into this one.
func (d *Document) Extract(n *Node, name string) (*Node, error) {
	if err := d.CanExtract(n); err != nil {
		return nil, err
	}
	tree, err := d.saveBranch(n, name)
	if err != nil {
		return nil, err
	}
	reference := d.newNode(referenceClass)
	reference.disabled, reference.comment.label = n.switchedOff(), n.comment.label
	moved, _ := d.partLocals(n)
	err = d.do(diag.Say("Extract %s", tree.name), func() error {
		d.noteOffshoot(tree)
		landing, err := placeInstead(reference, n)
		if err == nil {
			err = d.detach(n)
		}
		if err == nil {
			err = d.attach(reference, landing)
		}
		if err != nil {
			return err
		}
		d.setLocals(slices.DeleteFunc(slices.Clone(d.declared), func(l local) bool {
			return slices.ContainsFunc(moved, func(gone local) bool { return gone.name == l.name })
		}))
		return d.refer(reference, tree)
	})
	return reference, err
}

// saveBranch writes a tree that holds a copy of a branch, and has this one's agent type, blackboard and kind of exits.
func (d *Document) saveBranch(n *Node, name string) (*Document, error) {
	clip, err := d.Copy(n)
	if err != nil {
		return nil, err
	}
	tree, err := d.workspace.CreateTree(name, d.AgentType())
	if err != nil {
		return nil, err
	}
	err = d.workspace.Group(diag.Say("Extract %s", tree.name), func() error {
		err := tree.SetFields(tree.root, map[string]string{blackboardField: d.rootText(blackboardField), tidyField: d.rootText(tidyField)})
		if err != nil {
			return err
		}
		tops, err := tree.Paste(clip, Place{Target: tree.root})
		if err != nil {
			return err
		}
		return tree.SetEnabled(tops[0], true)
	})
	if err != nil {
		return nil, err
	}
	return tree, tree.Save()
}
