package desk

import (
	"slices"

	"github.com/espalier-bt/espalier/workspace"
)

// A File is what has its own history and is saved as a whole.
type File = workspace.File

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

// Save saves all of the files or none.
func (d *Desk) Save(files ...File) (err error) {
	d.Batch(func() {
		if err = d.workspace.Save(files...); slices.Contains(files, d.Types()) {
			err = d.Retyped(err)
		}
	})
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
func (d *Desk) Unsaved() []File { return d.announcing(d.workspace.Unsaved()) }

func (d *Desk) announcing(files []File) []File {
	if at := slices.Index(files, File(d.workspace.Types())); at >= 0 {
		files[at] = d.Types()
	}
	return files
}

// SavedWith lists some files and those without which they would be wrong on disk: a
// tree needs the types that it was made for, and the files of a rename need each other.
func (d *Desk) SavedWith(files ...File) []File {
	needed := slices.Clone(files)
	if slices.ContainsFunc(files, File.Modified) {
		needed = append(needed, d.workspace.Types())
	}
	all := slices.Clone(files)
	for _, f := range d.announcing(d.workspace.Entangled(needed...)) {
		if !slices.Contains(all, f) {
			all = append(all, f)
		}
	}
	return all
}
