package workspace

import (
	"bytes"
	"os"
	"path/filepath"
)

// An offshoot is the file of a tree or prefab that a command has made from a branch.
type offshoot struct {
	entry Entry
	data  []byte
	// source had the branch, and sourceDisk is what its file held then.
	source     *Document
	sourceDisk []byte
	withdrawn  bool
}

// noteOffshoot makes a new file part of the command that is being recorded.
func (d *Document) noteOffshoot(made *Document) {
	o, c := &offshoot{entry: made.Entry(), data: made.disk, source: d, sourceDisk: d.disk}, d.workspace.command
	made.done, made.saved = nil, nil // filling it was no step of its own
	c.offshoots, c.conditions = append(c.offshoots, o), append(c.conditions, o.restore)
}

// withdraw removes the file once its command is undone, unless it has been edited, or a tree or a saved file may need it.
func (o *offshoot) withdraw() {
	w := o.source.workspace
	made, err := w.Load(o.entry)
	if err != nil || len(made.done)+len(made.undone) > 0 || !bytes.Equal(made.disk, o.data) || made.StaleOnDisk() ||
		!bytes.Equal(o.source.disk, o.sourceDisk) || len(made.Usages()) > 0 {
		return
	}
	if o.withdrawn = os.Remove(made.diskPath) == nil; o.withdrawn { // at worst a spare file stays
		prune(filepath.Dir(made.diskPath), made.shelf().dir)
		made.leave()
		w.list()
		w.relink()
	}
}

// restore writes the file again before its command is redone.
func (o *offshoot) restore() error {
	if !o.withdrawn {
		return nil
	}
	err := o.source.workspace.add(o.entry, o.data)
	o.withdrawn = err != nil
	return err
}
