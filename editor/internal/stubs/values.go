package stubs

import (
	"cmp"
	"maps"
	"slices"

	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/internal/form"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

func (p *Panel) valueItems(doc *workspace.Document, setup *preview.Setup) (items []kit.Item) {
	if doc == nil || doc.IsPrefab() || doc.Scope().Agent == nil {
		return nil
	}
	values := setup.Values[doc.Name()]
	for _, name := range slices.Sorted(maps.Keys(values)) {
		item := kit.Item{
			Icon: "warning", IconInk: theme.ColorNameWarning, Text: name, Tip: tr.T("The tree has no such variable. Click to remove it."),
			OnTap: func() { p.desk.Report(p.saveValue(doc, name, "")) },
		}
		if v := doc.Scope().Variable(name); v != nil {
			item = p.valueItem(doc, v, values[name])
		}
		item.Note, item.NoteInk = tr.T("starts at %s", values[name]), theme.ColorNamePrimary
		items = append(items, item)
	}
	return append(items, kit.Item{Icon: "plus", IconInk: look.Muted, Text: tr.T("Starting value…"), Ink: look.Muted, OnTap: func() { p.pickVariable(doc, values) }})
}

func (p *Panel) pickVariable(doc *workspace.Document, values map[string]string) {
	scope := doc.Scope()
	var all []*meta.Member
	for _, key := range scope.Blackboard.AllKeys() {
		all = append(all, &key.Member)
	}
	var items []kit.Item
	for _, v := range slices.Concat(all, scope.Agent.AllMembers(), scope.Locals) {
		if scope.Variable(v.Name) == v {
			items = append(items, p.valueItem(doc, v, values[v.Name]))
		}
	}
	p.host.Pick(kit.Origin(p.start.Container), items, "")
}

func (p *Panel) valueItem(doc *workspace.Document, v *meta.Member, literal string) kit.Item {
	icon, tone := form.VariableStyle(v)
	return kit.Item{
		Key: v.Name, Icon: icon, IconInk: look.Tone(tone), Text: v.Phrase(), Keywords: v.Name, Note: form.TypeName(v.Type),
		OnTap: func() { p.editValue(doc, v, literal) },
	}
}

func (p *Panel) editValue(doc *workspace.Document, v *meta.Member, literal string) {
	var more []kit.Answer
	if literal != "" {
		more = append(more, kit.Answer{Label: tr.T("Remove"), Do: func() error { return p.saveValue(doc, v.Name, "") }})
	}
	help := tr.T("Its value when %s starts, from the next Reset: %s", doc.Name(), hint(v.Type))
	p.askText(v.Phrase(), help, cmp.Or(literal, v.Default), func(text string) error {
		value, err := preview.Parse(v.Type, text)
		if err == nil {
			err = v.Range().Check(value)
		}
		if err != nil {
			return err
		}
		return p.saveValue(doc, v.Name, value.Exact())
	}, more...)
}

func (p *Panel) saveValue(doc *workspace.Document, name, literal string) error {
	return p.save(func(s *preview.Setup) { s.SetValue(doc.Name(), name, literal) })
}
