package editor

import (
	"context"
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
	if err == nil {
		err = start.prepare(context.Background(), func(int, int) {})
	}
	if err == nil && treeName != "" {
		start.tree, err = start.workspace.Tree(treeName)
	}
	return start, err
}

// prepare reads and checks all of the workspace, which no other goroutine has yet, so that the window finds
// that done. It chooses the main tree unless the workspace has tabs of its own to come back to.
func (s *Start) prepare(ctx context.Context, progress func(done, total int)) error {
	entries := s.workspace.Entries()
	for i, entry := range entries {
		if err := ctx.Err(); err != nil {
			return err
		}
		if doc, err := s.workspace.Load(entry); err == nil { // a failure is among the problems
			_ = doc.Check() // the document keeps what it finds
		}
		progress(i+1, len(entries))
	}
	s.workspace.CheckAcross()
	s.workspace.Refresh() // only the first has to read every file
	if remembered(s.workspace.Path()) == nil {
		s.tree = firstTree(s.workspace)
	}
	return nil
}

func firstTree(w *workspace.Workspace) *workspace.Document {
	if recent.IsExample(w) {
		if doc, err := w.Tree(mainExample); err == nil {
			return doc
		}
	}
	return desk.MainTree(w)
}
