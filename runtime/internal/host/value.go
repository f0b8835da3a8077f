package host

import (
	"cmp"
	"reflect"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// Value returns a copy of the cell's value, for tools.
func (c Cell) Value() meta.Value {
	switch t := c.Shape.Type; {
	case t.Kind == meta.KindBool:
		return meta.BoolValue(c.Int() != 0)
	case t.Kind == meta.KindChar:
		return meta.IntValue(t, int64(uint8(c.Int())))
	case t.Kind.IsFloat():
		return meta.FloatValue(t, c.Float())
	case c.Shape.IsScalar():
		return meta.IntValue(t, c.Int())
	case t.Kind == meta.KindString:
		return meta.StringValue(c.Text())
	case t.Kind == meta.KindStruct:
		return c.listValue(len(c.Shape.fields), Cell.Field)
	case t.Kind == meta.KindVector:
		return c.listValue(c.Len(), Cell.Item)
	case t.Kind == meta.KindAgent && c.Ref().Self != nil:
		return meta.ReferenceValue(t, c.Ref().Class.Agent.Name)
	case t.Kind != meta.KindAgent && c.object().IsValid():
		return meta.ReferenceValue(t, c.Referent().describe(t))
	default:
		return meta.Zero(t)
	}
}

func (r Referent) describe(t *meta.Type) string {
	if label, ok := r.Object.(Label); ok {
		return string(label)
	} else if r.Ref.Self != nil {
		return r.Ref.Class.Agent.Name
	}
	return t.Name
}

func (c Cell) listValue(n int, part func(Cell, int) Cell) meta.Value {
	items := make([]meta.Value, n)
	for i := range items {
		items[i] = part(c, i).Value()
	}
	return meta.ListValue(c.Shape.Type, items...)
}

// SetValue stores a value of the cell's type. An agent becomes null, and an object a Label.
func (c Cell) SetValue(v meta.Value) {
	switch kind := c.Shape.Type.Kind; {
	case kind.IsFloat():
		c.SetFloat(v.Float())
	case c.Shape.IsScalar():
		c.SetInt(v.Int())
	case kind == meta.KindString:
		*At[string](c.At, 0) = v.Text()
	case kind == meta.KindStruct:
		for i, item := range v.Items()[:min(len(v.Items()), len(c.Shape.fields))] {
			c.Field(i).SetValue(item)
		}
	case kind == meta.KindVector:
		c.replace(len(v.Items()))
		for i, item := range v.Items() {
			c.Item(i).SetValue(item)
		}
	case kind == meta.KindObject && v.Bool():
		c.setObject(reflect.ValueOf(Label(cmp.Or(v.Text(), v.Type().Name))))
	default:
		c.reflect().SetZero()
	}
}

// Constant returns a new native cell that holds v.
func (ts *Types) Constant(v meta.Value) Cell {
	c := ts.Native(v.Type()).New()
	c.SetValue(v)
	return c
}

// Adopt copies what a game passes for a t into a new native cell. That is a
// [meta.Value], a [Ref], nil for null, or a Go value that can stand for a t.
func (ts *Types) Adopt(t *meta.Type, given any) (Cell, error) {
	c := ts.Native(t).New()
	switch v := given.(type) {
	case nil:
		if !t.Kind.IsReference() {
			return Cell{}, diag.Say("the type %s is needed, not %s", t.Name, "nil")
		}
	case meta.Value:
		if v.Type() == nil || !t.Accepts(v.Type()) {
			return Cell{}, diag.Say("the type %s is needed, not %v", t.Name, v.Type())
		}
		c.SetValue(v)
	case Ref:
		if t == meta.Object {
			c.SetReferent(v.Referent())
			break
		}
		if t.Kind != meta.KindAgent || !v.Class.Agent.Is(t.Agent) {
			return Cell{}, diag.Say("the type %s is needed, not %s", t.Name, v.Class.Agent.Name)
		}
		c.SetRef(v)
	default:
		return c, ts.adoptGo(c, reflect.ValueOf(given))
	}
	return c, nil
}

func (ts *Types) adoptGo(c Cell, v reflect.Value) error {
	t := c.Shape.Type
	if t == meta.Object {
		c.setObject(v)
		return nil
	}
	if v.CanInt() && v.Type() != durationType && t.Kind.IsNumber() { // an untyped constant arrives as an int
		number := ts.Native(meta.Primitive(meta.KindInt64)).New()
		number.SetInt(v.Int())
		if c.Set(number); t.Kind.IsInteger() && (c.Int() != v.Int() || t.Kind.IsUnsigned() && v.Int() < 0) {
			return diag.Say("%s is out of range for the type %s", number.Value().String(), t.Name)
		}
		return nil
	}
	shape, err := ts.ShapeFor(t, v.Type())
	if err != nil {
		return err
	}
	source := shape.New()
	source.reflect().Set(v)
	c.Set(source)
	return nil
}
