package workspace

import (
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
)

// A File has a history of its own and is saved as a whole: a [Document], the [Types], or a scenario that a rename has reached.
type File interface {
	Name() string
	Modified() bool
	Save() error
	Overwrite() error
	Reload() error
	Undo() error
	Redo() error
	UndoTitle() (diag.Text, bool)
	RedoTitle() (diag.Text, bool)

	past() *history
	needsSaving() bool
	draftSave(force bool) (draftSave, error)
}

func (h *history) past() *history { return h }

// Unsaved lists the files that have edits to save.
func (w *Workspace) Unsaved() []File {
	files := []File{&w.types}
	for _, d := range w.Documents() {
		files = append(files, d)
	}
	for _, name := range slices.Sorted(maps.Keys(w.scenarios)) {
		files = append(files, w.scenarios[name])
	}
	return slices.DeleteFunc(files, func(f File) bool { return !f.Modified() })
}

// Entangled lists the unsaved files that share a command with one of the given files, directly or
// through each other, as those of a rename do. On disk they are only right if all are saved.
func (w *Workspace) Entangled(files ...File) []File {
	reached := map[*history]bool{}
	var reach func(h *history)
	reach = func(h *history) {
		if reached[h] {
			return
		}
		reached[h] = true
		for _, c := range slices.Concat(h.done, h.undone) {
			for _, other := range c.histories() {
				if other.awaitsSaving(c) {
					reach(other)
				}
			}
		}
	}
	for _, f := range files {
		reach(f.past())
	}
	return slices.DeleteFunc(w.Unsaved(), func(f File) bool { return !reached[f.past()] })
}

// awaitsSaving reports whether the doing or undoing of a command is among the unsaved changes.
func (h *history) awaitsSaving(c *command) bool {
	at := slices.Index(h.done, c)
	switch saved := slices.Index(h.done, h.saved); {
	case !h.Modified():
		return false
	case h.saved == nil || saved >= 0:
		return at > saved
	}
	return at < 0 // the file holds commands that have been undone
}

// takeBackUnsaved undoes what is not in the file, in all the files that it changed, as far as those allow.
func (h *history) takeBackUnsaved() {
	for h.Modified() && len(h.done) > 0 && !slices.Contains(h.undone, h.saved) && h.Undo() == nil {
	}
}

// unsavedSteps says whether the unsaved changes include edits made in the file itself, and renames that have reached it.
func (h *history) unsavedSteps() (own, spread bool) {
	for _, c := range slices.Concat(h.done, h.undone) {
		if h.awaitsSaving(c) && (slices.Contains(h.done, c) || slices.Contains(h.undone, h.saved)) {
			own, spread = own || !c.spreads, spread || c.spreads
		}
	}
	return own || h.Modified() && !spread, spread
}

// HasOwnEdits reports whether there is more to save than what renames have done to the document.
func (d *Document) HasOwnEdits() bool {
	own, _ := d.unsavedSteps()
	return own
}

// Discard drops the document's own unsaved edits, and keeps a rename that has reached
// it. One that came after such an edit cannot be kept, and is taken back everywhere.
func (d *Document) Discard() error {
	if _, spread := d.unsavedSteps(); !spread {
		return d.Reload()
	}
	for d.HasOwnEdits() && len(d.done) > 0 && d.awaitsSaving(last(d.done)) && d.Undo() == nil {
	}
	if d.HasOwnEdits() {
		return d.Reload()
	}
	return nil
}

// DiscardUndoesRename reports whether [Document.Discard] would take back a rename.
func (d *Document) DiscardUndoesRename() bool {
	edited := false
	for _, c := range d.done {
		if !d.awaitsSaving(c) {
			continue
		}
		if edited = edited || !c.spreads; edited && c.spreads {
			return true
		}
	}
	return false
}
