package host

import (
	"reflect"
	"slices"
	"sync"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// Types holds the shapes and classes of one meta. It is safe for concurrent use.
type Types struct {
	Meta *meta.Meta
	// Statics lays out the static properties, of which each world has one set.
	Statics Template
	// Boards lays out each blackboard, and Keys says where each key lies.
	Boards []*Template
	Keys   []*Key
	keyOf  map[*meta.Key]*Key

	byGoType map[reflect.Type]*Class // by pointer type
	inOrder  []*Class                // the same, as they were given
	nodes    map[string]*Binding
	names    names
	stubs    map[*meta.Agent]*Class
	statics  map[staticKey]uintptr

	mutex      sync.Mutex
	shapes     map[shapeKey]*Shape
	shapeCount int
}

// staticKey names a static's storage. Each concrete type has its own copy of a
// custom one; other statics are shared with subclasses.
type staticKey struct {
	member *meta.Member
	agent  *meta.Agent
}

// NewTypes makes a class for each binding, and a stub class for each agent type.
// A member that a Go struct lacks is no error until a tree names it.
func NewTypes(m *meta.Meta, bindings []*Binding) (*Types, error) {
	ts := &Types{
		Meta: m, byGoType: map[reflect.Type]*Class{}, stubs: map[*meta.Agent]*Class{},
		nodes: map[string]*Binding{}, names: namesOf(bindings),
		statics: map[staticKey]uintptr{}, shapes: map[shapeKey]*Shape{},
	}
	var problems diag.List
	for _, b := range bindings {
		if err := ts.add(b); err != nil {
			problems = append(problems, diag.Diagnostic{Code: "binding", Message: diag.Because(err)})
		} else if b.Kind == "" {
			ts.inOrder = append(ts.inOrder, ts.byGoType[reflect.PointerTo(b.Go)])
		}
	}
	classes := slices.Clone(ts.inOrder)
	for _, agent := range append([]*meta.Agent{m.Agent(meta.RootAgent)}, m.Agents...) {
		if ts.stubs[agent] == nil {
			ts.stubs[agent] = &Class{Agent: agent}
			classes = append(classes, ts.stubs[agent])
		}
	}
	for _, class := range classes {
		ts.fillClass(class)
	}
	ts.layOutKeys()
	ts.Statics.Finish()
	return ts, problems.Err()
}

func (ts *Types) add(b *Binding) error {
	agent, pointer := ts.Meta.Agent(b.Name), reflect.PointerTo(b.Go)
	switch err := b.check(); {
	case err != nil:
		return err
	case b.Kind != "" && ts.nodes[b.Name] != nil:
		return diag.Say("%s is bound twice", b.Name)
	case b.Kind != "":
		ts.nodes[b.Name] = b // the meta need not declare it until a tree uses it
	case agent == nil:
		return diag.Say("%s cannot be bound, because the meta has no agent type %s", b.Go.String(), b.Name)
	case ts.byGoType[pointer] != nil:
		return diag.Say("%s is bound twice", b.Go.String())
	default:
		ts.byGoType[pointer] = &Class{Agent: agent, Go: b.Go, binding: b}
	}
	return nil
}

// Counterpart returns the class that stands where a class of another meta stood, or nil.
func (ts *Types) Counterpart(old *Class) *Class {
	if old.IsStub() {
		return ts.stubs[ts.Meta.Agent(old.Agent.Name)]
	}
	return ts.byGoType[reflect.PointerTo(old.Go)]
}

// Bound returns a class that is bound to an agent type, or nil.
func (ts *Types) Bound(agent *meta.Agent) *Class {
	var found *Class
	for _, class := range ts.byGoType {
		if class.Agent == agent && (found == nil || class.Go.String() < found.Go.String()) {
			found = class
		}
	}
	return found
}

// Stub returns the class that runs an agent type with no Go struct.
func (ts *Types) Stub(agent *meta.Agent) *Class { return ts.stubs[agent] }

// BoundBelow lists the bound classes of an agent type and of its subtypes.
func (ts *Types) BoundBelow(agent *meta.Agent) []*Class {
	return slices.DeleteFunc(slices.Clone(ts.inOrder), func(class *Class) bool { return !class.Agent.Is(agent) })
}
