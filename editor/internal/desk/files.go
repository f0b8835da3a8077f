package desk

import (
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// A File is what has its own history and is saved as a whole: a document, or the types.
type File interface {
	Name() string
	Modified() bool
	Save() error
	Reload() error
	Undo() error
	Redo() error
	UndoTitle() (diag.Text, bool)
	RedoTitle() (diag.Text, bool)
}

// types is the meta as a File. The workspace does not announce its changes, so this does.
type types struct {
	*workspace.Types
	desk *Desk
}

func (t types) Save() error   { return t.desk.Retyped(t.Types.Save()) }
func (t types) Reload() error { return t.desk.Retyped(t.Discard()) }
func (t types) Undo() error   { return t.desk.Retyped(t.Types.Undo()) }
func (t types) Redo() error   { return t.desk.Retyped(t.Types.Redo()) }

// Types returns the file that all sheets edit.
func (d *Desk) Types() File { return types{d.workspace.Types(), d} }

// Retyped takes the result of a command on the workspace's types, and brings the desk up to date if it worked.
func (d *Desk) Retyped(err error) error {
	if err == nil {
		d.Recheck()
	}
	return err
}

// ActiveFile returns the file of the tab that is shown, or nil.
func (d *Desk) ActiveFile() File {
	switch {
	case d.sheet != nil:
		return d.Types()
	case d.active != nil:
		return d.active
	}
	return nil
}

// Unsaved lists the files that have edits to save.
func (d *Desk) Unsaved() []File {
	files := []File{d.Types()}
	for _, doc := range d.workspace.Documents() {
		files = append(files, doc)
	}
	return slices.DeleteFunc(files, func(f File) bool { return !f.Modified() })
}

// SavedWith lists some files and those without which they would be wrong on disk: a tree
// needs its blackboard, and the types need the trees that a rename has reached.
func (d *Desk) SavedWith(files ...File) []File {
	touched := d.workspace.Types().Touched()
	needsTypes := func(f File) bool {
		doc, isTree := f.(*workspace.Document)
		return !isTree || doc.Scope().Blackboard != nil || slices.Contains(touched, doc)
	}
	if !d.Types().Modified() || !slices.ContainsFunc(files, needsTypes) {
		return files
	}
	return slices.DeleteFunc(d.Unsaved(), func(f File) bool {
		doc, isTree := f.(*workspace.Document)
		return isTree && !slices.Contains(files, f) && !slices.Contains(touched, doc)
	})
}
