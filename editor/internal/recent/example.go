package recent

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/editor/internal/prefs"
	"github.com/espalier-bt/espalier/workspace"
)

const exampleFolder = "example"

// Example opens the user's own copy of the example, which it makes on first use.
func Example() (*workspace.Workspace, error) {
	dir, err := prefs.Path(exampleFolder)
	if err != nil {
		return nil, err
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return workspace.Open(dir)
	}
	return workspace.CreateFrom(dir, assets.Example())
}

// IsExample reports whether a workspace is the user's copy of the example.
func IsExample(w *workspace.Workspace) bool {
	dir, err := prefs.Path(exampleFolder)
	return err == nil && filepath.Clean(w.Dir()) == dir
}

// SetExampleAside renames the user's copy, so that the next one is fresh, and returns where it now is.
// Filling in missing files would not do: new trees need the new meta, which the user may have edited.
func SetExampleAside() (aside string, err error) {
	dir, err := prefs.Path(exampleFolder)
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	parent, err := os.MkdirTemp(filepath.Dir(dir), exampleFolder+"-old-")
	if err != nil {
		return "", err
	}
	aside = filepath.Join(parent, exampleFolder)
	return aside, os.Rename(dir, aside)
}
