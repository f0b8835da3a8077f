package workspace

import (
	"fmt"
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/meta/atomicfile"
	"github.com/espalier-bt/espalier/meta/diag"
)

// A Conflict is a file that another program has changed or removed while it had unsaved edits.
// Whichever version is chosen, the other is first written to a file beside it.
type Conflict struct {
	Name, Path string
	// Removed is set if the file is gone, and Broken if its new version cannot be read.
	Removed, Broken bool

	side side
}

// A side is the editor's side of a conflict: a document, the types or a scenario.
type side interface {
	Bytes() []byte
	// outrank makes the edits count as changes to what the file now holds.
	outrank(theirs *outside) error
	giveWay(theirs *outside) error
}

// Conflicts lists the conflicts that the last [Workspace.Refresh] found, and that still stand.
func (w *Workspace) Conflicts() (all []Conflict) {
	add := func(h *history, path string, o *outside, s side) {
		if o != nil && h.Modified() {
			all = append(all, Conflict{Name: h.name, Path: path, Removed: o.removed, Broken: o.failure != nil, side: s})
		}
	}
	add(&w.types.history, w.metaPath, w.metaOutside, typesSide{&w.types})
	for _, d := range w.Documents() {
		add(&d.history, d.diskPath, d.outside, d)
	}
	for _, name := range slices.Sorted(maps.Keys(w.scenarios)) {
		s := w.scenarios[name]
		add(&s.history, s.path, s.outside, s)
	}
	return all
}

func (w *Workspace) conflictProblems() (problems diag.List) {
	for _, c := range w.Conflicts() {
		if !c.Broken {
			problems = append(problems, diag.Diagnostic{
				Severity: diag.Warning, Code: changedOnDisk, File: c.Path,
				Message: diag.Say("the file was changed by another program since it was opened"), Fix: diag.Say("save it to choose a version"),
			})
		}
	}
	return problems
}

// KeepMine keeps the edits, which the next save writes; a removed file is written again at once.
// It returns the path of the copy of the other version, or "" if there is none.
func (c Conflict) KeepMine() (copied string, err error) {
	theirs := readOutside(c.Path)
	if theirs.failure != nil {
		return "", theirs.failure
	}
	if !theirs.removed {
		if copied, err = keepCopy(c.Path, "theirs", theirs.data); err != nil {
			return "", err
		}
	}
	return copied, c.side.outrank(theirs)
}

// TakeTheirs reads the file again, or lets the document go if that is gone. It returns the path of the copy of the edited version.
func (c Conflict) TakeTheirs() (copied string, err error) {
	if copied, err = keepCopy(c.Path, "mine", c.side.Bytes()); err != nil {
		return "", err
	}
	return copied, c.side.giveWay(readOutside(c.Path))
}

// keepCopy writes data beside a file, under a name that is no tree's and that holds nothing else.
func keepCopy(path, whose string, data []byte) (string, error) {
	name := path + "." + whose
	for i := 2; vacant(name) != nil && !readOutside(name).holds(data); i++ {
		name = fmt.Sprintf("%s.%s-%d", path, whose, i)
	}
	return name, atomicfile.Write(name, data)
}

// forgetSaved says that no step of the history is what the file holds.
func (h *history) forgetSaved() { h.saved = &command{} }

func (d *Document) outrank(theirs *outside) error {
	if theirs.removed {
		err := d.workspace.save(false, d)
		d.workspace.Rescan()
		return err
	}
	d.disk = theirs.data
	d.forgetSaved()
	d.setOutside(nil)
	return nil
}

func (d *Document) giveWay(theirs *outside) error {
	if !theirs.removed {
		return d.Reload()
	}
	d.leave()
	d.workspace.notify(d)
	return nil
}

func (s *scenario) giveWay(*outside) error { return s.Reload() }

func (s *scenario) outrank(theirs *outside) error {
	s.disk, s.outside = theirs.data, nil
	s.forgetSaved()
	return nil
}

// compareScenarios looks at the files of those that have unsaved edits, and reports whether it found a new conflict.
func (w *Workspace) compareScenarios() (isNew bool) {
	for _, s := range w.scenarios {
		seen := s.outside
		if s.outside = nil; !s.Modified() {
			continue
		}
		if found := readOutside(s.path); !found.removed && !found.holds(s.disk) && !found.holds(s.data) {
			s.outside, isNew = found, isNew || found.failure == nil && !found.same(seen)
		}
	}
	return isNew
}

type typesSide struct{ *Types }

func (t typesSide) Bytes() []byte          { return t.workspace.meta.Bytes() }
func (t typesSide) giveWay(*outside) error { return t.Discard() }

func (t typesSide) outrank(theirs *outside) error {
	w := t.workspace
	w.metaDisk, w.metaOutside, w.metaFailure = theirs.data, nil, nil
	t.forgetSaved()
	return nil
}

// compareMetaFile looks at the meta file while the types have unsaved edits, and takes nothing from it.
func (w *Workspace) compareMetaFile() error {
	found := readOutside(w.metaPath)
	w.metaOutside, w.metaFailure = nil, nil
	switch {
	case found.removed || found.holds(w.metaDisk): // a save loses nothing
		return nil
	case found.holds(w.meta.Bytes()):
		w.metaDisk = found.data
		return nil
	case found.failure == nil:
		_, err := parseMeta(w.metaPath, found.data)
		found.failure = diag.From(err, w.metaPath)
	}
	if w.metaOutside, w.metaFailure = found, found.failure; found.failure != nil {
		return found.failure
	}
	return checkUnchanged(w.metaPath, w.metaDisk, w.meta.Bytes)
}
