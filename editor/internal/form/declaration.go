package form

import (
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/editor/internal/declared"
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// NameKey is the key of the row that renames a declaration.
const NameKey = "name"

// A declaration makes the rows of something that the meta declares. Each row is given a
// way to find its value, which it reads in the meta and writes in the copy that an edit makes.
type declaration[D declared.Declaration] struct {
	desk *desk.Desk
	it   D
	// key starts the keys of its rows.
	key   string
	depth int
}

func declare[D declared.Declaration](d *desk.Desk, it D) declaration[D] {
	return declaration[D]{desk: d, it: it}
}

func (e declaration[D]) change(do func(D)) error {
	return e.desk.Edit(diag.Say("Change %s", declared.Name(e.it)), e.it, func(p declared.Place) { do(p.Declaration.(D)) })
}

func (e declaration[D]) row(kind Kind, key, label, help string) Row {
	return Row{Key: e.key + key, Kind: kind, Depth: e.depth, Label: label, Help: help}
}

func (e declaration[D]) entry(key, label, help string, field func(D) *string) Row {
	row := e.row(Entry, key, label, help)
	row.Text, row.Set = *field(e.it), func(text string) error {
		return e.change(func(it D) { *field(it) = strings.TrimSpace(text) })
	}
	return row
}

func (e declaration[D]) toggle(key, label, help string, field func(D) *bool) Row {
	row := e.row(Toggle, key, label, help)
	row.Text, row.Set = strconv.FormatBool(*field(e.it)), func(text string) error {
		return e.change(func(it D) { *field(it) = text == "true" })
	}
	return row
}

func (e declaration[D]) pick(key, label, help string, choices []choice, field func(D) *string) Row {
	row := e.entry(key, label, help, field)
	pickFrom(&row, choices)
	return row
}

func (e declaration[D]) nameRow() Row {
	row := e.row(Entry, NameKey, tr.T("Name"), tr.T("Every tree follows a new name."))
	row.Text, row.Set = declared.Name(e.it), func(text string) error {
		return e.desk.Edit(diag.Say("Rename %s", row.Text), e.it, func(p declared.Place) { p.Info().Name = strings.TrimSpace(text) })
	}
	return row
}

func (e declaration[D]) displayNameRow() Row {
	about := e.it.Info()
	row := e.entry("display", tr.T("Shown as"), tr.T("What cards and pickers call it, in any language."), func(it D) *string { return &it.Info().DisplayName })
	if row.Hint = tr.T("The name"); about.DisplayName == about.Name {
		row.Text = ""
	}
	return row
}

func (e declaration[D]) descriptionRow() Row {
	row := e.row(Entry, "description", tr.T("Description"), "")
	row.Text, row.Hint = description(*e.it.Info()), tr.T("Shown where it is picked")
	row.Set = func(text string) error {
		return e.change(func(it D) {
			if text != row.Text {
				it.Info().Description = text
			}
		})
	}
	return row
}

func (e declaration[D]) shiftButton(icon, tip string, by int) Button {
	return Button{Icon: icon, Tip: tip, Do: func() error {
		return e.desk.Edit(diag.Say("Move %s", declared.Name(e.it)), e.it, func(p declared.Place) { p.Shift(by) })
	}}
}

func (e declaration[D]) deleteButton() Button {
	return Button{Icon: "trash", Tip: tr.T("Delete"), Do: func() error { return e.desk.Delete(e.it) }}
}

func usagesButton(find func()) Button {
	return Button{Icon: "usages", Tip: tr.T("Find Usages"), Do: func() error {
		find()
		return nil
	}}
}

func (e declaration[D]) typeRow(label string, current *meta.Type, set func(D, *meta.Type)) Row {
	row := e.row(Pick, "type", label, "")
	row.Text, row.Options = TypeName(current), func() []Option {
		return typeOptions(typesFor(e.desk.Workspace(), declared.KindOf(e.it)), current, func(t *meta.Type) error {
			return e.change(func(it D) { set(it, t) })
		})
	}
	if current.Kind == meta.KindUnknown {
		row.Problem, row.Level = tr.Text(diag.Say("the type %s is not declared", current.Name)), graph.Warning
	}
	return row
}

// variableRows give the type, and then the default and range where the type has them.
func (e declaration[D]) variableRows() []Row {
	v := variableOf(e.it)
	rows := []Row{e.typeRow(tr.T("Type"), v.t, func(it D, t *meta.Type) {
		if p, ok := declared.Declaration(it).(*meta.Param); ok {
			p.Ref = p.Ref || p.Writes && !p.Out
		}
		twin := variableOf(it)
		*twin.spelling, *twin.min, *twin.max = t.Spelling(), "", ""
	})}
	if v.t.Kind == meta.KindUnknown || v.t.Kind.IsReference() {
		return rows
	}
	rows = append(rows, literalRows(e.row(Entry, "default", tr.T("Default"), ""), v.t, v.bounds(), *v.initial, func(text string) error {
		return e.change(func(it D) { *variableOf(it).initial = text })
	})...)
	if v.number() == nil {
		return rows
	}
	return append(rows,
		e.boundRow("min", tr.T("Least"), *v.min, func(r *meta.Range) *string { return &r.Min }),
		e.boundRow("max", tr.T("Most"), *v.max, func(r *meta.Range) *string { return &r.Max }))
}

func (e declaration[D]) boundRow(key, label, text string, bound func(*meta.Range) *string) Row {
	row, v := e.row(Entry, key, label, tr.T("Bounds the constants that trees give it. With both bounds it gets a slider.")), variableOf(e.it)
	row.Text, row.Hint, row.Set = text, tr.T("No bound"), func(text string) error {
		bounds := v.bounds()
		if *bound(&bounds) = strings.TrimSpace(text); *bound(&bounds) != "" {
			limit, err := meta.ParseBare(v.number(), *bound(&bounds))
			if err == nil {
				err = bounds.Check(limit)
			}
			if err != nil {
				return err
			}
		}
		return e.change(func(it D) {
			twin := variableOf(it)
			*twin.min, *twin.max = bounds.Min, bounds.Max
			if first, err := meta.ParseBare(v.t, *twin.initial); err == nil && bounds.Check(first) != nil {
				*twin.initial = bounds.Initial(v.t).Bare()
			}
		})
	}
	return row
}

// folded puts rows behind one that says "More".
func folded(key string, rows ...Row) []Row {
	rows = slices.Clone(rows)
	for i := range rows {
		rows[i].Under = key
	}
	return slices.Insert(rows, 0, Row{Key: key, Kind: Fold, Text: tr.T("More")})
}

// freeName numbers a stem.
func freeName(stem string, isTaken func(string) bool) string {
	for i := 1; ; i++ {
		if name := stem + strconv.Itoa(i); !isTaken(name) {
			return name
		}
	}
}

// literalRows edit a first value, which is kept as bare text, with the editors of its type.
func literalRows(row Row, t *meta.Type, bounds meta.Range, text string, set func(string) error) []Row {
	value, err := meta.ParseBare(t, text)
	if err != nil {
		value, row.Problem, row.Level = meta.Zero(t), tr.Error(err), graph.Error
	}
	return slot{Row: row, value: meta.ConstantOf(value), constant: t, bounds: bounds, set: func(o meta.Operand) error {
		if again, err := meta.ParseBare(t, o.Value.Bare()); err != nil || again.Bare() != o.Value.Bare() {
			return errUnwritable
		}
		if err == nil && o.Value.Bare() == value.Bare() {
			return nil
		}
		return set(o.Value.Bare())
	}}.rows()
}
