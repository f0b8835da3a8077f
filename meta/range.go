package meta

import (
	"math"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
)

// Range bounds the constants that a designer may give a number, or each number
// of a list. A bound that is empty, or is no number, bounds nothing.
type Range struct{ Min, Max string }

// Range returns the bounds of the variable.
func (v *Member) Range() Range { return Range{v.Min, v.Max} }

// Range returns the bounds of the parameter.
func (p *Param) Range() Range { return Range{p.Min, p.Max} }

// Range returns the bounds of a field: those of a custom node's parameter, or of
// the variable that the field's value is assigned to. Comparing is not bounded.
func (s Settings) Range(field *Field) Range {
	if field.Param != nil {
		return field.Param.Range()
	}
	assigns := s.Class.Field("Operator") == nil || OperationOf(s.Text("Operator")) == Assigns
	if field.Need == NeedSame && assigns {
		if target, err := s.Operand(field.Like); err == nil && target.Form == Variable {
			return target.Variable.Range()
		}
	}
	return Range{}
}

// bound reads a bound at the precision of a type, in which 0.1 is not above 0.1.
func bound(text string, t *Type) (float64, bool) {
	if text == "" {
		return 0, false
	}
	f, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if t.Kind == KindFloat32 {
		f = float64(float32(f))
	}
	return f, err == nil
}

// Check says why a value is out of range, or returns nil. Only numbers can be.
func (r Range) Check(v Value) error {
	if !v.t.Kind.IsNumber() {
		return nil
	}
	if least, ok := bound(r.Min, v.t); ok && v.Float() < least {
		return diag.Say("the least allowed is %s", r.Min)
	}
	if most, ok := bound(r.Max, v.t); ok && v.Float() > most {
		return diag.Say("the most allowed is %s", r.Max)
	}
	return nil
}

// Initial returns what a new constant starts as: the value in range that is nearest to zero.
func (r Range) Initial(t *Type) Value {
	if t.Kind == KindStruct {
		fields := make([]Value, len(t.Struct.Fields))
		for i, field := range t.Struct.Fields {
			fields[i] = field.Range().Initial(field.Type)
		}
		return ListValue(t, fields...)
	}
	nearest := 0.0
	if least, ok := bound(r.Min, t); ok && least > 0 {
		nearest = least
	} else if most, ok := bound(r.Max, t); ok && most < 0 {
		nearest = most
	}
	switch {
	case t.Kind.IsFloat():
		return FloatValue(t, nearest)
	case t.Kind.IsInteger():
		return IntValue(t, int64(math.Copysign(math.Ceil(math.Abs(nearest)), nearest)))
	}
	return Zero(t)
}
