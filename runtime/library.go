package runtime

import (
	"io/fs"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/runtime/internal/engine"
)

// Library compiles trees when they are first needed and shares them between
// worlds. It is safe for concurrent use.
type Library engine.Library

func (l *Library) core() *engine.Library { return (*engine.Library)(l) }

// Open makes a library of an export folder, which must hold the full meta that Espalier exports.
func Open(exports fs.FS, bindings ...Binding) (*Library, error) {
	return NewLibraryOf(engine.MetaIn(exports), Files(exports), bindings...)
}

// NewLibrary makes a library from any meta and source of trees. The meta must not change afterwards.
func NewLibrary(m *meta.Meta, trees Source, bindings ...Binding) (*Library, error) {
	return NewLibraryOf(func() (*meta.Meta, error) { return m, nil }, trees, bindings...)
}

// NewLibraryOf is NewLibrary for a meta that [Library.Reload] is to follow. types
// returns the same pointer for as long as the meta is unchanged.
func NewLibraryOf(types func() (*meta.Meta, error), trees Source, bindings ...Binding) (*Library, error) {
	l, err := engine.NewLibrary(types, engine.Source(trees), cores(bindings), game{})
	return (*Library)(l), err
}

// Meta returns the types that the trees are compiled against. The caller must not change them.
func (l *Library) Meta() *meta.Meta { return l.core().Meta() }

// Tree returns a tree as the library has read it. The caller must not change it.
func (l *Library) Tree(name string) (*exported.Tree, error) { return l.core().Tree(name) }

// Load compiles trees now rather than at their first use, so that a game finds
// out when it starts whether they fit its code. Each is compiled for every bound
// struct that can run it. The error is a diag.List of all their problems.
func (l *Library) Load(tree string, more ...string) error {
	return l.core().Load(append([]string{tree}, more...))
}

// Changes says what a reload has swapped: Trees names them, and Meta is set if the types changed too.
type Changes = engine.Changes

// Reload reads the trees in use again, and the meta unless the library came from
// [NewLibrary]. It can be called from any goroutine, and compiles there. Each world
// swaps at its next Advance, Tick or Spawn, between the ticks of its agents.
//
// Agents keep their variables. A tree keeps its place if every running node is
// still there below the same parent; otherwise it is aborted and starts over.
//
// A file that is broken, half-written or gone leaves its old version running,
// and so does a change that would break a tree in use. The error is a diag.List
// that says why, and the other changes are made all the same.
func (l *Library) Reload() (Changes, error) { return l.core().Reload() }

// Override is a Reload with trees, and types unless they are nil, that stand in for those of the
// library's source. Each lasts until a Reload finds that what it stands in for has changed.
// If they would break a tree in use or do not fit the game's structs, nothing changes.
func (l *Library) Override(types *meta.Meta, trees ...*exported.Tree) (Changes, error) {
	return l.core().Override(types, trees)
}
