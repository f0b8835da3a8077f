package host

import (
	"reflect"
	"sync"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// Binding ties an agent type of the meta to a Go struct.
type Binding struct {
	Agent string
	Go    reflect.Type
}

// Types holds the shapes and classes of one meta. It is safe for concurrent use.
type Types struct {
	Meta *meta.Meta
	// Statics lays out the static properties, of which each world has one set.
	Statics Template

	byGoType map[reflect.Type]*Class // by pointer type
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
func NewTypes(m *meta.Meta, bindings []Binding) (*Types, error) {
	ts := &Types{
		Meta: m, byGoType: map[reflect.Type]*Class{}, stubs: map[*meta.Agent]*Class{},
		statics: map[staticKey]uintptr{}, shapes: map[shapeKey]*Shape{},
	}
	var classes []*Class
	var problems diag.List
	for _, b := range bindings {
		class, err := ts.declare(b)
		if err != nil {
			problems = append(problems, diag.Diagnostic{Code: "binding", Message: diag.Because(err)})
			continue
		}
		classes = append(classes, class)
	}
	for _, agent := range append([]*meta.Agent{m.Agent(meta.RootAgent)}, m.Agents...) {
		if ts.stubs[agent] == nil {
			ts.stubs[agent] = &Class{Agent: agent}
			classes = append(classes, ts.stubs[agent])
		}
	}
	for _, class := range classes {
		ts.fillClass(class)
	}
	ts.Statics.Finish()
	return ts, problems.Err()
}

func (ts *Types) declare(b Binding) (*Class, error) {
	agent, pointer := ts.Meta.Agent(b.Agent), reflect.PointerTo(b.Go)
	switch {
	case b.Go.Kind() != reflect.Struct:
		return nil, diag.Say("%s cannot be bound, because it is not a struct", b.Go.String())
	case agent == nil:
		return nil, diag.Say("%s cannot be bound, because the meta has no agent type %s", b.Go.String(), b.Agent)
	case ts.byGoType[pointer] != nil:
		return nil, diag.Say("%s is bound twice", b.Go.String())
	}
	ts.byGoType[pointer] = &Class{Agent: agent, Go: b.Go}
	return ts.byGoType[pointer], nil
}

// Stub returns the class that runs an agent type with no Go struct.
func (ts *Types) Stub(agent *meta.Agent) *Class { return ts.stubs[agent] }
