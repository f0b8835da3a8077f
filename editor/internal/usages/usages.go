// Package usages shows where something is used: in a panel, and in the questions that the desk asks.
package usages

import (
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/declared"
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/form"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/workspace"
)

// A Panel lists what was last found, until the next search.
type Panel struct {
	*fyne.Container
	desk  *desk.Desk
	list  *kit.List
	title string
	found []desk.Finding
	// visited counts from 1 the finding that was last gone to.
	visited int
	// searched is the workspace that the list is about.
	searched *workspace.Workspace
}

// New makes the panel.
func New(host *kit.Host, d *desk.Desk) *Panel {
	list := host.NewList(tr.T("Select a node or a declaration, and press F12 to see where it is used."))
	return &Panel{Container: list.Container, desk: d, list: list}
}

// Title says what the panel lists.
func (p *Panel) Title() string {
	if p.title == "" {
		return tr.T("Usages")
	}
	return p.title
}

// Show replaces the list.
func (p *Panel) Show(title string, found []desk.Finding) {
	p.title, p.found, p.searched = title, found, p.desk.Workspace()
	p.list.SetItems(items(p.desk, found, p.mark))
	p.mark(0)
}

func (p *Panel) mark(visited int) {
	p.visited = visited
	p.list.SetCurrent(strconv.Itoa(visited))
}

// IsEmpty reports whether there is nothing to go to.
func (p *Panel) IsEmpty() bool { return len(p.found) == 0 }

// Next goes to the next finding, and after the last to the first. There must be one.
func (p *Panel) Next() {
	p.mark(p.visited%len(p.found) + 1)
	p.desk.Visit(p.found[p.visited-1].Usage)
}

// Update follows the desk.
func (p *Panel) Update() {
	if p.searched != p.desk.Workspace() {
		p.Show("", nil)
	}
}

// items makes a line for each finding. A click tells chosen its number, from 1, and then goes there.
func items(d *desk.Desk, found []desk.Finding, chosen func(int)) []kit.Item {
	all := make([]kit.Item, len(found))
	for i, f := range found {
		if all[i] = describe(d, f); f.Remark == "" && sharesNode(found, i) {
			f.Remark = fieldTitle(f)
		}
		all[i].Key, all[i].Text = strconv.Itoa(i+1), strings.TrimSuffix(all[i].Text+" · "+f.Remark, " · ")
		all[i].OnTap = func() {
			chosen(i + 1)
			d.Visit(f.Usage)
		}
	}
	return all
}

// sharesNode reports whether a finding's neighbour is in another field of the same node.
func sharesNode(found []desk.Finding, i int) bool {
	n := found[i].Node
	return n != nil && (i > 0 && found[i-1].Node == n || i+1 < len(found) && found[i+1].Node == n)
}

func fieldTitle(f desk.Finding) string {
	if field := f.Node.Class().Field(f.Field); field != nil {
		return tr.Of(f.Node.Class(), field.Title)
	}
	return ""
}

func describe(d *desk.Desk, f desk.Finding) kit.Item {
	switch {
	case f.Node != nil:
		style := cards.StyleOf(f.Node.Class())
		return kit.Item{Icon: style.Icon, IconInk: look.Tone(style.Tone), Text: cards.Title(f.Node, tr.Key), Note: f.Place}
	case f.Document != nil:
		return kit.Item{Icon: "local", Text: f.Field, Note: f.Document.Name()}
	case f.Declaration != nil:
		item := kit.Item{Text: f.Place, Note: tr.T("Types")}
		if place, ok := declared.Named(d.Workspace().Meta(), f.Place); ok {
			icon, tone := form.Style(place.Declaration)
			item.Icon, item.IconInk = icon, look.Tone(tone)
		}
		return item
	}
	return kit.Item{Icon: "play", Text: f.Place, Note: tr.T("scenario")}
}
