package recent

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/editor/internal/prefs"
	"github.com/espalier-bt/espalier/meta/diag"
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

// FreshExample sets the user's copy aside, and opens a new one. Filling in
// missing files would not do: new trees need the new meta, which the user may have edited.
func FreshExample() (*workspace.Workspace, error) {
	dir, err := prefs.Path(exampleFolder)
	if err != nil {
		return nil, err
	}
	aside := dir + "-old"
	for i := 2; exists(aside); i++ {
		aside = fmt.Sprintf("%s-old-%d", dir, i)
	}
	if err := os.Rename(dir, aside); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, diag.From(err, dir)
	}
	return Example()
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
