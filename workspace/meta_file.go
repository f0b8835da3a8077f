package workspace

import (
	"bytes"
	"path/filepath"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
)

const (
	metaSuffix = ".meta.xml"
	metaFolder = "behaviac_meta"
)

// ReloadMeta reads the meta file again, and reports whether it said something
// new. Documents keep their nodes, edits and history. Observers are not called,
// since every document is concerned. A file that is gone or cannot be read leaves
// the types as they were, and is among the [Workspace.Problems] until it is mended.
// While [Types] has unsaved edits nothing is taken, and a file that has changed is a conflict: see [IsConflict].
func (w *Workspace) ReloadMeta() (changed bool, err error) {
	if w.types.Modified() {
		return false, w.compareMetaFile()
	}
	w.metaOutside = nil
	return w.takeMetaFile()
}

func (w *Workspace) takeMetaFile() (changed bool, err error) {
	path, data, problems := w.readMeta()
	if w.metaFailure = nil; problems == nil && w.hasMeta && path == w.metaPath && bytes.Equal(data, w.metaDisk) && !w.types.Modified() {
		return false, nil
	}
	var m *meta.Meta
	if problems == nil {
		m, err = parseMeta(path, data)
		problems = diag.From(err, path)
	}
	if !w.hasMeta || problems == nil {
		w.metaPath = path
	}
	if problems != nil {
		w.metaFailure = problems
		return false, problems
	}
	w.meta, w.hasMeta, w.metaDisk, w.metaOutside, w.metaProblems = m, true, data, nil, m.Link()
	w.types.done, w.types.undone, w.types.saved = nil, nil, nil // an undo would bring back what the file has replaced
	w.metaChanged()
	return true, nil
}

func (w *Workspace) readMeta() (path string, data []byte, problems diag.List) {
	candidates := w.metaCandidates()
	found := slices.IndexFunc(candidates, isFile)
	if found < 0 {
		return "", nil, diag.List{{
			Code: "missing-meta", File: w.path, Line: w.file.Root.Line,
			Message: diag.Say("the workspace has no meta, so its types are unknown"), Fix: diag.Say("put it at %s", candidates[0]),
		}}
	}
	data, err := limit.ReadFile(candidates[found])
	return candidates[found], data, diag.From(err, candidates[found])
}

// metaCandidates lists where the meta may be, in the order in which behaviac's designer looks.
func (w *Workspace) metaCandidates() []string {
	folder := resolve(w.SourceDir(), metaFolder)
	candidates := []string{resolve(folder, w.Stem()+metaSuffix)}
	for _, name := range namesEnding(folder, metaSuffix) {
		candidates = append(candidates, filepath.Join(folder, name))
	}
	return append(candidates,
		resolve(w.Dir(), w.Stem()+metaSuffix), resolve(w.Dir(), oldMetaPath(w.file.Root)), resolve(w.SourceDir(), "behaviac.bb.xml"))
}

// metaDirs lists the folders in which a meta may change or appear.
func (w *Workspace) metaDirs() []string {
	dirs := []string{w.Dir(), w.SourceDir(), resolve(w.SourceDir(), metaFolder)}
	if dir := filepath.Dir(w.metaPath); w.metaPath != "" && !slices.Contains(dirs, dir) {
		dirs = append(dirs, dir)
	}
	return dirs
}

// metaChanged brings the documents up to date with a meta that was replaced or linked again.
func (w *Workspace) metaChanged() {
	documents := w.Documents()
	for _, d := range documents {
		d.outdated = true
		d.reclassify()
		d.changed()
	}
	w.overview = overview{}
}
