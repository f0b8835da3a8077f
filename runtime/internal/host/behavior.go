package host

import (
	"reflect"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// Behavior is the Go struct behind a custom node or a method with a life cycle.
// Each node of each agent has one such struct. Its exported fields take the
// parameters, and the rest is its state.
type Behavior struct {
	// State shapes the whole struct, so that snapshots can hold it.
	State *Shape
	// Params are in the order of the meta's.
	Params  []Field
	Binding *Binding
}

// Node returns the game's code for a custom node, or why there is none.
func (ts *Types) Node(n *meta.Node) (*Behavior, error) {
	ts.mutex.Lock()
	defer ts.mutex.Unlock()
	b := ts.nodes[n.Name]
	switch {
	case b == nil:
		return nil, diag.Say("the game has not bound the node %s", n.Name)
	case b.Kind != n.Kind:
		return nil, diag.Say("the node %s is a %s in the meta, but is bound as a %s", n.Name, string(n.Kind), string(b.Kind))
	}
	return ts.behavior(b, n.Params)
}

func (ts *Types) behavior(b *Binding, params []*meta.Param) (*Behavior, error) {
	behavior := &Behavior{State: ts.plain(b.Go), Binding: b}
	var problems error
	for _, p := range params {
		f, err := ts.field(b, p.Name, p.Type)
		behavior.Params, problems = append(behavior.Params, f), Join(problems, err)
	}
	if problems != nil {
		return nil, problems
	}
	return behavior, nil
}

// AgentFor returns a function that gives an agent of the class in the form that a behavior takes it.
func (c *Class) AgentFor(b *Behavior) (func(self Pointer) any, error) {
	receiver := b.Binding.Receiver
	if reflect.PointerTo(c.Go).AssignableTo(receiver) {
		return c.binding.Object, nil
	}
	for base, offset := range c.embedded {
		if reflect.PointerTo(base.Go) == receiver {
			return func(self Pointer) any { return base.binding.Object(Add(self, offset)) }, nil
		}
	}
	return nil, diag.Say("%s needs an agent that is a %s, and a %s is not", b.State.Go.String(), receiver.String(), "*"+c.Go.String())
}

// plain shapes any Go type, unexported fields included. What is not plain data
// or an agent counts as an engine object.
func (ts *Types) plain(goType reflect.Type) *Shape {
	if s := ts.shapes[shapeKey{goType: goType}]; s != nil {
		return s
	}
	t := &meta.Type{Kind: meta.KindObject} // nameless until it is filed, as no meta type is
	s := ts.newShape(t, goType)
	s.Kind, t.Name = goType.Kind(), goType.String()
	switch kind := exactKind(goType); {
	case kind != meta.KindUnknown:
		s.Type = meta.Primitive(kind)
	case s.Kind == reflect.Slice:
		s.slice, s.item = goType, ts.plain(goType.Elem())
		t.Kind, t.Item = meta.KindVector, s.item.Type
	case s.Kind == reflect.Struct:
		t.Kind, t.Struct = meta.KindStruct, &meta.Struct{}
		for f := range goType.Fields() {
			if !isLeftOut(f) && f.Type.Size() > 0 {
				s.fields = append(s.fields, Field{ts.plain(f.Type), f.Offset})
				t.Struct.Fields = append(t.Struct.Fields, &meta.Member{About: meta.About{Name: f.Name}, Type: s.fields[len(s.fields)-1].Shape.Type})
			}
		}
	case ts.byGoType[goType] != nil:
		s.class = ts.byGoType[goType]
		s.Type = ts.Meta.Type(s.class.Agent.Name)
	}
	return s
}

var exactKinds = map[reflect.Kind]meta.Kind{
	reflect.Bool: meta.KindBool, reflect.String: meta.KindString,
	reflect.Int8: meta.KindInt8, reflect.Int16: meta.KindInt16, reflect.Int32: meta.KindInt32,
	reflect.Int64: meta.KindInt64, reflect.Int: meta.KindInt64,
	reflect.Uint8: meta.KindUint8, reflect.Uint16: meta.KindUint16, reflect.Uint32: meta.KindUint32,
	reflect.Uint64: meta.KindUint64, reflect.Uint: meta.KindUint64,
	reflect.Float32: meta.KindFloat32, reflect.Float64: meta.KindFloat64,
}

// exactKind returns the kind that holds every value of a simple Go type, or KindUnknown.
func exactKind(goType reflect.Type) meta.Kind { return exactKinds[goType.Kind()] }
