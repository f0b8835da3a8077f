// Package palette is the panel that offers the node catalog and the game's own nodes.
package palette

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/form"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/meta"
)

// A Canvas is where the palette's nodes go.
type Canvas interface {
	Drag(*meta.Class) kit.Drag
	Add(*meta.Class)
}

// A Panel is the palette.
type Panel struct {
	*fyne.Container
	Search *kit.Entry

	desk   *desk.Desk
	canvas Canvas
	list   *kit.List
	shown  []*meta.Class
}

// New makes the panel.
func New(host *kit.Host, d *desk.Desk, canvas Canvas) *Panel {
	p := &Panel{desk: d, canvas: canvas, list: host.NewList(emptyText(nil))}
	p.Search = p.list.NewSearch(tr.T("Search nodes"))
	p.Container = kit.Panel(tr.T("NODES"), container.NewBorder(kit.Inset(3, 5, p.Search), nil, nil, nil, p.list.Container))
	p.list.SetItems(nil)
	return p
}

func emptyText(allowed []*meta.Class) string {
	if len(allowed) == 0 {
		return tr.T("Open a tree to add nodes.")
	}
	return tr.T("No such node can be used here.")
}

// Update lists what the active document can hold, which its agent type and the meta can change.
func (p *Panel) Update() {
	var allowed []*meta.Class
	if doc := p.desk.Active(); doc != nil {
		allowed = slices.DeleteFunc(doc.Workspace().Meta().Classes(), func(class *meta.Class) bool { return doc.Allows(class) != nil })
	}
	if slices.Equal(allowed, p.shown) {
		return
	}
	p.shown = allowed
	p.Search.SetText("") // it was for another sort of tree
	p.list.SayWhenEmpty(emptyText(allowed))
	p.list.SetItems(Items(allowed, func(class *meta.Class, item *kit.Item) bool {
		item.Drag, item.OnDoubleTap = p.canvas.Drag(class), func() { p.canvas.Add(class) }
		item.Tip = strings.TrimSpace(item.Tip + "\n" + tr.T("Drag it onto the canvas, or double-click to add it to the selected node."))
		return true
	}))
}

// Items lists classes by family. offer completes each item, and says whether to keep it.
// A search also matches a class's English title and its name in files.
func Items(classes []*meta.Class, offer func(*meta.Class, *kit.Item) bool) (items []kit.Item) {
	for _, class := range classes {
		style := cards.StyleOf(class)
		item := kit.Item{
			Key: class.Name, Icon: style.Icon, IconInk: look.Tone(style.Tone),
			Text: tr.Of(class, class.Title), Tip: tr.Of(class, class.Help), Keywords: class.Title + " " + class.Name,
		}
		if class.IsPlaceholder() {
			item.Note, item.Tip = tr.T("placeholder"), strings.TrimSpace(item.Tip+"\n"+form.PlaceholderHelp())
		} else if class.Custom != nil {
			item.Note = tr.T("custom")
		}
		item.Keywords += " " + item.Note
		if offer(class, &item) {
			items = kit.Grouped(items, tr.Key(string(class.Family)), item)
		}
	}
	return items
}
