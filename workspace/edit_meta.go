package workspace

import (
	"bytes"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace/internal/journal"
	"github.com/espalier-bt/espalier/workspace/internal/merge"
	"github.com/espalier-bt/espalier/workspace/internal/revision"
)

// Types edits a workspace's meta, with undo, as a [Document] edits a tree. Inside
// [Workspace.Group], one command can change both. Each edit gives the workspace a
// new [meta.Meta], so one that a preview runs on never changes. Observers are not
// called for it, since every document is concerned.
type Types struct {
	history
	conflicts metaConflicts
}

// Types returns the editor of the workspace's meta.
func (w *Workspace) Types() *Types { return &w.types }

// Name returns what the meta file is called.
func (t *Types) Name() string { return t.name }

// Change edits the meta as one command. change gets a linked copy to do with as it
// likes, and must keep the pointers of the declarations that survive: that is how a
// rename is told from a deletion, and how arguments stay with their parameters.
//
// The meta's own references follow, and so do all trees, prefabs and scenarios, open
// or closed. What names a deleted declaration is left for the checks to report. The
// change is refused if it brings a bad name, type or default, or any other new error.
func (t *Types) Change(title diag.Text, change func(*meta.Meta) error) (dropped []Dropped, err error) {
	w := t.workspace
	if !w.hasMeta {
		return nil, w.metaFailure
	}
	r, err := revision.Make(w.meta, w.metaPath, change)
	if err != nil {
		return nil, err
	}
	if !w.settings.Extended() && len(r.New.Blackboards) > len(r.Old.Blackboards) {
		return nil, beyondBehaviac(rootClass.Field(blackboardField).Title, w.settings.Language)
	}
	other, problems := r.New, r.Problems
	if err := newError(w.metaProblems, problems); err != nil || bytes.Equal(w.meta.Bytes(), other.Bytes()) {
		return nil, err
	}
	var plans []*restatement
	var scenarios []restatedScenario
	if r.Matters() {
		for _, d := range w.readable() {
			plans = append(plans, d.restate(r))
		}
		scenarios = scenarioTrees{workspace: w}.restate(r)
	}
	err = w.spreading(title, func() error {
		for _, plan := range plans {
			plan.apply()
			dropped = append(dropped, plan.dropped...)
		}
		for _, s := range scenarios {
			s.apply()
		}
		t.replace(other, problems)
		return nil
	})
	return dropped, err
}

// replace gives the workspace another meta, as part of the command that is being recorded.
func (t *Types) replace(other *meta.Meta, problems diag.List) {
	w := t.workspace
	swap := func() {
		w.meta, w.metaProblems, other, problems = other, problems, w.meta, w.metaProblems
		w.metaChanged()
	}
	swap()
	w.command.swaps = append(w.command.swaps, swap)
	w.command.include(&t.history)
}

func newError(before, after diag.List) error {
	for _, problem := range after {
		isOld := slices.ContainsFunc(before, func(old diag.Diagnostic) bool { return old.Message.String() == problem.Message.String() })
		if problem.Severity == diag.Error && !isOld {
			return problem.Message
		}
	}
	return nil
}

// Save writes the meta if it is modified. If the file has changed since it was read,
// as it does when a game declares its types, nothing is written and the error is a
// conflict: see [IsConflict].
func (t *Types) Save() error { return t.workspace.Save(t) }

// Overwrite writes the meta whatever its file now holds.
func (t *Types) Overwrite() error { return t.workspace.save(true, t) }

func (t *Types) needsSaving() bool { return t.Modified() || merge.HasMarkers(t.workspace.metaDisk) }

func (t *Types) draftSave(force bool) (draftSave, error) {
	w := t.workspace
	if !w.hasMeta {
		return draftSave{}, w.metaFailure
	}
	change := journal.Change{Path: w.metaPath, Was: w.metaDisk, Data: w.meta.Bytes(), Force: force}
	return w.withOldMetaKept(draftSave{[]journal.Change{change}, func() {
		w.metaDisk, w.metaOutside, w.metaFailure, t.saved = change.Data, nil, nil, last(t.done)
	}}), nil
}

// Reload drops the edits and their history, and reads the file again. If it cannot be read, they stay.
func (t *Types) Reload() error {
	_, err := t.workspace.takeMetaFile()
	return err
}

// Discard is like Reload, but first takes the unsaved commands back from the trees that they changed, as far as those allow.
func (t *Types) Discard() error {
	t.takeBackUnsaved()
	return t.Reload()
}

// readable loads every tree and prefab, and lists those that can be read. The checks report the rest.
func (w *Workspace) readable() (all []*Document) {
	for _, shelf := range []*shelf{&w.trees, &w.prefabs} {
		for _, name := range shelf.names {
			if d, err := w.load(shelf.paths[name], name, shelf == &w.prefabs); err == nil {
				all = append(all, d)
			}
		}
	}
	return all
}
