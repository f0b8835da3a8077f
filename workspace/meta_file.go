package workspace

import (
	"bytes"
	"path/filepath"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/meta/xmlfile"
	"github.com/espalier-bt/espalier/workspace/internal/upgrade"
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
	sources, problems := w.findMetaSources()
	if w.metaFailure = nil; problems == nil && w.hasMeta && w.hasRead(sources) && !w.types.Modified() {
		return false, nil
	}
	var m *meta.Meta
	if problems == nil {
		m, err = sources.combine()
		problems = diag.From(err, sources.designer.path)
	}
	if !w.hasMeta || problems == nil {
		w.metaPath, w.metaSources = sources.designer.path, sources
	}
	if problems != nil {
		w.metaFailure = problems
		return false, problems
	}
	w.meta, w.hasMeta, w.metaDisk, w.metaOutside, w.metaProblems = m, true, sources.designer.data, nil, m.Link()
	w.types.done, w.types.undone, w.types.saved = nil, nil, nil // an undo would bring back what the file has replaced
	w.metaChanged()
	return true, nil
}

// hasRead reports whether the files are as they were when the types were last read or saved.
func (w *Workspace) hasRead(now metaSources) bool {
	return now.designer.path == w.metaPath && bytes.Equal(now.designer.data, w.metaDisk) && bytes.Equal(now.game.data, w.metaSources.game.data) &&
		(bytes.Equal(now.additions.data, w.metaSources.additions.data) || now.designer.exists() && !now.additions.exists())
}

// MetaPath returns the path of the designer meta, or of the old file that stands in for it. It is "" if there is neither.
func (w *Workspace) MetaPath() string {
	for _, old := range []metaSource{w.metaSources.game, w.metaSources.additions} {
		if w.metaDisk == nil && !w.metaSources.designer.exists() && old.exists() {
			return old.path
		}
	}
	return w.metaPath
}

// LocateMeta has the workspace file name the meta at path, and reads that. It is for a workspace that has none.
func (w *Workspace) LocateMeta(path string) error {
	data, err := limit.ReadFile(path)
	if err != nil {
		return diag.From(err, path)
	}
	if _, err := parseMeta(path, data); err != nil {
		return err
	}
	dir, _ := filepath.Abs(w.Dir()) // on a failure there is no relative path either
	if path, err = filepath.Abs(path); err != nil {
		return err
	}
	if relative, err := filepath.Rel(dir, path); err == nil {
		path = relative
	}
	err = w.rewrite(w.settings, func(root *xmlfile.Element) { root.Set(upgrade.MetaAttribute, filepath.ToSlash(path)) })
	if err == nil {
		_, err = w.ReloadMeta()
	}
	return err
}

// metaDirs lists the folders in which a meta may change or appear.
func (w *Workspace) metaDirs() []string {
	dirs := []string{w.Dir(), w.SourceDir(), resolve(w.SourceDir(), metaFolder)}
	for _, path := range []string{w.metaPath, w.namedMeta()} {
		if dir := filepath.Dir(path); path != "" && !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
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
