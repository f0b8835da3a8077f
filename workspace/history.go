package workspace

import (
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
)

// command is one step of history. It is in the history of every document that it changed.
type command struct {
	title     diag.Text
	documents []*Document
	// swaps each exchange a piece of state with the copy that they hold. Run
	// backwards they undo the command, and run forwards again they redo it.
	swaps []func()
}

func last(commands []*command) *command {
	if len(commands) == 0 {
		return nil
	}
	return commands[len(commands)-1]
}

// Group makes one command of all the edits that edit makes, in any documents.
// If edit fails they are all taken back. Groups may nest; the outermost gives the title.
func (w *Workspace) Group(title diag.Text, edit func() error) error {
	if w.command != nil {
		return w.command.try(edit)
	}
	c := &command{title: title}
	w.command = c
	err := func() error {
		defer func() { w.command = nil }()
		return c.try(edit)
	}()
	if err != nil || len(c.swaps) == 0 {
		return err
	}
	for _, d := range c.documents {
		d.done, d.undone = append(d.done, c), nil
	}
	w.notify(w.spread(c.documents)...)
	return nil
}

// try runs edit, and takes back what it did if it fails.
func (c *command) try(edit func() error) error {
	swaps, documents := len(c.swaps), len(c.documents)
	err := edit()
	if err != nil {
		c.takeBack(swaps)
	}
	if err != nil || len(c.swaps) > swaps {
		for _, d := range c.documents {
			d.changed()
		}
	}
	if err != nil {
		c.swaps, c.documents = c.swaps[:swaps], c.documents[:documents]
	}
	return err
}

func (c *command) takeBack(from int) {
	for _, swap := range slices.Backward(c.swaps[from:]) {
		swap()
	}
}

// do runs one of the document's own commands, on nodes that must be in it.
func (d *Document) do(title diag.Text, edit func() error, nodes ...*Node) error {
	for _, n := range nodes {
		if !d.Holds(n) {
			return diag.Say("the node is not in the tree %s", d.name)
		}
	}
	return d.workspace.Group(title, edit)
}

// remember records a piece of the document's state that is about to change.
func remember[T any](d *Document, state *T) {
	c, other := d.workspace.command, *state
	c.swaps = append(c.swaps, func() { *state, other = other, *state })
	if !slices.Contains(c.documents, d) {
		c.documents = append(c.documents, d)
	}
}

func (d *Document) touch(n *Node) { remember(d, &n.nodeState) }

// UndoTitle names the command that Undo would take back, if there is one.
func (d *Document) UndoTitle() (title diag.Text, ok bool) { return titleOf(last(d.done)) }

// RedoTitle names the command that Redo would repeat, if there is one.
func (d *Document) RedoTitle() (title diag.Text, ok bool) { return titleOf(last(d.undone)) }

func titleOf(c *command) (diag.Text, bool) {
	if c == nil {
		return diag.Text{}, false
	}
	return c.title, true
}

// Undo takes back the document's last command, if there is one. A command that
// spans documents is undone in them all, and refused while one has later edits.
func (d *Document) Undo() error {
	return d.travel(func(d *Document) (from, to *[]*command) { return &d.done, &d.undone }, func(c *command) { c.takeBack(0) })
}

// Redo repeats the command that was last undone, if there is one.
func (d *Document) Redo() error {
	return d.travel(func(d *Document) (from, to *[]*command) { return &d.undone, &d.done }, func(c *command) {
		for _, swap := range c.swaps {
			swap()
		}
	})
}

// travel moves a command from one stack to the other in each of its documents.
func (d *Document) travel(stacks func(*Document) (from, to *[]*command), apply func(*command)) error {
	from, _ := stacks(d)
	c := last(*from)
	if c == nil {
		return nil
	}
	if d.workspace.command != nil {
		return diag.Say("another command is still running")
	}
	for _, other := range c.documents {
		if from, _ := stacks(other); last(*from) != c {
			return diag.Say("this step also changed %s, which has been edited since", other.name)
		}
	}
	apply(c)
	for _, other := range c.documents {
		from, to := stacks(other)
		*from, *to = (*from)[:len(*from)-1], append(*to, c)
		if other.changed(); other.outdated {
			other.reclassify()
			other.refollow()
		}
	}
	d.workspace.notify(d.workspace.spread(c.documents)...)
	return nil
}
