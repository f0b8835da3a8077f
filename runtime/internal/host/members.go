package host

import (
	"cmp"
	"go/token"
	"reflect"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
)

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
		Readonly: slices.Contains(words[1:], "readonly"), Out: slices.Contains(words[1:], "out"), Ref: slices.Contains(words[1:], "ref"),
	}
}

func checkTag(holder reflect.Type, f reflect.StructField) error {
	for _, word := range strings.Split(f.Tag.Get("espalier"), ",")[1:] {
		if !slices.Contains([]string{"readonly", "out", "ref"}, word) {
			return diag.Say("the tag of the field %s of %s has the unknown word %q", f.Name, holder.String(), word)
		}
	}
	return nil
}

func (b *Binding) member(goName string, tagged Note) goMember {
	note := b.Notes[goName]
	note.Name, note.Title = cmp.Or(note.Name, tagged.Name), cmp.Or(note.Title, tagged.Title)
	note.Description, note.Default = cmp.Or(note.Description, tagged.Description), cmp.Or(note.Default, tagged.Default)
	note.Min, note.Max = cmp.Or(note.Min, tagged.Min), cmp.Or(note.Max, tagged.Max)
	note.Readonly, note.Out, note.Ref = note.Readonly || tagged.Readonly, tagged.Out, tagged.Ref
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

func isGetter(m reflect.Method) bool {
	return m.Type.NumIn() == 1 && m.Type.NumOut() == 1 && !endsInError(m.Type)
}

// withoutGet turns GetAway into Away, and leaves Getaway alone.
func withoutGet(name string) string {
	if rest := strings.TrimPrefix(name, "Get"); token.IsExported(rest) {
		return rest
	}
	return name
}

// setterOf returns the method SetName that goes with the getter Name or GetName,
// or the zero Method. If one of that name does not fit, mismatch says why.
func setterOf(methods []goMember, getter reflect.Method) (setter reflect.Method, mismatch error) {
	for _, m := range methods {
		if m.method.Name != "Set"+withoutGet(getter.Name) {
			continue
		}
		if signature := m.method.Type; signature.NumIn() != 2 || signature.In(1) != getter.Type.Out(0) {
			return setter, diag.Say("%s gives the Go type %s, but %s does not take just that", getter.Name, getter.Type.Out(0).String(), m.method.Name)
		}
		return m.method, nil
	}
	return setter, nil
}
