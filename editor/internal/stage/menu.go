package stage

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/palette"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

func anyClass(*meta.Class) bool     { return true }
func isNode(class *meta.Class) bool { return !class.IsAttachment() }

func inFamily(family meta.Family) func(*meta.Class) bool {
	return func(class *meta.Class) bool { return class.Family == family }
}

// fitting lists the wanted classes that can be added at a spot. With exact set, only those that land in its very zone.
func (p *Panel) fitting(s spot, exact bool, wanted func(*meta.Class) bool) []kit.Item {
	return palette.Items(p.desk.Workspace().Meta().Classes(), func(class *meta.Class, item *kit.Item) bool {
		verdict := judgeNew(p.desk, class, s)
		item.OnTap = verdict.Apply
		return wanted(class) && verdict.Apply != nil && (!exact || verdict.Zone == s.zone)
	})
}

func (p *Panel) offer(s spot, inWindow fyne.Position) {
	p.host.Pick(inWindow, p.fitting(s, false, anyClass), "")
}

// A menu is a context menu being put together.
type menu struct {
	*Panel
	at    fyne.Position
	items []*fyne.MenuItem
}

func (d delegate) Menu(hit *graph.Hit, inWindow fyne.Position, inScene graph.Point) {
	m := &menu{Panel: d.Panel, at: inWindow}
	switch {
	case d.desk.Active() == nil:
		return
	case hit == nil:
		m.forSpace(inScene)
	case hit.Vacant():
		d.Open(*hit, inWindow)
		return
	default:
		m.forNode(d.desk.Current())
	}
	widget.ShowPopUpMenuAtPosition(fyne.NewMenu("", m.items...), d.host.Window.Canvas(), inWindow)
}

func (m *menu) add(label string, action func()) {
	m.items = append(m.items, fyne.NewMenuItem(kit.MenuLabel(label), action))
}

// edit adds an entry for an edit, unless that is nil.
func (m *menu) edit(label string, edit func() error) {
	if edit != nil {
		m.add(label, func() { m.desk.Report(edit()) })
	}
}

// pick adds an entry that opens a search of the items, if there are any.
func (m *menu) pick(label string, items []kit.Item) {
	if len(items) > 0 {
		m.add(label, func() { m.host.Pick(m.at, items, "") })
	}
}

func (m *menu) divide() {
	if len(m.items) > 0 && !m.items[len(m.items)-1].IsSeparator {
		m.items = append(m.items, fyne.NewMenuItemSeparator())
	}
}

func (m *menu) forSpace(inScene graph.Point) {
	if m.desk.Active().IsMachine() {
		m.pick(tr.T("Add State…"), m.fitting(spot{at: inScene}, true, isNode))
		m.pick(tr.T("Add Tree as State…"), m.fittingTreeStates(spot{at: inScene}))
		m.add(tr.T("Arrange States"), m.Arrange)
	}
	m.add(tr.T("Fit to Window"), m.Board.Fit)
}

func (m *menu) forNode(n *workspace.Node) {
	doc := n.Document()
	if name := n.Reference(); name != "" {
		m.add(tr.T("Open %s", name), func() { m.desk.OpenNamed(doc.Workspace().Tree, name) })
		m.divide()
	}
	if doc.IsMachine() {
		m.forMachine(n)
	} else if !n.IsAttachment() {
		m.forTreeNode(n)
	}
	m.pick(tr.T("Add Guard…"), m.fitting(spot{node: n}, true, inFamily(meta.Guards)))
	m.pick(tr.T("Add Service…"), m.fitting(spot{node: n}, true, inFamily(meta.Services)))
	m.pick(tr.T("Add Attachment…"), m.fitting(spot{node: n}, true, (*meta.Class).IsAttachment))
	m.forPrefabs(n)
	if n == doc.Root() {
		m.add(tr.T("Fit to Window"), m.Board.Fit)
		return
	}
	m.divide()
	m.edit(tr.T("Move Up"), shift(n, -1))
	m.edit(tr.T("Move Down"), shift(n, 1))
	if n.Enabled() {
		m.edit(tr.T("Disable"), func() error { return doc.SetEnabled(n, false) })
	} else {
		m.edit(tr.T("Enable"), func() error { return doc.SetEnabled(n, true) })
	}
	m.add(tr.T("Delete"), m.desk.DeleteSelection)
}

func (m *menu) forTreeNode(n *workspace.Node) {
	for _, connector := range n.Class().Connectors {
		label := tr.T("Add Child…")
		if connector.Title != "" {
			label = tr.T("Add “%s”…", tr.Key(connector.Title))
		}
		m.pick(label, m.fitting(spot{node: n, connector: connector.Name}, true, isNode))
	}
	m.pick(tr.T("Add Before…"), m.fitting(spot{node: n, zone: graph.Before}, true, isNode))
	m.pick(tr.T("Add After…"), m.fitting(spot{node: n, zone: graph.After}, true, isNode))
	m.pick(tr.T("Add Parent…"), m.fitting(spot{node: n, zone: graph.Around}, true, isNode))
}
