package editor

import (
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/prefs"
	"github.com/espalier-bt/espalier/editor/internal/recent"
	"github.com/espalier-bt/espalier/workspace"
)

// A Start is what the editor opens with. Finding it needs no display.
type Start struct {
	workspace *workspace.Workspace
	tree      *workspace.Document
	// lost is why the last workspace could not be opened again.
	lost error

	preferences prefs.Preferences
	// unread is why those are the defaults.
	unread error
}

// Load opens a workspace and one of its trees. With no workspace it takes the
// last one, or else a copy of the example; with no tree, the tabs that were open, or at first the main one.
func Load(workspacePath, treeName string) (start Start, err error) {
	start.preferences, start.unread = prefs.Load()
	if workspacePath != "" {
		start.workspace, err = workspace.Open(workspacePath)
	} else if last := recent.Last(); last != "" {
		start.workspace, start.lost = workspace.Open(last)
	}
	if start.workspace == nil && err == nil {
		start.workspace, err = recent.Example()
	}
	switch {
	case err != nil:
	case treeName != "":
		start.tree, err = start.workspace.Tree(treeName)
	default:
		start.tree = firstTree(start.workspace)
	}
	return start, err
}

// firstTree returns the tree to show in a workspace, or nil if it has its own tabs to come back to.
func firstTree(w *workspace.Workspace) *workspace.Document {
	if remembered(w.Path()) != nil {
		return nil
	}
	return desk.MainTree(w)
}
