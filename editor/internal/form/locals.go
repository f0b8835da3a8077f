package form

import (
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/editor/internal/declared"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

func localKey(name string, locals []workspace.Local) string {
	return "local" + strconv.Itoa(slices.IndexFunc(locals, func(l workspace.Local) bool { return l.Name == name }))
}

func (it *item) localRows() []Row {
	if it.node != it.doc.Root() {
		return nil
	}
	rows := []Row{{
		Key: "locals", Kind: Heading, Label: tr.T("Local variables"), Help: tr.T("Each running copy of the tree has its own."),
		Buttons: []Button{{Icon: "plus", Tip: tr.T("Add a local variable"), Do: it.addLocal}},
	}}
	locals := it.doc.Locals()
	for _, local := range locals {
		if !local.Hidden {
			rows = append(rows, it.rowsOfLocal(localKey(local.Name, locals), local)...)
		}
	}
	return rows
}

func (it *item) addLocal() error {
	name := freeName("local", func(name string) bool { return it.doc.Scope().Variable(name) != nil })
	err := it.doc.AddLocal(workspace.Local{Name: name, Type: meta.Int})
	if err == nil {
		it.desk.OnEditField(localKey(name, it.doc.Locals()))
	}
	return err
}

func (it *item) rowsOfLocal(key string, local workspace.Local) []Row {
	edit := func(change func(*workspace.Local)) error {
		changed := local
		change(&changed)
		return it.doc.EditLocal(local.Name, changed)
	}
	name := Row{
		Key: key, Kind: Entry, Label: tr.T("Name"), Text: local.Name,
		Set: func(text string) error {
			return edit(func(l *workspace.Local) {
				if l.Name = strings.TrimSpace(text); l.DisplayName == local.Name {
					l.DisplayName = l.Name
				}
			})
		},
		Buttons: []Button{
			usagesButton(func() { it.desk.ShowUsages(local.Name, it.doc.LocalUsages(local.Name)) }),
			{Icon: "trash", Tip: tr.T("Remove this variable"), Do: func() error {
				return it.desk.DeleteUnlessUsed(local.Name, it.doc.LocalUsages(local.Name), func() error { return it.doc.RemoveLocal(local.Name) })
			}},
		},
	}
	kind := Row{Key: key + "type", Kind: Pick, Depth: 1, Label: tr.T("Type"), Text: TypeName(local.Type), Options: func() []Option {
		return typeOptions(typesFor(it.doc.Workspace(), declared.Property), local.Type, func(t *meta.Type) error {
			return edit(func(l *workspace.Local) { l.Type, l.Default = t, "" })
		})
	}}
	first := literalRows(Row{Key: key + "value", Depth: 1, Label: tr.T("Starts as")}, local.Type, meta.Range{}, local.Default, func(text string) error {
		return edit(func(l *workspace.Local) { l.Default = text })
	})
	about := Row{
		Key: key + "description", Kind: Entry, Depth: 1, Label: tr.T("Description"), Hint: tr.T("Shown where it is picked"),
		Text: description(meta.About{Name: local.Name, Description: local.Description}),
		Set:  func(text string) error { return edit(func(l *workspace.Local) { l.Description = text }) },
	}
	return slices.Concat([]Row{name, kind}, first, []Row{about})
}
