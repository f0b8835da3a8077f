package host

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// Binding ties a Go struct to an agent type, a custom node, or a method with a life cycle.
type Binding struct {
	Name string
	Go   reflect.Type
	// Object turns the struct's address into a pointer of its type.
	Object func(Pointer) any

	// Kind is empty for an agent. Otherwise Go is the node's state, and Receiver
	// is the type as which its methods take the agent.
	Kind     meta.NodeKind
	Receiver reflect.Type

	// Notes are by Go name; that of the type itself is under "".
	Notes    map[string]Note
	Hidden   []string
	Named    []Named
	Tasks    []Named
	Actions  []*Binding
	Adapters map[string]Adapter
	// Problem is what was found wrong while the binding was made.
	Problem error
}

// Note is what tags or options say about a type, field or method.
type Note struct {
	Name, Title, Description string
	Default, Min, Max        string
	Readonly, Out            bool
	Params                   []string
}

// Named gives a Go type a name in the meta: an enum, a struct, or the parameters of a task.
type Named struct {
	Name string
	Go   reflect.Type
	// Items is set for an enum.
	Items map[string]int64
}

// check catches what would otherwise be ignored in silence, such as a note on a misspelt name.
func (b *Binding) check() error {
	if b.Problem != nil {
		return b.Problem
	}
	if b.Go.Kind() != reflect.Struct {
		return diag.Say("%s cannot be bound, because it is not a struct", b.Go.String())
	}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(b.Notes)), b.Hidden) {
		_, isField := b.Go.FieldByName(name)
		isTask := slices.ContainsFunc(b.Tasks, func(task Named) bool { return task.Name == name })
		if name != "" && !isField && !isTask && !hasMethod(reflect.PointerTo(b.Go), name) {
			return diag.Say("an option names %s, but the Go type %s has no such field or method", name, b.Go.String())
		}
	}
	parts := slices.Clone(b.Actions)
	for _, task := range b.Tasks {
		parts = append(parts, &Binding{Go: task.Go})
	}
	for _, part := range parts {
		if err := part.check(); err != nil {
			return err
		}
	}
	return nil
}

// goMember is an exported field or method under the name that trees know it by.
type goMember struct {
	Note
	// named is set if a tag or an option gave the name, which must then match exactly.
	named  bool
	field  reflect.StructField
	method reflect.Method
}

// directFields lists the fields, promoted ones too, that lie inside the struct
// itself and are not tagged "-", with offsets from its start.
func directFields(t reflect.Type) []reflect.StructField {
	var fields []reflect.StructField
next:
	for _, f := range reflect.VisibleFields(t) {
		outer := t
		for _, i := range f.Index[:len(f.Index)-1] {
			f.Offset += outer.Field(i).Offset
			if isLeftOut(outer.Field(i)) || outer.Field(i).Type.Kind() != reflect.Struct {
				continue next
			}
			outer = outer.Field(i).Type
		}
		if !isLeftOut(f) {
			fields = append(fields, f)
		}
	}
	return fields
}

func isLeftOut(f reflect.StructField) bool { return f.Tag.Get("espalier") == "-" }

func noteOf(tag reflect.StructTag) Note {
	words := strings.Split(tag.Get("espalier"), ",")
	low, high, _ := strings.Cut(tag.Get("range"), ",")
	return Note{
		Name: words[0], Title: tag.Get("title"), Description: tag.Get("desc"), Default: tag.Get("default"),
		Min: strings.TrimSpace(low), Max: strings.TrimSpace(high),
		Readonly: slices.Contains(words[1:], "readonly"), Out: slices.Contains(words[1:], "out"),
	}
}

func (b *Binding) member(goName string, tagged Note) goMember {
	note, given := b.Notes[goName]
	if !given {
		note = tagged
	} else if note.Name == "" {
		note.Name = tagged.Name
	}
	m := goMember{Note: note, named: note.Name != ""}
	if !m.named {
		m.Name = goName
	}
	return m
}

func (b *Binding) fields() []goMember {
	var all []goMember
	for _, f := range directFields(b.Go) {
		if f.IsExported() && !f.Anonymous && !slices.Contains(b.Hidden, f.Name) {
			m := b.member(f.Name, noteOf(f.Tag))
			m.field = f
			all = append(all, m)
		}
	}
	return all
}

func (b *Binding) methods() []goMember {
	var all []goMember
	for method := range reflect.PointerTo(b.Go).Methods() {
		if !slices.Contains(b.Hidden, method.Name) && !b.isFromLeftOut(method.Name) {
			m := b.member(method.Name, Note{})
			m.method = method
			all = append(all, m)
		}
	}
	return all
}

// isFromLeftOut reports whether an embedded field tagged "-", such as a mutex, has the method.
func (b *Binding) isFromLeftOut(method string) bool {
	for f := range b.Go.Fields() {
		if f.Anonymous && isLeftOut(f) && (hasMethod(f.Type, method) || hasMethod(reflect.PointerTo(f.Type), method)) {
			return true
		}
	}
	return false
}

func hasMethod(t reflect.Type, name string) bool {
	_, ok := t.MethodByName(name)
	return ok
}

// similar lets a tree's max_hp be a Go struct's MaxHP.
func similar(goName, name string) bool {
	return strings.EqualFold(strings.ReplaceAll(goName, "_", ""), strings.ReplaceAll(name, "_", ""))
}

// find returns the member with the given name, or else the first whose Go name is similar.
func find(members []goMember, name string) (goMember, bool) {
	i := slices.IndexFunc(members, func(m goMember) bool { return m.Name == name })
	if i < 0 {
		i = slices.IndexFunc(members, func(m goMember) bool { return !m.named && similar(m.Name, name) })
	}
	if i < 0 {
		return goMember{}, false
	}
	return members[i], true
}

// findGetter returns the method Name or GetName, if it takes nothing and returns one value.
func findGetter(methods []goMember, name string) (goMember, bool) {
	for _, candidate := range []string{name, "Get" + name} {
		if m, ok := find(methods, candidate); ok && isGetter(m.method) {
			return m, true
		}
	}
	return goMember{}, false
}

func isGetter(m reflect.Method) bool { return m.Type.NumIn() == 1 && m.Type.NumOut() == 1 }

// setterOf returns the method SetName that goes with the getter Name or GetName.
func setterOf(methods []goMember, getter reflect.Method) (reflect.Method, bool) {
	for _, m := range methods {
		if name, ok := strings.CutPrefix(m.method.Name, "Set"); ok && (name == getter.Name || "Get"+name == getter.Name) {
			return m.method, m.method.Type.NumIn() == 2 && m.method.Type.In(1) == getter.Type.Out(0)
		}
	}
	return reflect.Method{}, false
}
