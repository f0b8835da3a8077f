package host

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// Declare writes what the bindings offer into a meta. It removes nothing and
// renames nothing, so designers' work and existing trees stay valid: a
// declaration that Go already fits keeps its name, type and texts, and a method
// or node that the game has dropped becomes a placeholder. status is the Go type
// that stands for a status.
func Declare(m *meta.Meta, bindings []*Binding, status reflect.Type) error {
	d := &declarer{
		Meta: m, status: status, names: namesOf(bindings), agents: map[reflect.Type]*Binding{},
		byValue: map[reflect.Type]bool{}, declared: map[reflect.Type]string{},
	}
	for _, b := range bindings {
		if err := b.check(); err != nil {
			return err
		}
		if b.Kind == "" {
			d.agents[b.Go] = b
		}
		d.findValues(b)
	}
	for _, b := range bindings {
		if b.Kind == "" {
			d.agent(b)
		} else {
			d.node(b)
		}
	}
	d.retireNodes(bindings)
	return append(d.problems, m.Link()...).Err()
}

type declarer struct {
	*meta.Meta
	status reflect.Type
	names  names
	agents map[reflect.Type]*Binding
	// byValue holds the structs that are used without a pointer somewhere.
	byValue map[reflect.Type]bool
	// declared gives the meta name of each Go type that has been declared.
	declared map[reflect.Type]string
	problems diag.List
}

func (d *declarer) report(message diag.Text) {
	d.problems = append(d.problems, diag.Diagnostic{Code: "binding", Message: message})
}

// describe applies a note. What the note leaves out stays as the designers have it.
func describe(about *meta.About, note Note, binding meta.GoBinding) {
	about.DisplayName = cmp.Or(note.Title, about.DisplayName, about.Name)
	about.Description, about.Go = cmp.Or(note.Description, about.Description), binding
}

func typeBinding(t reflect.Type) meta.GoBinding {
	return meta.GoBinding{Package: t.PkgPath(), Name: t.Name()}
}

// counterpart returns the declaration that a Go member stands for, or nil. It
// is the inverse of find, so that the runtime binds what is declared here.
func counterpart[T any](declared []*T, name func(*T) string, members []goMember, m goMember) *T {
	for _, candidate := range declared {
		if found, ok := find(members, name(candidate)); ok && found.Name == m.Name {
			return candidate
		}
	}
	return nil
}

func memberName(v *meta.Member) string { return v.Name }
func methodName(m *meta.Method) string { return m.Name }
func paramName(p *meta.Param) string   { return p.Name }

// baseOf returns the binding of the agent that a struct embeds, or nil.
func (d *declarer) baseOf(b *Binding) *Binding {
	for _, f := range directFields(b.Go) {
		if base := d.agents[f.Type]; base != nil && f.Anonymous {
			return base
		}
	}
	return nil
}

func (d *declarer) agent(b *Binding) {
	if d.declared[b.Go] != "" {
		return
	}
	d.declared[b.Go] = b.Name
	base := d.baseOf(b)
	if base != nil {
		d.agent(base) // files list a base before its subclasses
	}
	a := d.Agent(b.Name)
	if a == nil {
		a = &meta.Agent{About: meta.About{Name: b.Name}, Base: meta.RootAgent}
		d.Agents = append(d.Agents, a)
	}
	if base != nil {
		a.Base = base.Name
	}
	describe(&a.About, b.Notes[""], typeBinding(b.Go))
	a.Implemented, a.Customized = true, false
	_ = d.Link() // so that it inherits what has just been declared; the last Link reports
	d.methods(a, b, d.properties(a, b))
}

