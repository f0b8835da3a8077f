package main

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/runtime/scenario"
)

// suite is some scenarios and the trees that they run on.
type suite struct {
	library *runtime.Library
	names   func(tree string, node int) string
	trees   []string
	paths   []string
	// folders are those that the scenarios were sought in.
	folders []string
}

func workspaceSuite(c *console, path string) (*suite, error) {
	w, err := c.open(path)
	if err != nil {
		return nil, err
	}
	s := &suite{names: preview.Names(w), trees: w.Trees(), folders: []string{w.Dir()}}
	if _, err := os.Stat(w.SourceDir()); err == nil {
		s.folders = append(s.folders, w.SourceDir())
	}
	if s.library, err = preview.Library(w); err == nil {
		s.paths, err = scenario.Find(s.folders...)
	}
	return s, err
}

func exportedSuite(dir, metaFile string, places []string) (s *suite, err error) {
	s = &suite{folders: places}
	if s.library, err = exportedLibrary(dir, metaFile); err != nil {
		return nil, err
	}
	if s.trees, err = exported.Names(os.DirFS(dir)); err == nil {
		s.paths, err = scenario.Find(places...)
	}
	return s, err
}

func exportedLibrary(dir, metaFile string) (*runtime.Library, error) {
	root, err := os.OpenRoot(dir) // so that no link takes a tree's name out of the folder
	if err != nil {
		return nil, err
	}
	if metaFile == "" {
		found, _ := fs.Glob(os.DirFS(dir), "meta/*"+meta.ExportSuffix) // the pattern is well formed
		if len(found) != 1 {
			return nil, errors.New(dir + " holds no single full meta; name the designer meta with --meta")
		}
		metaFile = filepath.Join(dir, found[0])
	}
	m, err := meta.Load(metaFile)
	if err != nil {
		return nil, err
	}
	files := runtime.Files(root.FS())
	// Messages name a file by its path from here, not from the export folder.
	return runtime.NewLibrary(m, func(name string) (*exported.Tree, error) {
		tree, err := files(name)
		var problems diag.List
		if errors.As(err, &problems) {
			for i := range problems {
				problems[i].File = filepath.Join(dir, problems[i].File)
			}
		} else if err == nil {
			tree.File = filepath.Join(dir, tree.File)
		}
		return tree, err
	})
}

// name is a scenario's path below its folder, with slashes and no suffix.
func (s *suite) name(file string) string {
	name := filepath.Base(file)
	for _, folder := range slices.Backward(s.folders) {
		if below, err := filepath.Rel(folder, file); err == nil && below != "." && filepath.IsLocal(below) {
			name = below
		}
	}
	return strings.TrimSuffix(filepath.ToSlash(name), scenario.Suffix)
}

// keep narrows the suite to the scenarios that match any filter. One that matches none is taken for a slip.
func (s *suite) keep(filters []string) error {
	for _, filter := range filters {
		if !slices.ContainsFunc(s.paths, func(file string) bool { return s.matches(file, filter) }) {
			var names []string
			for _, file := range s.paths {
				names = append(names, path.Base(s.name(file)))
			}
			return diag.Suggest(diag.Say("no scenario matches %q", filter), filter, names)
		}
	}
	if len(filters) > 0 {
		s.paths = slices.DeleteFunc(s.paths, func(file string) bool {
			return !slices.ContainsFunc(filters, func(filter string) bool { return s.matches(file, filter) })
		})
	}
	return nil
}

// matches takes a part of a scenario's name, a pattern for the name's end, or the path of its file or of a folder above that.
func (s *suite) matches(file, filter string) bool {
	name, pattern := strings.ToLower(s.name(file)), strings.TrimSuffix(strings.ToLower(filepath.ToSlash(filter)), scenario.Suffix)
	for end, more := name, true; more; _, end, more = strings.Cut(end, "/") {
		if matched, _ := path.Match(pattern, end); matched { // a bad pattern matches nothing
			return true
		}
	}
	place, placeErr := filepath.Abs(filter)
	whole, wholeErr := filepath.Abs(file)
	below, err := filepath.Rel(place, whole)
	return strings.Contains(name, pattern) || errors.Join(placeErr, wholeErr, err) == nil && filepath.IsLocal(below)
}
