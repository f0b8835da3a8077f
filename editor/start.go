package editor

import (
	"github.com/jeandeaual/go-locale"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/recent"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/workspace"
)

// A Start is what the editor opens with. Finding it needs no display.
type Start struct {
	workspace *workspace.Workspace
	tree      *workspace.Document
	// lost is why the last workspace could not be opened again.
	lost error
}

// Load opens a workspace and one of its trees. With no workspace it takes the
// last one, or else a copy of the example; with no tree, the main one.
func Load(workspacePath, treeName string) (start Start, err error) {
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
		start.tree = desk.MainTree(start.workspace)
	}
	return start, err
}

func useSystemLanguage() error {
	locales, _ := locale.GetLocales() // a system that names none gets English
	return tr.Use(locales...)
}
