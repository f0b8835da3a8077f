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
)

// A Table lists the members of a declaration, for a sheet. The inspector edits the one that is selected.
type Table struct {
	// Head stands for the declaration itself.
	Head    Line
	Columns []Column
	Lines   []Line
	// Empty is shown when there are no lines.
	Empty string
	// Adds has a button for each kind of member, labelled by its tip.
	Adds []Button
	// Likeliest is the place among them of the selected member's kind.
	Likeliest int
}

// A Column takes a share of a table's width.
type Column struct {
	Title string
	Share float32
}

// A Line has a cell for each column. One without a Declaration is the heading of those that follow.
type Line struct {
	Declaration declared.Declaration
	Icon        string
	Tone        graph.Tone
	Cells       []string
	// Faint is set on a member that is inherited.
	Faint, Current, Placeholder bool
}

// NotesColumn is the place of the column that says where a member comes from.
const NotesColumn = 3

// SheetTable returns the table of the sheet that the desk shows. If a query matches members and not the subject, only those are listed.
func SheetTable(d *desk.Desk, query string) Table {
	sheet, m := d.Sheet(), d.Workspace().Meta()
	top := sheet.Subject()
	if top == nil {
		return vacantTable(d)
	}
	kind := declared.KindOf(top)
	table := Table{Head: headLine(top), Empty: emptyText(kind), Columns: []Column{
		{tr.T("Name"), 0.27}, {tr.T("Type"), 0.14}, {tr.T("Default"), 0.12}, {tr.T("Notes"), 0.21}, {tr.T("Description"), 0.26},
	}}
	if table.Head.Current = sheet.Member() == nil; kind == declared.Enum {
		table.Columns[2].Title = tr.T("Number")
	}
	for i, member := range memberKinds[kind] {
		if sheet.Member() != nil && declared.KindOf(sheet.Member()) == member {
			table.Likeliest = i
		}
		table.Adds = append(table.Adds, addButton(d, top, member))
	}
	members := declared.Members(m, top)
	matches := func(it declared.Declaration) bool { return matches(query, it) }
	if !matches(top) && slices.ContainsFunc(members, matches) {
		members = slices.DeleteFunc(members, func(it declared.Declaration) bool { return !matches(it) && it != sheet.Member() })
	}
	for i, member := range members {
		if sort := declared.KindOf(member); (kind == declared.Agent || kind == declared.Instance) && (i == 0 || sort != declared.KindOf(members[i-1])) {
			table.Lines = append(table.Lines, Line{Cells: []string{sortOf(sort).many}})
		}
		line := memberLine(top, member)
		line.Current = member == sheet.Member()
		table.Lines = append(table.Lines, line)
	}
	table.shareOut()
	return table
}

// shareOut gives the room of the columns that say nothing to the others.
func (t *Table) shareOut() {
	var total float32
	for i := range t.Columns {
		if i > 0 && !slices.ContainsFunc(t.Lines, func(line Line) bool { return i < len(line.Cells) && line.Cells[i] != "" }) {
			t.Columns[i] = Column{}
		}
		total += t.Columns[i].Share
	}
	for i := range t.Columns {
		t.Columns[i].Share /= total
	}
}

func searchText(it declared.Declaration) string { return it.Info().Name + " " + it.Info().DisplayName }

func matches(query string, it declared.Declaration) bool {
	text := strings.ToLower(searchText(it))
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(query)), func(word string) bool { return !strings.Contains(text, word) })
}

func vacantTable(d *desk.Desk) Table {
	switch {
	case !d.Sheet().IsBrowser():
		return Table{Empty: tr.T("This blackboard has been deleted. Undo brings it back.")}
	case len(declared.Tops(d.Workspace().Meta())) > 0:
		return Table{Empty: tr.T("Choose a type on the left.")}
	}
	agent := sortOf(declared.Agent)
	return Table{Empty: tr.T("Start with an agent type.") + " " + agent.help, Adds: []Button{{Icon: "plus", Tip: agent.add, Do: func() error {
		AskNew(d, declared.Agent)
		return nil
	}}}}
}

