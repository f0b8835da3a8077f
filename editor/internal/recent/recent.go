// Package recent decides which workspace the editor opens when it is given none.
package recent

import (
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/meta/atomicfile"
	"github.com/espalier-bt/espalier/workspace"
)

// memory is what the editor keeps between starts.
type memory struct {
	Workspace string `json:"workspace"`
}

func path(name string) (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "espalier", name), err
}

// Remember makes a workspace the one to open next time.
func Remember(w *workspace.Workspace) error {
	file, err := path("editor.json")
	if err != nil {
		return err
	}
	absolute, err := filepath.Abs(w.Path())
	if err != nil {
		return err
	}
	data, err := json.MarshalIndent(memory{Workspace: absolute}, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Write(file, data)
}

// Last returns the path of the workspace that was open last. It is empty if none is on record, or the record is damaged.
func Last() string {
	var m memory
	if file, err := path("editor.json"); err == nil {
		if data, err := os.ReadFile(file); err == nil && json.Unmarshal(data, &m) == nil {
			return m.Workspace
		}
	}
	return ""
}

// Example opens the user's own copy of the example, which it makes on first use.
func Example() (*workspace.Workspace, error) {
	dir, err := path("example")
	if err != nil {
		return nil, err
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return workspace.Open(dir)
	}
	return workspace.CreateFrom(dir, assets.Example())
}
