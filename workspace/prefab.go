package workspace

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
)

// maxCopies bounds what prefabs that use each other can add to one document.
const maxCopies = 200_000

// follower fills the nodes of prefab instances from their originals.
type follower struct {
	document *Document
	// id numbers a copy, given the id of its original.
	id     func(wanted int) int
	copies int
}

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
	if prefab.reaches(n.document, map[*Document]bool{}) {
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

// follow makes a linked node that is not overridden like its original. One
// whose original is missing stays as it is, for the checks to report.
func (f *follower) follow(n *Node) {
	if n.link.Name == "" || n.link.Overridden {
		return
	}
	original, err := n.original()
	if err != nil || f.copies > maxCopies {
		return
	}
	n.follows, n.class, n.fields, n.disabled = true, original.class, original.fields, original.disabled
	if n.source == nil && !n.commented {
		n.comment = original.comment
	}
	f.followAttachments(n, original)
	f.followChildren(n, original)
}

func (f *follower) followAttachments(n, original *Node) {
	held := n.attachments
	n.attachments = make([]*Node, len(original.attachments))
	for i, a := range original.attachments {
		if i < len(held) && held[i].class == a.class {
			n.attachments[i] = held[i]
			held[i].fields, held[i].disabled = a.fields, a.disabled
		} else {
			n.attachments[i] = f.copy(a, n, "")
		}
	}
}

func (f *follower) followChildren(n, original *Node) {
	type key struct {
		prefab string
		id     int
	}
	keyOf := func(link PrefabLink) key { return key{strings.ToLower(slashed(link.Name)), link.NodeID} }
	wanted, held := map[key]bool{}, map[key]int{}
	for _, child := range original.children {
		wanted[keyOf(linkTo(child, n.link.Name))] = true
	}
	n.children = slices.DeleteFunc(slices.Clone(n.children), func(child *Node) bool {
		held[keyOf(child.link)]++
		return child.link.Name == n.link.Name && !child.link.Overridden && !wanted[keyOf(child.link)]
	})
	fresh, index := len(n.children) == 0, map[string]int{}
	for _, child := range original.children {
		switch k := keyOf(linkTo(child, n.link.Name)); {
		case fresh:
			n.children = append(n.children, f.copy(child, n, n.link.Name))
		case held[k] > 0:
			held[k]--
		default:
			n.children = n.withChild(f.copy(child, n, n.link.Name), index[child.connector])
		}
		index[child.connector]++
	}
}

// linkTo returns the link that a copy of a prefab's node has. A node of a nested instance keeps its own.
func linkTo(original *Node, prefab string) PrefabLink {
	if original.link.Name != "" || original.IsAttachment() {
		return original.link
	}
	return PrefabLink{Name: prefab, NodeID: original.id}
}

func (f *follower) copy(original, parent *Node, prefab string) *Node {
	f.copies++
	n := &Node{document: f.document, class: original.class, className: original.className, id: f.id(original.id), nodeState: nodeState{
		parent: parent, connector: original.connector, fields: original.fields, disabled: original.disabled,
		comment: original.comment, link: linkTo(original, prefab), follows: true,
	}}
	for _, a := range original.attachments {
		n.attachments = append(n.attachments, f.copy(a, n, prefab))
	}
	for _, child := range original.children {
		n.children = append(n.children, f.copy(child, n, prefab))
	}
	return n
}

// refollow brings the document's instances up to date. What a node takes from
// its prefab is derived, not edited, so this is no command and needs no save.
func (d *Document) refollow() {
	f := follower{document: d, id: func(int) int { return d.newID() }}
	var visit func(*Node)
	visit = func(n *Node) {
		for _, child := range n.children {
			visit(child)
		}
		f.follow(n)
	}
	visit(d.root)
	d.changed()
}

// spread updates the loaded documents that use the changed ones as prefabs, and
// returns them all. Prefabs cannot use each other in a circle, so it ends.
func (w *Workspace) spread(changed []*Document) []*Document {
	all := slices.Clone(changed)
	for _, prefab := range changed {
		if !prefab.prefab {
			continue
		}
		for _, d := range w.Documents() {
			if d.uses[prefab] {
				d.outdated = true
				d.refollow()
				for _, reached := range w.spread([]*Document{d}) {
					if !slices.Contains(all, reached) {
						all = append(all, reached)
					}
				}
			}
		}
	}
	return all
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
