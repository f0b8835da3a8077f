package host

import (
	"reflect"

	"github.com/espalier-bt/espalier/meta"
)

// Label stands for an object where there is no game: in a preview or a scenario.
type Label string

// Ref is a reference to an agent. The zero Ref is null.
type Ref struct {
	Class *Class
	// Self is the game's struct, or the block that stands in for one.
	Self Pointer
}

// as returns the part of the agent that is a class's struct, or nil.
func (r Ref) as(class *Class) Pointer {
	if r.Class == class {
		return r.Self
	}
	if r.Class != nil {
		if offset, ok := r.Class.embedded[class]; ok {
			return Add(r.Self, offset)
		}
	}
	return nil
}

func (r Ref) is(other Ref) bool {
	return r.Self == other.Self || r.Self != nil && other.Self != nil && (r.as(other.Class) == other.Self || other.as(r.Class) == r.Self)
}

// Ref returns an agent reference. An interface that holds no bound type is null.
func (c Cell) Ref() Ref {
	switch c.Shape.Kind {
	case reflect.Pointer:
		if self := *At[Pointer](c.At, 0); self != nil {
			return Ref{c.Shape.class, self}
		}
		return Ref{}
	case reflect.Interface:
		return c.Shape.types.refOf(c.object())
	}
	return *At[Ref](c.At, 0)
}

// SetRef stores an agent reference. If the cell cannot point to that agent, it
// stores null and reports false.
func (c Cell) SetRef(r Ref) bool {
	switch {
	case c.Shape.native:
		*At[Ref](c.At, 0) = r
		return true
	case c.Shape.Kind == reflect.Pointer:
		self := r.as(c.Shape.class)
		*At[Pointer](c.At, 0) = self
		return self != nil || r.Self == nil
	case r.Self == nil || r.Class.IsStub():
		c.reflect().SetZero()
		return r.Self == nil
	}
	return c.setObject(reflect.NewAt(r.Class.Go, r.Self))
}

// object returns what a pointer or interface holds, or the zero Value for null.
func (c Cell) object() reflect.Value {
	if c.Shape.Type.Kind == meta.KindAgent && c.Shape.native {
		if referent := c.Ref().Referent(); !referent.IsStub() {
			return reflect.ValueOf(referent.Object)
		}
	}
	v := c.reflect()
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if v.IsValid() && v.IsZero() {
		return reflect.Value{}
	}
	return v
}

func (c Cell) setObject(v reflect.Value) bool {
	if v.IsValid() && v.Type().AssignableTo(c.Shape.Go) {
		c.reflect().Set(v)
		return true
	}
	c.reflect().SetZero()
	return !v.IsValid()
}

func (ts *Types) refOf(v reflect.Value) Ref {
	if v.IsValid() {
		if class := ts.byGoType[v.Type()]; class != nil && !v.IsNil() {
			return Ref{class, v.UnsafePointer()}
		}
	}
	return Ref{}
}

// RefOf returns a reference to the struct that object points to, or null if its type is not bound.
func (ts *Types) RefOf(object any) Ref { return ts.refOf(reflect.ValueOf(object)) }
