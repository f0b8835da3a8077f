package workspace

import (
	"bytes"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/atomicfile"
	"github.com/espalier-bt/espalier/meta/diag"
)

// Types edits a workspace's meta, with undo, as a [Document] edits a tree. Inside
// [Workspace.Group], one command can change both. Each edit gives the workspace a
// new [meta.Meta], so one that a preview runs on never changes. Observers are not
// called for it, since every document is concerned.
type Types struct{ history }

// Types returns the editor of the workspace's meta.
func (w *Workspace) Types() *Types { return &w.types }

// Name returns what the meta file is called.
func (t *Types) Name() string { return t.name }

// edit is how every command changes the meta. change gets a linked copy, which
// replaces the meta unless change fails or leaves it with a new error.
func (t *Types) edit(title diag.Text, change func(*meta.Meta) error) error {
	w := t.workspace
	if !w.hasMeta {
		return w.metaFailure
	}
	before := w.meta.Bytes()
	other, err := meta.Parse(w.metaPath, before)
	if err == nil {
		err = change(other)
	}
	if err != nil {
		return err
	}
	problems := other.Link()
	if err := newError(w.metaProblems, problems); err != nil || bytes.Equal(before, other.Bytes()) {
		return err
	}
	swap := func() {
		w.meta, w.metaProblems, other, problems = other, problems, w.meta, w.metaProblems
		w.metaChanged()
	}
	return w.Group(title, func() error {
		swap()
		w.command.swaps, w.command.types = append(w.command.swaps, swap), t
		return nil
	})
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
func (t *Types) Save() error {
	if !t.Modified() {
		return nil
	}
	w := t.workspace
	if err := checkUnchanged(w.metaPath, w.metaDisk, w.meta.Bytes); err != nil {
		return err
	}
	return t.Overwrite()
}

// Overwrite writes the meta whatever its file now holds.
func (t *Types) Overwrite() error {
	w := t.workspace
	if !w.hasMeta {
		return w.metaFailure
	}
	data := w.meta.Bytes()
	if err := atomicfile.Write(w.metaPath, data); err != nil {
		return err
	}
	w.metaDisk, w.metaOutside, w.metaFailure, t.saved = data, nil, nil, last(t.done)
	return nil
}

// Reload drops the edits and their history, and reads the file again. If it cannot be read, they stay.
func (t *Types) Reload() error {
	_, err := t.workspace.takeMetaFile()
	return err
}

// Touched lists the unsaved documents that a command of the types has changed, as a rename does. They should be saved together.
func (t *Types) Touched() (touched []*Document) {
	for _, c := range slices.Concat(t.done, t.undone) {
		for _, d := range c.documents {
			if d.Modified() && !slices.Contains(touched, d) {
				touched = append(touched, d)
			}
		}
	}
	return touched
}

// Discard is like Reload, but first takes the unsaved commands back from the trees that they changed, as far as those allow.
func (t *Types) Discard() error {
	for t.Modified() && len(t.done) > 0 && !slices.Contains(t.undone, t.saved) {
		if t.Undo() != nil {
			break
		}
	}
	return t.Reload()
}

// rename gives a declaration a new name, and drops a display name that only repeated the old.
func rename(about *meta.About, name string) error {
	if about.DisplayName == about.Name {
		about.DisplayName = ""
	}
	about.Name = name
	return checkDeclaredName(name)
}

// moved returns a list with an item at the place nearest to index.
func moved[T comparable](list []T, item T, index int) []T {
	others := without(list, item)
	return slices.Insert(others, max(0, min(index, len(others))), item)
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

func (w *Workspace) eachDocument(edit func(*Document) error) error {
	for _, d := range w.readable() {
		if err := edit(d); err != nil {
			return err
		}
	}
	return nil
}
