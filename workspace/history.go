package workspace

import (
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
)

// history holds the commands that have changed one file: a document, the meta or a scenario.
type history struct {
	workspace    *Workspace
	name         string
	done, undone []*command
	saved        *command // the last of done when the file was written
}

// command is one step of history. It is in the history of every file that it changed.
type command struct {
	title     diag.Text
	documents []*Document
	// others are the histories of the files besides documents that it changed.
	others []*history
	// spreads is set on a rename or change of the types, which reaches documents that nobody was editing.
	spreads bool
	// conditions say why it cannot be undone or redone just now.
	conditions []func() error
	// swaps each exchange a piece of state with the copy that they hold. Run
	// backwards they undo the command, and run forwards again they redo it.
	swaps []func()
	// offshoots are the files that it made.
	offshoots []*offshoot
	// shapes holds those that its prefabs had before it, while it is being recorded.
	shapes []notedShape
}

func (c *command) histories() (all []*history) {
	for _, d := range c.documents {
		all = append(all, &d.history)
	}
	return append(all, c.others...)
}

func (c *command) include(h *history) {
	if !slices.Contains(c.others, h) {
		c.others = append(c.others, h)
	}
}

func last(commands []*command) *command {
	if len(commands) == 0 {
		return nil
	}
	return commands[len(commands)-1]
}

// Group makes one command of all the edits that edit makes, in any documents and the types.
// If edit fails they are all taken back. Groups may nest; the outermost gives the title.
func (w *Workspace) Group(title diag.Text, edit func() error) error {
	if w.command != nil {
		return w.command.try(edit)
	}
	c := &command{title: title}
	w.command = c
	err := func() error {
		defer func() { w.command = nil }()
		return c.try(func() error {
			if err := edit(); err != nil {
				return err
			}
			err := c.refuseCycles()
			if err == nil {
				c.reshapeInstances()
			}
			return err
		})
	}()
	if err != nil || len(c.swaps) == 0 {
		return err
	}
	for _, h := range c.histories() {
		h.done, h.undone = append(h.done, c), nil
	}
	w.notify(w.spread(c.documents)...)
	return nil
}

// spreading is Group for a command that spreads, unless it is part of another.
func (w *Workspace) spreading(title diag.Text, edit func() error) error {
	outermost := w.command == nil
	return w.Group(title, func() error {
		w.command.spreads = w.command.spreads || outermost
		return edit()
	})
}

// try runs edit, and takes back what it did if it fails.
func (c *command) try(edit func() error) error {
	before := *c
	err := edit()
	if err != nil {
		c.takeBack(len(before.swaps))
		for _, d := range c.documents {
			d.reclassify()
		}
	}
	if err != nil || len(c.swaps) > len(before.swaps) {
		for _, d := range c.documents {
			d.changed()
		}
	}
	if err != nil {
		*c = before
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
	const searchedFaster = 100
	holds := d.Holds
	if len(nodes) > searchedFaster { // Holds searches each node's siblings
		held := map[*Node]bool{}
		for n := range d.root.All() {
			held[n] = true
		}
		holds = func(n *Node) bool { return held[n] }
	}
	for _, n := range nodes {
		if !holds(n) {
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
		c.noteShape(d)
	}
}

func (d *Document) touch(n *Node) { remember(d, &n.nodeState) }

// Modified reports whether there are edits that are not in the file.
func (h *history) Modified() bool { return last(h.done) != h.saved }

// UndoTitle names the command that Undo would take back, if there is one.
func (h *history) UndoTitle() (title diag.Text, ok bool) { return titleOf(last(h.done)) }

// RedoTitle names the command that Redo would repeat, if there is one.
func (h *history) RedoTitle() (title diag.Text, ok bool) { return titleOf(last(h.undone)) }

func titleOf(c *command) (diag.Text, bool) {
	if c == nil {
		return diag.Text{}, false
	}
	return c.title, true
}

// Undo takes back the file's last command, if there is one. A command that
// spans files is undone in them all, and refused while one has later edits.
func (h *history) Undo() error {
	return h.travel(func(h *history) (from, to *[]*command) { return &h.done, &h.undone }, (*command).undo, (*command).redo)
}

// Redo repeats the command that was last undone, if there is one.
func (h *history) Redo() error {
	return h.travel(func(h *history) (from, to *[]*command) { return &h.undone, &h.done }, (*command).redo, (*command).undo)
}

func (c *command) undo() { c.takeBack(0) }

func (c *command) redo() {
	for _, swap := range c.swaps {
		swap()
	}
}

// travel moves a command from one stack to the other in each of its files.
func (h *history) travel(stacks func(*history) (from, to *[]*command), apply, reverse func(*command)) error {
	from, _ := stacks(h)
	c := last(*from)
	if c == nil {
		return nil
	}
	if h.workspace.command != nil {
		return diag.Say("another command is still running")
	}
	for _, other := range c.histories() {
		if from, _ := stacks(other); last(*from) != c {
			return diag.Say("this step also changed %s, which has been edited since", other.name)
		}
	}
	for _, condition := range c.conditions {
		if err := condition(); err != nil {
			return err
		}
	}
	apply(c)
	if err := c.refuseCycles(); err != nil {
		reverse(c)
		return err
	}
	for _, other := range c.histories() {
		from, to := stacks(other)
		*from, *to = (*from)[:len(*from)-1], append(*to, c)
	}
	for _, other := range c.documents {
		if other.changed(); other.outdated {
			other.reclassify()
			other.refollow()
		}
	}
	touched := h.workspace.spread(c.documents)
	for _, o := range c.offshoots {
		if last(h.undone) == c {
			o.withdraw()
		}
	}
	h.workspace.notify(touched...)
	return nil
}
