package form

import (
	"strconv"

	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/meta"
)

// The rows here are those that any declaration has: a local, a key, a blackboard.

// NameKey is the key of the row that renames a declaration.
const NameKey = "name"

// TypeName returns what a designer calls a type.
func TypeName(t *meta.Type) string {
	if t == meta.Vector || t == meta.Object {
		return t.Struct.DisplayName
	}
	return t.Name
}

// freeName numbers a stem.
func freeName(stem string, isTaken func(string) bool) string {
	for i := 1; ; i++ {
		if name := stem + strconv.Itoa(i); !isTaken(name) {
			return name
		}
	}
}

func nameRow(name string, set func(string) error) Row {
	return Row{Key: NameKey, Kind: Entry, Label: tr.T("Name"), Help: tr.T("Every tree follows a new name."), Text: name, Set: set}
}

func descriptionRows(text string, set func(string) error) []Row {
	return []Row{
		{Key: "description heading", Kind: Heading, Label: tr.T("Description")},
		{Key: "description", Kind: Lines, Hint: tr.T("Shown where it is picked"), Text: text, Set: set},
	}
}

// arrangeButtons move and delete the index-th of a list.
func arrangeButtons(index int, move func(index int) error, remove func() error) []Button {
	return []Button{
		{Icon: "up", Tip: tr.T("Move Up"), Do: func() error { return move(index - 1) }},
		{Icon: "down", Tip: tr.T("Move Down"), Do: func() error { return move(index + 1) }},
		{Icon: "trash", Tip: tr.T("Delete"), Do: remove},
	}
}

// typeOption offers a type. current may be nil.
func typeOption(t, current *meta.Type, set func(*meta.Type) error) Option {
	if current != nil && t.Name == current.Name {
		return Option{Text: TypeName(t), Current: true, Choose: func() error { return nil }}
	}
	return Option{Text: TypeName(t), Choose: func() error { return set(t) }}
}

// literalRows edit a first value, which is kept as bare text, with the editors of its type.
func literalRows(row Row, t *meta.Type, text string, set func(string) error) []Row {
	value, err := meta.ParseBare(t, text)
	if err != nil {
		value, row.Problem, row.Level = meta.Zero(t), tr.Error(err), graph.Error
	}
	return slot{Row: row, value: meta.ConstantOf(value), constant: t, set: func(o meta.Operand) error {
		if again, err := meta.ParseBare(t, o.Value.Bare()); err != nil || again.Bare() != o.Value.Bare() {
			return errUnwritable
		}
		return set(o.Value.Bare())
	}}.rows()
}
