package gosource

import (
	"cmp"
	"go/token"
	"go/types"
	"path"
	"strconv"
	"strings"

	"golang.org/x/mod/module"

	"github.com/espalier-bt/espalier/meta"
)

// goType is a Go type. The zero goType is the result of a method that has none.
type goType struct {
	// prefix is made of [] and *.
	prefix string
	// pkg is empty for a type that is built in or belongs to the generated package.
	pkg, name string
}

var (
	anyType    = goType{name: "any"}
	statusType = goType{pkg: runtimePackage, name: "Status"}
)

// String spells the type without its package.
func (t goType) String() string { return t.prefix + t.name }

func (t goType) behind(prefix string) goType { return goType{prefix + t.prefix, t.pkg, t.name} }

func (t goType) without(prefix string) goType {
	return goType{strings.TrimPrefix(t.prefix, prefix), t.pkg, t.name}
}

// parseType reads a type as a [meta.GoBinding] spells it. The meta is a file
// like any other, so nothing but a well-formed type is accepted.
func parseType(spelling string) (t goType, ok bool) {
	rest := strings.TrimLeft(spelling, "[]*")
	t.prefix, t.name = spelling[:len(spelling)-len(rest)], rest
	if dot := strings.LastIndexByte(rest, '.'); dot >= 0 {
		t.pkg, t.name = rest[:dot], rest[dot+1:]
		ok = module.CheckImportPath(t.pkg) == nil && token.IsIdentifier(t.name)
	} else {
		_, ok = types.Universe.Lookup(t.name).(*types.TypeName)
	}
	return t, ok && strings.Trim(strings.ReplaceAll(t.prefix, "[]", ""), "*") == ""
}

// canName reports whether the package at from, which may be unknown, can name a type of another.
func canName(from string, t goType) bool {
	if t.pkg == "" {
		return true
	}
	if at := strings.LastIndex(t.pkg+"/", "/internal/"); at >= 0 && from != "" && !strings.HasPrefix(from+"/", t.pkg[:at+1]) {
		return false
	}
	return t.pkg != "main" && !strings.HasSuffix(path.Base(t.pkg), "_test") && token.IsExported(t.name)
}

var plainTypes = map[meta.Kind]string{
	meta.KindBool: "bool", meta.KindChar: "byte", meta.KindString: "string", meta.KindFloat32: "float32", meta.KindFloat64: "float64",
	meta.KindInt8: "int8", meta.KindInt16: "int16", meta.KindInt32: "int32", meta.KindInt64: "int64",
	meta.KindUint8: "uint8", meta.KindUint16: "uint16", meta.KindUint32: "uint32", meta.KindUint64: "uint64",
}

// typeOf returns the Go type that generated code uses for a type of the meta.
func (p *plan) typeOf(t *meta.Type) goType {
	switch d := p.declarations[t.Name]; {
	case t.Kind == meta.KindVector:
		return p.typeOf(t.Item).behind("[]")
	case t == meta.Status:
		return statusType
	case t == meta.Vector:
		return goType{pkg: runtimePackage, name: "Vector"}
	case plainTypes[t.Kind] != "":
		return goType{name: plainTypes[t.Kind]}
	case t.Name == meta.RootAgent:
		return goType{name: p.anyAgent}
	case d == nil || t.Kind == meta.KindUnknown:
		return anyType
	case d.name == "":
		return p.standIn(t, d)
	default:
		return d.goType
	}
}

// literal spells a value of the type t, or returns "" if it is Go's zero value or has no literal.
func (p *plan) literal(s *source, v meta.Value, t goType) string {
	switch kind := v.Type().Kind; {
	case kind == meta.KindVector && len(v.Items()) > 0:
		return p.sliceLiteral(s, v, t)
	case kind == meta.KindStruct && t != anyType:
		return p.structLiteral(s, v, t)
	case kind == meta.KindString && v.Text() != "":
		return strconv.Quote(v.Text())
	case kind.IsFloat() && v.Float() != 0:
		return strconv.FormatFloat(v.Float(), 'g', -1, kind.Bits())
	case kind == meta.KindEnum && p.constants[v.Type().Enum.Item(v.Text())] != "":
		return p.constants[v.Type().Enum.Item(v.Text())]
	case v.Int() == 0 || kind.IsFloat():
		return ""
	case t == statusType && v.Type() == meta.Status:
		return s.use(runtimePackage) + "." + v.Phrase()
	case kind == meta.KindChar:
		return strconv.QuoteRuneToASCII(rune(byte(v.Int())))
	case kind == meta.KindEnum:
		return strconv.FormatInt(v.Int(), 10)
	}
	return v.Exact()
}

func (p *plan) sliceLiteral(s *source, v meta.Value, t goType) string {
	if !strings.HasPrefix(t.prefix, "[]") {
		return ""
	}
	items := make([]string, len(v.Items()))
	for i, item := range v.Items() {
		items[i] = cmp.Or(p.literal(s, item, t.without("[]")), zeroOf(item.Type(), t.without("[]")))
		if kind := item.Type().Kind; kind == meta.KindStruct || kind == meta.KindVector {
			items[i] = items[i][max(0, strings.IndexByte(items[i], '{')):] // the slice gives the type
		}
	}
	return s.spell(t) + "{" + strings.Join(items, ", ") + "}"
}

// zeroOf spells the zero value as an item of a slice.
func zeroOf(t *meta.Type, as goType) string {
	switch {
	case t.Kind == meta.KindBool:
		return "false"
	case t.Kind == meta.KindString:
		return `""`
	case t.Kind == meta.KindStruct && as != anyType:
		return "{}"
	case t.Kind.Bits() > 0:
		return "0"
	}
	return "nil"
}

func (p *plan) structLiteral(s *source, v meta.Value, t goType) string {
	var parts []string
	for i, member := range v.Type().Struct.Fields {
		if f, known := p.structFields[member]; known {
			if value := p.literal(s, v.Items()[i], f.goType); value != "" {
				parts = append(parts, f.goName+": "+value)
			}
		}
	}
	if parts == nil {
		return ""
	}
	return s.spell(t) + "{" + strings.Join(parts, ", ") + "}"
}
