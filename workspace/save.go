package workspace

import (
	"bytes"
	"errors"
	"io/fs"

	"github.com/espalier-bt/espalier/meta/atomicfile"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/workspace/internal/journal"
	"github.com/espalier-bt/espalier/workspace/internal/merge"
)

const changedOnDisk = "changed-on-disk"

// Bytes returns what saving would put in the file.
func (d *Document) Bytes() []byte {
	data, _ := d.content()
	return data
}

// content serialises the document. The NoError mark follows the checks, except
// where that would make the only change, or a second one beside a single line.
func (d *Document) content() (data []byte, noError bool) {
	if len(d.done) == 0 {
		noError = isTrue(d.file.Root.Get(noErrorAttribute))
		return d.encode(noError), noError
	}
	data = d.encode(d.diskNoError)
	if withinOneLine(data, d.disk) || !d.workspace.hasMeta || d.Check().HasErrors() != d.diskNoError {
		return data, d.diskNoError
	}
	return d.encode(!d.diskNoError), !d.diskNoError
}

// withinOneLine reports whether two texts differ in one line at most.
func withinOneLine(a, b []byte) bool {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return bytes.IndexByte(a, '\n') < 0 && bytes.IndexByte(b, '\n') < 0
}

// Save writes the document if it is modified; errors in the tree do not stop it.
// If the file has changed since it was read, nothing is written and
// [IsConflict] is true of the error. On any failure both the edits and the old
// file remain.
func (d *Document) Save() error { return d.workspace.Save(d) }

// Overwrite writes the document whatever its file now holds.
func (d *Document) Overwrite() error { return d.workspace.save(true, d) }

func (d *Document) needsSaving() bool { return d.Modified() || merge.HasMarkers(d.disk) }

func (d *Document) draftSave(force bool) (draftSave, error) {
	data, noError := d.content()
	change := journal.Change{Path: d.path, From: d.diskPath, Was: d.disk, Data: data, Force: force}
	draft := draftSave{[]journal.Change{change}, func() {
		d.diskPath, d.disk, d.diskNoError, d.saved = d.path, data, noError, last(d.done)
		d.setOutside(nil)
	}}
	if d.isOld() {
		return d.workspace.withBackup(draft, d.path, d.disk), nil
	}
	return draft, nil
}

// checkUnchanged refuses a file that holds neither what was read from it nor what is to be written.
func checkUnchanged(path string, read []byte, toWrite func() []byte) error {
	held, err := limit.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist): // nothing to lose
	case err != nil:
		return diag.From(err, path)
	case !bytes.Equal(held, read) && !bytes.Equal(held, toWrite()):
		return atomicfile.Changed(path)
	}
	return nil
}

// Reload drops the edits and their history, and reads the file again. All nodes
// are new afterwards. If the file cannot be read, nothing changes.
func (d *Document) Reload() error {
	if d.path != d.diskPath {
		d.takeBackUnsaved()
	}
	if err := d.readFile(); err != nil {
		return err
	}
	if d.path != d.diskPath { // the rename could not be taken back, and has yet to be saved
		d.saved = &command{}
	}
	d.workspace.notify(d.workspace.spread([]*Document{d})...)
	return nil
}
