package meta

import "strings"

// Kind is the sort of value that a type holds.
type Kind uint8

// The kinds. Types that differ only in spelling, such as long and llong, share one.
const (
	KindUnknown Kind = iota // named, but declared nowhere
	KindVoid
	KindBool
	KindChar
	KindInt8
	KindInt16
	KindInt32
	KindInt64
	KindUint8
	KindUint16
	KindUint32
	KindUint64
	KindFloat32
	KindFloat64
	KindString
	KindEnum
	KindStruct
	KindObject // a struct that is handled by reference
	KindAgent
	KindVector
	KindAnyVector // a parameter of a built-in method that takes any vector
	KindAnyItem   // a parameter that takes an item of that vector
)

// IsSigned reports whether the kind is a signed integer.
func (k Kind) IsSigned() bool { return k >= KindInt8 && k <= KindInt64 }

// IsUnsigned reports whether the kind is an unsigned integer.
func (k Kind) IsUnsigned() bool { return k >= KindUint8 && k <= KindUint64 }

// IsInteger reports whether the kind is an integer.
func (k Kind) IsInteger() bool { return k.IsSigned() || k.IsUnsigned() }

// IsFloat reports whether the kind is a floating-point number.
func (k Kind) IsFloat() bool { return k == KindFloat32 || k == KindFloat64 }

// IsNumber reports whether the kind is an integer or a floating-point number.
func (k Kind) IsNumber() bool { return k.IsInteger() || k.IsFloat() }

// IsReference reports whether the kind's only literal is null.
func (k Kind) IsReference() bool { return k == KindObject || k == KindAgent }

// Bits returns the width of a number, character or enum, and 0 for other kinds.
func (k Kind) Bits() int {
	switch k {
	case KindChar, KindInt8, KindUint8:
		return 8
	case KindInt16, KindUint16:
		return 16
	case KindInt32, KindUint32, KindFloat32, KindEnum:
		return 32
	case KindInt64, KindUint64, KindFloat64:
		return 64
	}
	return 0
}

// Type is a resolved type. It is never changed once made.
type Type struct {
	Kind Kind
	// Name is the spelling in operands: "int", "ai::Mood", "vector<Guard>".
	Name   string
	Item   *Type   // of a vector
	Enum   *Enum   // of an enum
	Struct *Struct // of a struct or object
	Agent  *Agent  // of an agent
}

// The types that every meta has and that the catalog refers to.
var (
	Void   = &Type{Kind: KindVoid, Name: "void"}
	Bool   = &Type{Kind: KindBool, Name: "bool"}
	Int    = &Type{Kind: KindInt32, Name: "int"}
	Float  = &Type{Kind: KindFloat32, Name: "float"}
	String = &Type{Kind: KindString, Name: "string"}
	Status = &Type{Kind: KindEnum, Name: statusEnum.Name, Enum: statusEnum}

	anyVector = &Type{Kind: KindAnyVector, Name: "IList"}
	anyItem   = &Type{Kind: KindAnyItem, Name: "System::Object"}
)

// primitives pairs each built-in type with its .NET name. The first of a kind
// is that kind's plain spelling.
var primitives = []struct {
	*Type
	dotNet string
}{
	{Bool, "System.Boolean"},
	{Int, "System.Int32"},
	{Float, "System.Single"},
	{String, "System.String"},
	{&Type{Kind: KindFloat64, Name: "double"}, "System.Double"},
	{&Type{Kind: KindInt64, Name: "long"}, "System.Int64"},
	{&Type{Kind: KindInt16, Name: "short"}, "System.Int16"},
	{&Type{Kind: KindInt8, Name: "sbyte"}, "System.SByte"},
	{&Type{Kind: KindUint32, Name: "uint"}, "System.UInt32"},
	{&Type{Kind: KindUint64, Name: "ulong"}, "System.UInt64"},
	{&Type{Kind: KindUint16, Name: "ushort"}, "System.UInt16"},
	{&Type{Kind: KindUint8, Name: "ubyte"}, "System.Byte"},
	{&Type{Kind: KindChar, Name: "char"}, "System.Char"},
	{&Type{Kind: KindInt64, Name: "llong"}, "Behaviac.Design.llong"},
	{&Type{Kind: KindUint64, Name: "ullong"}, "Behaviac.Design.ullong"},
	{&Type{Kind: KindString, Name: "szstring"}, "System.String"},
	{&Type{Kind: KindString, Name: "cszstring"}, "System.String"},
	{Void, "System.Void"},
	{anyVector, "System.Collections.IList"},
	{anyItem, "System.Object"},
}

// Primitive returns the plainly spelled built-in type of a kind, or nil.
func Primitive(kind Kind) *Type {
	for _, p := range primitives {
		if p.Kind == kind {
			return p.Type
		}
	}
	return nil
}

