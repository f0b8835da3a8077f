package runtime

import (
	"io/fs"
	"reflect"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/internal/engine"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// Binding ties an agent type of the meta to a Go struct.
type Binding struct{ binding host.Binding }

// Bind lets a struct T run the trees of an agent type.
//
// A property is the exported field of that name, ignoring case and underscores,
// or the one tagged `espalier:"name"`; failing that, a getter Name or GetName
// with an optional SetName. A method is the method of *T of that name. What a
// tree uses and T lacks is an error when that tree is loaded.
func Bind[T any](agentType string) Binding {
	return Binding{host.Binding{Agent: agentType, Go: reflect.TypeFor[T]()}}
}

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
	unwrapped := make([]host.Binding, len(bindings))
	for i, b := range bindings {
		unwrapped[i] = b.binding
	}
	l, err := engine.NewLibrary(m, engine.Source(trees), unwrapped)
	return (*Library)(l), err
}

// Meta returns the types that the trees are compiled against. The caller must not change them.
func (l *Library) Meta() *meta.Meta { return l.core().Meta() }
