// Package desk is the editor's state: the workspace, its open tabs, the
// selection and the problems. Panels read it and ask it for changes. It needs no window.
package desk

import (
	"slices"

	"github.com/espalier-bt/espalier/editor/internal/chore"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// A Desk is one workspace as it is being worked on.
type Desk struct {
	// OnChange is called after anything on the desk has changed.
	OnChange func()
	// OnRefusal is called with the reason why something that the user asked for was not done.
	OnRefusal func(error)
	Attention

	// Chores spreads long work out, if it is set.
	Chores chore.Scheduler

	workspace *workspace.Workspace
	unobserve func()
	tabs      []*workspace.Document
	active    *workspace.Document
	sheets    []*Sheet
	sheet     *Sheet // shown in place of a document
	selection map[*workspace.Document][]*workspace.Node
	problems  diag.List
	silenced  diag.List
	version   int
	checks    int
	checking  *chore.Chore
	finding   *chore.Chore
	batch     *batch
}

// New makes a desk with no tabs open.
func New(w *workspace.Workspace) *Desk {
	d := &Desk{OnChange: func() {}, OnRefusal: func(error) {}, unobserve: func() {}}
	d.Attention = inattention()
	d.Use(w)
	return d
}

// Use clears the desk for another workspace.
func (d *Desk) Use(w *workspace.Workspace) {
	d.unobserve()
	d.checking.Stop()
	d.problems, d.silenced = nil, nil
	d.workspace, d.tabs, d.active, d.sheets, d.sheet = w, nil, nil, nil, nil
	d.selection = map[*workspace.Document][]*workspace.Node{}
	d.unobserve = w.ObserveOnce(d.Recheck)
	d.Recheck()
}

// Workspace returns the open workspace.
func (d *Desk) Workspace() *workspace.Workspace { return d.workspace }

// Version grows whenever a document or the problems may have changed.
func (d *Desk) Version() int { return d.version }

// Problems lists the problems of the whole workspace.
func (d *Desk) Problems() diag.List { return d.problems }

// ProblemsOf lists the problems of one node or attachment.
func (d *Desk) ProblemsOf(n *workspace.Node) diag.List {
	return slices.DeleteFunc(n.Document().Check(), func(p diag.Diagnostic) bool {
		return p.Node.Class == "" || p.Node.ID != n.ID() || p.File != n.Document().Path()
	})
}

// Report passes on a refusal, and tells whether there was none.
func (d *Desk) Report(err error) bool {
	if err != nil {
		d.OnRefusal(err)
	}
	return err == nil
}

// Tabs lists the open documents.
func (d *Desk) Tabs() []*workspace.Document { return d.tabs }

// Active returns the document on the canvas, or nil.
func (d *Desk) Active() *workspace.Document { return d.active }

// Open shows a document, in a new tab if it has none.
func (d *Desk) Open(doc *workspace.Document) {
	if !slices.Contains(d.tabs, doc) {
		d.tabs = append(d.tabs, doc)
	}
	d.active, d.sheet = doc, nil
	d.OnChange()
}

// OpenNamed opens what find, which is a workspace's Tree or Prefab, gives for the name.
func (d *Desk) OpenNamed(find func(string) (*workspace.Document, error), name string) {
	if doc, err := find(name); d.Report(err) {
		d.Open(doc)
	}
}

// Close removes a document's tab and shows its neighbour. The caller sees to unsaved edits.
func (d *Desk) Close(doc *workspace.Document) {
	at := slices.Index(d.tabs, doc)
	if at < 0 {
		return
	}
	d.tabs = slices.Delete(slices.Clone(d.tabs), at, at+1)
	delete(d.selection, doc)
	if d.active == doc {
		if d.active = nil; len(d.tabs) > 0 {
			d.active = d.tabs[min(at, len(d.tabs)-1)]
		} else if len(d.sheets) > 0 {
			d.sheet = d.sheets[0]
		}
	}
	d.OnChange()
}

// Selection lists the selected items of the active document. One whose adding
// was undone is left out, and is back after a redo.
func (d *Desk) Selection() []*workspace.Node {
	return slices.DeleteFunc(slices.Clone(d.selection[d.active]), func(n *workspace.Node) bool { return !d.active.Holds(n) })
}

// Current returns the item that was selected last, or the root if none is, or nil if no document is open.
func (d *Desk) Current() *workspace.Node {
	if selection := d.Selection(); len(selection) > 0 {
		return selection[len(selection)-1]
	}
	if d.active != nil {
		return d.active.Root()
	}
	return nil
}

// Select replaces the selection with items of the active document.
func (d *Desk) Select(nodes ...*workspace.Node) {
	if d.active != nil && !slices.Equal(d.selection[d.active], nodes) {
		d.selection[d.active] = nodes
		d.OnChange()
	}
}

// Added selects what an edit has made, or reports why it made nothing.
func (d *Desk) Added(n *workspace.Node, err error) {
	if d.Report(err) {
		d.Select(n)
	}
}

// DeleteSelection deletes the selected items, and selects the one that held them.
func (d *Desk) DeleteSelection() {
	if d.sheet != nil {
		d.Report(d.deleteInSheet())
	}
	selection := d.Selection()
	if len(selection) == 0 {
		return
	}
	if len(selection) > 1 {
		selection = d.active.Tops(selection)
	}
	holder := selection[0].Parent()
	if d.Report(d.active.Delete(selection...)) {
		d.Select(holder)
	}
}

// MainTree returns the tree to show first: the largest that no other runs. It is nil if none can be read.
func MainTree(w *workspace.Workspace) (main *workspace.Document) {
	sizes, referenced := map[*workspace.Document]int{}, map[string]bool{}
	var trees []*workspace.Document
	for _, name := range w.Trees() {
		if doc, err := w.Tree(name); err == nil {
			trees = append(trees, doc)
			for n := range doc.Root().All() {
				sizes[doc]++
				referenced[n.Reference()] = referenced[n.Reference()] || n.Reference() != name
			}
		}
	}
	for _, doc := range trees {
		if referenced[doc.Name()] {
			sizes[doc] = 0
		}
		if main == nil || sizes[doc] > sizes[main] {
			main = doc
		}
	}
	return main
}
