package workspace

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
)

// follower fills the nodes of prefab instances from their originals.
type follower struct {
	document *Document
	// id numbers a copy, given the id of its original.
	id     func(wanted int) int
	copies int
	// updated collects the nodes that have been dealt with.
	updated map[*Node]bool
}

// newFollower returns one for a document that has been read, whose copies get new ids.
func (d *Document) newFollower() *follower {
	return &follower{document: d, id: func(int) int { return d.newID() }, updated: map[*Node]bool{}}
}

// follow makes a linked node that is not overridden like its original. One
// whose original is missing stays as it is, for the checks to report.
func (f *follower) follow(n *Node) {
	if n.link.Name == "" || n.link.Overridden {
		return
	}
	original, err := n.original()
	if err != nil || !f.hasRoom(original.document) {
		f.document.lacksPrefab = true
		return
	}
	f.imitate(n, original, n.link.Name)
}

// imitate gives n the content of original, a node of the named prefab.
func (f *follower) imitate(n, original *Node, prefab string) {
	if f.updated[n] = true; n.source == nil {
		n.className = original.className
	}
	n.follows, n.class, n.fields, n.disabled = true, original.class, original.fields, original.disabled || n.IsDetached()
	// The comment on an instance's top is its own, or that of the prefab that it is nested in.
	if n.source == nil && !n.commented && original.parent != original.document.root {
		n.comment = original.comment
	}
	f.passOnGap(n, original)
	f.followAttachments(n, original)
	f.followChildren(n, original, prefab)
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

// linkKey tells which original a node stands for.
type linkKey struct {
	prefab string
	id     int
}

func (link PrefabLink) key() linkKey {
	return linkKey{strings.ToLower(slashed(link.Name)), link.NodeID}
}

// followChildren drops the children that the original has lost and adds those
// that it has gained. Children that are in the file keep their order.
func (f *follower) followChildren(n, original *Node, prefab string) {
	wanted, held := map[linkKey]bool{}, map[linkKey][]*Node{}
	for _, child := range original.children {
		wanted[linkTo(child, prefab).key()] = true
	}
	var kept []*Node
	for _, child := range n.children {
		held[child.link.key()] = append(held[child.link.key()], child)
		if wanted[child.link.key()] || child.isSaved() && (child.link.Name != n.link.Name || child.link.Overridden) {
			kept = append(kept, child)
		}
	}
	rebuild := !slices.ContainsFunc(kept, (*Node).isSaved)
	if n.children = kept; rebuild {
		n.children = nil
	}
	index := map[string]int{}
	for _, child := range original.children {
		switch key := linkTo(child, prefab).key(); {
		case len(held[key]) > 0:
			own := held[key][0]
			if held[key] = held[key][1:]; own.source == nil && own.follows {
				own.link = linkTo(child, prefab)
				f.imitate(own, child, prefab)
			}
			if rebuild {
				own.connector, n.children = child.connector, append(n.children, own)
			}
		case rebuild:
			n.children = append(n.children, f.copy(child, n, prefab))
		default:
			n.children = n.withChild(f.copy(child, n, prefab), index[child.connector])
		}
		index[child.connector]++
	}
}

// isSaved reports whether the file must hold the node, since its prefab would not bring all of it back.
func (n *Node) isSaved() bool {
	return n.source != nil || !n.follows || n.commented || slices.ContainsFunc(n.children, (*Node).isSaved)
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
	f.updated[n] = true
	f.passOnGap(n, original)
	for _, a := range original.attachments {
		n.attachments = append(n.attachments, f.copy(a, n, prefab))
	}
	for _, child := range original.children {
		n.children = append(n.children, f.copy(child, n, prefab))
	}
	return n
}

// passOnGap notes a copy of a nested instance that could not be filled, which would otherwise pass for a node with no settings.
func (f *follower) passOnGap(n, original *Node) {
	err := original.document.gaps[original]
	if original.isHollow() {
		_, err = original.original()
	}
	switch d := f.document; {
	case err == nil:
		delete(d.gaps, n)
	case d.gaps == nil:
		d.gaps = map[*Node]error{n: err}
	default:
		d.gaps[n] = err
	}
}

// refollow brings the document's instances up to date. What a node takes from
// its prefab is derived, not edited, so this is no command and needs no save.
func (d *Document) refollow() {
	f := d.newFollower()
	var visit func(*Node)
	visit = func(n *Node) {
		if !f.updated[n] {
			f.follow(n)
		}
		for _, child := range n.children {
			visit(child)
		}
	}
	d.lacksPrefab, d.overgrown = false, diag.Text{}
	visit(d.root)
	d.changed()
}

// spread updates the loaded documents that use the changed ones as prefabs, and returns them all.
// Each is updated once, after the prefabs that it uses.
func (w *Workspace) spread(changed []*Document) []*Document {
	all := slices.Clone(changed)
	if !slices.ContainsFunc(changed, (*Document).IsPrefab) {
		return all
	}
	differs, seen := map[*Document]bool{}, map[*Document]bool{}
	for _, d := range changed {
		differs[d] = true
	}
	var update func(*Document) bool
	update = func(d *Document) bool {
		if seen[d] {
			return differs[d]
		}
		seen[d] = true
		stale := false
		for prefab := range d.uses {
			stale = update(prefab) || stale
		}
		if stale && w.documents[d.path] == d {
			if d.outdated = true; !differs[d] {
				differs[d], all = true, append(all, d)
			}
			d.refollow()
		}
		return differs[d]
	}
	for _, d := range w.Documents() {
		update(d)
	}
	slices.SortFunc(all[len(changed):], func(a, b *Document) int { return strings.Compare(a.path, b.path) })
	return all
}
