package debugger

import (
	"slices"

	"github.com/espalier-bt/espalier/editor/internal/timeline"
	"github.com/espalier-bt/espalier/export"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/workspace"
)

// exports remembers the hashes of the editor's own exports, for one version of the desk.
type exports struct {
	version int
	trees   map[string]exportedTree
}

// An exportedTree has no doc if the workspace lacks it, and no hash if it has errors.
type exportedTree struct {
	doc  *workspace.Document
	hash string
}

func (d *Debugger) exportOf(tree string) exportedTree {
	if d.exports.trees == nil || d.exports.version != d.desk.Version() {
		d.exports = exports{d.desk.Version(), map[string]exportedTree{}}
	}
	own, known := d.exports.trees[tree]
	if !known {
		if doc, err := d.desk.Workspace().Tree(tree); err == nil {
			own.doc = doc
			if t, err := export.Tree(doc); err == nil {
				own.hash = t.Hash()
			}
		}
		d.exports.trees[tree] = own
	}
	return own
}

// spelling returns a tree's name as the source has it.
func (d *Debugger) spelling(folded string) string {
	for tree := range d.timeline.Latest().Hashes {
		if timeline.KeyOf(tree, 0).Tree == folded {
			return tree
		}
	}
	if doc := d.exportOf(folded).doc; doc != nil {
		return doc.Name()
	}
	return folded
}

// outdated lists the trees that ran in another version than the editor has.
func (d *Debugger) outdated(s *timeline.State) (trees []string) {
	for tree, hash := range s.Hashes {
		if own := d.exportOf(tree); hash != "" && own.doc != nil && own.hash != hash {
			trees = append(trees, own.doc.Name())
		}
	}
	slices.Sort(trees)
	return slices.Compact(trees)
}

func (d *Debugger) versionError(tree string, s *timeline.State) error {
	own := d.exportOf(tree)
	switch {
	case own.doc == nil || !slices.Contains(d.outdated(s), own.doc.Name()):
		return nil
	case d.Lacks(Rewinding) == nil:
		return diag.Say("%s has been edited since this tick; step or play to see it run", own.doc.Name())
	}
	if d.isPushed(own.doc.Name()) {
		return diag.Say("%s has been pushed; step or play to see it run", own.doc.Name())
	}
	return diag.Say("another version of %s ran in this tick, so its nodes are not lit", own.doc.Name())
}

// Mismatch says why the run at the cursor cannot be shown on the active tree, or else on another. It is nil if it can.
func (d *Debugger) Mismatch() error {
	s := d.State()
	if doc := d.desk.Active(); doc != nil && !doc.IsPrefab() {
		if err := d.versionError(doc.Name(), s); err != nil {
			return err
		}
	}
	if s.Tree != "" && d.exportOf(s.Tree).doc == nil {
		return diag.Say("the agent runs %s, which this workspace does not have", s.Tree)
	}
	if trees := d.outdated(s); len(trees) > 0 && d.Lacks(Rewinding) != nil {
		return d.versionError(trees[0], s)
	}
	return nil
}

// CanPush reports whether the source runs a tree that a push would bring up to date.
func (d *Debugger) CanPush() bool {
	return d.Lacks(Pushing) == nil && d.Lacks(Rewinding) != nil && len(d.outdated(d.timeline.Latest())) > 0
}

func (d *Debugger) isPushed(tree string) bool {
	hash, pushed := d.pushed[tree]
	return pushed && hash == d.exportOf(tree).hash
}

// Node returns the node that a place names at the cursor. It is nil if the editor lacks that version of the tree.
func (d *Debugger) Node(place runtime.Place) *workspace.Node { return d.nodeIn(d.State(), place) }

func (d *Debugger) nodeIn(s *timeline.State, place runtime.Place) *workspace.Node {
	if place.Tree == "" || d.exportOf(place.Tree).doc == nil || d.versionError(place.Tree, s) != nil {
		return nil
	}
	return d.exportOf(place.Tree).doc.Node(place.Node)
}

// Involves reports whether the watched agent has run a tree.
func (d *Debugger) Involves(doc *workspace.Document) bool {
	name := timeline.KeyOf(doc.Name(), 0).Tree
	for key := range d.timeline.Latest().Nodes {
		if key.Tree == name {
			return true
		}
	}
	return name == timeline.KeyOf(d.Watched().Tree, 0).Tree
}
