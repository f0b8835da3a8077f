// Package recent decides which workspace the editor opens when it is given none.
package recent

import (
	"github.com/espalier-bt/espalier/editor/internal/prefs"
	"github.com/espalier-bt/espalier/workspace"
)

// Remember makes a workspace the one to open next time.
func Remember(w *workspace.Workspace) error {
	return prefs.Update(func(p *prefs.Preferences) { p.Visit(w.Path(), w.Settings().Name) })
}

// Last returns the path of the workspace that was open last. It is empty if none is on record, or the record is damaged.
func Last() string {
	if p, _ := prefs.Load(); len(p.Recent) > 0 {
		return p.Recent[0].Path
	}
	return ""
}
