package form

import (
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

// conditionRows edit the condition that interrupts, restarts or releases the node.
func (it *item) conditionRows() []Row {
	for _, connector := range it.node.Class().Connectors {
		if connector.Name != meta.CustomCondition {
			continue
		}
		heading := Row{Key: "condition", Kind: Heading, Label: tr.T("Condition: %s", tr.Key(connector.Title))}
		children := it.node.ChildrenAt(connector.Name)
		if len(children) == 0 {
			heading.Buttons = []Button{{Icon: "plus", Tip: tr.T("Add a condition"), Options: func() []Option { return it.conditionOptions(connector) }}}
			return []Row{heading}
		}
		link := it.link(children[0])
		link.Buttons = []Button{{Icon: "trash", Tip: tr.T("Delete"), Do: func() error { return it.doc.Delete(children[0]) }}}
		inner := &item{desk: it.desk, doc: it.doc, node: children[0], problems: it.desk.ProblemsOf(children[0])}
		rows := []Row{heading, link}
		for _, row := range inner.fieldRows() {
			row.Key = heading.Key + "/" + row.Key
			rows = append(rows, row)
		}
		return rows
	}
	return nil
}

func (it *item) conditionOptions(connector *meta.Connector) (options []Option) {
	at := workspace.Place{Target: it.node, Connector: connector.Name}
	for _, class := range it.doc.Workspace().Meta().Classes() {
		if _, err := it.doc.PlaceNew(class, at); err != nil {
			continue
		}
		style := cards.StyleOf(class)
		options = append(options, Option{Icon: style.Icon, Tone: style.Tone, Text: tr.Of(class, class.Title), Tip: tr.Of(class, class.Help), Choose: func() error {
			_, err := it.doc.Insert(class, at)
			return err
		}})
	}
	return options
}
