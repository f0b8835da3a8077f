// Package graph lays out and paints behavior trees and state machines.
//
// A [Model] says what is shown, as plain cards that know nothing of documents.
// [Painter.Layout] turns it into a [Scene] of rectangles and curves, which also
// answers what lies under a point, and [Painter.Paint] draws the part of a scene
// that a [View] shows. Nothing here needs a window.
package graph

import "image/color"

// A Model is a tree or a state machine.
type Model struct {
	Root        *Card
	Flow        Flow
	Detached    []*Card // branches of a tree that hang on nothing
	Machine     bool
	States      []*Card
	Transitions []Transition
}

// A Card is one node.
type Card struct {
	ID         int
	Title      string
	Detail     string // a second, smaller line; may be empty
	Icon       string // the name of an icon in assets
	Tone       Tone
	Strips     []Strip
	Order      int // the card's place in the order of execution, from 1; 0 shows none
	HasEffects bool

	Comment     string
	CommentFill color.NRGBA // transparent for none

	// Connector names the place in the parent that holds the card, and Role
	// is its caption on the edge. Ordinary children have no Role.
	Connector, Role string
	// Vacant makes the card a stand-in for a child that the connector lacks.
	// Its ID is then the parent's.
	Vacant bool

	Disabled bool
	Link     Link
	Problem  Problem

	Children []*Card
	Branches bool  // it takes children, and so has an outlet
	Folded   bool  // its children are not shown
	At       Point // the top left corner of a state or a detached branch
	End      bool  // it is a state that ends its machine
}

// A Strip is an attachment, drawn as a line of its card.
type Strip struct {
	ID       int
	Text     string
	Icon     string
	Tone     Tone
	Above    bool // it runs before the node, so it is drawn over the title
	Disabled bool
	Problem  Problem
}

// A Transition is an arrow between two cards of a state machine.
type Transition struct {
	ID, From, To int
	Label        string
	Order        int // its turn among those of its state, from 1; 0 if it is the only one
	HasEffects   bool
	Disabled     bool
	Problem      Problem
}

// A Tone is a hue, which each palette renders in its own way.
type Tone uint8

// The tones.
const (
	Gray Tone = iota
	Blue
	Violet
	Teal
	Pink
	Orange
	Green
	Indigo
	Cyan
	Lime
	Red
	toneCount
)

// A Link tells how a node stands to a prefab.
type Link uint8

// The links.
const (
	Unlinked Link = iota
	Linked
	Overridden
)

// A Problem is the worst thing that the checks found in an item.
type Problem uint8

// The problems, from none to the worst.
const (
	Fine Problem = iota
	Warning
	Error
)

// A Result is what a node last did in a run.
type Result uint8

// The results.
const (
	Idle Result = iota
	Running
	Success
	Failure
	Aborted
)

func (r Result) String() string {
	return [...]string{"idle", "running", "success", "failure", "aborted"}[r]
}

// An Outcome is a result and whether it is older than the latest tick.
type Outcome struct {
	Result Result
	Stale  bool
	// Score is the node's latest as a child of a scored selector, if it has one.
	Score string
	// Interrupts is set on an item that has just had others aborted.
	Interrupts bool
	// Cursor is set on the item whose event the debugger is at.
	Cursor     bool
	Breakpoint Breakpoint
	// Forced is the result at which it is fixed, unless it is Idle.
	Forced Result
	// Step is its place in a plan, from 1, while it has yet to be done.
	Step int
	// Heat is its cost as a part of the highest, and Cost says it in words.
	Heat float32
	Cost string
}

// A Breakpoint says whether an item has one.
type Breakpoint uint8

// The states of a breakpoint.
const (
	NoBreakpoint Breakpoint = iota
	Disarmed
	Armed
)

// The hues in which the branches that the selection can abort are shaded.
const (
	SelfShade          = Teal
	LowerPriorityShade = Pink
)

// Marks is what changes between paints without changing the layout.
type Marks struct {
	Selected   map[int]bool
	Outcomes   map[int]Outcome
	Shades     map[int]Tone
	Highlights map[int]Highlight
	Hovered    *Box
	HoveredPin Pin
	Lifted     map[int]bool // the cards being dragged
	Drop       *DropMark
	Tether     *Tether
	Band       *Rect // the rubber band
	Machine    MachineMarks
}
