package host

import (
	"cmp"
	"math"
	"reflect"
	"strings"

	"github.com/espalier-bt/espalier/meta"
)

// Cell is a value at an address. The zero Cell is no value.
type Cell struct {
	Shape *Shape
	At    Pointer
}

// OK reports whether the cell is a value.
func (c Cell) OK() bool { return c.At != nil }

func (c Cell) reflect() reflect.Value { return reflect.NewAt(c.Shape.Go, c.At).Elem() }

// Zero sets every byte of the value to zero.
func (c Cell) Zero() { c.reflect().SetZero() }

// Field returns a struct's i-th field, in the meta's order.
func (c Cell) Field(i int) Cell { return c.Shape.fields[i].In(c.At) }

// Text returns a string.
func (c Cell) Text() string { return *At[string](c.At, 0) }

// Int returns any scalar as an integer. A fraction is cut off, and a float
// beyond the range saturates, which Go leaves to the platform.
func (c Cell) Int() int64 {
	switch c.Shape.Kind {
	case reflect.Int32:
		return int64(*At[int32](c.At, 0))
	case reflect.Bool, reflect.Uint8:
		return int64(*At[uint8](c.At, 0))
	case reflect.Int:
		return int64(*At[int](c.At, 0))
	case reflect.Int64, reflect.Uint64:
		return *At[int64](c.At, 0)
	case reflect.Int8:
		return int64(*At[int8](c.At, 0))
	case reflect.Int16:
		return int64(*At[int16](c.At, 0))
	case reflect.Uint16:
		return int64(*At[uint16](c.At, 0))
	case reflect.Uint32:
		return int64(*At[uint32](c.At, 0))
	case reflect.Uint, reflect.Uintptr:
		return int64(*At[uint](c.At, 0))
	}
	return saturated(c.Float())
}

func saturated(f float64) int64 {
	switch {
	case f >= math.MaxInt64:
		return math.MaxInt64
	case f <= math.MinInt64:
		return math.MinInt64
	case math.IsNaN(f):
		return 0
	default:
		return int64(f)
	}
}

// Float returns any scalar as a float64.
func (c Cell) Float() float64 {
	switch c.Shape.Kind {
	case reflect.Float32:
		return float64(*At[float32](c.At, 0))
	case reflect.Float64:
		return *At[float64](c.At, 0)
	case duration:
		return c.milliseconds()
	case reflect.Uint64, reflect.Uint:
		return float64(uint64(c.Int()))
	}
	return float64(c.Int())
}

// SetInt stores an integer, wrapped to the meta type's width even if the Go type is wider.
func (c Cell) SetInt(n int64) {
	if kind := c.Shape.Type.Kind; kind.IsUnsigned() {
		spare := 64 - kind.Bits()
		n = int64(uint64(n) << spare >> spare)
	} else if kind != meta.KindBool {
		spare := 64 - kind.Bits()
		n = n << spare >> spare
	}
	switch c.Shape.Kind {
	case reflect.Int32, reflect.Uint32:
		*At[int32](c.At, 0) = int32(n)
	case reflect.Bool:
		*At[bool](c.At, 0) = n != 0
	case reflect.Int, reflect.Uint:
		*At[int](c.At, 0) = int(n)
	case reflect.Int64, reflect.Uint64:
		*At[int64](c.At, 0) = n
	case reflect.Int8, reflect.Uint8:
		*At[int8](c.At, 0) = int8(n)
	case reflect.Int16, reflect.Uint16:
		*At[int16](c.At, 0) = int16(n)
	case duration:
		c.setMilliseconds(float64(n))
	}
}

// SetFloat stores a number in a float or double, rounded to the meta type's precision.
func (c Cell) SetFloat(f float64) {
	switch {
	case c.Shape.Kind == reflect.Float32:
		*At[float32](c.At, 0) = float32(f)
	case c.Shape.Kind == duration:
		c.setMilliseconds(f)
	case c.Shape.Type.Kind == meta.KindFloat32:
		*At[float64](c.At, 0) = float64(float32(f))
	default:
		*At[float64](c.At, 0) = f
	}
}

// Set copies a value, deeply except for references. Scalars convert as in C. It
// reports false if a reference is to something that the cell cannot point to.
func (c Cell) Set(from Cell) bool {
	switch kind := c.Shape.Type.Kind; {
	case kind.IsFloat():
		c.SetFloat(from.Float())
	case kind == meta.KindBool:
		*At[bool](c.At, 0) = from.Float() != 0
	case c.Shape.IsScalar():
		c.SetInt(from.Int())
	case kind == meta.KindString:
		*At[string](c.At, 0) = from.Text()
	case c == from:
	case kind == meta.KindStruct:
		return c.setFields(from)
	case kind == meta.KindVector:
		return c.setItems(from)
	case kind == meta.KindAgent:
		return c.SetRef(from.Ref())
	default:
		return c.setObject(from.object())
	}
	return true
}

func (c Cell) setFields(from Cell) bool {
	if c.Shape == from.Shape && !c.Shape.native {
		c.reflect().Set(from.reflect()) // the fields that trees do not see
	}
	ok := true
	for i := range c.Shape.fields {
		ok = c.Field(i).Set(from.Field(i)) && ok
	}
	return ok
}

// FloatTolerance is how far apart two floats can be and still be equal, as in behaviac.
const FloatTolerance = 2 * float64(float32(1e-6))

// Equal compares two values of one type.
func (c Cell) Equal(other Cell) bool {
	switch kind := c.Shape.Type.Kind; {
	case kind.IsFloat():
		a, b := c.Float(), other.Float()
		if kind == meta.KindFloat32 {
			return a == b || math.Abs(float64(float32(a-b))) <= FloatTolerance
		}
		return a == b || math.Abs(a-b) <= FloatTolerance
	case c.Shape.IsScalar(), kind == meta.KindString:
		return c.Compare(other) == 0
	case kind == meta.KindStruct:
		return allEqual(len(c.Shape.fields), Cell.Field, c, other)
	case kind == meta.KindVector:
		return c.Len() == other.Len() && allEqual(c.Len(), Cell.Item, c, other)
	case kind == meta.KindAgent:
		return c.Ref().is(other.Ref())
	}
	a, b := c.object(), other.object()
	return (!a.IsValid() || a.Comparable()) && a.Equal(b)
}

// Same is Equal, except that a float is the same as itself even if it is NaN.
func (c Cell) Same(other Cell) bool {
	return c.Equal(other) || c.Shape.Type.Kind.IsFloat() && math.IsNaN(c.Float()) && math.IsNaN(other.Float())
}

func allEqual(n int, part func(Cell, int) Cell, a, b Cell) bool {
	for i := range n {
		if !part(a, i).Equal(part(b, i)) {
			return false
		}
	}
	return true
}

// Unordered is what Compare returns for a float that is not a number.
const Unordered = 2

// Compare orders two scalars or strings of one type: -1, 0, 1 or Unordered.
func (c Cell) Compare(other Cell) int {
	switch kind := c.Shape.Type.Kind; {
	case kind.IsSigned():
		return cmp.Compare(c.Int(), other.Int())
	case kind.IsFloat():
		a, b := c.Float(), other.Float()
		if math.IsNaN(a) || math.IsNaN(b) {
			return Unordered
		}
		return cmp.Compare(a, b)
	case kind == meta.KindString:
		return strings.Compare(c.Text(), other.Text())
	case kind == meta.KindChar:
		return cmp.Compare(int8(c.Int()), int8(other.Int()))
	}
	return cmp.Compare(uint64(c.Int()), uint64(other.Int()))
}
