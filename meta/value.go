package meta

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Value is a value of any type, for tools and files; ticks use none. It is never
// changed once made. The zero Value has no type and stands for nothing.
type Value struct {
	t     *Type
	bits  uint64
	text  string  // a string, an enum item's name, or the literal of an unknown type
	items []Value // a vector's items, or a struct's fields in the meta's order
}

// Zero returns the value that a variable has when nothing else is said. For an
// enum that is its first item.
func Zero(t *Type) Value {
	v := Value{t: t}
	switch {
	case t.Kind == KindEnum && len(t.Enum.Items) > 0:
		return itemValue(t, t.Enum.Items[0])
	case t.Kind == KindStruct:
		for _, field := range t.Struct.Fields {
			v.items = append(v.items, Zero(field.Type))
		}
	}
	return v
}

// BoolValue makes a bool.
func BoolValue(b bool) Value {
	if b {
		return Value{t: Bool, bits: 1}
	}
	return Value{t: Bool}
}

// IntValue makes an integer, character or enum. An unsigned number is given by its bits.
func IntValue(t *Type, n int64) Value {
	if t.Kind == KindEnum {
		if i := slices.IndexFunc(t.Enum.Items, func(item *Item) bool { return int64(item.Number) == n }); i >= 0 {
			return itemValue(t, t.Enum.Items[i])
		}
	}
	return Value{t: t, bits: uint64(n)}
}

func itemValue(t *Type, item *Item) Value {
	return Value{t: t, bits: uint64(item.Number), text: item.Name}
}

// FloatValue makes a float or double.
func FloatValue(t *Type, f float64) Value {
	if t.Kind == KindFloat32 {
		f = float64(float32(f))
	}
	return Value{t: t, bits: math.Float64bits(f)}
}

// StringValue makes a string.
func StringValue(s string) Value { return Value{t: String, text: s} }

// ListValue makes a vector from its items, or a struct from all its fields in order.
func ListValue(t *Type, items ...Value) Value { return Value{t: t, items: items} }

// ReferenceValue makes a reference that is not null. The name only describes it.
func ReferenceValue(t *Type, name string) Value { return Value{t: t, bits: 1, text: name} }

// Type returns the value's type, or nil for the zero Value.
func (v Value) Type() *Type { return v.t }

// Bool returns a bool's value; for a reference, whether it is not null.
func (v Value) Bool() bool { return v.bits != 0 }

// Int returns an integer, a character's code or an enum's number.
func (v Value) Int() int64 { return int64(v.bits) }

// Float returns any number as a float64.
func (v Value) Float() float64 {
	switch {
	case v.t.Kind.IsFloat():
		return math.Float64frombits(v.bits)
	case v.t.Kind.IsUnsigned():
		return float64(v.bits)
	}
	return float64(v.Int())
}

// Text returns a string's content, an enum item's name or a reference's name.
func (v Value) Text() string { return v.text }

// Items returns a vector's items or a struct's fields. The caller must not change them.
func (v Value) Items() []Value { return v.items }

// Equal reports whether two values are exactly the same.
func (v Value) Equal(other Value) bool {
	if v.t == nil || other.t == nil {
		return v.t == other.t
	}
	return v.t.Same(other.t) && v.bits == other.bits && v.text == other.text && slices.EqualFunc(v.items, other.items, Value.Equal)
}

// String returns the literal as behaviac writes it in a tree, which rounds a
// float to 7 digits and a double to 15.
func (v Value) String() string { return v.literal(roundedFloat) }

// Exact returns the literal with numbers written in full and with no exponent.
func (v Value) Exact() string { return v.literal(exactFloat) }

// Bare is like String, but leaves a string without quotes, as default values are written.
func (v Value) Bare() string {
	if v.t != nil && v.t.Kind == KindString {
		return v.text
	}
	return v.String()
}

func (v Value) literal(float func(f float64, bits int) string) string {
	if v.t == nil {
		return ""
	}
	switch kind := v.t.Kind; {
	case kind == KindBool:
		return strconv.FormatBool(v.Bool())
	case kind == KindChar && v.bits != 0:
		return string(rune(v.bits))
	case kind.IsSigned(), kind == KindEnum && v.text == "":
		return strconv.FormatInt(v.Int(), 10)
	case kind.IsUnsigned():
		return strconv.FormatUint(v.bits, 10)
	case kind.IsFloat():
		return float(v.Float(), kind.Bits())
	case kind == KindString:
		return `"` + v.text + `"`
	case kind.IsReference() && !v.Bool():
		return "null"
	case kind == KindStruct:
		return structLiteral(v.t.Struct, func(i int) string { return v.items[i].literal(float) })
	case kind == KindVector, kind == KindAnyVector:
		items := make([]string, len(v.items))
		for i, item := range v.items {
			items[i] = item.literal(float)
		}
		return vectorLiteral(items)
	}
	return v.text
}

func structLiteral(s *Struct, field func(i int) string) string {
	var b strings.Builder
	for i, f := range s.Fields {
		if !f.Readonly {
			b.WriteString(f.Name + "=" + field(i) + ";")
		}
	}
	return "{" + b.String() + "}"
}

func vectorLiteral(items []string) string {
	return strconv.Itoa(len(items)) + ":" + strings.Join(items, "|")
}

// roundedFloat follows the general format of .NET, which the designer uses.
func roundedFloat(f float64, bits int) string {
	digits := 7
	if bits == 64 {
		digits = 15
	}
	if f == 0 || math.IsInf(f, 0) || math.IsNaN(f) {
		return exactFloat(f, bits)
	}
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(f, 'E', digits-1, 64), "E")
	if power, _ := strconv.Atoi(exponent); power < -4 || power >= digits {
		return strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".") + "E" + exponent
	}
	rounded, _ := strconv.ParseFloat(mantissa+"E"+exponent, 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// exactFloat writes 1.00390625 in full, but a float's 0.1 as 0.1.
func exactFloat(f float64, bits int) string {
	if f == 0 {
		return "0"
	}
	const doubleDigits = 15
	full := strconv.FormatFloat(f, 'f', -1, 64)
	if len(strings.Trim(strings.Replace(full, ".", "", 1), "-0")) <= doubleDigits {
		return full
	}
	return strconv.FormatFloat(f, 'f', -1, bits)
}
