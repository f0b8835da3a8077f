package form

import (
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

func (it *item) localRows() []Row {
	if it.node != it.doc.Root() {
		return nil
	}
	rows := []Row{{
		Key: "locals", Kind: Heading, Label: tr.T("Local variables"), Help: tr.T("Each running copy of the tree has its own."),
		Buttons: []Button{{Icon: "plus", Tip: tr.T("Add a local variable"), Do: it.addLocal}},
	}}
	for i, local := range it.doc.Locals() {
		if !local.Hidden {
			rows = append(rows, it.rowsOfLocal("local"+strconv.Itoa(i), local)...)
		}
	}
	return rows
}

func (it *item) addLocal() error {
	name := freeName("local", func(name string) bool { return it.doc.Scope().Variable(name) != nil })
	return it.doc.AddLocal(workspace.Local{Name: name, Type: meta.Int})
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
		Buttons: []Button{{Icon: "trash", Tip: tr.T("Remove this variable"), Do: func() error { return it.doc.RemoveLocal(local.Name) }}},
	}
	kind := Row{Key: key + "type", Kind: Pick, Depth: 1, Label: tr.T("Type"), Text: TypeName(local.Type), Options: func() []Option {
		return typeOptions(it.doc.Workspace(), local.Type, func(t *meta.Type) error {
			return edit(func(l *workspace.Local) { l.Type, l.Default = t, "" })
		})
	}}
	first := literalRows(Row{Key: key + "value", Depth: 1, Label: tr.T("Starts as")}, local.Type, local.Default, func(text string) error {
		return edit(func(l *workspace.Local) { l.Default = text })
	})
	return append([]Row{name, kind}, first...)
}

func typeOptions(w *workspace.Workspace, current *meta.Type, set func(*meta.Type) error) []Option {
	types := w.Meta().Types()
	if w.Settings().Extended() {
		types = append(types, meta.Vector, meta.Object)
	}
	var plain, lists []Option
	for _, t := range types {
		list := typeOption(meta.VectorOf(t), current, set)
		list.Group = tr.T("Lists")
		plain, lists = append(plain, typeOption(t, current, set)), append(lists, list)
	}
	return append(plain, lists...)
}
