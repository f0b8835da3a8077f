package workspace

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
)

// linkedPrefab returns the prefab that a link names, by its path from the source folder.
func (w *Workspace) linkedPrefab(link PrefabLink) (*Document, error) {
	name := path.Clean(slashed(link.Name))
	folder, below, _ := strings.Cut(strings.TrimPrefix(name, "../"), "/")
	if _, ok := w.prefabs.find(below); ok && strings.EqualFold(folder, filepath.Base(w.prefabs.dir)) {
		return w.Prefab(below)
	}
	return nil, diag.Say("there is no prefab %s", link.Name)
}

// original returns the node of the prefab that n is linked to.
func (n *Node) original() (*Node, error) {
	prefab, err := n.document.workspace.linkedPrefab(n.link)
	if err != nil {
		return nil, err
	}
	if prefab.leadsTo(n.document) {
		return nil, diag.Say("the prefab %s contains itself", prefab.name)
	}
	n.document.uses[prefab] = true
	original := prefab.Node(n.link.NodeID)
	if original == nil || original.IsAttachment() || original.class.Name != n.class.Name {
		return nil, diag.Say("the prefab %s has no %s #%d", prefab.name, n.class.Name, n.link.NodeID)
	}
	return original, nil
}

// reaches reports whether the document is other, or follows it through any number of prefabs.
func (d *Document) reaches(other *Document, seen map[*Document]bool) bool {
	if d == other {
		return true
	}
	for used := range d.uses {
		if !seen[used] {
			if seen[used] = true; used.reaches(other, seen) {
				return true
			}
		}
	}
	return false
}

// isHollow reports whether the node is a stub that its prefab could not fill.
func (n *Node) isHollow() bool {
	return n.link.Name != "" && !n.link.Overridden && !n.follows && n.readAsStub()
}

func (n *Node) readAsStub() bool {
	_, full := n.source.Lookup("Enable")
	return n.source != nil && !full && n.source.Child(connectorElement) == nil
}

// override cuts a node loose from its prefab because it is about to change. An
// attachment's owner is overridden with it.
func (d *Document) override(n *Node) error {
	if n.IsAttachment() {
		d.touch(n)
		n = n.parent
	}
	if n.isHollow() {
		return diag.Say("this node cannot be changed while its prefab %s is missing", n.link.Name)
	}
	if n.follows {
		d.keepBorrowed()
	}
	if d.touch(n); n.link.Name != "" {
		n.link.Overridden, n.follows = true, false
	}
	return nil
}

// leaveInstance unlinks a branch that is moving out of the instance it belongs to.
func (d *Document) leaveInstance(n *Node, prefab string) {
	if n.link.Name != prefab || n.isHollow() {
		return
	}
	d.touch(n)
	n.link, n.follows = noLink, false
	for _, child := range n.children {
		d.leaveInstance(child, prefab)
	}
}
