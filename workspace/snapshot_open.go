package workspace

import (
	"cmp"
	"path/filepath"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/workspace/internal/stash"
)

// OpenSnapshot is like [Open], but the edits in the bytes of a [Snapshot] are unsaved edits again.
// A file that has changed since is among the [Workspace.Conflicts]. Edits that no longer fit, such as
// a rename to a name that has been taken, are written beside their file: copies lists those paths.
func OpenSnapshot(path string, snapshot []byte) (w *Workspace, copies []string, err error) {
	files, err := stash.Decode(snapshot)
	if err != nil {
		return nil, nil, err
	}
	if w, err = Open(path); err != nil {
		return nil, nil, err
	}
	r := restorer{Workspace: w, shared: recoveredStep(true)}
	if err := r.restore(files); err != nil {
		return nil, nil, err
	}
	w.Refresh()
	return w, r.copies, nil
}

// recoveredStep stands in a history for the commands of an earlier session.
func recoveredStep(spreads bool) *command {
	return &command{title: diag.Say("Recovered edits"), spreads: spreads, conditions: []func() error{func() error {
		return diag.Say("recovered edits cannot be undone; to drop them, close without saving")
	}}}
}

type restorer struct {
	*Workspace
	// shared ties together the files that must be saved together.
	shared *command
	copies []string
	placed []placedTree
}

// placedTree is a tree or prefab whose paths have been worked out.
type placedTree struct {
	stash.File
	location
	diskPath string
}

func (r *restorer) restore(files []stash.File) error {
	r.restoring = map[string][]byte{}
	defer func() { r.restoring = nil }()
	for _, f := range files {
		restore := r.place
		switch f.Kind {
		case stash.Meta:
			restore = r.restoreMeta
		case stash.Scenario:
			restore = r.restoreScenario
		}
		if err := restore(f); err != nil {
			return err
		}
	}
	// Only now, since reading a tree reads its prefabs.
	for _, t := range r.placed {
		d, err := r.load(t.path, t.name, t.Kind == stash.Prefab)
		if err != nil {
			return err
		}
		d.diskPath, d.disk = t.diskPath, baseOf(t.File, t.diskPath)
		r.markUnsaved(&d.history, t.File)
		d.changed()
	}
	return nil
}

// readSource returns the content of a tree's file, or what a snapshot has in its place.
func (w *Workspace) readSource(path string) ([]byte, error) {
	if data, ok := w.restoring[path]; ok {
		return data, nil
	}
	return limit.ReadFile(path)
}

// baseOf returns what a file holds if that is what was edited, and else nil, which makes a conflict.
func baseOf(f stash.File, path string) []byte {
	if held := readOutside(path).data; stash.Digest(held) == f.Base {
		return held
	}
	return nil
}

func (r *restorer) markUnsaved(h *history, f stash.File) {
	if f.Shared {
		h.done, r.shared.others = append(h.done, r.shared), append(r.shared.others, h)
	}
	if f.Own || !f.Shared {
		own := recoveredStep(false)
		h.done, own.others = append(h.done, own), []*history{h}
	}
}

func (r *restorer) leaveBeside(path string, f stash.File) error {
	copied, err := keepCopy(path, "mine", f.Data)
	r.copies = append(r.copies, copied)
	return err
}

// place lists a tree or prefab under the name that it was given.
func (r *restorer) place(f stash.File) error {
	s := r.shelfOf(Entry{Prefab: f.Kind == stash.Prefab})
	name, _ := cutSuffixFold(f.Path, treeSuffix)
	oldName, _ := cutSuffixFold(cmp.Or(f.From, f.Path), treeSuffix)
	inFolder := func(path string) string { return filepath.Join(s.dir, filepath.FromSlash(path)) }
	t := placedTree{f, location{name, inFolder(f.Path)}, inFolder(cmp.Or(f.From, f.Path))}
	if !isFile(t.diskPath) && isFile(t.path) { // the move was saved
		t.diskPath, oldName = t.path, name
	}
	switch {
	case t.path == t.diskPath && readOutside(t.path).holds(f.Data):
		return nil
	case !sameFile(t.path, t.diskPath) && vacant(t.path) != nil:
		return r.leaveBeside(t.path, f)
	}
	s.remove(oldName)
	s.insert(name, t.path)
	r.restoring[t.path], r.placed = f.Data, append(r.placed, t)
	return nil
}

func (r *restorer) restoreMeta(f stash.File) error {
	path := cmp.Or(r.metaPath, r.usualMetaPath())
	if readOutside(path).holds(f.Data) {
		return nil
	}
	m, err := parseMeta(path, f.Data)
	if err != nil {
		return err
	}
	r.meta, r.hasMeta, r.metaPath, r.metaDisk, r.metaProblems = m, true, path, baseOf(f, path), m.Link()
	r.markUnsaved(&r.types.history, f)
	return nil
}

func (r *restorer) restoreScenario(f stash.File) error {
	path := filepath.Join(r.Dir(), filepath.FromSlash(f.Path))
	if readOutside(path).holds(f.Data) {
		return nil
	}
	s := &scenario{history: history{workspace: r.Workspace, name: f.Path}, path: path, data: f.Data, disk: baseOf(f, path)}
	if s.disk == nil { // it has no tab in which to choose a version
		return r.leaveBeside(path, f)
	}
	r.scenarios[f.Path] = s
	r.markUnsaved(&s.history, f)
	return nil
}
