package meta

import (
	"math"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
)

// Form is the shape of an operand. Forms can be joined with | into a set.
type Form uint8

// The forms of an operand.
const (
	Constant Form = 1 << iota
	Variable
	Call
	// Record is a struct argument with a variable in at least one field.
	Record

	Unset Form = 0
)

const (
	// UnsetText is how files write an operand that is not set.
	UnsetText = `""`
	// Self is the owner that stands for the agent that runs the tree.
	Self = "Self"
)

// Operand is the typed form of what a field says. The zero Operand is unset.
type Operand struct {
	Form Form
	// Type is the type of the operand's value: an item's if there is an Index, a call's result.
	Type *Type

	Value Value // of a Constant

	// Owner says whose variable or method it is: Self, KeyOwner, an instance, or Via's name.
	Owner string
	// Via is the variable that holds the owner, if that is neither Self nor an instance.
	Via *Member
	// Class is the type that declares the variable or method; for a local or key, the tree's agent type.
	Class *Agent

	Variable *Member
	Index    *Operand // picks an item of a vector Variable
	Method   *Method
	// Args holds one operand for each parameter of a Call, or each field of a Record.
	Args []Operand

	// Stale is set if the text no longer fits the meta and this is the best reading of it.
	Stale diag.Text
}

// ConstantOf makes an operand of a value.
func ConstantOf(v Value) Operand { return Operand{Form: Constant, Type: v.Type(), Value: v} }

// String returns the operand as files hold it.
func (o Operand) String() string {
	switch o.Form {
	case Constant:
		return "const " + o.Type.Name + " " + o.Value.String()
	case Variable:
		text := o.Type.Name + " " + o.Owner + "." + o.declarer() + "::" + o.Variable.Name
		if o.Variable.Static {
			text = "static " + text
		}
		if o.Index != nil {
			text += "[" + o.Index.argument() + "]"
		}
		return text
	case Call:
		return o.Owner + "." + o.Class.Name + "::" + o.Method.Name + "(" + joinArgs(o.Args, Operand.argument, ",") + ")"
	case Record:
		return structLiteral(o.Type.Struct, func(i int) string { return o.Args[i].argument() })
	}
	return UnsetText
}

func (o Operand) declarer() string {
	if key := o.Variable.Key; key != nil {
		return key.Blackboard.Name
	}
	return o.Class.Name
}

// argument is the operand's text inside another, where a constant has no type.
func (o Operand) argument() string {
	if o.Form == Constant {
		return o.Value.String()
	}
	return o.String()
}

func joinArgs(args []Operand, word func(Operand) string, separator string) string {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = word(arg)
	}
	return strings.Join(words, separator)
}

// CanBeQueued reports whether the operand is a call of a method of the agent's own type.
func (o Operand) CanBeQueued() bool {
	return o.Form == Call && o.Owner == Self && !o.Method.IsBuiltin()
}

// Walk calls visit for the operand, then for its index and arguments at any depth.
func (o Operand) Walk(visit func(Operand)) {
	visit(o)
	if o.Index != nil {
		o.Index.Walk(visit)
	}
	for _, arg := range o.Args {
		arg.Walk(visit)
	}
}

// ParamType returns the type that a call's i-th argument must have. For the
// item parameter of a vector method that follows from the first argument.
func (o Operand) ParamType(i int) *Type {
	t := o.Method.Params[i].Type
	if t.Kind == KindAnyItem && len(o.Args) > 0 && o.Args[0].Type != nil && o.Args[0].Type.Kind == KindVector {
		return o.Args[0].Type.Item
	}
	return t
}

// Phrase returns the operand as a designer would say it: "hp", "buddy.Walk(2, pace)".
func (o Operand) Phrase() string {
	owner := ""
	if o.Via != nil {
		owner = o.Via.Phrase() + "."
	} else if o.Owner != Self && o.Owner != KeyOwner {
		owner = o.Owner + "."
	}
	switch o.Form {
	case Constant:
		return o.Value.Phrase()
	case Variable:
		if o.Index != nil {
			return owner + o.Variable.Phrase() + "[" + o.Index.Phrase() + "]"
		}
		return owner + o.Variable.Phrase()
	case Call:
		return owner + o.Method.Phrase() + "(" + joinArgs(o.Args, Operand.Phrase, ", ") + ")"
	case Record:
		return "{" + joinArgs(o.Args, Operand.Phrase, ", ") + "}"
	}
	return "?"
}

// Phrase returns the title without the class that old metas put before it.
func (a *About) Phrase() string {
	_, name := splitName(a.Title())
	return name
}

// Phrase returns the value as a designer would say it: "[1, 2]", "{0.5, 3}".
func (v Value) Phrase() string {
	if v.t == nil {
		return ""
	}
	items := make([]string, len(v.items))
	for i, item := range v.items {
		items[i] = item.Phrase()
	}
	switch v.t.Kind {
	case KindVector:
		return "[" + strings.Join(items, ", ") + "]"
	case KindStruct:
		return "{" + strings.Join(items, ", ") + "}"
	case KindObject:
		if v.t == Object && v.text == Object.Name { // one that has no label
			return Object.Struct.DisplayName
		}
	case KindFloat32:
		if f := v.Float(); f != math.Trunc(f) { // Exact would give 0.7 as 0.699999988079071
			return strconv.FormatFloat(f, 'f', -1, 32)
		}
	case KindChar:
		return "'" + v.String() + "'"
	case KindEnum:
		if item := v.t.Enum.Item(v.text); item != nil {
			return item.Phrase()
		}
	}
	return v.Exact()
}
