// Package search is the panel that finds nodes in all of the workspace's trees and prefabs.
package search

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/espalier-bt/espalier/editor/internal/chore"
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/workspace"
)

const maxListed = 1000

// A Panel is a query and its results, which follow edits.
type Panel struct {
	*fyne.Container
	Query *kit.Entry

	desk    *desk.Desk
	list    *kit.List
	summary *kit.Text
	results []kit.Item
	cursor  int // the result that was last gone to

	searching *chore.Chore
	workspace *workspace.Workspace
	version   int
}

// New makes the panel.
func New(host *kit.Host, d *desk.Desk) *Panel {
	p := &Panel{desk: d, workspace: d.Workspace(), Query: host.NewEntry(tr.T("Find in all trees")), summary: kit.NewText("", look.Muted), cursor: -1}
	p.list = host.NewList(tr.T("Type words from a card, field or comment. Narrow it with type:wait for a type of node, #12 for an id, or in:boss for a tree."))
	p.list.SetItems(nil)
	p.Query.OnKey = p.key
	p.Query.OnChanged = func(string) {
		p.cursor = -1
		p.list.SetCurrent("")
		p.search()
	}
	bar := container.NewBorder(nil, nil, nil, kit.AtLeast(170, 0, kit.Inset(0, 8, p.summary)), p.Query)
	p.Container = container.NewBorder(kit.Inset(3, 5, bar), nil, nil, nil, p.list.Container)
	return p
}

// Update follows the desk.
func (p *Panel) Update() {
	if w := p.desk.Workspace(); w != p.workspace {
		p.workspace = w
		p.Query.SetText("")
	} else if p.version != p.desk.Version() && p.Query.Text != "" {
		p.search()
	}
}

func (p *Panel) search() {
	p.searching.Stop()
	if p.version = p.desk.Version(); strings.TrimSpace(p.Query.Text) == "" {
		p.show(nil, "")
		return
	}
	w, q := p.desk.Workspace(), parse(p.Query.Text)
	entries := w.Entries()
	var results []kit.Item
	nodes, trees := 0, 0
	p.searching = p.desk.Chores.Start(len(entries), func(i int) {
		doc, err := w.Load(entries[i])
		if err != nil { // it is among the problems
			return
		}
		found := q.find(doc)
		nodes, trees = nodes+len(found), trees+min(len(found), 1)
		for _, n := range found[:min(len(found), maxListed-len(results))] {
			results = append(results, p.item(n, len(results)))
		}
	}, func() { p.show(results, summary(nodes, trees)) })
	if p.searching.Running() {
		p.summary.Set(tr.T("Searching…"), look.Muted)
	}
}

func summary(nodes, trees int) string {
	switch {
	case nodes == 0:
		return tr.T("Nothing found")
	case nodes > maxListed:
		return tr.T("The first %d of %d", maxListed, nodes)
	}
	return tr.T("%d in %s", nodes, tr.N("%d tree", "%d trees", trees))
}

func (p *Panel) show(results []kit.Item, summary string) {
	p.results = results
	p.list.SetItems(results)
	p.summary.Set(summary, look.Muted)
}

func (p *Panel) item(n *workspace.Node, index int) kit.Item {
	style, doc := cards.StyleOf(n.Class()), n.Document()
	item := kit.Item{Icon: style.Icon, IconInk: look.Tone(style.Tone), Text: cards.Title(n, tr.Key), Note: doc.Name()}
	if comment := n.Comment().Text; comment != "" {
		item.Text += "  ·  " + comment
	}
	if n != doc.Root() {
		item.Note += fmt.Sprintf(" #%d", n.ID())
	}
	item.Key = fmt.Sprint(doc.Path(), "#", n.ID())
	item.OnTap = func() {
		p.cursor = index
		if p.list.SetCurrent(item.Key); !doc.Gone() && doc.Holds(n) {
			p.desk.GoTo(n, "")
		}
	}
	return item
}

// key goes through the results with Enter and the arrows, and leaves the keyboard in the query.
func (p *Panel) key(key fyne.KeyName) bool {
	step := 1
	if key == fyne.KeyUp {
		step = -1
	} else if key != fyne.KeyDown && !kit.IsEnter(key) {
		return false
	}
	if count := len(p.results); count > 0 {
		p.results[(max(p.cursor+step, -1)+count)%count].OnTap()
		if c := fyne.CurrentApp().Driver().CanvasForObject(p.Query); c != nil {
			c.Focus(p.Query)
		}
	}
	return true
}
