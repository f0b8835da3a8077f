package workspace

import (
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
)

// maxCopies bounds the nodes and attachments that prefabs add to one document.
const maxCopies = 200_000

// excess says which limit the document is past, or is zero. Such a one still
// opens, so that it can be cut down, but it is neither checked further nor copied into others.
func (d *Document) excess() diag.Text {
	if !d.overgrown.IsZero() {
		return d.overgrown
	}
	if d.measured == nil {
		excess := d.measure()
		d.measured = &excess
	}
	return *d.measured
}

func (d *Document) measure() diag.Text {
	nodes, depth := d.root.extent()
	if d.machine { // its export has a node that holds the states
		nodes, depth = nodes+1, depth+1
	}
	return limit.Excess(nodes, depth)
}

// extent counts the nodes of a branch, and the levels below its top.
func (n *Node) extent() (nodes, depth int) {
	for _, child := range n.children {
		below, levels := child.extent()
		nodes, depth = nodes+below, max(depth, levels+1)
	}
	return nodes + 1, depth
}

// hasRoom reports whether another instance of a prefab may be filled. If not, the document is overgrown.
func (f *follower) hasRoom(prefab *Document) bool {
	switch d := f.document; {
	case !d.overgrown.IsZero():
	case !prefab.overgrown.IsZero():
		d.overgrown = prefab.overgrown
	case !prefab.excess().IsZero():
		d.overgrown = diag.Say("prefab %s: %s", prefab.name, prefab.excess())
	case f.copies > maxCopies:
		d.overgrown = diag.Say("prefabs add more than the limit of %d nodes and attachments to %s", maxCopies, d.name)
	}
	return f.document.overgrown.IsZero()
}
