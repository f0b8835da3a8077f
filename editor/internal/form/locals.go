package form

import (
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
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
	for i := 1; ; i++ {
		if name := "local" + strconv.Itoa(i); it.doc.Scope().Variable(name) == nil {
			return it.doc.AddLocal(workspace.Local{Name: name, Type: meta.Int})
		}
	}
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
	kind := Row{Key: key + "type", Kind: Pick, Depth: 1, Label: tr.T("Type"), Text: local.Type.Name, Options: func() []Option {
		return typeOptions(it.doc.Scope().Meta, local.Type, func(t *meta.Type) error {
			return edit(func(l *workspace.Local) { l.Type, l.Default = t, "" })
		})
	}}
	value, err := meta.ParseBare(local.Type, local.Default)
	if err != nil {
		value = meta.Zero(local.Type)
	}
	first := slot{
		Row:   Row{Key: key + "value", Depth: 1, Label: tr.T("Starts as")},
		value: meta.ConstantOf(value), constant: local.Type,
		set: func(o meta.Operand) error {
			if again, err := meta.ParseBare(local.Type, o.Value.Bare()); err != nil || again.Bare() != o.Value.Bare() {
				return errUnwritable
			}
			return edit(func(l *workspace.Local) { l.Default = o.Value.Bare() })
		},
	}
	if err != nil {
		first.Problem, first.Level = tr.Error(err), graph.Error
	}
	return append([]Row{name, kind}, first.rows()...)
}

func typeOptions(m *meta.Meta, current *meta.Type, set func(*meta.Type) error) (options []Option) {
	add := func(group string, t *meta.Type) {
		option := Option{Group: group, Text: t.Name, Current: t.Name == current.Name, Choose: func() error { return set(t) }}
		if option.Current {
			option.Choose = func() error { return nil }
		}
		options = append(options, option)
	}
	for _, t := range m.Types() {
		add("", t)
	}
	for _, t := range m.Types() {
		add(tr.T("Lists"), meta.VectorOf(t))
	}
	return options
}
