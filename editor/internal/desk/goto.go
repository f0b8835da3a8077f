package desk

import (
	"github.com/espalier-bt/espalier/editor/internal/declared"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// Attention holds the ways in which the desk turns the user to something.
type Attention struct {
	// OnReveal is called to bring a node of the active document into view.
	OnReveal func(*workspace.Node)
	// OnEditField is called to give the keyboard to a row of the inspector.
	OnEditField func(key string)
	// OnFindings is called with places for the user to go through.
	OnFindings func(title string, found []Finding)
	// OnQuestion is called to have a question asked.
	OnQuestion func(Question)
}

func inattention() Attention {
	return Attention{func(*workspace.Node) {}, func(string) {}, func(string, []Finding) {}, func(Question) {}}
}

// A Finding is a usage, with what there is to say about it.
type Finding struct {
	workspace.Usage
	Remark string
}

func findings(usages []workspace.Usage) []Finding {
	found := make([]Finding, len(usages))
	for i, usage := range usages {
		found[i].Usage = usage
	}
	return found
}

// A Question stops work until it is answered. Without Do it only tells.
type Question struct {
	Title, Text string
	Findings    []Finding
	// Name, if set, is offered to be typed over.
	Name string
	// Choices, if any, are offered under ChoiceLabel, starting at the first.
	ChoiceLabel string
	Choices     []string
	// Verb is the answer that calls Do.
	Verb string
	Do   func(name string, choice int) error
}

// GoTo opens a node's tree, selects and reveals the node, and gives the keyboard to one of its fields, which may be empty.
func (d *Desk) GoTo(n *workspace.Node, field string) {
	d.Open(n.Document())
	d.Select(n)
	if d.OnReveal(n); field != "" {
		d.OnEditField(field)
	}
}

// Visit goes to a usage, which may have been found some edits ago.
func (d *Desk) Visit(u workspace.Usage) {
	switch place, isDeclared := declared.Named(d.workspace.Meta(), u.Place); {
	case u.Declaration != nil && isDeclared:
		d.Show(place.Declaration)
	case u.Declaration == nil && u.Document == nil:
		d.Report(diag.Say("%s is a scenario; open it in a text editor", u.Place))
	case u.Document != nil && u.Node == nil:
		d.GoTo(u.Document.Root(), "")
	case u.Document != nil && u.Document.Holds(u.Node):
		d.GoTo(u.Node, u.Field)
	default:
		d.Report(diag.Say("%s is no longer there", u.Place))
	}
}

// ShowUsages lists the usages of something.
func (d *Desk) ShowUsages(name string, usages []workspace.Usage) {
	if len(usages) == 0 {
		d.OnFindings(tr.T("Nothing uses %s.", name), nil)
	} else {
		d.OnFindings(tr.T("Usages of %s (%d)", name, len(usages)), findings(usages))
	}
}

// FindUsages lists the usages of a declaration, in a large workspace a little later. An edit meanwhile ends the search.
func (d *Desk) FindUsages(it declared.Declaration) {
	var found []workspace.Usage
	steps := d.workspace.UsageSearch(it.Info())
	d.finding.Stop()
	d.finding = d.Chores.Start(len(steps), func(i int) { found = append(found, steps[i]()...) }, func() { d.ShowUsages(declared.Name(it), found) })
}

// Named returns the variable, method or custom node that the current node is mainly about, or what is selected in a sheet, or nil.
func (d *Desk) Named() declared.Declaration {
	if d.sheet != nil {
		return d.sheet.Selected()
	}
	n := d.Current()
	switch {
	case n == nil:
		return nil
	case n.Class().Custom != nil:
		return n.Class().Custom
	}
	for _, field := range n.Class().Fields {
		if field.Kind != meta.OperandField || !n.Settings().Applies(field) {
			continue
		}
		switch o, _ := n.Settings().Operand(field.Name); {
		case o.Form == meta.Variable:
			return o.Variable
		case o.Form == meta.Call && !o.Method.IsBuiltin():
			return o.Method
		}
	}
	return nil
}

// FindUsagesOfSelection lists the usages of what [Desk.Named] gives, or else of the open tree.
func (d *Desk) FindUsagesOfSelection() {
	it := d.Named()
	switch v, _ := it.(*meta.Member); {
	case v != nil && v.Local:
		d.ShowUsages(v.Title(), d.active.LocalUsages(v.Name))
	case it != nil:
		d.FindUsages(it)
	case d.active != nil:
		d.ShowUsages(d.active.Name(), d.active.Usages())
	}
}
