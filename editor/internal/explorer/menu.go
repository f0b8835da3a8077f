package explorer

import (
	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/workspace"
)

func (p *Panel) entryMenu(e workspace.Entry, at fyne.Position) {
	remove := kit.Action(tr.T("Delete…"), func() { p.AskDelete(e) })
	doc, err := p.desk.Workspace().Load(e)
	if err != nil {
		p.host.ShowMenu(at, remove)
		return
	}
	items := []*fyne.MenuItem{
		kit.Action(tr.T("Open"), func() { p.desk.Open(doc) }),
		fyne.NewMenuItemSeparator(),
		kit.Action(tr.T("Rename or Move…"), func() { p.AskRename(doc) }),
		kit.Action(tr.T("Duplicate…"), func() { p.AskDuplicate(doc) }),
		remove,
		fyne.NewMenuItemSeparator(),
		kit.Action(tr.T("Find Usages"), func() { p.desk.ShowUsages(doc.Name(), doc.Usages()) }),
		kit.Action(tr.T("Save Picture…"), func() { p.OnPicture(doc) }),
	}
	if !e.Prefab {
		items = append(items, kit.Action(tr.T("Export This Tree"), func() { p.OnExport([]string{e.Name}) }))
	}
	p.host.ShowMenu(at, items...)
}

func (p *Panel) folderMenu(folder workspace.Entry, at fyne.Position) {
	isTop := folder.Name == ""
	var items []*fyne.MenuItem
	add := func(wanted bool, label string, do func()) {
		if wanted {
			items = append(items, kit.Action(label, do))
		}
	}
	add(!folder.Prefab, tr.T("New Tree…"), func() { p.askNewIn(folder) })
	add(folder.Prefab || isTop, tr.T("New Prefab…"), func() { p.askNewIn(workspace.Entry{Name: folder.Name, Prefab: true}) })
	add(true, tr.T("New Folder…"), func() { p.AskNewFolder(folder) })
	items = append(items, fyne.NewMenuItemSeparator())
	add(!isTop, tr.T("Rename or Move…"), func() {
		p.askName(tr.T("Rename or move the folder"), "", folder.Name, tr.T("Rename"), func(name string) error { return p.moveFolder(folder, name) })
	})
	add(!isTop, tr.T("Delete…"), func() { p.askDeleteFolder(folder) })
	var trees []string
	for _, e := range p.desk.Workspace().EntriesIn(folder) {
		trees = append(trees, e.Name)
	}
	add(!isTop && !folder.Prefab && len(trees) > 0, tr.T("Export This Folder"), func() { p.OnExport(trees) })
	add(isTop, tr.T("Restore a Deleted Tree…"), p.OfferTrash)
	p.host.ShowMenu(at, items...)
}
