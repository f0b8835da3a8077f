package gen

import (
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/exported"
)

// A tree's description is one expression of thousands of these calls. Inlined, they
// would make the game slow to compile and large, to speed up what runs only once.

// Part adds something to the node that it is given to.
type Part func(*exported.Tree, *exported.Node)

func newNode(tree *exported.Tree, class string, id int, parts []Part) *exported.Node {
	n := &exported.Node{Class: class, ID: id}
	for _, part := range parts {
		part(tree, n)
	}
	return n
}

// Node is a child.
//
//go:noinline
func Node(class string, id int, parts ...Part) Part {
	return func(t *exported.Tree, n *exported.Node) {
		n.Children = append(n.Children, newNode(t, class, id, parts))
	}
}

// Attach is an attachment or, with no class, an effect of a transition.
//
//go:noinline
func Attach(class string, id int, parts ...Part) Part {
	return func(t *exported.Tree, n *exported.Node) {
		n.Attachments = append(n.Attachments, newNode(t, class, id, parts))
	}
}

// When is an interrupt, signal or restart condition.
//
//go:noinline
func When(class string, id int, parts ...Part) Part {
	return func(t *exported.Tree, n *exported.Node) { n.Custom = newNode(t, class, id, parts) }
}

// Local is a local of the tree, with its first value as the meta would give a default.
//
//go:noinline
func Local(name, typeName, first string) Part {
	return func(t *exported.Tree, _ *exported.Node) {
		t.Locals = append(t.Locals, exported.Local{Name: name, Type: typeName, Value: first})
	}
}

// Text is a field that is no operand.
//
//go:noinline
func Text(field, text string) Part { return property(exported.Property{Name: field, Value: text}) }

// Set is a field that is an operand.
//
//go:noinline
func Set(field string, o *Operand) Part {
	return property(exported.Property{Name: field, Value: meta.TermText, Term: (*meta.Term)(o)})
}

func property(p exported.Property) Part {
	return func(_ *exported.Tree, n *exported.Node) { n.Properties = append(n.Properties, p) }
}

// Operand is a constant, a variable or a call. A nil one is unset.
type Operand meta.Term

func newOperand(form meta.Form, name string, parts []*Operand) *Operand {
	o := &Operand{Form: form, Name: name}
	for _, part := range parts {
		o.Parts = append(o.Parts, (*meta.Term)(part))
	}
	return o
}

// Var is a property or a local.
//
//go:noinline
func Var(name string) *Operand { return newOperand(meta.Variable, name, nil) }

// Key is a key of the tree's blackboard.
//
//go:noinline
func Key(name string) *Operand { return Var(name).Of(meta.KeyOwner, "") }

// Do is a call.
//
//go:noinline
func Do(method string, args ...*Operand) *Operand { return newOperand(meta.Call, method, args) }

// List is a constant vector.
//
//go:noinline
func List(items ...*Operand) *Operand { return newOperand(meta.Constant, "", items) }

// Struct is a struct, each of whose fields is named with [Operand.In].
//
//go:noinline
func Struct(fields ...*Operand) *Operand { return newOperand(meta.Record, "", fields) }

// Word is an enum's item, a character or null.
//
//go:noinline
func Word(word string) *Operand {
	return &Operand{Form: meta.Constant, Literal: meta.StringValue(word), IsWord: true}
}

// Const is any other constant.
//
//go:noinline
func Const[T bool | int | int64 | uint64 | float64 | string](value T) *Operand {
	o := &Operand{Form: meta.Constant}
	switch v := any(value).(type) {
	case bool:
		o.Literal = meta.BoolValue(v)
	case int:
		o.Literal = meta.IntValue(meta.Primitive(meta.KindInt64), int64(v))
	case int64:
		o.Literal = meta.IntValue(meta.Primitive(meta.KindInt64), v)
	case uint64:
		o.Literal = meta.IntValue(meta.Primitive(meta.KindUint64), int64(v))
	case float64:
		o.Literal = meta.FloatValue(meta.Primitive(meta.KindFloat64), v)
	case string:
		o.Literal = meta.StringValue(v)
	}
	return o
}

// As gives the type of a constant that is no part of another operand.
//
//go:noinline
func (o *Operand) As(typeName string) *Operand {
	o.Type = typeName
	return o
}

// Of says whose variable or method it is, and which type declares it.
//
//go:noinline
func (o *Operand) Of(owner, class string) *Operand {
	o.Owner, o.Class = owner, class
	return o
}

// At picks an item of a variable.
//
//go:noinline
func (o *Operand) At(index *Operand) *Operand {
	o.Parts = []*meta.Term{(*meta.Term)(index)}
	return o
}

// In names the field of a [Struct] that the operand is for. o may be nil.
//
//go:noinline
func (o *Operand) In(field string) *Operand {
	if o == nil {
		return &Operand{Field: field}
	}
	o.Field = field
	return o
}
