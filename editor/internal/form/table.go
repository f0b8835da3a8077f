package form

import "github.com/espalier-bt/espalier/export/graph"

// A Table lists the members of a declaration, for a sheet. The inspector edits the one that is selected.
type Table struct {
	// Head stands for the declaration itself.
	Head    Line
	Columns []Column
	Lines   []Line
	// Empty is shown when there are no lines.
	Empty string
	// Add offers the kinds of member that can be added, under AddLabel.
	Add      []Option
	AddLabel string
}

// A Column takes a share of a table's width.
type Column struct {
	Title string
	Share float32
}

// A Line has a cell for each column.
type Line struct {
	Icon  string
	Tone  graph.Tone
	Cells []string
	// Faint is set on a member that is inherited.
	Faint, Current bool
	Select         func()
}
