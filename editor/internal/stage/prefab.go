package stage

import (
	"strings"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/board"
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/workspace"
)

// judgePrefab says what adding an instance of a prefab to the active document would do.
func judgePrefab(d *desk.Desk, prefab *workspace.Document, s spot) board.Verdict {
	doc := d.Active()
	if err := doc.Admits(prefab); err != nil {
		return refusal(err)
	}
	return judgePlace(s,
		func(at workspace.Place) (workspace.Landing, error) { return doc.PlacePrefab(prefab, at) },
		func(at workspace.Place) { d.Added(doc.InsertPrefab(prefab, at)) })
}

// fittingFiles lists the trees or prefabs that the judge lets land at a spot.
func (p *Panel) fittingFiles(names []string, find func(string) (*workspace.Document, error), icon string, s spot,
	judge func(*desk.Desk, *workspace.Document, spot) board.Verdict,
) (items []kit.Item) {
	for _, name := range names {
		if doc, err := find(name); err == nil {
			if verdict := judge(p.desk, doc, s); verdict.Apply != nil {
				items = append(items, kit.Item{Key: name, Icon: icon, IconInk: look.Tone(graph.Teal), Text: name, OnTap: verdict.Apply})
			}
		}
	}
	return items
}

func (p *Panel) fittingPrefabs(s spot) []kit.Item {
	return p.fittingFiles(p.desk.Workspace().Prefabs(), p.desk.Workspace().Prefab, "prefab", s, judgePrefab)
}

// OfferPrefabs opens a search of the prefabs that can be added to the current node.
func (p *Panel) OfferPrefabs() { p.host.Pick(p.Board.Beside(), p.fittingPrefabs(p.currentSpot()), "") }

// AskPrefabName asks for a name, and saves the current branch as a prefab.
func (p *Panel) AskPrefabName() {
	n, name := p.desk.Current(), p.host.NewEntry(tr.T("flee, or combat/flee for a folder"))
	save := func() error {
		_, err := n.Document().SaveAsPrefab(n, strings.TrimSpace(name.Text))
		return err
	}
	p.host.Ask(kit.Dialog{
		Title: tr.T("Save as prefab"), Text: tr.T("The branch becomes an instance, and follows the prefab from now on."),
		Body: kit.Labelled(tr.T("Name"), name), Entry: name, Answers: []kit.Answer{{Label: tr.T("Create"), Do: save}, kit.Cancel()},
	})
}

// An InstanceAction is something to do with the prefab instance that an item is in.
type InstanceAction struct {
	Label   string
	Applies func(*workspace.Node) bool
	Do      func(*workspace.Node)
}

// InstanceActions lists them, for the menus.
func (p *Panel) InstanceActions() []InstanceAction {
	linked := func(n *workspace.Node) bool { return n.Instance() != nil }
	strays := func(n *workspace.Node) bool { return linked(n) && n.Instance().Strays() }
	revertible := func(n *workspace.Node) bool { return n.IsOverridden() && n.Original() != nil }
	edit := func(command func(*workspace.Document, *workspace.Node) error) func(*workspace.Node) {
		return func(n *workspace.Node) { p.desk.Report(command(n.Document(), n)) }
	}
	return []InstanceAction{
		{tr.T("Open Prefab"), linked, p.desk.OpenPrefabOf},
		{tr.T("Apply to Prefab"), strays, edit((*workspace.Document).Apply)},
		{tr.T("Revert Node"), revertible, edit((*workspace.Document).Revert)},
		{tr.T("Revert Instance"), strays, edit((*workspace.Document).RevertInstance)},
		{tr.T("Break Prefab Link"), linked, edit((*workspace.Document).Break)},
	}
}

// forPrefabs adds a submenu with what a node can have to do with prefabs.
func (m *menu) forPrefabs(n *workspace.Node) {
	inner := &menu{Panel: m.Panel, at: m.at}
	for _, action := range m.InstanceActions() {
		if action.Applies(n) {
			inner.add(action.Label, func() { action.Do(n) })
		}
	}
	if n.Document().CanSaveAsPrefab(n) == nil {
		inner.add(tr.T("Save as Prefab…"), m.AskPrefabName)
	}
	inner.pick(tr.T("Add Prefab…"), m.fittingPrefabs(spot{node: n}))
	if len(inner.items) > 0 {
		item := kit.Action(tr.T("Prefab"), nil)
		item.ChildMenu, m.items = fyne.NewMenu("", inner.items...), append(m.items, item)
	}
}
