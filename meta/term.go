package meta

import (
	"cmp"
	"math"
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
)

// TermText stands for the text of a field that has a [Term] instead.
const TermText = "(term)"

// Term is an operand that is parsed but not resolved: like text, it goes by
// names, so it can be read under a later meta. A nil Term is unset.
type Term struct {
	Form Form
	// Owner is empty for Self. Class is the type that declares another owner's variable or method.
	Owner, Class string
	// Name is that of a Variable or a Call.
	Name string
	// Type names the type of a Constant or a Record that is not part of another term.
	Type string
	// Literal is a bool, a number or a string. It has no type in a Constant that is a vector.
	Literal Value
	// IsWord is set if the string stands for an enum's item, a character, null or minus zero.
	IsWord bool
	// Parts are the index of a Variable, the arguments of a Call, the items of a vector or the fields of a Record.
	Parts []*Term
	// Field names the field of a Record that the term is part of.
	Field string
}

// Term returns the term that resolves to the operand. Every struct becomes a Record.
func (o Operand) Term() *Term {
	t := o.part()
	if o.Form == Constant || o.Form == Record {
		t.Type = o.Type.Name
	}
	return t
}

func (o Operand) part() *Term {
	t, parts := &Term{Form: o.Form}, o.Args
	switch o.Form {
	case Unset:
		return nil
	case Constant:
		t.Literal, t.IsWord = literalOf(o.Value)
		for _, item := range o.Value.items {
			parts = append(parts, ConstantOf(item))
		}
	case Variable:
		if t.Name = o.Variable.Name; o.Index != nil {
			parts = []Operand{*o.Index}
		}
	case Call:
		t.Name = o.Method.Name
	}
	if o.Owner == KeyOwner {
		t.Owner = KeyOwner
	} else if o.Owner != Self && o.Class != nil {
		t.Owner, t.Class = o.Owner, o.Class.Name
	}
	for _, part := range parts {
		t.Parts = append(t.Parts, part.part())
	}
	if t.Name == "" && o.Type.Kind == KindStruct {
		t.Form = Record
		for i, part := range t.Parts {
			t.Parts[i] = cmp.Or(part, &Term{})
			t.Parts[i].Field = o.Type.Struct.Fields[i].Name
		}
	}
	return t
}

func literalOf(v Value) (literal Value, isWord bool) {
	switch kind := v.t.Kind; {
	case kind == KindVector, kind == KindStruct:
		return Value{}, false
	case kind.IsFloat() && v.Float() == 0 && math.Signbit(v.Float()): // which no Go constant is
		return StringValue("-0"), true
	case kind == KindBool, kind == KindString, kind.IsNumber():
		return v, false
	}
	return StringValue(v.String()), true
}

// Resolve is [Scope.Parse] for a term.
func (s Scope) Resolve(t *Term, want *Type) (Operand, error) {
	if t == nil || t.Type == "" {
		return s.resolvePart(t, cmp.Or(want, Void))
	}
	if want != nil {
		if o, err := s.resolvePart(t, want); err == nil {
			return o, nil
		}
	}
	named := s.Meta.Type(t.Type)
	if named.Kind == KindUnknown {
		return Operand{}, diag.Say("the type %s is not declared", t.Type)
	}
	return s.resolvePart(t, named)
}

func (s Scope) resolvePart(t *Term, want *Type) (Operand, error) {
	switch {
	case t == nil || t.Form == Unset:
		return Operand{}, nil
	case t.Form == Variable:
		return s.resolveVariable(t)
	case t.Form == Call:
		o, err := s.findMethod(t.path())
		if err != nil {
			return o, err
		}
		return withArguments(o, len(t.Parts), func(i int, want *Type) (Operand, error) { return s.resolvePart(t.Parts[i], want) })
	case t.Form == Record && want.Kind == KindStruct:
		return s.resolveRecord(t, want)
	case t.Literal.t != nil:
		v, err := t.literalAs(want)
		return Operand{Form: Constant, Type: want, Value: v}, err
	case t.Form == Constant && want.Kind == KindVector:
		return s.resolveVector(t, want)
	}
	return Operand{}, diag.Say("the constant is not of the type %s", want.Name)
}

func (t *Term) path() path { return path{cmp.Or(t.Owner, Self), t.Class, t.Name} }

func (s Scope) resolveVariable(t *Term) (Operand, error) {
	o, err := s.findVariable(t.path())
	if err != nil || len(t.Parts) == 0 {
		return o, err
	}
	index, err := s.resolvePart(t.Parts[0], Int)
	return withIndex(o, index, err)
}

func (s Scope) resolveRecord(t *Term, want *Type) (_ Operand, err error) {
	fields := zeroFields(want)
	for _, part := range t.Parts {
		if i := slices.IndexFunc(want.Struct.Fields, func(f *Member) bool { return f.Name == part.Field }); i >= 0 {
			if fields[i], err = s.resolvePart(part, want.Struct.Fields[i].Type); err != nil {
				return Operand{}, diag.Say("field %s: %s", part.Field, diag.Because(err))
			}
		}
	}
	return RecordOf(want, fields), nil
}

func (s Scope) resolveVector(t *Term, want *Type) (Operand, error) {
	items := make([]Value, len(t.Parts))
	for i, part := range t.Parts {
		item, err := s.resolvePart(part, want.Item)
		if err != nil {
			return Operand{}, diag.Say("item %d: %s", i, diag.Because(err))
		}
		items[i] = item.Value
	}
	return ConstantOf(ListValue(want, items...)), nil
}

// literalAs gives the literal a type. One that was written for another goes by way of its text, as it would in a file.
func (t *Term) literalAs(want *Type) (Value, error) {
	v := t.Literal
	switch from, to := v.t.Kind, want.Kind; {
	case t.IsWord:
		return ParseValue(want, v.text)
	case from == to, from.IsInteger() && to.IsInteger() && v.Int() >= 0 && v.bits>>(to.Bits()-1) == 0:
		return Value{t: want, bits: v.bits, text: v.text}, nil
	case from.IsNumber() && to.IsFloat() && !math.IsInf(FloatValue(want, v.Float()).Float(), 0):
		return FloatValue(want, v.Float()), nil
	case from.IsSigned() && to.IsSigned() && v.Int()>>(to.Bits()-1) == -1:
		return IntValue(want, v.Int()), nil
	}
	return ParseValue(want, v.String())
}
