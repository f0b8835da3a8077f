package form

import (
	"cmp"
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

// SheetRows returns the inspector's rows for what is selected in the sheet that the desk shows.
func SheetRows(d *desk.Desk) []Row {
	sheet := d.Sheet()
	it := sheet.Selected()
	if it == nil {
		return nil
	}
	e, kind := declare(d, it), sortOf(declared.KindOf(it))
	title := Row{Key: "title", Kind: Title, Text: kind.one, Buttons: []Button{usagesButton(func() { d.FindUsages(it) })}}
	title.Icon, title.Tone = Style(it)
	if err := sheet.Inherited(); err != nil {
		source := declared.Source(sheet.Subject(), it)
		return []Row{title, {Key: "inherited", Kind: Note, Text: tr.Error(err)}, declarationLink(d, source, it)}
	}
	title.Buttons = append(title.Buttons, e.shiftButton("up", tr.T("Move Up"), -1), e.shiftButton("down", tr.T("Move Down"), 1), e.deleteButton())
	rows := append([]Row{title}, originRows(d, it, sheet.Subject(), kind.help)...)
	if rows = append(rows, e.nameRow()); declared.KindOf(it) >= declared.Property || declared.KindOf(it) == declared.Node {
		rows = append(rows, e.displayNameRow())
	}
	about := e.descriptionRow()
	about.Kind, about.Label = Lines, ""
	return slices.Concat(rows, particularRows(d, it), []Row{{Key: "description heading", Kind: Heading, Label: tr.T("Description")}, about}, userRows(d, it))
}

// declarationLink names a top declaration, and leads to it or to one of its members.
func declarationLink(d *desk.Desk, top, target declared.Declaration) Row {
	row := Row{Key: "open " + sortOf(declared.KindOf(top)).stem, Kind: Link, Text: tr.T("Open %s", declared.Name(top)), Follow: func() { d.Show(target) }}
	row.Icon, row.Tone = Style(top)
	return row
}

func originRows(d *desk.Desk, it, top declared.Declaration, help string) []Row {
	switch declared.OriginOf(it, top) {
	case declared.FromGame:
		help = tr.T("The game's code declares this. Change its name or type there too.")
	case declared.Placeholder:
		return []Row{{Key: "origin", Kind: Note, Text: PlaceholderHelp()}, implementedLink(d, it)}
	}
	if help == "" {
		return nil
	}
	return []Row{{Key: "origin", Kind: Note, Text: help}}
}

func implementedLink(d *desk.Desk, it declared.Declaration) Row {
	name := declared.Name(it)
	if method, ok := it.(*meta.Method); ok {
		name = method.FullName()
	}
	return Row{Key: "implemented", Kind: Link, Icon: "success", Tone: graph.Green, Text: tr.T("Mark as Implemented"), Follow: func() {
		d.Report(d.Retyped(d.Workspace().Types().MarkImplemented(name)))
	}}
}

// particularRows are those that only one kind of declaration has.
func particularRows(d *desk.Desk, it declared.Declaration) []Row {
	m := d.Workspace().Meta()
	switch it := it.(type) {
	case *meta.Agent:
		return baseRows(declare(d, it))
	case *meta.Struct:
		return []Row{declare(d, it).toggle("reference", tr.T("By reference"), tr.T("An object of the game's, which trees only pass around."),
			func(s *meta.Struct) *bool { return &s.ByReference })}
	case *meta.Instance:
		return []Row{declare(d, it).pick("class", tr.T("Agent type"), "", agentChoices(m, nil), func(i *meta.Instance) *string { return &i.Class })}
	case *meta.Node:
		e, anyAgent := declare(d, it), choice{Option{Text: tr.T("Any")}, ""}
		return []Row{
			e.pick("kind", tr.T("Kind"), "", nodeKindChoices(), func(n *meta.Node) *string { return (*string)(&n.Kind) }),
			e.pick("agent", tr.T("Agent type"), tr.T("Only trees for this type can use it."),
				append([]choice{anyAgent}, agentChoices(m, nil)...), func(n *meta.Node) *string { return &n.Agent }),
		}
	case *meta.Blackboard:
		return []Row{declare(d, it).pick("parent", tr.T("Parent"), tr.T("Its keys are inherited."), blackboardChoices(m, it),
			func(b *meta.Blackboard) *string { return &b.Base })}
	case *meta.Member:
		return memberRows(declare(d, it))
	case *meta.Key:
		e := declare(d, it)
		return append(e.variableRows(),
			e.entry("category", tr.T("Category"), tr.T("Groups keys in the pickers."), func(k *meta.Key) *string { return &k.Category }),
			e.toggle("synced", tr.T("Synced"), tr.T("All agents of a world share one value."), func(k *meta.Key) *bool { return &k.Synced }))
	case *meta.Method:
		return methodRows(declare(d, it))
	case *meta.Param:
		return append(declare(d, it).variableRows(), passingRow(declare(d, it)))
	case *meta.Item:
		return []Row{numberRow(declare(d, it))}
	}
	return nil
}

func baseRows(e declaration[*meta.Agent]) []Row {
	if e.it.Static || e.it.Name == meta.RootAgent {
		return nil
	}
	row := e.entry("base", tr.T("Inherits from"), tr.T("It has all that its base has, and can run its trees."), func(a *meta.Agent) *string { return &a.Base })
	row.Text = cmp.Or(row.Text, meta.RootAgent)
	pickFrom(&row, baseChoices(e.desk.Workspace().Meta(), e.it))
	return []Row{row}
}

func memberRows(e declaration[*meta.Member]) []Row {
	rows := append(e.variableRows(),
		e.toggle("readonly", tr.T("Read-only"), tr.T("Trees cannot assign to it."), func(v *meta.Member) *bool { return &v.Readonly }))
	if e.it.Owner == nil {
		return rows
	}
	return append(rows,
		e.toggle("static", tr.T("Static"), tr.T("All agents of the type share one value."), func(v *meta.Member) *bool { return &v.Static }),
		e.toggle("custom", tr.T("Custom"), tr.T("The runtime stores it, so the game needs no code for it."), func(v *meta.Member) *bool { return &v.Custom }))
}

func numberRow(e declaration[*meta.Item]) Row {
	row := e.entry("number", tr.T("Number"), tr.T("If empty, one more than the item before."), func(i *meta.Item) *string { return &i.Declared })
	if row.Hint = strconv.Itoa(int(e.it.Number)); strings.HasPrefix(row.Text, "-") {
		row.Text = ""
	}
	set := row.Set
	row.Set = func(text string) error {
		if _, err := strconv.ParseUint(cmp.Or(strings.TrimSpace(text), "0"), 10, 31); err != nil {
			return diag.Say("type a whole number from 0 up, or nothing")
		}
		return set(text)
	}
	return row
}

// userRows list the trees that have a blackboard.
func userRows(d *desk.Desk, it declared.Declaration) []Row {
	if declared.KindOf(it) != declared.Blackboard {
		return nil
	}
	rows := []Row{{Key: "users", Kind: Heading, Label: tr.T("Used by")}}
	for _, doc := range d.Workspace().Users(declared.Name(it)) {
		rows = append(rows, Row{Key: doc.Path(), Kind: Link, Icon: "tree", Tone: graph.Blue, Text: doc.Name(), Follow: func() { d.Open(doc) }})
	}
	if len(rows) == 1 {
		rows = append(rows, Row{Key: "unused", Kind: Note, Text: tr.T("No tree yet.")})
	}
	return rows
}
