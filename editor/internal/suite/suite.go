// Package suite is the model of the Tests panel: a workspace's scenarios, their results
// on the trees as they are being edited, and what they cover. It needs no window.
package suite

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/runtime/scenario"
	"github.com/espalier-bt/espalier/workspace"
)

// folder is where new tests go, below the workspace's.
const folder = "scenarios"

// A Suite is the tests of one workspace. It belongs to the goroutine that edits that.
type Suite struct {
	// OnChange is called after the tests or their results have changed.
	OnChange func()

	workspace *workspace.Workspace
	home      func(func())
	tests     []*Test
	queue     []*Test
	playing   *Test
	measured  measured
}

// A Test is one scenario's file.
type Test struct {
	Path string
	// Name is the path below the workspace's folder of scenarios, with slashes and no suffix.
	Name string
	// Scenario is nil if the file cannot be read. It is replaced, never changed.
	Scenario *scenario.Scenario

	data    []byte
	unsaved bool
	unread  error
	last    *outcome
	// offers are the checks that its last passing run has suggested, and spares those that were taken out.
	offers, spares []scenario.Suggestion
}

// New makes a suite, which is empty until [Suite.Scan]. home has a function called on the
// workspace's goroutine, so that tests can play on another. With a nil home they play at once.
func New(w *workspace.Workspace, home func(func())) *Suite {
	return &Suite{OnChange: func() {}, workspace: w, home: home}
}

// Tests lists them, by path.
func (s *Suite) Tests() []*Test { return s.tests }

// Scan takes up the files as they now are. It looks where "espalier test" does.
func (s *Suite) Scan() error {
	places := []string{s.workspace.Dir()}
	if _, err := os.Stat(s.workspace.SourceDir()); err == nil {
		places = append(places, s.workspace.SourceDir())
	}
	paths, err := scenario.Find(places...)
	if err != nil {
		return err
	}
	known := map[string]*Test{}
	for _, t := range s.tests {
		known[t.Path] = t
	}
	s.tests = make([]*Test, len(paths))
	for i, path := range paths {
		if s.tests[i] = known[path]; known[path] == nil {
			s.tests[i] = &Test{Path: path, Name: s.nameOf(path)}
		}
		s.read(s.tests[i])
	}
	s.OnChange()
	return nil
}

// Follow is called after each edit of the workspace, since a rename reaches into tests before it is saved.
func (s *Suite) Follow() {
	for _, t := range s.tests {
		if _, unsaved := s.workspace.UnsavedScenario(t.Path); unsaved || t.unsaved {
			s.read(t)
		}
	}
}

func (s *Suite) read(t *Test) {
	var err error
	data, unsaved := s.workspace.UnsavedScenario(t.Path)
	if t.unsaved = unsaved; !unsaved {
		data, err = limit.ReadFile(t.Path)
	}
	if err != nil {
		t.data, t.Scenario, t.unread = nil, nil, diag.From(err, t.Path)
	} else if t.data == nil || !bytes.Equal(data, t.data) {
		t.data = data
		t.Scenario, t.unread = scenario.Parse(t.Path, data)
	}
}

// Folders lists those in which a test may come, go or change.
func (s *Suite) Folders() []string {
	top := s.workspace.Dir()
	folders := []string{top, filepath.Join(top, folder)}
	for _, t := range s.tests {
		for dir := filepath.Dir(t.Path); strings.HasPrefix(dir, top) && !slices.Contains(folders, dir); dir = filepath.Dir(dir) {
			folders = append(folders, dir)
		}
	}
	return folders
}

// base is the folder that a test's name starts from.
func (s *Suite) base(path string) string {
	for _, dir := range []string{filepath.Join(s.workspace.Dir(), folder), s.workspace.Dir()} {
		if below, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(below) {
			return dir
		}
	}
	return s.workspace.SourceDir()
}

func (s *Suite) nameOf(path string) string {
	below, _ := filepath.Rel(s.base(path), path) // it lies below its base
	return filepath.ToSlash(below[:len(below)-len(scenario.Suffix)])
}

func (s *Suite) at(path string) (*Test, error) {
	if err := s.Scan(); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(s.tests, func(t *Test) bool { return t.Path == path }); i >= 0 {
		return s.tests[i], nil
	}
	return nil, diag.From(fs.ErrNotExist, path)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