// properties declares fields and accessors, and returns the Go names of the accessors.
func (d *declarer) properties(a *meta.Agent, b *Binding) (accessors []string) {
	for _, v := range a.Members {
		v.Go = meta.GoBinding{}
	}
	members, methods := b.fields(), b.methods()
	for _, getter := range methods {
		if !isGetter(getter.method) {
			continue
		}
		setter, writable := setterOf(methods, getter.method)
		if !getter.named && getter.Name != "Get" {
			getter.Name = strings.TrimPrefix(getter.Name, "Get")
		}
		known := counterpart(a.AllMembers(), memberName, []goMember{getter}, getter) != nil
		if _, isField := find(members, getter.Name); !isField && (writable || getter.Readonly || known) {
			getter.Readonly, getter.field.Name = getter.Readonly || !writable, setter.Name
			members, accessors = append(members, getter), append(accessors, getter.method.Name, setter.Name)
		}
	}
	for _, m := range members {
		v := counterpart(a.AllMembers(), memberName, members, m)
		if v == nil || v.Owner == a {
			a.Members = d.variable(a.Members, v, m)
		}
	}
	return accessors
}

// variable brings a member up to date, or adds it if it is nil. For a getter, m.field.Name is the setter's.
func (d *declarer) variable(list []*meta.Member, v *meta.Member, m goMember) []*meta.Member {
	goType, binding := m.field.Type, meta.GoBinding{Field: m.field.Name}
	if goType == nil {
		goType, binding = m.method.Type.Out(0), meta.GoBinding{Getter: m.method.Name, Setter: m.field.Name}
	}
	fresh := v == nil
	if fresh {
		v = &meta.Member{About: meta.About{Name: m.Name}, Public: true}
	}
	spelling, ok := d.spelling(goType, v.Spelling)
	if !ok {
		d.unsupported(m, goType)
		return list
	}
	if spelling != v.Spelling {
		v.Spelling, v.Default = spelling, ""
	}
	binding.Type = goSpelling(goType)
	describe(&v.About, m.Note, binding)
	v.Default, v.Min, v.Max = cmp.Or(m.Default, v.Default), cmp.Or(m.Min, v.Min), cmp.Or(m.Max, v.Max)
	v.Readonly, v.Custom = v.Readonly || m.Readonly, v.Custom && v.Static
	if fresh {
		list = append(list, v)
	}
	return list
}

// unsupported passes over a member that trees cannot use, unless the game has asked for it by name.
func (d *declarer) unsupported(m goMember, goType reflect.Type) {
	if m.named || m.Title != "" {
		d.report(diag.Say("%s cannot be declared, because trees cannot use the Go type %s", m.Name, goType.String()))
	}
}

func (d *declarer) methods(a *meta.Agent, b *Binding, accessors []string) {
	for _, m := range a.Methods {
		m.Placeholder, m.Go = m.Placeholder || m.Go != meta.GoBinding{} && !m.Task, meta.GoBinding{}
	}
	members := b.methods()
	for _, m := range members {
		existing := counterpart(a.AllMethods(), methodName, members, m)
		incidental := slices.Contains(accessors, m.method.Name) || m.method.Name == "String"
		if existing == nil && !incidental || existing != nil && existing.Owner == a && !existing.Task {
			d.method(a, existing, m)
		}
	}
	for _, action := range b.Actions {
		method := d.methodNamed(a, action.Name)
		method.Spelling, method.Params = meta.Status.Name, d.fieldParams(action, method.Params)
		describe(&method.About, action.Notes[""], typeBinding(action.Go))
	}
	for _, task := range b.Tasks {
		method := d.methodNamed(a, task.Name)
		method.Spelling, method.Task, method.Params = meta.Void.Name, true, d.fieldParams(&Binding{Go: task.Go}, method.Params)
		describe(&method.About, b.Notes[task.Name], meta.GoBinding{})
	}
}

func (d *declarer) methodNamed(a *meta.Agent, name string) *meta.Method {
	i := slices.IndexFunc(a.Methods, func(m *meta.Method) bool { return m.Name == name })
	if i < 0 {
		i, a.Methods = len(a.Methods), append(a.Methods, &meta.Method{About: meta.About{Name: name}, Public: true})
	}
	a.Methods[i].Placeholder = false
	return a.Methods[i]
}

