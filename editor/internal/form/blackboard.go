package form

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

// KeyTone is the hue of blackboards and their keys.
const KeyTone = graph.Indigo

// blackboard makes the table and rows of a sheet.
type blackboard struct {
	*meta.Blackboard
	desk  *desk.Desk
	types *workspace.Types
}

func blackboardOn(d *desk.Desk) blackboard {
	return blackboard{d.Sheet().Blackboard(), d, d.Workspace().Types()}
}

// SheetTable returns the table of the sheet that the desk shows.
func SheetTable(d *desk.Desk) Table {
	sheet, b := d.Sheet(), blackboardOn(d)
	table := Table{
		Head:  Line{Icon: "blackboard", Tone: KeyTone, Cells: []string{sheet.Name()}, Current: sheet.Key() == nil, Select: func() { d.SelectKey("") }},
		Empty: tr.T("This blackboard has been deleted. Undo brings it back."), AddLabel: tr.T("Add Key"),
	}
	if b.Blackboard == nil {
		return table
	}
	table.Empty, table.Add = tr.T("No keys yet. A key is a variable that an agent's trees share, and that guards can observe."), b.keyTypes(nil, b.addKey)
	if b.Base != "" {
		table.Head.Cells = append(table.Head.Cells, tr.T("inherits from %s", b.Base))
	}
	table.Columns = []Column{
		{tr.T("Name"), 0.2}, {tr.T("Type"), 0.13}, {tr.T("Default"), 0.14}, {tr.T("Category"), 0.14}, {tr.T("Synced"), 0.09}, {tr.T("Description"), 0.3},
	}
	for _, key := range b.AllKeys() {
		table.Lines = append(table.Lines, b.line(key))
	}
	return table
}

func (b blackboard) line(key *meta.Key) Line {
	first, synced, about := key.Default, "", key.Description
	if value, err := key.DefaultValue(); err == nil {
		first = tr.Value(value)
	}
	if key.Synced {
		synced = tr.T("Yes")
	}
	inherited := key.Blackboard != b.Blackboard
	if inherited {
		about = strings.TrimSpace(tr.T("(from %s)", key.Blackboard.Name) + " " + about)
	}
	return Line{
		Icon: "key", Tone: KeyTone, Cells: []string{key.Name, TypeName(key.Type), first, key.Category, synced, about},
		Faint: inherited, Current: key == b.desk.Sheet().Key(), Select: func() { b.desk.SelectKey(key.Name) },
	}
}

// SheetRows returns the inspector's rows for what is selected in the sheet that the desk shows.
func SheetRows(d *desk.Desk) []Row {
	switch b, key := blackboardOn(d), d.Sheet().Key(); {
	case b.Blackboard == nil:
		return nil
	case key == nil:
		return b.rows()
	case key.Blackboard != b.Blackboard:
		return b.inheritedRows(key)
	default:
		return b.keyRows(key)
	}
}

func (b blackboard) rows() []Row {
	w := b.desk.Workspace()
	edit := func(change func(*workspace.Blackboard, string)) func(string) error {
		return func(text string) error {
			settings := workspace.BlackboardOf(b.Blackboard)
			change(&settings, strings.TrimSpace(text))
			return b.desk.Retyped(b.types.EditBlackboard(b.Name, settings))
		}
	}
	title := Row{Key: "title", Kind: Title, Icon: "blackboard", Tone: KeyTone, Text: tr.T("Blackboard")}
	title.Buttons = arrangeButtons(slices.Index(w.Meta().Blackboards, b.Blackboard),
		func(index int) error { return b.desk.Retyped(b.types.MoveBlackboard(b.Name, index)) },
		func() error { return b.desk.Retyped(b.types.RemoveBlackboard(b.Name)) })
	parent := Row{
		Key: "parent", Label: tr.T("Parent"), Help: tr.T("Its keys are inherited."), Text: b.Base,
		Set: edit(func(s *workspace.Blackboard, text string) { s.Parent = text }),
	}
	pickFrom(&parent, blackboardChoices(w.Meta(), b.Blackboard))
	rows := slices.Concat(
		[]Row{title, nameRow(b.Name, edit(func(s *workspace.Blackboard, text string) { s.Name = text })), parent},
		descriptionRows(b.Description, edit(func(s *workspace.Blackboard, text string) { s.Description = text })),
		[]Row{{Key: "users", Kind: Heading, Label: tr.T("Used by")}},
	)
	users := w.Users(b.Name)
	for _, doc := range users {
		rows = append(rows, Row{Key: doc.Path(), Kind: Link, Icon: "tree", Tone: graph.Blue, Text: doc.Name(), Follow: func() { b.desk.Open(doc) }})
	}
	if len(users) == 0 {
		rows = append(rows, Row{Key: "unused", Kind: Note, Text: tr.T("No tree yet. Choose it on a tree's root.")})
	}
	return rows
}

// blackboardChoices leaves out except, which may be nil, and its descendants.
func blackboardChoices(m *meta.Meta, except *meta.Blackboard) []choice {
	choices := []choice{{Option{Text: tr.T("None")}, ""}}
	for _, b := range m.Blackboards {
		if !b.Is(except) {
			choices = append(choices, choice{Option{Text: b.Name, Icon: "blackboard", Tone: KeyTone, Tip: description(b.About)}, b.Name})
		}
	}
	return choices
}

func blackboardLink(d *desk.Desk, name string) Row {
	return Row{Key: "open", Kind: Link, Icon: "blackboard", Tone: KeyTone, Text: tr.T("Open %s", name), Follow: func() { d.OpenBlackboard(name) }}
}
