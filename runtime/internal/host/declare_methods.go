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

func (d *declarer) methods(a *meta.Agent, b *Binding, accessors []string) {
	for _, m := range a.Methods {
		m.Placeholder, m.Go = m.Placeholder || m.Go != meta.GoBinding{} && !m.Task, meta.GoBinding{}
	}
	members := b.methods()
	for _, m := range members {
		existing := counterpart(a.AllMethods(), methodName, members, m)
		incidental := slices.Contains(accessors, m.method.Name) || slices.Contains(b.Plumbing, m.method.Name) || m.method.Name == "String"
		if existing == nil && !incidental || existing != nil && existing.Owner == a && !existing.Task {
			d.method(a, existing, m)
		}
	}
}

func (d *declarer) actionsAndTasks(a *meta.Agent, b *Binding) {
	for _, action := range b.Actions {
		if inherited := a.Method(action.Name); inherited != nil && inherited.Owner != a {
			continue // the game overrides it, which the meta need not know
		}
		method := d.methodNamed(a, action.Name)
		method.Spelling, method.Params = meta.Status.Name, d.fieldParams(action, method.Params)
		method.Placeholder = lacksParams(method.Params)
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
	if binding.Type = resultSpelling(signature); countResults(signature) == 1 {
		result, _ = d.spelling(signature.Out(0), old.Spelling)
	}
	if len(m.Params) > signature.NumIn()-1 {
		d.report(diag.Say("an option names %d parameters of %s, which has %d", len(m.Params), m.method.Name, signature.NumIn()-1))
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
	if last := len(params) - 1; signature.IsVariadic() {
		params[last].Go.Type = "..." + goSpelling(signature.In(last+1).Elem())
	}
	method := d.methodNamed(a, old.Name)
	method.Spelling, method.Params = result, params
	describe(&method.About, m.Note, binding)
}

func (d *declarer) param(p *meta.Param, goType reflect.Type, note Note) {
	valueType := d.pointedTo(goType)
	p.Spelling, _ = d.spelling(valueType, p.Spelling)
	switch writes := valueType != goType || note.Out || note.Ref; {
	case !writes && p.Writes:
		p.Out, p.Ref, p.Spelling = false, false, strings.TrimSuffix(p.Spelling, "&")
	case note.Out, note.Ref, writes && !p.Writes && !p.Const:
		p.Out, p.Ref = note.Out, !note.Out
	}
	p.Default, p.Min, p.Max = cmp.Or(note.Default, p.Default), cmp.Or(note.Min, p.Min), cmp.Or(note.Max, p.Max)
	d.checkLiterals(p.Name, &p.Type, note)
	describe(&p.About, note, meta.GoBinding{Type: goSpelling(goType)})
}

// fieldParams returns a parameter for each exported field of a struct. Those
// that were there keep their order, since calls give arguments by position. One
// that a designer added stays too, and one whose field the game has removed goes.
func (d *declarer) fieldParams(b *Binding, old []*meta.Param) []*meta.Param {
	fields := b.fields()
	params := slices.DeleteFunc(slices.Clone(old), func(p *meta.Param) bool {
		_, stays := find(fields, p.Name)
		return !stays && p.Go.Field != ""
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

// lacksParams reports whether designers have given a node or action a parameter that the game does not take yet.
func lacksParams(params []*meta.Param) bool {
	return slices.ContainsFunc(params, func(p *meta.Param) bool { return p.Go.Field == "" })
}

func (d *declarer) node(b *Binding) {
	i := slices.IndexFunc(d.Nodes, func(n *meta.Node) bool { return n.Name == b.Name })
	if i < 0 {
		i, d.Nodes = len(d.Nodes), append(d.Nodes, &meta.Node{About: meta.About{Name: b.Name}})
	}
	n := d.Nodes[i]
	n.Kind, n.Params = b.Kind, d.fieldParams(b, n.Params)
	n.Placeholder = lacksParams(n.Params)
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
