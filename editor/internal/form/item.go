package form

import (
	"slices"
	"strconv"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// item makes the rows of one node or attachment.
type item struct {
	desk     *desk.Desk
	doc      *workspace.Document
	node     *workspace.Node
	problems diag.List // those that no row has shown yet
}

// Rows returns the inspector's rows for a node or attachment on the desk.
func Rows(d *desk.Desk, n *workspace.Node) []Row {
	it := &item{desk: d, doc: n.Document(), node: n, problems: d.ProblemsOf(n)}
	settings := append(it.fieldRows(), it.leftoverRows()...)
	title := Row{Key: "title", Kind: Title, Text: tr.Of(n.Class(), n.Class().Title), Label: "#" + strconv.Itoa(n.ID())}
	if n == it.doc.Root() {
		title.Label = ""
	}
	style := cards.StyleOf(n.Class())
	title.Icon, title.Tone = style.Icon, style.Tone
	it.report(&title, func(diag.Diagnostic) bool { return true })
	// A field with a heading of its own must not seem to hold the general rows.
	plain := slices.IndexFunc(append(settings, Row{Kind: Heading}), func(row Row) bool { return row.Kind == Heading })
	return slices.Concat(it.severalRows(), []Row{title}, it.helpRows(), it.untypedRows(), settings[:plain], it.eventRows(), it.machineRows(), it.generalRows(), it.silenceRows(), settings[plain:],
		it.prefabRows(), it.ownerRows(), it.conditionRows(), it.taskRows(), it.localRows(), it.attachmentRows(), it.commentRows())
}

func (it *item) severalRows() []Row {
	count := len(it.desk.Selection())
	if count < 2 {
		return nil
	}
	return []Row{
		{Key: "several", Kind: Heading, Label: tr.T("%d selected", count)},
		{Key: "several note", Kind: Note, Text: tr.T("The fields below change only the one that was selected last.")},
	}
}

// report shows the chosen problems under a row, and takes them off the list.
func (it *item) report(row *Row, chosen func(diag.Diagnostic) bool) {
	var lines []string
	level := graph.Fine
	it.problems = slices.DeleteFunc(it.problems, func(p diag.Diagnostic) bool {
		if chosen(p) {
			lines, level = append(lines, tr.Problem(p)), max(level, cards.Level(p.Severity))
		}
		return chosen(p)
	})
	if len(lines) > 0 {
		row.Problem, row.Level = joinLines(lines...), level
	}
}

func (it *item) fieldRows() (rows []Row) {
	w := it.doc.Workspace()
	f := fields{
		Settings: it.node.Settings(), inventor: inventor{it.desk, it.doc}, trees: w.Trees(), extensions: w.Settings().Extended(),
		set: func(field *meta.Field, text string) error { return it.doc.Set(it.node, field.Name, text) },
	}
	for _, n := range it.doc.States() {
		f.states = append(f.states, state{n.ID(), cards.Title(n, tr.Key)})
	}
	for _, field := range f.shown() {
		first := len(rows)
		rows = append(rows, f.rows(field)...)
		it.report(&rows[first], func(p diag.Diagnostic) bool { return p.Field == field.Name })
	}
	return rows
}

func (it *item) generalRows() (rows []Row) {
	n := it.node
	if n.CanLabel() {
		rows = append(rows, Row{
			Key: "label", Kind: Entry, Label: tr.T("Name"), Text: n.Label(), Help: tr.T("Your own name for the node, shown on its card"),
			Set: func(text string) error { return it.doc.SetLabel(n, text) },
		})
	}
	if n != it.doc.Root() && !n.IsDetached() {
		rows = append(rows, Row{
			Key: "enabled", Kind: Toggle, Label: tr.T("Enabled"), Text: strconv.FormatBool(n.Enabled()),
			Help: tr.T("What is disabled stays in the file, but is not checked, run or exported."),
			Set:  func(text string) error { return it.doc.SetEnabled(n, text == "true") },
		})
	}
	if agent := (inventor{it.desk, it.doc}).agent(); agent != nil && n == it.doc.Root() {
		rows = append(rows, declarationLink(it.desk, agent, agent))
	}
	if b := it.doc.Scope().Blackboard; b != nil && n == it.doc.Root() {
		rows = append(rows, declarationLink(it.desk, b, b))
	}
	if slices.ContainsFunc(it.desk.ProblemsOf(n), workspace.NeedsTidyExits) {
		rows = append(rows, Row{Key: "tidy", Kind: Link, Icon: "checked", Tone: graph.Green, Text: tr.T("Switch On Tidy Exits"), Follow: func() {
			it.desk.Report(it.doc.UseTidyExits())
		}})
	}
	if name := n.Reference(); name != "" {
		rows = append(rows, Row{Key: "open", Kind: Link, Icon: "subtree", Tone: graph.Teal, Text: tr.T("Open %s", name), Follow: func() {
			it.desk.OpenNamed(it.doc.Workspace().Tree, name)
		}})
	}
	return rows
}

func (it *item) ownerRows() []Row {
	if !it.node.IsAttachment() {
		return nil
	}
	return []Row{{Key: "owner", Kind: Heading, Label: tr.T("Belongs to")}, it.link(it.node.Parent())}
}

func (it *item) link(n *workspace.Node) Row {
	style := cards.StyleOf(n.Class())
	row := Row{
		Key: "link" + strconv.Itoa(n.ID()), Kind: Link, Icon: style.Icon, Tone: style.Tone,
		Text: cards.Title(n, tr.Key), Faint: !n.Enabled(), Follow: func() { it.desk.Select(n) },
	}
	if n.IsAttachment() && n.Target() != nil {
		row.Text += " → " + cards.Title(n.Target(), tr.Key)
	}
	return row
}

func (it *item) attachmentRows() []Row {
	heading := Row{Key: "attachments", Kind: Heading, Label: tr.Key(string(meta.Attachments))}
	if options := it.attachOptions(); len(options) > 0 {
		heading.Buttons = []Button{{Icon: "plus", Tip: tr.T("Add an attachment"), Options: func() []Option { return options }}}
	} else if len(it.node.Attachments()) == 0 {
		return nil
	}
	rows := []Row{heading}
	for i, a := range it.node.Attachments() {
		row := it.link(a)
		if i > 0 && a.CanSwapWith(it.node.Attachments()[i-1]) {
			row.Buttons = []Button{{Icon: "up", Tip: tr.T("Move Up"), Do: func() error { return it.doc.MoveAttachment(a, it.node, i-1) }}}
		}
		row.Buttons = append(row.Buttons, Button{Icon: "trash", Tip: tr.T("Delete"), Do: func() error { return it.doc.Delete(a) }})
		rows = append(rows, row)
	}
	return rows
}

func (it *item) attachOptions() (options []Option) {
	for _, name := range it.node.Class().Takes {
		class := meta.ClassNamed(name)
		if it.doc.CanAttach(it.node, class) != nil {
			continue
		}
		style := cards.StyleOf(class)
		option := Option{Icon: style.Icon, Tone: style.Tone, Text: tr.Key(class.Title), Tip: tr.Key(class.Help), Choose: func() error {
			a, err := it.doc.Attach(it.node, class)
			if err == nil {
				it.desk.Select(a)
			}
			return err
		}}
		if class.Reactive {
			option.Group = tr.Key(string(class.Family))
		}
		options = append(options, option)
	}
	return options
}

func (it *item) commentRows() []Row {
	if it.node.IsAttachment() {
		return nil
	}
	comment := it.node.Comment()
	color := Row{Key: "colour", Label: tr.T("Colour"), Text: comment.Background, Set: func(name string) error {
		return it.doc.SetComment(it.node, workspace.Comment{Text: comment.Text, Background: name})
	}}
	var choices []choice
	for _, background := range cards.Backgrounds {
		choices = append(choices, choice{Option{Text: tr.Text(background.Title)}, background.Name})
	}
	pickFrom(&color, choices)
	return []Row{
		{Key: "comment heading", Kind: Heading, Label: tr.T("Comment")},
		{Key: "comment", Kind: Lines, Text: comment.Text, Hint: tr.T("Shown on the card"), Set: func(text string) error {
			return it.doc.SetComment(it.node, workspace.Comment{Text: text, Background: comment.Background})
		}},
		color,
	}
}
