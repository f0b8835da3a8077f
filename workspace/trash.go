package workspace

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/espalier-bt/espalier/meta/atomicfile"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
)

// A deleted file is kept, as it was, in <trashFolder>/<time of deletion>/<trees or prefabs>/<name>.xml.
const (
	trashFolder = ".trash"
	trashTime   = "2006-01-02T150405.000000Z"
	trashTrees  = "trees"
	trashPrefab = "prefabs"
)

// A Trashed is a deleted tree or prefab.
type Trashed struct {
	Entry
	When time.Time
	path string
}

func (w *Workspace) trashDir() string { return filepath.Join(w.Dir(), trashFolder) }

// Delete moves trees and prefabs to the workspace's trash as they stand, unsaved edits included.
// It is no command: [Workspace.Restore] takes it back. What names them is left as it is.
func (w *Workspace) Delete(entries ...Entry) error {
	defer w.Rescan()
	var problems diag.List
	var renamed []File
	for _, e := range entries {
		file, listed := w.shelfOf(e).paths[e.Name]
		if !listed {
			return diag.Say("there is no tree %s", e.Name)
		}
		if d := w.documents[file]; d != nil && d.path != d.diskPath { // it will be restored under its new name, which the other files must then have
			file, renamed = d.diskPath, append(renamed, d)
		}
		problems = append(problems, diag.From(atomicfile.Writable(file), "")...)
	}
	if len(problems) > 0 {
		return problems
	}
	if err := w.Save(w.Entangled(renamed...)...); err != nil {
		return err
	}
	batch := filepath.Join(w.trashDir(), time.Now().UTC().Format(trashTime))
	return w.alone(func() error {
		for _, e := range entries {
			if err := w.discard(e, batch); err != nil {
				return err
			}
		}
		return nil
	})
}

func (w *Workspace) discard(e Entry, batch string) error {
	file := w.shelfOf(e).paths[e.Name]
	d := w.documents[file]
	data, err := limit.ReadFile(file)
	if err != nil {
		return diag.From(err, file)
	}
	if d != nil && d.Modified() {
		if err := checkUnchanged(file, d.disk, d.Bytes); err != nil {
			return err
		}
		data = d.Bytes()
	}
	kind := trashTrees
	if e.Prefab {
		kind = trashPrefab
	}
	kept := filepath.Join(batch, kind, filepath.FromSlash(e.Name)+treeSuffix)
	if err := atomicfile.Write(kept, data); err != nil {
		return err
	}
	if err := os.Remove(file); err != nil {
		w.dropFromTrash(kept)
		return diag.From(err, file)
	}
	if w.shelfOf(e).remove(e.Name); d != nil {
		d.done, d.undone, d.saved = nil, nil, nil // an undo in another file must not bring it back
		d.leave()
	}
	return nil
}

// Trash lists what has been deleted, the latest first.
func (w *Workspace) Trash() (all []Trashed) {
	// What cannot be read cannot be restored either.
	_ = fs.WalkDir(os.DirFS(w.trashDir()), ".", func(relative string, entry fs.DirEntry, err error) error {
		name, isTree := strings.CutSuffix(relative, treeSuffix)
		if parts := strings.SplitN(name, "/", 3); err == nil && isTree && !entry.IsDir() && len(parts) == 3 {
			if when, err := time.Parse(trashTime, parts[0]); err == nil {
				all = append(all, Trashed{Entry{parts[2], parts[1] == trashPrefab}, when, filepath.Join(w.trashDir(), filepath.FromSlash(relative))})
			}
		}
		return nil
	})
	slices.SortStableFunc(all, func(a, b Trashed) int { return b.When.Compare(a.When) })
	return all
}

// Restore takes a tree or prefab out of the trash, under its old name or another.
func (w *Workspace) Restore(t Trashed, name string) error {
	data, err := limit.ReadFile(t.path)
	if err != nil {
		return diag.From(err, t.path)
	}
	if err := w.add(Entry{name, t.Prefab}, data); err != nil {
		return err
	}
	w.dropFromTrash(t.path)
	return nil
}

func (w *Workspace) dropFromTrash(file string) {
	_ = os.Remove(file) // at worst a spare copy stays
	prune(filepath.Dir(file), w.trashDir())
}
