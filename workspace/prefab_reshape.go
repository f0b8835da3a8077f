package workspace

import (
	"fmt"
	"slices"
	"strings"
)

// An instance takes most changes from its prefab as it is loaded. But its file fixes the class of each
// node that it holds, their order and parents, and which node is the top. A command that changes
// these in a prefab therefore also edits the trees concerned, open or closed.

// A prefabShape is what of a prefab the files of its instances can fix.
type prefabShape struct {
	top     int // RootID if it is empty
	outline string
}

func (d *Document) shape() prefabShape {
	if d.Top() == nil {
		return prefabShape{top: RootID}
	}
	var b strings.Builder
	for n := range d.Top().All() {
		if !n.IsAttachment() {
			fmt.Fprint(&b, n.id, " ", n.parent.id, n.connector, n.class.Name, ";")
		}
	}
	return prefabShape{d.Top().id, b.String()}
}

// noteShape is called before the command first changes a document.
func (c *command) noteShape(d *Document) {
	if d.prefab {
		d.workspace.readable() // closed trees must be read with the prefab as it was
		c.shapes = append(c.shapes, notedShape{d, d.shape()})
	}
}

type notedShape struct {
	prefab *Document
	before prefabShape
}

// reshapeInstances ends a command. The prefabs that it edits join the list, and have their turn.
func (c *command) reshapeInstances() {
	for i := 0; i < len(c.shapes); i++ {
		prefab, before := c.shapes[i].prefab, c.shapes[i].before
		if prefab.Top() == nil || prefab.shape() == before {
			continue
		}
		prefab.changed()
		for _, d := range prefab.workspace.readable() {
			if d.mayContain(prefab) == nil {
				d.reshape(prefab, before.top)
			}
		}
	}
	c.shapes = nil
}

func (d *Document) reshape(prefab *Document, oldTop int) {
	edited := false
	// The innermost come first, so that each is in its final form before it moves.
	for _, n := range slices.Backward(slices.Collect(d.root.All())) {
		if n.parent == nil || n.origin() != prefab || n.link.NodeID != oldTop && n.parent.link.samePrefab(n.link) {
			continue
		}
		original := prefab.Node(n.link.NodeID)
		if n.link.NodeID == oldTop || oldTop == RootID && original == nil {
			original = prefab.Top()
		}
		derived := n.parent.follows && !n.isSaved()
		if !derived && original != nil && (linkTo(original, n.link.Name).key() != n.link.key() || n.misfits(prefab)) {
			d.regraft(n, original)
			edited = true
		}
	}
	if edited {
		d.settle()
	}
}

// misfits reports whether following alone would leave the branch unlike the prefab.
func (n *Node) misfits(prefab *Document) bool {
	if n.origin() == prefab && !n.IsOverridden() {
		switch original := prefab.Node(n.link.NodeID); {
		case original == nil:
			return !n.parent.follows
		case original.class.Name != n.class.Name:
			return n.isSaved() || !n.parent.follows
		case slices.ContainsFunc(n.children, (*Node).isSaved) && n.misplaces(original):
			return true
		}
	}
	return slices.ContainsFunc(n.children, func(child *Node) bool { return child.misfits(prefab) })
}

// misplaces reports whether the node has children that the original has in another order, or the prefab elsewhere.
func (n *Node) misplaces(original *Node) bool {
	previous := -1
	for _, child := range n.children {
		theirs := original.document.Node(child.link.NodeID)
		if !child.link.samePrefab(n.link) || theirs == nil || theirs.parent == nil {
			continue
		}
		at := slices.Index(original.children, theirs)
		if at < 0 && child.isSaved() || at >= 0 && (at < previous || child.connector != theirs.connector) {
			return true
		}
		previous = max(previous, at)
	}
	return false
}

// A graft builds an instance anew from its prefab, out of the nodes that it has.
type graft struct {
	document *Document
	prefab   string
	loose    map[linkKey][]*Node // those whose place is the prefab's to say
	used     map[*Node]*Node     // what has become of each
}

func (d *Document) regraft(top, original *Node) {
	g := graft{d, top.link.Name, map[linkKey][]*Node{}, map[*Node]*Node{}}
	parent, connector, mark := top.parent, top.connector, top.link.instanceMark()
	var overridden [][2]*Node // each with its parent
	for n := range top.All() {
		if !n.IsAttachment() && (n == top || !n.parent.IsOverridden()) {
			if g.loose[n.link.key()] = append(g.loose[n.link.key()], n); n != top && n.IsOverridden() {
				overridden = append(overridden, [2]*Node{n, n.parent})
			}
		}
	}
	d.touch(top)
	marked := top.comment.Text == mark
	if marked {
		top.comment.Text = ""
	}
	grown := g.grow(g.take(original), original, parent, connector)
	for _, pair := range overridden { // one that the prefab has lost stays where it was
		if n, holder := pair[0], g.used[pair[1]]; g.used[n] == nil && holder != nil {
			g.tend(n, original.document)
			n.parent, holder.children = holder, holder.withChild(n, len(holder.children))
		}
	}
	if grown.spot, grown.keptOff = top.spot, top.keptOff; marked {
		d.markInstance(grown)
	}
	d.touch(parent)
	parent.children = slices.Clone(parent.children)
	parent.children[slices.Index(parent.children, top)] = grown
}

// take returns the instance's node for an original, or nil.
func (g graft) take(original *Node) *Node {
	key := linkTo(original, g.prefab).key()
	if len(g.loose[key]) == 0 {
		return nil
	}
	n := g.loose[key][0]
	g.loose[key] = g.loose[key][1:]
	return n
}

func (g graft) grow(own, original, parent *Node, connector string) *Node {
	d, n := g.document, own
	if own == nil || !own.IsOverridden() && own.class.Name != original.class.Name {
		if n = d.newFollower().copy(original, parent, g.prefab); own != nil {
			n.id, n.comment = own.id, own.comment
		}
	}
	d.touch(n)
	n.parent, n.connector, g.used[own] = parent, connector, n
	if n.IsOverridden() {
		g.tend(n, original.document)
		return n
	}
	d.restore(n, original, false)
	n.children = nil
	for _, theirs := range original.children {
		n.children = append(n.children, g.grow(g.take(theirs), theirs, n, theirs.connector))
	}
	return n
}

// tend keeps the children of an overridden node in their places. One that the prefab has lost goes, unless it holds an override.
func (g graft) tend(n *Node, prefab *Document) {
	g.document.touch(n)
	n.link.Overridden, n.follows = n.link.Name != "", false
	var kept []*Node
	for _, child := range n.children {
		switch theirs := prefab.Node(child.link.NodeID); {
		case child.link.Name == "":
			g.tend(child, prefab)
		case child.origin() != prefab || child.isHollow() && theirs == nil:
		case theirs != nil && theirs != prefab.root:
			child = g.grow(child, theirs, n, child.connector)
		case len(child.Overrides()) > 0:
			g.tend(child, prefab)
		default:
			continue
		}
		kept = append(kept, child)
	}
	n.children = kept
}
