package form

import (
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// PlaceholderHelp says what it means for a node or method to be a placeholder.
func PlaceholderHelp() string {
	return tr.T("A placeholder: the game does not have it yet, so it only plays in the editor.")
}

// helpRows say what the node does. A game need not have described its own.
func (it *item) helpRows() (rows []Row) {
	class := it.node.Class()
	if class.Help != "" {
		rows = append(rows, Row{Key: "help", Kind: Note, Text: tr.Of(class, class.Help)})
	}
	if class.IsPlaceholder() {
		rows = append(rows, Row{Key: "placeholder", Kind: Note, Text: PlaceholderHelp()})
	}
	if class.Custom != nil {
		rows = append(rows, declarationLink(it.desk, class.Custom, class.Custom))
	}
	return rows
}

// leftoverRows show the arguments whose parameters the meta no longer has.
func (it *item) leftoverRows() (rows []Row) {
	for _, leftover := range it.node.Leftovers() {
		row := Row{Key: leftover.Field, Kind: Note, Text: leftover.Param + " = " + leftover.Text}
		if o, err := it.doc.Scope().Parse(leftover.Text, nil); err == nil && o.Form != meta.Unset {
			row.Text = leftover.Param + " = " + o.Phrase()
		}
		row.Buttons = []Button{{Icon: "trash", Tip: tr.T("Remove this argument"), Do: func() error { return it.doc.RemoveLeftover(it.node, leftover) }}}
		it.report(&row, func(p diag.Diagnostic) bool { return p.Field == leftover.Field })
		rows = append(rows, row)
	}
	return rows
}

// rangeHelp words the bounds of a number, if it has any.
func rangeHelp(bounds meta.Range) string {
	switch {
	case bounds.Min != "" && bounds.Max != "":
		return tr.T("From %s to %s", bounds.Min, bounds.Max)
	case bounds.Min != "":
		return tr.T("At least %s", bounds.Min)
	case bounds.Max != "":
		return tr.T("At most %s", bounds.Max)
	}
	return ""
}
