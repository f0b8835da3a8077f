package workspace

import (
	"errors"
	"path/filepath"
	"slices"
	"time"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/dirlock"
	"github.com/espalier-bt/espalier/workspace/internal/journal"
)

// settleWait is how long reading waits for another process to finish its change.
const settleWait = 2 * time.Second

// A draftSave is what saving one [File] takes: changes on disk, and what to note once they are made.
type draftSave struct {
	changes []journal.Change
	saved   func()
}

// Save writes those of the files that are modified, all or none, even if the process is killed
// meanwhile: see [Workspace.Recovered]. The error names every file that is in the way; see
// also [IsConflict]. After a failure both the edits and the old files remain.
func (w *Workspace) Save(files ...File) error {
	var wanted []File
	seen := map[*history]bool{}
	for _, f := range files {
		if f.needsSaving() && !seen[f.past()] {
			wanted, seen[f.past()] = append(wanted, f), true
		}
	}
	return w.save(false, wanted...)
}

// save writes files, and with force whatever they now hold.
func (w *Workspace) save(force bool, files ...File) error {
	var drafts []draftSave
	var changes []journal.Change
	for _, f := range files {
		draft, err := f.draftSave(force)
		if err != nil {
			return err
		}
		drafts, changes = append(drafts, draft), append(changes, draft.changes...)
	}
	if err := w.commit(changes...); err != nil {
		return err
	}
	for _, draft := range drafts {
		draft.saved()
	}
	for _, f := range files { // only now, so that no observer sees half of a change as saved
		if d, ok := f.(*Document); ok {
			w.notify(d)
		}
	}
	return nil
}

func (w *Workspace) commit(changes ...journal.Change) error {
	if len(changes) == 0 {
		return nil
	}
	return w.alone(func() error { return journal.Apply(w.journalFolders(), changes) })
}

// alone calls do while no other Espalier changes the workspace's files, and none has left a change unfinished.
func (w *Workspace) alone(do func() error) error {
	return dirlock.With(w.Dir(), func() error {
		if err := w.settle(); err != nil {
			return err
		}
		return do()
	})
}

func (w *Workspace) journalFolders() journal.Folders {
	folders := journal.Folders{Workspace: w.Dir(), Trees: w.SourceDir(), Prefabs: w.PrefabDir()}
	if w.metaPath != "" {
		folders.Meta = filepath.Dir(w.metaPath)
	}
	return folders
}

func (w *Workspace) settle() error {
	notices, err := journal.Settle(w.journalFolders())
	w.recovered, w.unsettled = append(w.recovered, notices...), diag.From(err, "")
	return err
}

// awaitChange waits for another process's change to end, or settles it if that process
// is dead. It reports whether there was one. Otherwise it neither locks nor writes.
func (w *Workspace) awaitChange() bool {
	if w.unsettled = nil; !journal.Pending(w.journalFolders()) {
		return false
	}
	var busy diag.Diagnostic
	if err := dirlock.Within(settleWait, w.Dir(), w.settle); w.unsettled == nil && errors.As(err, &busy) {
		busy.Severity = diag.Warning
		w.unsettled = diag.List{busy}
	}
	return true
}

// Recovered says what has been done about saves that were cut short, as by a kill, since it was last
// called. Opening, refreshing and saving each finish or undo such a save first, and never overwrite
// a file that has been changed since. One that cannot be settled stays among the [Workspace.Problems].
func (w *Workspace) Recovered() diag.List {
	notices := w.recovered
	w.recovered = nil
	return notices
}

// IsConflict reports whether a save failed because a file had changed on
// disk. After a [Workspace.Refresh], the file is among the [Workspace.Conflicts].
func IsConflict(err error) bool {
	return slices.ContainsFunc(diag.From(err, ""), func(d diag.Diagnostic) bool { return d.Code == changedOnDisk })
}