// VectorOf returns the type of a vector of item.
func VectorOf(item *Type) *Type {
	return &Type{Kind: KindVector, Name: "vector<" + item.Name + ">", Item: item}
}

func (t *Type) String() string { return t.Name }

// plain returns the type without the spellings that only C++ has: llong becomes
// long, and cszstring becomes string.
func (t *Type) plain() *Type {
	if t.Kind == KindVector {
		return VectorOf(t.Item.plain())
	}
	if plain := Primitive(t.Kind); plain != nil {
		return plain
	}
	return t
}

// Same reports whether two types hold the same values.
func (t *Type) Same(other *Type) bool {
	switch {
	case t.Kind != other.Kind:
		return false
	case t.Kind == KindVector:
		return t.Item.Same(other.Item)
	}
	return t.Name == other.Name || Primitive(t.Kind) != nil
}

// Accepts reports whether a value of type from can be stored in a t with no cast.
func (t *Type) Accepts(from *Type) bool {
	switch t.Kind {
	case KindAnyVector:
		return from.Kind == KindVector
	case KindAnyItem:
		return from.Kind != KindVoid
	case KindAgent:
		return from.Kind == KindAgent && from.Agent.Is(t.Agent)
	case KindObject:
		return t == Object && from.Kind.IsReference() || t.Same(from)
	}
	return t.Same(from)
}

// Casts reports whether a cast can turn a value of type from into a t.
func (t *Type) Casts(from *Type) bool {
	numeric := func(k Kind) bool { return k.Bits() > 0 || k == KindBool }
	return t.Accepts(from) || numeric(t.Kind) && numeric(from.Kind) || t.Kind.IsReference() && t.Kind == from.Kind
}

// Spelling returns the type as a meta file declares it, with a star on references.
func (t *Type) Spelling() string {
	switch {
	case t.Kind == KindVector:
		return "vector<" + t.Item.Spelling() + ">"
	case t.Kind.IsReference():
		return t.Name + "*"
	}
	return t.Name
}

const (
	dotNetList   = "System.Collections.Generic.List`1[["
	dotNetPlugin = "XMLPluginBehaviac."
)

// DotNet returns the type's .NET name, which is how a source tree declares a local.
func (t *Type) DotNet() string {
	if t.Kind == KindVector {
		item := t.Item.DotNet()
		assembly := "mscorlib, Version=2.0.0.0, Culture=neutral, PublicKeyToken=b77a5c561934e089"
		if strings.HasPrefix(item, dotNetPlugin) {
			assembly = "XMLPluginBehaviac, Version=0.0.0.0, Culture=neutral, PublicKeyToken=null"
		}
		return dotNetList + item + ", " + assembly + "]]"
	}
	for _, p := range primitives {
		if p.Name == t.Name {
			return p.dotNet
		}
	}
	return dotNetPlugin + strings.ReplaceAll(t.Name, "::", "_")
}

var cppSpellings = strings.NewReplacer(
	"const char*", "cszstring", "unsigned char", "ubyte", "signed char", "sbyte", "char*", "szstring", "const ", "",
	"unsigned long long", "ullong", "long long", "llong", "unsigned ", "u",
	"behaviac::vector<", "vector<", "std::vector<", "vector<", "behaviac::string", "string", "std::string", "string",
)

// ExportSpelling turns a type as a meta file spells it into the form that
// exports use: "const char*" becomes "cszstring", "unsigned int" becomes "uint".
func ExportSpelling(spelling string) string {
	if !strings.ContainsAny(spelling, " *:") {
		return spelling
	}
	return cppSpellings.Replace(spelling)
}

// Type resolves any spelling of a type: that of a meta file, of an operand or of
// .NET. A name that is not declared gives a type of KindUnknown.
func (m *Meta) Type(spelling string) *Type {
	if t := m.types[spelling]; t != nil {
		return t
	}
	if item, ok := strings.CutPrefix(spelling, dotNetList); ok && strings.Count(item, dotNetList) < maxNesting {
		item, _, _ = strings.Cut(item, ",")
		return VectorOf(m.Type(strings.TrimRight(item, "]")))
	}
	name := strings.TrimRight(ExportSpelling(strings.TrimSpace(spelling)), "&* ")
	if t := m.types[name]; t != nil {
		return t
	}
	if item, ok := strings.CutPrefix(name, "vector<"); ok && strings.Count(item, "<") < maxNesting {
		return VectorOf(m.Type(strings.TrimSuffix(item, ">")))
	}
	return &Type{Name: strings.TrimPrefix(name, dotNetPlugin)}
}

// Types lists what a variable can hold, vectors aside: the plain built-in types,
// then enums, structs and agents.
func (m *Meta) Types() []*Type {
	var types []*Type
	for _, p := range primitives {
		if p.Kind >= KindBool && p.Kind <= KindString && p.plain() == p.Type {
			types = append(types, p.Type)
		}
	}
	return append(append(types, Status), m.declared...)
}
