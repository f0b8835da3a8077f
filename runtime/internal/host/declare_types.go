package host

import (
	"cmp"
	"go/token"
	"reflect"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// findValues notes the structs that a binding uses by value. A parameter that
// points to one is a reference parameter; a pointer to any other struct is an engine object.
func (d *declarer) findValues(b *Binding) {
	for _, f := range b.fields() {
		d.noteValue(f.field.Type)
	}
	for _, action := range b.Actions {
		d.findValues(action)
	}
	for _, task := range b.Tasks {
		d.findValues(&Binding{Go: task.Go})
	}
	if b.Kind != "" {
		return
	}
	for _, m := range b.methods() {
		for t := range m.method.Type.Ins() {
			d.noteValue(t)
		}
		for t := range m.method.Type.Outs() {
			d.noteValue(t)
		}
	}
}

func (d *declarer) noteValue(t reflect.Type) {
	switch {
	case t.Kind() == reflect.Slice && t.Elem() != t:
		d.noteValue(t.Elem())
	case t.Kind() == reflect.Struct && !d.byValue[t]:
		d.byValue[t] = true
		for _, f := range (&Binding{Go: t}).fields() {
			d.noteValue(f.field.Type)
		}
	}
}

func (d *declarer) isValueStruct(t reflect.Type) bool {
	return d.byValue[t] || d.Type(d.nameOf(t, nil)).Kind == meta.KindStruct
}

// pointedTo returns the type of the variable that a parameter can write to, or else the parameter's own.
func (d *declarer) pointedTo(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer && d.agents[t.Elem()] == nil && (t.Elem().Kind() != reflect.Struct || d.isValueStruct(t.Elem())) {
		return t.Elem()
	}
	return t
}

func (d *declarer) supports(signature reflect.Type) bool {
	for i := 1; i < signature.NumIn(); i++ {
		if !d.supportsValue(d.pointedTo(signature.In(i))) {
			return false
		}
	}
	return countResults(signature) == 0 || countResults(signature) == 1 && d.supportsValue(signature.Out(0))
}

func (d *declarer) supportsValue(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Slice:
		return t.Elem() != t && d.supportsValue(t.Elem())
	case reflect.Pointer:
		target := t.Elem()
		if target.PkgPath() == d.status.PkgPath() {
			return false // the struct's own Agent or World
		}
		return d.agents[target] != nil || target.Kind() == reflect.Struct && d.hasName(target) && !d.isValueStruct(target)
	case reflect.Struct:
		return d.hasName(t) && d.agents[t] == nil && len((&Binding{Go: t}).fields()) > 0
	case reflect.Interface:
		return d.hasName(t) && t.PkgPath() != ""
	}
	return exactKind(t) != meta.KindUnknown
}

func (d *declarer) hasName(t reflect.Type) bool {
	return d.names[t].Name != "" || token.IsIdentifier(t.Name())
}

// nameOf returns the meta's name for a Go type. standsFor, if not nil, is the type that the meta has in its place.
func (d *declarer) nameOf(t reflect.Type, standsFor *meta.About) string {
	if name := cmp.Or(d.declared[t], d.names[t].Name); name != "" {
		return name
	}
	for _, known := range append(d.Types(), meta.Vector) {
		if about := aboutOf(known); about != nil && about.Go == typeBinding(t) {
			return about.Name
		}
	}
	if standsFor != nil && standsFor.Go.Name == "" && aboutOf(d.Type(t.Name())) == nil {
		return standsFor.Name
	}
	return t.Name()
}

func aboutOf(t *meta.Type) *meta.About {
	switch {
	case t.Enum != nil && t != meta.Status:
		return &t.Enum.About
	case t.Struct != nil:
		return &t.Struct.About
	}
	return nil
}

// spelling returns the meta type for a Go type, declaring it if need be. That is
// old, the type that is there now, if the Go type can stand for it.
func (d *declarer) spelling(t reflect.Type, old string) (string, bool) {
	was := d.Type(old)
	if was.Kind == meta.KindAgent && t.Kind() == reflect.Interface {
		return old, true
	}
	if !d.supportsValue(t) {
		return "", false
	}
	spelling := d.newSpelling(t, was)
	if d.Type(spelling).Name == was.Name {
		return old, true
	}
	return spelling, true
}

