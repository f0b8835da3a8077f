package workspace

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/espalier-bt/espalier/meta"
)

// Top returns the node at the top of a tree or prefab, or nil if it is empty.
func (d *Document) Top() *Node {
	if top := d.root.ChildrenAt(meta.Children); len(top) > 0 {
		return top[0]
	}
	return nil
}

// linkName is how a link names the prefab: by its path from the source folder.
func (w *Workspace) linkName(prefab string) string {
	return path.Join("..", filepath.Base(w.prefabs.dir), prefab)
}

func (d *Document) linkName() string { return d.workspace.linkName(d.name) }

// instanceMark is the comment that behaviac's designer puts on the top of an instance.
func (link PrefabLink) instanceMark() string { return "Prefab[" + path.Base(slashed(link.Name)) + "]" }

func (link PrefabLink) samePrefab(other PrefabLink) bool {
	return link.key().prefab == other.key().prefab
}

// LinkedPrefab returns the prefab that the node is linked to.
func (n *Node) LinkedPrefab() (*Document, error) { return n.document.workspace.linkedPrefab(n.link) }

// IsOverridden reports whether the node has been changed in this document, and so no
// longer follows its prefab. An override that an enclosing prefab makes does not count.
func (n *Node) IsOverridden() bool { return n.link.Name != "" && n.link.Overridden && !n.follows }

// Instance returns the top of the innermost instance that a node or attachment is in, or nil.
func (n *Node) Instance() *Node {
	if n.IsAttachment() && n.parent != nil {
		n = n.parent
	}
	if n.link.Name == "" {
		return nil
	}
	topID := noLink.NodeID
	if prefab, err := n.LinkedPrefab(); err == nil && prefab.Top() != nil {
		topID = prefab.Top().id
	}
	for n.parent != nil && n.parent.link.samePrefab(n.link) && (n.link.NodeID != topID || topID < 0) {
		n = n.parent
	}
	return n
}

// Overrides lists the overridden nodes of a branch.
func (n *Node) Overrides() (all []*Node) {
	for below := range n.All() {
		if below.IsOverridden() {
			all = append(all, below)
		}
	}
	return all
}

// Original returns the node of a prefab that this one stands for, or nil if it was added to its instance
// or the prefab has lost it. In an instance that came with another prefab, it is that prefab's node.
func (n *Node) Original() *Node {
	if n.link.Name == "" || n.parent == nil {
		return nil
	}
	if above := n.parent.Original(); above != nil {
		if at := slices.Index(n.parent.childrenFor(above), n); at >= 0 {
			return above.children[at]
		}
	}
	original, _ := n.original() // the checks say why there is none
	return original
}

// nameFor returns the link name of an original's prefab, as the node spells it if it does.
func (n *Node) nameFor(original *Node) string {
	if prefab, _ := n.LinkedPrefab(); prefab == original.document {
		return n.link.Name
	}
	return original.document.linkName()
}

// childrenFor returns, for each child of the node's original, the child that stands for it, or nil.
func (n *Node) childrenFor(original *Node) []*Node {
	held := map[linkKey][]*Node{}
	for _, child := range n.children {
		held[child.link.key()] = append(held[child.link.key()], child)
	}
	own, prefab := make([]*Node, len(original.children)), n.nameFor(original)
	for i, child := range original.children {
		if key := linkTo(child, prefab).key(); len(held[key]) > 0 && held[key][0].class.Name == child.class.Name {
			own[i], held[key] = held[key][0], held[key][1:]
		}
	}
	return own
}

// Strays reports whether reverting the branch would change it: a node is overridden, or children that
// the file holds are not in the prefab's order, which behaviac's format does not make them follow.
func (n *Node) Strays() bool {
	if n.IsOverridden() {
		return true
	}
	if original := n.Original(); original != nil && !slices.Equal(n.children, n.childrenFor(original)) {
		return true
	}
	return slices.ContainsFunc(n.children, (*Node).Strays)
}
