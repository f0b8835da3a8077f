package preview

import (
	"errors"
	"io/fs"

	"github.com/espalier-bt/espalier/export"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/workspace"
)

// Library returns a runtime library of a workspace's trees, each as it stands when it is first needed.
func Library(w *workspace.Workspace) (*runtime.Library, error) {
	if err := typesOf(w); err != nil {
		return nil, err
	}
	return runtime.NewLibrary(w.Meta(), func(name string) (*exported.Tree, error) { return Export(w, name) })
}

func typesOf(w *workspace.Workspace) error {
	if w.HasMeta() {
		return nil
	}
	return w.Problems().Err()
}

// Export returns a tree as it stands, for a runtime library.
func Export(w *workspace.Workspace, name string) (*exported.Tree, error) {
	document, err := w.Tree(name)
	if missing := (diag.Diagnostic{}); errors.As(err, &missing) && missing.Code == "missing-tree" {
		return nil, fs.ErrNotExist // the runtime then names the node that wants it
	} else if err != nil {
		return nil, err
	}
	return export.Tree(document)
}

// An edition is the types and trees of a stretch of the run. It keeps each tree as
// it was first read, so that those ticks can be made again after later edits.
type edition struct {
	types *meta.Meta
	trees map[string]reading
}

type reading struct {
	tree *exported.Tree
	err  error
}

func newEdition(types *meta.Meta) *edition { return &edition{types, map[string]reading{}} }

func (s *Session) newLibrary() (*runtime.Library, error) {
	if err := typesOf(s.workspace); err != nil {
		return nil, err
	}
	return runtime.NewLibraryOf(func() (*meta.Meta, error) { return s.settings.edition.types, nil }, s.read)
}

func (s *Session) read(name string) (*exported.Tree, error) {
	r, known := s.settings.edition.trees[name]
	if !known {
		r.tree, r.err = Export(s.workspace, name)
		s.settings.edition.trees[name], s.stamps.trees[name] = r, stampOf(s.workspace, name)
	}
	return r.tree, r.err
}

// stamps says in what state the run has last seen the workspace.
type stamps struct {
	types *meta.Meta
	trees map[string]stamp
	// refused is set while the workspace has edits that the run cannot take up.
	refused error
}

type stamp struct {
	document *workspace.Document
	revision int
}

func newStamps(w *workspace.Workspace) stamps {
	return stamps{types: w.Meta(), trees: map[string]stamp{}}
}

func stampOf(w *workspace.Workspace, tree string) stamp {
	if document, err := w.Tree(tree); err == nil {
		return stamp{document, document.Revision()}
	}
	return stamp{}
}

// renew reports whether anything has changed.
func (s *stamps) renew(w *workspace.Workspace) bool {
	changed := s.types != w.Meta()
	s.types = w.Meta()
	for tree, was := range s.trees {
		s.trees[tree] = stampOf(w, tree)
		changed = changed || s.trees[tree] != was
	}
	return changed
}

// Push takes up the workspace's edits, as Poll and Step do anyway. The error says why some are not running.
func (s *Session) Push(...string) error {
	s.takeEdits()
	return s.stamps.refused
}

// takeEdits reloads what has changed and works. The agents move to it as the next tick begins.
func (s *Session) takeEdits() {
	if !s.stamps.renew(s.workspace) {
		return
	}
	old, draft, wasRefused := s.settings.edition, newEdition(s.workspace.Meta()), s.stamps.refused != nil
	s.settings.edition = draft
	_, s.stamps.refused = s.library.Reload()

	// Only what the library has accepted belongs to the edition.
	running, accepted := s.library.NewWorld(runtime.Options{}), newEdition(s.library.Meta())
	for name, fresh := range draft.trees {
		for _, r := range []reading{fresh, old.trees[name]} {
			if r.err == nil && r.tree != nil && r.tree.Hash() == running.Hash(name) {
				accepted.trees[name] = r
			}
		}
	}
	s.settings.edition = accepted
	s.change(s.settings)
	if problem, refused := firstError(s.stamps.refused); refused {
		s.notice(diag.Say("The edit has an error, so the old version plays on: %s", problem.Message))
	} else if wasRefused {
		s.notice(diag.Say("The edited version is playing now."))
	}
}

func firstError(err error) (diag.Diagnostic, bool) {
	for _, problem := range diag.From(err, "") {
		if problem.Severity == diag.Error {
			return problem, true
		}
	}
	return diag.Diagnostic{}, false
}
