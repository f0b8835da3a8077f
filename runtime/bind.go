package runtime

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/atomicfile"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/runtime/internal/engine"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// Binding ties Go code to an agent type or a custom node.
type Binding struct{ core *engine.Binding }

// Option adds to a Binding what Go's types do not say.
type Option func(*engine.Binding)

// Bind lets a struct T run the trees of an agent type.
//
// A property is the exported field of that name, ignoring case and underscores;
// failing that, a getter Name or GetName with an optional SetName. A method is
// the method of *T of that name; if its last result is an error, that fails the
// calling node. A struct that embeds another bound struct is a
// subtype of it. What a tree uses and T lacks is an error when that tree is loaded.
// To trees, a time.Duration is a number of milliseconds.
//
// Tags say more about a field:
//
//	Health int `espalier:"hp,readonly" title:"Health" desc:"0 is dead." range:"0,100" default:"100"`
//	Cache  int `espalier:"-"` // hidden from trees
func Bind[T any](agentType string, options ...Option) Binding {
	return newBinding[T](agentType, options)
}

func newBinding[T any](name string, options []Option) Binding {
	b := &engine.Binding{
		Binding: host.Binding{
			Name: name, Go: reflect.TypeFor[T](), Object: func(self host.Pointer) any { return host.At[T](self, 0) },
			Plumbing: plumbingOf[T](), Notes: map[string]host.Note{}, Adapters: map[string]host.Adapter{},
		},
		Hooks: map[*host.Binding]engine.Hooks{},
	}
	for _, option := range options {
		option(b)
	}
	return Binding{b}
}

func cores(bindings []Binding) []*engine.Binding {
	all := make([]*engine.Binding, len(bindings))
	for i, b := range bindings {
		all[i] = b.core
	}
	return all
}

// About is what designers are told of a type, field or method. Empty parts are left as they are.
type About struct {
	// Name is the name in trees, if it is not the Go name.
	Name               string
	Title, Description string
	// Default, Min and Max are literals.
	Default, Min, Max string
	// Readonly keeps trees from assigning a property. On a getter with no setter, it makes it a property.
	Readonly bool
	// Params names a method's parameters, which Go does not keep.
	Params []string
}

// Describe says for a field, getter, method or task what tags say for a field.
// Its tags fill in what is left empty. An empty goName describes the type itself.
func Describe(goName string, about About) Option {
	return func(b *engine.Binding) {
		b.Notes[goName] = host.Note{
			Name: about.Name, Title: about.Title, Description: about.Description,
			Default: about.Default, Min: about.Min, Max: about.Max, Readonly: about.Readonly, Params: about.Params,
		}
	}
}

// Hide keeps fields and methods from trees.
func Hide(goNames ...string) Option {
	return func(b *engine.Binding) { b.Hidden = append(b.Hidden, goNames...) }
}

// Enum gives a Go enum's name and items, for all bindings of a library. It is
// not needed for an integer type whose String method names values from 0 to 255.
func Enum[E ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32](name string, items map[string]E) Option {
	numbers := make(map[string]int64, len(items))
	for item, value := range items {
		numbers[item] = int64(value)
	}
	if len(items) == 0 {
		numbers = nil
	}
	return func(b *engine.Binding) {
		b.Named = append(b.Named, host.Named{Name: name, Go: reflect.TypeFor[E](), Items: numbers})
	}
}

// Struct gives a Go struct another name in the meta than its own, for all bindings of a library.
func Struct[T any](name string) Option {
	return func(b *engine.Binding) { b.Named = append(b.Named, host.Named{Name: name, Go: reflect.TypeFor[T]()}) }
}

// Task declares a task, which is what [Agent.Fire] fires and what a subtree
// takes its arguments as. The exported fields of the struct P are its parameters.
func Task[P any](name string) Option {
	return func(b *engine.Binding) { b.Tasks = append(b.Tasks, host.Named{Name: name, Go: reflect.TypeFor[P]()}) }
}

// Instance declares a named agent of the bound type, which any tree can refer
// to. [World.SetInstance] says who it is.
func Instance(name string) Option {
	return func(b *engine.Binding) { b.Instances = append(b.Instances, name) }
}

// Declare adds the bindings' types, members and nodes to a meta, with the Go
// names behind them. Exported members of a type that trees cannot use, such as a
// map, are passed over.
//
// No type, member or node is removed or renamed. A declaration that the Go code
// fits keeps its name, type and texts; one that it does not fit gets the Go type
// or signature. A method or node that the game no longer has becomes a placeholder.
func Declare(m *meta.Meta, bindings ...Binding) error {
	return host.Declare(m, engine.HostBindings(cores(bindings)), reflect.TypeFor[Status]())
}

// WriteMeta does what Declare does to the meta file of a workspace, which it
// creates if its folder has none. A file that is up to date is not touched.
func WriteMeta(path string, bindings ...Binding) error {
	m := meta.New()
	data, err := limit.ReadFile(path)
	if err == nil {
		m, err = meta.Parse(path, data)
	} else if errors.Is(err, fs.ErrNotExist) {
		_, err = os.Stat(filepath.Dir(path)) // a mistyped folder must not look like success
	}
	if err == nil {
		err = Declare(m, bindings...)
	}
	if err != nil {
		return err
	}
	return atomicfile.Replace(path, data, m.Bytes())
}
