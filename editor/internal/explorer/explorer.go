// Package explorer is the panel that lists the workspace's trees, prefabs and blackboards.
package explorer

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/workspace"
)

const (
	minWidth = 170
	// A workspace with more trees than this starts with its folders closed.
	manyTrees = 12
)

// A Panel is the explorer.
type Panel struct {
	*fyne.Container

	host          *kit.Host
	desk          *desk.Desk
	list          *kit.List
	addBlackboard *kit.Button

	workspace *workspace.Workspace
	version   int
}

// New makes the panel.
func New(host *kit.Host, d *desk.Desk) *Panel {
	p := &Panel{host: host, desk: d, list: host.NewList(tr.T("No trees."))}
	search := p.list.NewSearch(tr.T("Search trees"))
	add := host.NewButton(kit.Face{Icon: "plus", Tip: tr.T("Make a new tree")}, p.AskNew)
	p.addBlackboard = host.NewButton(kit.Face{Icon: "blackboard", Tip: tr.T("Make a new blackboard")}, p.AskNewBlackboard)
	body := container.NewBorder(kit.Inset(3, 5, search), nil, nil, nil, p.list.Container)
	p.Container = kit.Panel(tr.T("WORKSPACE"), kit.AtLeast(minWidth, 0, body), p.addBlackboard, add)
	return p
}

// Update follows the desk.
func (p *Panel) Update() {
	if p.version != p.desk.Version() {
		p.version = p.desk.Version()
		items := append(items(p.desk), p.blackboards()...)
		if w := p.desk.Workspace(); w != p.workspace {
			p.workspace, p.addBlackboard.Hidden = w, !w.Settings().Extended()
			p.Refresh()
			p.list.Fold(items, len(w.Trees()) > manyTrees)
		}
		p.list.SetItems(items)
	}
	current := ""
	if doc := p.desk.Active(); doc != nil {
		current = doc.Path()
	} else if sheet := p.desk.Sheet(); sheet != nil && !sheet.IsBrowser() {
		current = blackboardPrefix + sheet.Name()
	}
	p.list.SetCurrent(current)
}

// Icon names the icon of a document.
func Icon(doc *workspace.Document) string {
	switch {
	case doc.IsPrefab():
		return "prefab"
	case doc.IsMachine():
		return "machine"
	}
	return "tree"
}

func items(d *desk.Desk) []kit.Item {
	worst := map[string]graph.Problem{}
	for _, problem := range d.Problems() {
		worst[problem.File] = max(worst[problem.File], cards.Level(problem.Severity))
	}
	shelve := func(prefix string, names []string, find func(string) (*workspace.Document, error)) (items []kit.Item) {
		for _, name := range names {
			item := kit.Item{Key: prefix + name, Icon: "error", IconInk: look.Problem(graph.Error), Keywords: name}
			item.OnTap = func() { d.OpenNamed(find, name) }
			if doc, err := find(name); err == nil {
				describe(&item, doc, worst[doc.Path()])
			}
			items = filed(items, prefix, name, item)
		}
		return items
	}
	w := d.Workspace()
	items := shelve("trees/", w.Trees(), w.Tree)
	if prefabs := shelve("prefabs/", w.Prefabs(), w.Prefab); len(prefabs) > 0 {
		items = append(items, kit.Item{Key: "prefabs", Text: tr.T("Prefabs"), Ink: look.Muted, Children: prefabs})
	}
	return items
}

func describe(item *kit.Item, doc *workspace.Document, worst graph.Problem) {
	item.Key, item.Icon, item.IconInk = doc.Path(), Icon(doc), look.Tone(graph.Blue)
	if doc.IsMachine() || doc.IsPrefab() {
		item.IconInk = look.Tone(graph.Teal)
	}
	if worst == graph.Error {
		item.Ink = look.Problem(worst)
	}
	if doc.Modified() {
		item.Note, item.NoteInk = "•", look.Running
	}
}

// filed adds an item under the folders of its name. Folders come before trees.
func filed(items []kit.Item, prefix, name string, item kit.Item) []kit.Item {
	folder, rest, nested := strings.Cut(name, "/")
	if !nested {
		item.Text = name
		return append(items, item)
	}
	key := prefix + folder + "/"
	at := slices.IndexFunc(items, func(other kit.Item) bool { return other.Key == key || len(other.Children) == 0 })
	if at < 0 {
		at = len(items)
	}
	if at == len(items) || items[at].Key != key {
		items = slices.Insert(items, at, kit.Item{Key: key, Text: folder})
	}
	items[at].Children = filed(items[at].Children, key, rest, item)
	return items
}
