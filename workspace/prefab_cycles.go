package workspace

import "github.com/espalier-bt/espalier/meta/diag"

// linkedPrefabs returns the prefabs to which the document's nodes are linked now.
func (d *Document) linkedPrefabs() map[*Document]bool {
	linked, seen := map[*Document]bool{}, map[string]bool{"": true}
	for n := range d.root.All() {
		if !seen[n.link.Name] {
			seen[n.link.Name] = true
			if prefab, err := n.LinkedPrefab(); err == nil {
				linked[prefab] = true
			}
		}
	}
	return linked
}

// includes reports whether the document has an instance of a prefab, directly or through others.
func (d *Document) includes(prefab *Document, seen map[*Document]bool) bool {
	for linked := range d.linkedPrefabs() {
		if !seen[linked] {
			if seen[linked] = true; linked == prefab || linked.includes(prefab, seen) {
				return true
			}
		}
	}
	return false
}

// mayContain says why the document cannot hold an instance of a prefab, or returns nil.
func (d *Document) mayContain(prefab *Document) error {
	if d == prefab || d.prefab && prefab.includes(d, map[*Document]bool{}) {
		return diag.Say("the prefab %s would contain itself", d.name)
	}
	return nil
}

// refuseCycles says which prefab has come to contain itself by a command, or by its undoing. One that
// cannot be filled is spared: it may have been read in a circle, which has to be open to mending.
func (c *command) refuseCycles() error {
	for _, d := range c.documents {
		if d.prefab && !d.lacksPrefab && d.includes(d, map[*Document]bool{}) {
			return d.mayContain(d)
		}
	}
	return nil
}

// leadsTo is like reaches, but first forgets the prefabs whose instances have been deleted.
func (d *Document) leadsTo(other *Document) bool {
	if !d.reaches(other, map[*Document]bool{}) {
		return false
	}
	for _, user := range d.workspace.documents {
		if !user.prefab || d.workspace.loading[user.path] {
			continue
		}
		linked := user.linkedPrefabs()
		for used := range user.uses {
			if !linked[used] {
				delete(user.uses, used)
				user.outdated = true // an undo that brings the instance back then follows it again
			}
		}
	}
	return d.reaches(other, map[*Document]bool{})
}
