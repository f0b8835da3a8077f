package engine

import (
	"maps"
	"sync"
	"sync/atomic"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// Source returns the tree with the given name. If there is none, the error is [fs.ErrNotExist].
type Source func(name string) (*exported.Tree, error)

// MetaSource returns the meta as it is now: the same pointer for as long as it is unchanged.
type MetaSource func() (*meta.Meta, error)

// Library compiles trees when they are first needed, and keeps them for every
// world. It is safe for concurrent use.
type Library struct {
	source     Source
	metaSource MetaSource
	bindings   []*host.Binding
	game       Game
	behaviours map[string]func(*builder)
	hooks      map[*host.Binding]Hooks
	// codeOf is nil if the library has no generated code.
	codeOf func(hash string) []Code

	overrides atomic.Pointer[overrides]
	newest    atomic.Pointer[edition]
	reloading sync.Mutex
	// handles are the keys that the game holds handles on.
	handles map[keyName]bool
}

// NewLibrary makes a library. A meta must not change once its source has returned it.
func NewLibrary(metaSource MetaSource, source Source, bindings []*Binding, game Game) (*Library, error) {
	l := &Library{
		source: source, metaSource: metaSource, bindings: HostBindings(bindings),
		game: game, handles: map[keyName]bool{}, behaviours: behaviours(), hooks: map[*host.Binding]Hooks{},
	}
	for _, b := range bindings {
		maps.Copy(l.hooks, b.Hooks)
	}
	m, err := metaSource()
	if err != nil {
		return nil, err
	}
	types, err := host.NewTypes(m, l.bindings)
	if err != nil {
		return nil, err
	}
	l.newest.Store(l.newEdition(types))
	return l, nil
}

// HostBindings leaves out the hooks.
func HostBindings(bindings []*Binding) []*host.Binding {
	all := make([]*host.Binding, len(bindings))
	for i, b := range bindings {
		all[i] = &b.Binding
	}
	return all
}

// Meta returns the types that the library's newest trees are compiled against.
func (l *Library) Meta() *meta.Meta { return l.newest.Load().Meta() }
