package gosource

import (
	"go/ast"
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// handwritten is what programmers have given a struct, with what it gets from those that it embeds.
type handwritten struct {
	// fields gives the name in trees, from the tag or else in its loose form, by Go name.
	fields  map[string]string
	methods []*ast.FuncDecl
	// opaque is set if the struct embeds a type of another package, which may have any member.
	opaque bool
}

func fieldsOf(spec *ast.TypeSpec) []*ast.Field {
	if spec != nil {
		if s, ok := spec.Type.(*ast.StructType); ok {
			return s.Fields.List
		}
	}
	return nil
}

func hasField(spec *ast.TypeSpec, name string) bool {
	return slices.ContainsFunc(fieldsOf(spec), func(f *ast.Field) bool { return len(f.Names) > 0 && f.Names[0].Name == name })
}

func embeds(spec *ast.TypeSpec, name string) bool {
	return slices.ContainsFunc(fieldsOf(spec), func(f *ast.Field) bool { return f.Names == nil && baseName(f.Type) == name })
}

// membersOf gathers a struct's members, apart from those of the embedded base.
func (f *folder) membersOf(typeName, base string) handwritten {
	h, seen := handwritten{fields: map[string]string{}}, scope{base: true}
	for queue := []string{typeName}; len(queue) > 0; queue = queue[1:] {
		h.methods, seen[queue[0]] = append(h.methods, f.methods[queue[0]]...), true
		for _, field := range fieldsOf(f.types[queue[0]]) {
			tagged := taggedName(field)
			for _, name := range field.Names {
				if h.fields[name.Name] = tagged; tagged == "" && name.IsExported() {
					h.fields[name.Name] = loose(name.Name)
				}
			}
			if field.Names != nil || tagged == "-" || seen[baseName(field.Type)] {
				continue
			}
			if strings.Contains(types.ExprString(field.Type), ".") {
				h.opaque = true
			} else {
				queue = append(queue, baseName(field.Type))
			}
		}
	}
	return h
}

func taggedName(field *ast.Field) string {
	if field.Tag == nil {
		return ""
	}
	tag, _ := strconv.Unquote(field.Tag.Value) // the parser has accepted it
	name, _, _ := strings.Cut(reflect.StructTag(tag).Get("espalier"), ",")
	return name
}

// hasProperty reports whether the runtime would find a property among the fields.
func (h handwritten) hasProperty(name string) bool {
	for _, known := range h.fields {
		if known == name || known == loose(name) {
			return true
		}
	}
	return false
}

// method returns the first exported method whose name fits, or nil.
func (h handwritten) method(fits func(goName string) bool) *ast.FuncDecl {
	for _, m := range h.methods {
		if m.Name.IsExported() && fits(m.Name.Name) {
			return m
		}
	}
	return nil
}

func (h handwritten) named(name string) *ast.FuncDecl {
	return h.method(func(goName string) bool { return goName == name })
}

var qualifier = regexp.MustCompile(`[\pL\d_]+\.`)

// unqualified lists the types of parameters or results, without their packages.
func unqualified(list *ast.FieldList) (spelled []string) {
	if list == nil {
		return nil
	}
	for _, field := range list.List {
		for range max(1, len(field.Names)) {
			spelled = append(spelled, qualifier.ReplaceAllString(types.ExprString(field.Type), ""))
		}
	}
	return spelled
}