func emptyText(kind declared.Kind) string {
	switch kind {
	case declared.Agent:
		return tr.T("No members yet. Add a property for what it knows, such as health, and a method for what it can do, such as Attack.")
	case declared.Blackboard:
		return tr.T("No keys yet. A key is a variable that an agent's trees share, and that guards can observe.")
	case declared.Node:
		return tr.T("No parameters. Each would be a field of the node in the inspector.")
	}
	return tr.T("No members yet.")
}

func baseOf(top declared.Declaration) string {
	switch top := top.(type) {
	case *meta.Agent:
		if top.Base != meta.RootAgent {
			return top.Base
		}
	case *meta.Struct:
		return top.Base
	case *meta.Blackboard:
		return top.Base
	}
	return ""
}

func headLine(top declared.Declaration) Line {
	var remark string
	if instance, ok := top.(*meta.Instance); ok {
		remark = instance.Class
	} else if base := baseOf(top); base != "" {
		remark = tr.T("inherits from %s", base)
	}
	line := Line{Declaration: top, Cells: []string{declared.Name(top), joinNotes(remark, originNote(declared.OriginOf(top, nil)))}}
	line.Icon, line.Tone = Style(top)
	return line
}

func joinNotes(notes ...string) string { return strings.ReplaceAll(joinLines(notes...), "\n", " · ") }

func noteIf(holds bool, note string) string {
	if holds {
		return note
	}
	return ""
}

func memberLine(top, member declared.Declaration) Line {
	line, owner, from := Line{Declaration: member}, top, ""
	if source := declared.Source(top, member); source != nil {
		line.Faint, owner, from = true, source, tr.T("from %s", declared.Name(source))
	}
	name, kind, initial, notes := declared.Name(member), "", "", ""
	if v := variableOf(member); v.t != nil {
		kind, initial = TypeName(v.t), *v.initial
		if value, err := meta.ParseBare(v.t, initial); err == nil {
			initial = tr.Value(value)
		}
	}
	switch member := member.(type) {
	case *meta.Member:
		notes = joinNotes(noteIf(member.Custom, tr.T("custom")), noteIf(member.Readonly, tr.T("read-only")), noteIf(member.Static, tr.T("static")))
	case *meta.Key:
		notes = joinNotes(member.Category, noteIf(member.Synced, tr.T("synced")))
	case *meta.Param:
		notes = noteIf(member.Writes, tr.T("Out"))
	case *meta.Item:
		initial = strconv.Itoa(int(member.Number))
	case *meta.Method:
		name, kind, notes = name+parameterList(member), noteIf(!member.Task, TypeName(member.Result)), noteIf(member.Static, tr.T("static"))
	}
	origin := declared.OriginOf(member, owner)
	if line.Faint && origin == declared.FromGame {
		origin = declared.Designed // its own type says so, and the notes are long enough
	}
	line.Icon, line.Tone = Style(member)
	line.Cells, line.Placeholder = []string{name, kind, initial, joinNotes(from, originNote(origin), notes), description(*member.Info())}, origin == declared.Placeholder
	return line
}

// A Shelved declaration is a line of the browser's list.
type Shelved struct {
	Line
	Group string
	// Keywords lets a search find it by its members.
	Keywords string
}

// Shelves lists all that the browser can show, kind by kind. The cells are a name and a note.
func Shelves(d *desk.Desk) (all []Shelved) {
	m := d.Workspace().Meta()
	for _, top := range declared.Tops(m) {
		line, words, origin := headLine(top), []string{searchText(top)}, declared.OriginOf(top, nil)
		line.Current, line.Placeholder, line.Cells[1] = top == d.Sheet().Subject(), origin == declared.Placeholder, originNote(origin)
		if origin == declared.FromGame {
			line.Cells[1] = tr.T("game")
		}
		for _, member := range declared.Members(m, top) {
			words = append(words, searchText(member))
		}
		all = append(all, Shelved{line, sortOf(declared.KindOf(top)).many, strings.Join(words, " ")})
	}
	return all
}
