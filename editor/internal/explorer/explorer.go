// Package explorer is the panel that lists the workspace's trees, prefabs and blackboards.
package explorer

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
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
	// OnNews is called with what an action has done.
	OnNews func(string)
	// OnExport is called to export some trees, and OnPicture to save a picture of one.
	OnExport  func(trees []string)
	OnPicture func(*workspace.Document)
	// DragOf gives the drag of a document onto the canvas.
	DragOf func(*workspace.Document) kit.Drag

	host          *kit.Host
	desk          *desk.Desk
	list          *kit.List
	addBlackboard *kit.Button

	workspace *workspace.Workspace
	checks    int
}

// New makes the panel.
func New(host *kit.Host, d *desk.Desk) *Panel {
	p := &Panel{host: host, desk: d, OnNews: func(string) {}, list: host.NewList(tr.T("No trees."))}
	search := p.list.NewSearch(tr.T("Search trees"))
	add := host.NewButton(kit.Face{Icon: "plus", Tip: tr.T("Make a new tree")}, p.AskNew)
	p.addBlackboard = host.NewButton(kit.Face{Icon: "blackboard", Tip: tr.T("Make a new blackboard")}, p.AskNewBlackboard)
	backdrop := kit.NewBackdrop(func(at fyne.Position) { p.folderMenu(workspace.Entry{}, at) })
	body := container.NewBorder(kit.Inset(3, 5, search), nil, nil, nil, backdrop, p.list.Container)
	more := host.NewButton(kit.Face{Icon: "more", Tip: tr.T("Folders, prefabs and deleted trees")}, nil)
	more.OnTap = func() { p.folderMenu(workspace.Entry{}, kit.Origin(more).AddXY(0, more.Size().Height)) }
	p.Container = kit.Panel(tr.T("WORKSPACE"), kit.AtLeast(minWidth, 0, body), p.addBlackboard, add, more)
	return p
}

// Update follows the desk.
func (p *Panel) Update() {
	if p.checks != p.desk.Checks() {
		p.checks = p.desk.Checks()
		items := append(p.items(), p.blackboards()...)
		if w := p.desk.Workspace(); w != p.workspace {
			p.workspace, p.addBlackboard.Hidden = w, !w.Settings().Extended()
			p.Refresh()
			p.list.SetCurrent("") // a line of the same name must be scrolled to again
			p.list.Fold(items, len(w.Trees()) > manyTrees)
		}
		p.list.SetItems(items)
	}
	current := ""
	if doc := p.desk.Active(); doc != nil {
		current = keyOf(doc.Entry())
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