func (d *declarer) newSpelling(t reflect.Type, was *meta.Type) string {
	standsFor := func(kind meta.Kind) *meta.About {
		if was.Kind != kind {
			return nil
		}
		return aboutOf(was)
	}
	switch kind := t.Kind(); {
	case t == d.status, was == meta.Status && holds(t, was.Kind):
		return meta.Status.Name
	case kind == reflect.Slice:
		item, _ := d.spelling(t.Elem(), cmp.Or(was.Item, meta.Void).Spelling())
		return "vector<" + item + ">"
	case kind == reflect.Pointer && d.agents[t.Elem()] != nil:
		return d.agents[t.Elem()].Name + "*"
	case kind == reflect.Pointer:
		return d.structure(t.Elem(), standsFor(meta.KindObject), true) + "*"
	case kind == reflect.Interface:
		return d.structure(t, standsFor(meta.KindObject), true) + "*"
	case kind == reflect.Struct:
		return d.structure(t, standsFor(meta.KindStruct), false)
	case d.names.itemsOf(t) != nil:
		return d.enum(t, standsFor(meta.KindEnum))
	case holds(t, was.Kind):
		return was.Name
	case t == durationType:
		return meta.Float.Name
	case kind == reflect.Int:
		return meta.Int.Name // what designers expect, and what their own variables are
	case kind == reflect.Uint:
		return meta.Primitive(meta.KindUint32).Name
	}
	return meta.Primitive(exactKind(t)).Name
}

// claim settles a Go type's name, and reports whether it still has to be declared.
func (d *declarer) claim(t reflect.Type, standsFor *meta.About, isEnum bool) (name string, first bool) {
	if name = d.nameOf(t, standsFor); d.declared[t] != "" {
		return name, false
	}
	if name == meta.Object.Name {
		return name, false // it stands for any number of Go types
	}
	for other, taken := range d.declared {
		if taken == name {
			d.report(diag.Say("the Go types %s and %s would both be called %s; name one with the option Struct or Enum", goSpelling(other), goSpelling(t), name))
			return name, false
		}
	}
	if known := d.Type(name); known.Kind != meta.KindUnknown && (isEnum && known.Enum == nil || !isEnum && known.Struct == nil) {
		d.report(diag.Say("the Go type %s cannot be called %s, which is another sort of type; name it with the option Struct or Enum", goSpelling(t), name))
		return name, false
	}
	d.declared[t] = name
	return name, true
}

func (d *declarer) structure(t reflect.Type, standsFor *meta.About, byReference bool) string {
	name, first := d.claim(t, standsFor, false)
	if !first || d.Type(name) == meta.Vector {
		return name
	}
	s := d.Type(name).Struct
	if s == nil {
		s = &meta.Struct{About: meta.About{Name: name}}
		d.Structs = append(d.Structs, s)
	}
	describe(&s.About, Note{}, typeBinding(t))
	if s.Implemented, s.ByReference = true, byReference; byReference {
		return name
	}
	for _, v := range s.Fields {
		v.Go = meta.GoBinding{}
	}
	fields := (&Binding{Go: t}).fields()
	for _, f := range fields {
		s.Fields = d.variable(s.Fields, counterpart(s.Fields, memberName, fields, f), f)
	}
	return name
}

// goSpelling writes a Go type with whole import paths.
func goSpelling(t reflect.Type) string {
	switch {
	case t.PkgPath() != "":
		return t.PkgPath() + "." + t.Name()
	case t.Kind() == reflect.Slice:
		return "[]" + goSpelling(t.Elem())
	case t.Kind() == reflect.Pointer:
		return "*" + goSpelling(t.Elem())
	}
	return t.String()
}

// resultSpelling writes a function's results as Go does.
func resultSpelling(signature reflect.Type) string {
	switch signature.NumOut() {
	case 0:
		return ""
	case 1:
		return goSpelling(signature.Out(0))
	}
	return "(" + goSpelling(signature.Out(0)) + ", " + goSpelling(signature.Out(1)) + ")"
}