func (d *declarer) method(a *meta.Agent, existing *meta.Method, m goMember) {
	old := cmp.Or(existing, &meta.Method{About: meta.About{Name: m.Name}})
	signature, binding := m.method.Type, meta.GoBinding{Method: m.method.Name}
	if !d.supports(signature) {
		d.unsupported(m, signature)
		return
	}
	result := meta.Void.Name
	if signature.NumOut() == 1 {
		result, _ = d.spelling(signature.Out(0), old.Spelling)
		binding.Type = goSpelling(signature.Out(0))
	}
	params := make([]*meta.Param, signature.NumIn()-1)
	for i := range params {
		if params[i] = (&meta.Param{About: meta.About{Name: "param" + strconv.Itoa(i)}}); i < len(old.Params) {
			params[i] = old.Params[i]
		}
		if i < len(m.Params) && m.Params[i] != params[i].Name {
			params[i].Name, params[i].DisplayName = m.Params[i], ""
		}
		d.param(params[i], signature.In(i+1), Note{})
	}
	method := d.methodNamed(a, old.Name)
	method.Spelling, method.Params = result, params
	describe(&method.About, m.Note, binding)
}

func (d *declarer) param(p *meta.Param, goType reflect.Type, note Note) {
	valueType := d.pointedTo(goType)
	p.Spelling, _ = d.spelling(valueType, p.Spelling)
	switch writes := valueType != goType || note.Out; {
	case !writes && p.Writes:
		p.Out, p.Ref, p.Spelling = false, false, strings.TrimSuffix(p.Spelling, "&")
	case writes && !p.Writes && !p.Const:
		p.Out, p.Ref = note.Out, !note.Out
	}
	p.Default, p.Min, p.Max = cmp.Or(note.Default, p.Default), cmp.Or(note.Min, p.Min), cmp.Or(note.Max, p.Max)
	describe(&p.About, note, meta.GoBinding{Type: goSpelling(goType)})
}

// fieldParams returns a parameter for each exported field of a struct. Those
// that were there keep their order, since calls give arguments by position.
func (d *declarer) fieldParams(b *Binding, old []*meta.Param) []*meta.Param {
	fields := b.fields()
	params := slices.DeleteFunc(slices.Clone(old), func(p *meta.Param) bool {
		_, stays := find(fields, p.Name)
		return !stays
	})
	for _, f := range fields {
		if !d.supportsValue(f.field.Type) {
			d.unsupported(f, f.field.Type)
			continue
		}
		p := counterpart(params, paramName, fields, f)
		if p == nil {
			p = &meta.Param{About: meta.About{Name: f.Name}}
			params = append(params, p)
		}
		d.param(p, f.field.Type, f.Note)
		p.Go.Field = f.field.Name
	}
	return params
}

func (d *declarer) node(b *Binding) {
	i := slices.IndexFunc(d.Nodes, func(n *meta.Node) bool { return n.Name == b.Name })
	if i < 0 {
		i, d.Nodes = len(d.Nodes), append(d.Nodes, &meta.Node{About: meta.About{Name: b.Name}})
	}
	n := d.Nodes[i]
	n.Kind, n.Placeholder, n.Params = b.Kind, false, d.fieldParams(b, n.Params)
	if n.Agent = ""; b.Receiver.Kind() == reflect.Pointer && d.agents[b.Receiver.Elem()] != nil {
		n.Agent = d.agents[b.Receiver.Elem()].Name
	}
	describe(&n.About, b.Notes[""], typeBinding(b.Go))
}

// retireNodes spares the nodes of other packages, which another program may declare into the same meta.
func (d *declarer) retireNodes(bindings []*Binding) {
	for _, n := range d.Nodes {
		ours := slices.ContainsFunc(bindings, func(b *Binding) bool { return b.Go.PkgPath() == n.Go.Package })
		if ours && !slices.ContainsFunc(bindings, func(b *Binding) bool { return b.Kind != "" && b.Name == n.Name }) {
			n.Placeholder, n.Go = true, meta.GoBinding{}
		}
	}
}
