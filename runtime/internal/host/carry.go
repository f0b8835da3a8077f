package host

import (
	"reflect"
	"slices"

	"github.com/espalier-bt/espalier/meta"
)

// IsZero reports whether the value is all zero bytes.
func (c Cell) IsZero() bool { return c.reflect().IsZero() }

// Overwrite assigns a value of the same Go type as Go would, sharing what it points to.
func (c Cell) Overwrite(from Cell) { c.reflect().Set(from.reflect()) }

// Copy returns a new cell that has been overwritten with this one.
func (c Cell) Copy() Cell {
	copied := c.Shape.New()
	copied.Overwrite(c)
	return copied
}

// Carry takes over a value whose type may be that of an earlier meta. Fields and
// enum items go by name, and what no longer fits is left as it is. moved says
// where an agent is now.
func (c Cell) Carry(from Cell, moved func(Ref) Ref) {
	t, old := c.Shape.Type, from.Shape.Type
	switch {
	case !c.Shape.native && c.Shape.Go == from.Shape.Go:
		c.Overwrite(from)
	case t.Kind.IsNumber() && old.Kind.IsNumber():
		c.Set(from)
	case t.Kind != old.Kind:
	case t.Kind == meta.KindEnum && from.Value().Text() != "":
		if item := t.Enum.Item(from.Value().Text()); item != nil {
			c.SetInt(int64(item.Number))
		}
	case t.Kind == meta.KindStruct:
		for i, field := range t.Struct.Fields {
			if j := slices.IndexFunc(old.Struct.Fields, func(f *meta.Member) bool { return f.Name == field.Name }); j >= 0 {
				c.Field(i).Carry(from.Field(j), moved)
			}
		}
	case t.Kind == meta.KindVector:
		c.replace(from.Len())
		for i := range from.Len() {
			c.Item(i).Carry(from.Item(i), moved)
		}
	case t.Kind == meta.KindAgent, t.Kind == meta.KindObject && from.Referent().IsStub():
		c.SetReferent(moved(from.Referent().Ref).Referent())
	default:
		c.Set(from)
	}
}

// New allocates an agent of the class: a zero struct, or a stub with its defaults.
func (c *Class) New() Ref {
	if c.IsStub() {
		return Ref{c, c.Stored.New()}
	}
	return Ref{c, reflect.New(c.Go).UnsafePointer()}
}

// StaticsIn names the values in a block of statics.
func (ts *Types) StaticsIn(block Pointer) map[string]Cell {
	cells := map[string]Cell{}
	for key, offset := range ts.statics {
		owner := key.member.Owner
		if key.agent != nil {
			owner = key.agent
		}
		cells[owner.Name+"::"+key.member.Name] = ts.Native(key.member.Type).Cell(block, offset)
	}
	for _, key := range ts.Keys {
		if key.Synced {
			cells[meta.KeyOwner+"."+key.FullName()] = key.Shape.Cell(block, key.Offset)
		}
	}
	return cells
}
