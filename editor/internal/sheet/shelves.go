package sheet

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/internal/declared"
	"github.com/espalier-bt/espalier/editor/internal/form"
	"github.com/espalier-bt/espalier/editor/internal/inspector"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
)

const shelvesWidth = 215

// shelves is the browser's list of declarations.
type shelves struct {
	*fyne.Container
	panel  *Panel
	list   *kit.List
	search *kit.Entry
	create *kit.Button
}

func newShelves(p *Panel) *shelves {
	s := &shelves{panel: p, list: p.host.NewList(tr.T("No types."))}
	s.search = s.list.NewSearch(tr.T("Filter types"))
	filter, work := s.search.OnChanged, s.search.OnKey
	s.search.OnChanged = func(query string) {
		p.Update()
		filter(query)
	}
	s.search.OnKey = func(key fyne.KeyName) bool {
		used := work(key)
		if kit.IsEnter(key) {
			p.host.Focus(p.lines)
		}
		return used
	}
	s.create = p.host.NewButton(kit.Face{Icon: "plus", Label: tr.T("New")}, func() { p.OfferNew(s.create) })
	top := kit.Inset(6, 5, container.NewBorder(nil, nil, nil, kit.NewStop(s.create), s.search))
	s.Container = kit.AtLeast(shelvesWidth, 0, container.NewStack(
		kit.NewFill(theme.ColorNameBackground, 0), container.NewBorder(top, nil, nil, nil, s.list.Container)))
	return s
}

// update clears a filter that would hide what has just been turned to.
func (s *shelves) update(turned bool) {
	var items []kit.Item
	var current string
	for _, top := range form.Shelves(s.panel.desk) {
		item := kit.Item{
			Key: top.Group + "/" + top.Cells[0], Icon: top.Icon, IconInk: look.Tone(top.Tone), Text: top.Cells[0], Note: top.Cells[1],
			Keywords: top.Keywords, OnTap: func() { s.panel.desk.Show(top.Declaration) },
		}
		item.OnMenu = func(at fyne.Position) {
			item.OnTap()
			s.panel.menu(top.Declaration, at)
		}
		if top.Placeholder {
			item.NoteInk = theme.ColorNameWarning
		}
		if top.Current {
			if current = item.Key; turned && len(kit.Filter([]kit.Item{item}, s.search.Text)) == 0 {
				s.search.SetText("")
			}
		}
		items = kit.Grouped(items, top.Group, item)
	}
	s.list.SetItems(items)
	s.list.SetCurrent(current)
}

// Filter gives the keyboard to the browser's filter.
func (p *Panel) Filter() {
	p.host.Focus(p.shelves.search)
	p.shelves.search.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// OfferNew offers the kinds of declaration, under a widget.
func (p *Panel) OfferNew(anchor fyne.CanvasObject) {
	p.host.Settle()
	inspector.Offer(p.host, anchor, form.NewOptions(p.desk), func(err error) { p.desk.Report(err) })
}

// menu is that of a declaration, which has just been selected.
func (p *Panel) menu(it declared.Declaration, at fyne.Position) {
	rename, remove := kit.Action(tr.T("Rename"), func() { p.desk.OnEditField(form.NameKey) }), kit.Action(tr.T("Delete"), p.desk.DeleteSelection)
	rename.Disabled = p.desk.Sheet().Inherited() != nil
	remove.Disabled = rename.Disabled
	p.host.ShowMenu(at, rename, kit.Action(tr.T("Find Usages"), func() { p.desk.FindUsages(it) }), remove)
}
