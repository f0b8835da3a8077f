package workspace

import (
	"cmp"
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/xmlfile"
	"github.com/espalier-bt/espalier/workspace/internal/merge"
)

// A MergeConflict is something on which the two sides of a merge disagree. Until it is
// settled, the file shows our value or place, and keeps what only one side has deleted.
type MergeConflict struct {
	// Node is the root if the conflict is about a local, or a node that has gone. It is nil in the meta.
	Node *Node
	// Field names the node's field, if the conflict is about one.
	Field                 string
	Subject, Ours, Theirs diag.Text
	// Line is that of the node or declaration, in the file as it was read or last settled.
	Line int

	settle func(MergeSide) error
}

// Settle chooses a side, as one command. That and its undo replace all of a
// document's nodes, as [Document.Reload] does, so list the conflicts again afterwards.
func (c MergeConflict) Settle(side MergeSide) error { return c.settle(side) }

// A settler settles the conflicts of one file that which picks.
type settler func(title diag.Text, side MergeSide, which func(int) bool) error

// offer makes a file's conflicts ready to be settled, for as long as current holds.
func offer(found []merge.Conflict, settle settler, current func() bool) (all []MergeConflict) {
	for i, c := range found {
		all = append(all, MergeConflict{Field: c.Field, Line: c.Line, Subject: c.Subject, Ours: c.Sides[Ours], Theirs: c.Sides[Theirs], settle: func(side MergeSide) error {
			if !current() {
				return diag.Say("the conflicts have changed since they were listed")
			}
			return settle(diag.Say("Settle conflict"), side, func(at int) bool { return at == i })
		}})
	}
	return all
}

// heldConflicts lists those of the file as it was read, or as it was last settled.
func (d *Document) heldConflicts() []merge.Conflict {
	if d.file == nil {
		return nil
	}
	found, _ := wordedConflicts(d.file.Root) // reading has refused a file for which this fails
	return found
}

// MergeConflicts lists the conflicts that a merge has left in the document.
func (d *Document) MergeConflicts() []MergeConflict {
	found, file := d.heldConflicts(), d.file
	all := offer(found, d.settleConflicts, func() bool { return d.file == file })
	for i := range all {
		all[i].Node = d.nodeFrom(found[i].Node)
	}
	return all
}

// nodeFrom returns the node that was read from an element or has taken its place, or else the root.
func (d *Document) nodeFrom(e *xmlfile.Element) *Node {
	for n := range d.root.All() {
		if e != nil && n.source == e {
			return n
		}
	}
	return cmp.Or(d.Node(number(e.Get("Id"), RootID)), d.root)
}

// SettleAll settles all the document's conflicts for one side, as one command.
func (d *Document) SettleAll(side MergeSide) error {
	if len(d.heldConflicts()) == 0 {
		return nil
	}
	return d.settleConflicts(diag.Say("Settle all conflicts"), side, everyConflict)
}

func (d *Document) settleConflicts(title diag.Text, side MergeSide, which func(int) bool) error {
	data, err := merge.Settle(d.path, d.encode(isTrue(d.file.Root.Get(noErrorAttribute))), side, which)
	if err != nil {
		return err
	}
	file, top, err := parseTree(d.path, data)
	if err != nil {
		return err
	}
	return d.do(title, func() error {
		remember(d, &d.file)
		remember(d, &d.root)
		remember(d, &d.machine)
		remember(d, &d.documentState)
		d.file = file
		d.read(top)
		return nil
	})
}

// mergeConflicts keeps a tree from being run or exported while it, or a prefab in it, has conflicts.
func (c *checker) mergeConflicts() {
	d := c.document
	for _, found := range d.heldConflicts() {
		n, message := d.nodeFrom(found.Node), conflictProblem(d.path, found).Message
		if n.class.Field(found.Field) != nil && n != d.root { // the problem's place says what it is over
			message = diag.Say("merge conflict (ours: %s; theirs: %s)", found.Sides[Ours], found.Sides[Theirs])
		}
		c.fail(n, "merge-conflict", found.Field, message)
	}
	used := map[*Document]bool{}
	d.reaches(nil, used)
	for _, prefab := range slices.SortedFunc(maps.Keys(used), func(a, b *Document) int { return cmp.Compare(a.path, b.path) }) {
		if len(prefab.heldConflicts()) > 0 {
			c.fail(d.root, "merge-conflict", "", diag.Say("the prefab %s has merge conflicts", prefab.name))
		}
	}
}

// markerProblems points out git's markers in a file whose sides merge cleanly, since nothing else would.
func markerProblems(path string, disk []byte, conflicts int) diag.List {
	if conflicts > 0 || !merge.HasMarkers(disk) {
		return nil
	}
	return diag.List{{
		Severity: diag.Warning, Code: "merge-markers", File: path,
		Message: diag.Say("the file still has git's conflict markers"), Fix: diag.Say("save it, or run espalier settle on it"),
	}}
}

// metaConflicts are the conflicts of one version of the meta.
type metaConflicts struct {
	of    *meta.Meta
	found []merge.Conflict
}

func (t *Types) heldConflicts() []merge.Conflict {
	if w := t.workspace; t.conflicts.of != w.meta && w.hasMeta {
		found, _ := conflictsIn(w.metaPath, w.meta.Bytes()) // reading has refused a file for which this fails
		t.conflicts = metaConflicts{w.meta, found}
	}
	return t.conflicts.found
}

// MergeConflicts lists the conflicts that a merge has left in the meta. Nothing can be exported while there are any.
func (t *Types) MergeConflicts() []MergeConflict {
	listed := t.workspace.meta
	return offer(t.heldConflicts(), t.settleConflicts, func() bool { return t.workspace.meta == listed })
}

// SettleAll settles all the meta's conflicts for one side, as one command.
func (t *Types) SettleAll(side MergeSide) error {
	if len(t.heldConflicts()) == 0 {
		return nil
	}
	return t.settleConflicts(diag.Say("Settle all conflicts"), side, everyConflict)
}

// settleConflicts changes no tree: each has been merged by itself.
func (t *Types) settleConflicts(title diag.Text, side MergeSide, which func(int) bool) error {
	w := t.workspace
	data, err := merge.Settle(w.metaPath, w.meta.Bytes(), side, which)
	if err != nil {
		return err
	}
	settled, err := meta.Parse(w.metaPath, data)
	if err != nil {
		return err
	}
	return w.Group(title, func() error {
		t.replace(settled, settled.Link())
		return nil
	})
}

func (t *Types) mergeProblems() (problems diag.List) {
	w := t.workspace
	for _, c := range t.heldConflicts() {
		problems = append(problems, conflictProblem(w.metaPath, c))
	}
	return append(problems, markerProblems(w.metaPath, w.metaDisk, len(problems))...)
}
