package stage

import (
	"fyne.io/fyne/v2"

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

// offerAdd opens a search of what can be added to the current node.
func (p *Panel) offerAdd() { p.offer(p.currentSpot(), p.Board.Beside()) }

// offerTrees opens a search of the trees that the current node can run.
func (p *Panel) offerTrees() {
	w := p.desk.Workspace()
	p.host.Pick(p.Board.Beside(), p.fittingFiles(w.Trees(), w.Tree, "subtree", p.currentSpot(), judgeTree), "")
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
	case hit.Pin == graph.Outlet:
		d.offer(spot{node: d.desk.Current()}, inWindow)
		return
	default:
		m.forNode(d.desk.Current())
	}
	d.host.ShowMenu(inWindow, m.items...)
}

func (p *Panel) menuByKey() {
	m := &menu{Panel: p, at: p.Board.Beside()}
	m.forNode(p.desk.Current())
	p.host.ShowMenu(m.at, m.items...)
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
	here := spot{at: inScene, space: m.desk.Active().Root()}
	if m.desk.Active().IsMachine() {
		m.pick(tr.T("Add State…"), m.fitting(here, true, isNode))
		m.pick(tr.T("Add Tree as State…"), m.fittingTreeStates(here))
		m.add(tr.T("Arrange States"), m.Arrange)
	} else {
		m.pick(tr.T("Add Node…"), m.fitting(here, true, isNode))
	}
	m.add(tr.T("Paste"), func() { m.pasteAt(here) })
	m.act(m.actions.selectAll)
	m.add(tr.T("Fit to Window"), m.Board.Fit)
}

func (m *menu) forNode(n *workspace.Node) {
	doc := n.Document()
	if len(m.desk.Selection()) > 1 {
		m.forSelection()
		return
	}
	if name := n.Reference(); name != "" {
		m.add(tr.T("Open %s", name), func() { m.trail.enter(n) })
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
	if m.divide(); m.RunItems != nil && n != doc.Root() {
		m.items = append(m.items, m.RunItems()...)
		m.divide()
	}
	if m.forSelection(); n == doc.Root() {
		m.add(tr.T("Fit to Window"), m.Board.Fit)
	}
}

// act adds entries for those of the actions that apply.
func (m *menu) act(actions ...*Action) {
	for _, a := range actions {
		if a.Can() {
			m.add(a.Label, a.Do)
			m.items[len(m.items)-1].Shortcut = a.Shortcut
		}
	}
}

func (m *menu) forSelection() {
	a, n := &m.actions, m.desk.Current()
	m.act(a.cut, a.copy, a.paste, a.duplicate)
	m.divide()
	if m.act(a.rename, a.retype, a.extract, a.up, a.down, a.detach); n.IsDetached() {
		m.act(a.connect)
	}
	if m.act(a.disable, a.enable); m.anySelected() {
		m.add(tr.T("Delete"), m.desk.DeleteSelection)
	}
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
