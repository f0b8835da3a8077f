package workspace

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
)

const treeSuffix = ".xml"

// prefabFolders are the names that behaviac's designer has given the prefabs' folder.
var prefabFolders = []string{"Prefabs", "预制文件集"}

// shelf lists the tree files in one folder. Names are only ever looked up in
// it, never joined to a path, so none can lead out of the folder.
type shelf struct {
	dir      string
	names    []string
	paths    map[string]string // by name
	folded   map[string]string // names, by their lower case
	stamps   map[string]stamp  // by name
	vouched  map[string]stamp  // the trusted stamps, by path
	empty    []string          // the folders with nothing in them
	problems diag.List
}

// Trees lists the names of the trees, sorted: their paths below the source
// folder, with slashes and no extension.
func (w *Workspace) Trees() []string { return slices.Clone(w.trees.names) }

// Prefabs lists the names of the prefabs, sorted: their paths below the prefabs' folder.
func (w *Workspace) Prefabs() []string { return slices.Clone(w.prefabs.names) }

// Tree returns the tree with the given name, loading it on first use. Back
// slashes and wrong case are tolerated.
func (w *Workspace) Tree(name string) (*Document, error) {
	if found, ok := w.trees.find(name); ok {
		return w.load(w.trees.paths[found], found, false)
	}
	return nil, diag.Diagnostic{Code: "missing-tree", File: w.path, Message: diag.Say("there is no tree %s", name)}
}

// Prefab is like [Workspace.Tree], for a prefab.
func (w *Workspace) Prefab(name string) (*Document, error) {
	if found, ok := w.prefabs.find(name); ok {
		return w.load(w.prefabs.paths[found], found, true)
	}
	return nil, diag.Diagnostic{Code: "missing-prefab", File: w.path, Message: diag.Say("there is no prefab %s", name)}
}

// Rescan lists the folders again, to pick up files that were added or removed outside.
func (w *Workspace) Rescan() {
	w.list()
	w.notify(w.relink()...)
}

func (w *Workspace) list() {
	source := resolve(w.Dir(), w.settings.Folder)
	earlier := w.prefabs
	w.trees, w.prefabs, w.overview = scan(source, &w.trees), emptyShelf(filepath.Join(source, "..", prefabFolders[0])), overview{}
	if !isDir(source) {
		w.trees.problems = diag.List{{
			Severity: diag.Warning, Code: "missing-folder", File: w.path, Line: w.file.Root.Line,
			Message: diag.Say("the source folder %s does not exist", source),
		}}
	}
	for _, name := range prefabFolders {
		if dir := resolve(source, "../"+name); isDir(dir) && dir != source {
			w.prefabs = scan(dir, &earlier)
			break
		}
	}
	w.listMoved()
}

// relink lets the documents find the trees and prefabs that have come or gone, and returns those that it changed.
func (w *Workspace) relink() (changed []*Document) {
	w.overview = overview{}
	for _, d := range w.Documents() {
		if d.forgetSurvey(); d.lacksPrefab {
			d.outdated = true
			d.refollow()
			changed = append(changed, w.spread([]*Document{d})...)
		}
	}
	return changed
}

func emptyShelf(dir string) shelf {
	return shelf{dir: dir, paths: map[string]string{}, folded: map[string]string{}, stamps: map[string]stamp{}, vouched: map[string]stamp{}}
}

func scan(dir string, earlier *shelf) shelf {
	s := emptyShelf(dir)
	// The callback records each failure and goes on, so the walk itself cannot fail.
	_ = fs.WalkDir(os.DirFS(dir), ".", func(relative string, entry fs.DirEntry, err error) error {
		full := filepath.Join(dir, filepath.FromSlash(relative))
		if err == nil && relative != "." {
			s.noteFolders(relative, entry.IsDir())
		}
		switch {
		case err != nil:
			if entry != nil {
				s.problems = append(s.problems, diag.From(err, full)...)
			}
		case relative == ".":
		case entry.IsDir():
			if isHidden(entry.Name()) || strings.EqualFold(entry.Name(), metaFolder) {
				return fs.SkipDir
			}
		default:
			if name, ok := cutSuffixFold(relative, treeSuffix); ok && s.admits(entry, full) {
				s.reconsider(name, full, earlier)
			}
		}
		return nil
	})
	slices.Sort(s.names)
	return s
}

// admits reports a link that leads out of the folder, since a tree's name would then reach any file.
func (s *shelf) admits(entry fs.DirEntry, path string) bool {
	err := limit.Entry(s.dir, path, entry)
	s.problems = append(s.problems, diag.From(err, path)...)
	return err == nil
}

func (s *shelf) add(name, path string) { s.record(name, path, stampOf(path)) }

func (s *shelf) record(name, path string, now stamp) {
	s.names = append(s.names, name)
	s.paths[name], s.folded[strings.ToLower(name)], s.stamps[name] = path, name, now
}

func (s *shelf) insert(name, path string) {
	s.add(name, path)
	slices.Sort(s.names)
}

func (s *shelf) remove(name string) {
	s.names = without(s.names, name)
	delete(s.paths, name)
	delete(s.folded, strings.ToLower(name))
}

// find returns the listed spelling of a name.
func (s *shelf) find(name string) (string, bool) {
	if _, ok := s.paths[name]; ok {
		return name, true
	}
	name = strings.ToLower(path.Clean(slashed(strings.TrimSpace(name))))
	found, ok := s.folded[name]
	if !ok {
		found, ok = s.folded[strings.TrimSuffix(name, treeSuffix)]
	}
	return found, ok
}
