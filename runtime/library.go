package runtime

import (
	"io/fs"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/internal/engine"
)

// Library compiles trees when they are first needed and shares them between
// worlds. It is safe for concurrent use.
type Library engine.Library

func (l *Library) core() *engine.Library { return (*engine.Library)(l) }

// Open makes a library of an export folder, which must hold the full meta that Espalier exports.
func Open(exports fs.FS, bindings ...Binding) (*Library, error) {
	m, err := readMeta(exports)
	if err != nil {
		return nil, err
	}
	return NewLibrary(m, Files(exports), bindings...)
}

// NewLibrary makes a library from any meta and source of trees. The meta must not change afterwards.
func NewLibrary(m *meta.Meta, trees Source, bindings ...Binding) (*Library, error) {
	l, err := engine.NewLibrary(m, engine.Source(trees), cores(bindings))
	return (*Library)(l), err
}

// Meta returns the types that the trees are compiled against. The caller must not change them.
func (l *Library) Meta() *meta.Meta { return l.core().Meta() }

// Load compiles trees now rather than at their first use, so that a game finds
// out when it starts whether they fit its code. Each is compiled for every bound
// struct that can run it. The error is a diag.List of all their problems.
func (l *Library) Load(trees ...string) error { return l.core().Load(trees) }
