// Package form works out what the inspector shows for an item, as rows that
// carry their own edits. The rows come from the node catalog, and need no window.
package form

import "github.com/espalier-bt/espalier/export/graph"

// A Kind is the editor that a row gets.
type Kind uint8

// The kinds of row.
const (
	Title Kind = iota // the icon and name of the item
	Heading
	Note // a paragraph
	Entry
	Lines  // an entry of several lines
	Toggle // Text is "true" or "false"
	Pick
	Link // a button that leads to another item
	Fold // shows or hides the rows that are Under it
)

// IsLabelled reports whether the kind has a label beside a value.
func (k Kind) IsLabelled() bool { return k == Entry || k == Toggle || k == Pick }

// A Row is one line of the inspector.
type Row struct {
	Key         string // the same for as long as the row means the same thing
	Kind        Kind
	Depth       int
	Label, Help string
	Text        string
	Icon        string
	Tone        graph.Tone
	Faint       bool   // Text stands for the lack of a value
	Hint        string // shown in an empty entry
	Slider      *Slider
	Under       string // the key of the Fold that hides it

	Problem string
	Level   graph.Problem

	// Set takes the text of an Entry, Lines or Toggle.
	Set func(text string) error
	// Options are the choices of a Pick. Other kinds offer them from a button.
	Options func() []Option
	Follow  func() // of a Link
	Buttons []Button
}

// An Option is one choice in a picker.
type Option struct {
	Group, Icon     string
	Tone            graph.Tone
	Text, Note, Tip string
	Current         bool
	Keywords        string // more text for a search to match
	Choose          func() error
	// Create, in place of Choose, makes something new. No search hides it, and it gets what was searched for.
	Create func(typed string)
}

// A Button stands at the end of a row. It acts, or else it offers options.
type Button struct {
	Icon, Tip string
	Do        func() error
	Options   func() []Option
}
