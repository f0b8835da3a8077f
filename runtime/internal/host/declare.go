package host

import (
	"cmp"
	"reflect"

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
			d.report(diag.Because(err))
		} else if b.Kind == "" {
			d.agents[b.Go] = b
		}
	}
	if len(d.problems) > 0 {
		return d.problems
	}
	for _, b := range bindings {
		d.findValues(d.withInherited(b))
	}
	for _, b := range bindings {
		if b.Kind == "" {
			d.agent(b)
		} else {
			d.node(b)
		}
	}
	d.retireNodes(bindings)
	linking := m.Link()
	for _, check := range d.whenLinked {
		check()
	}
	return append(d.problems, linking...).Err()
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
	// whenLinked are the checks that need types resolved.
	whenLinked []func()
}

func (d *declarer) report(message diag.Text) {
	d.problems = append(d.problems, diag.Diagnostic{Code: "binding", Message: message})
}

func (d *declarer) withInherited(b *Binding) *Binding {
	return b.withInherited(func(t reflect.Type) *Binding { return d.agents[t] })
}

// checkLiterals reports a default or bound that is no value of the type that t points to once the meta is linked.
func (d *declarer) checkLiterals(name string, t **meta.Type, note Note) {
	d.whenLinked = append(d.whenLinked, func() {
		for _, literal := range []string{note.Default, note.Min, note.Max} {
			if _, err := meta.ParseBare(*t, literal); err != nil {
				d.report(diag.Say("the default or range of %s: %s", name, diag.Because(err)))
			}
		}
	})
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
	whole := d.withInherited(b)
	d.methods(a, whole, d.properties(a, whole))
	d.actionsAndTasks(a, b)
	for _, name := range b.Instances {
		if d.Instance(name) == nil {
			d.Instances = append(d.Instances, &meta.Instance{About: meta.About{Name: name, DisplayName: name}})
		}
		d.Instance(name).Class = a.Name
	}
}

// properties declares fields and accessors, and returns the Go names of the accessors.
func (d *declarer) properties(a *meta.Agent, b *Binding) (accessors []string) {
	for _, v := range a.Members {
		// One that was read-only for want of a setter may have one now.
		v.Readonly, v.Go = v.Readonly && (v.Go.Getter == "" || v.Go.Setter != ""), meta.GoBinding{}
	}
	members, methods := b.fields(), b.methods()
	for _, getter := range methods {
		if !isGetter(getter.method) {
			continue
		}
		setter, mismatch := setterOf(methods, getter.method)
		if !getter.named {
			getter.Name = withoutGet(getter.Name)
		}
		v := counterpart(a.AllMembers(), memberName, []goMember{getter}, getter)
		writable, known := setter.Name != "", v != nil && !v.Static && serves(methods, getter, v)
		if _, isField := find(members, getter.Name); !isField && (writable || getter.Readonly || known) {
			if mismatch != nil && !getter.Readonly && !v.Readonly && v.Owner == a {
				d.report(diag.Say("property %s: %s", v.Name, diag.Because(mismatch)))
			}
			getter.Readonly, getter.field.Name = getter.Readonly || !writable, setter.Name
			members, accessors = append(members, getter), append(accessors, getter.method.Name, setter.Name)
		}
	}
	for _, m := range members {
		switch v := counterpart(a.AllMembers(), memberName, members, m); {
		case v != nil && v.Static:
			d.report(diag.Say("%s is static, so each world stores it; remove or hide %s of the Go type %s", v.Name, m.Name, b.Go.String()))
		case v == nil || v.Owner == a:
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
	v.Readonly, v.Custom = v.Readonly || m.Readonly, false
	d.checkLiterals(v.Name, &v.Type, m.Note)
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
