package stage

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/palette"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

const stateName = "Name"

// tops lists the selected items that lie below no other, in the document's order and without the root.
func (p *Panel) tops() []*workspace.Node { return p.desk.Active().Tops(p.desk.Selection()) }

// chosen lists what is selected, without the root.
func (p *Panel) chosen() []*workspace.Node {
	return slices.DeleteFunc(p.desk.Selection(), func(n *workspace.Node) bool { return n.Parent() == nil })
}

// branches lists the tops that are nodes.
func (p *Panel) branches() []*workspace.Node {
	return slices.DeleteFunc(p.tops(), (*workspace.Node).IsAttachment)
}

// shiftAll swaps each selected item with the sibling before (-1) or after (1) it, unless one has none.
func (p *Panel) shiftAll(by int) {
	tops := p.tops()
	if slices.ContainsFunc(tops, func(n *workspace.Node) bool { return shift(n, by) == nil }) {
		return
	}
	if by > 0 {
		slices.Reverse(tops)
	}
	p.desk.Report(each(tops, diag.Say("Move %d nodes", len(tops)), func(n *workspace.Node) error {
		if edit := shift(n, by); edit != nil {
			return edit()
		}
		return nil
	}))
}

func (p *Panel) switchable() []*workspace.Node {
	return slices.DeleteFunc(p.chosen(), (*workspace.Node).IsDetached)
}

// toggle disables the selection, or enables it if none of it is on.
func (p *Panel) toggle() {
	nodes := p.switchable()
	on, step := !slices.ContainsFunc(nodes, (*workspace.Node).Enabled), diag.Say("Disable")
	if on {
		step = diag.Say("Enable")
	}
	p.desk.Report(each(nodes, step, func(n *workspace.Node) error { return n.Document().SetEnabled(n, on) }))
}

func (p *Panel) detach() {
	nodes := p.branches()
	p.desk.Report(each(nodes, diag.Say("Detach %d nodes", len(nodes)), func(n *workspace.Node) error {
		return n.Document().Move(n, spot{space: n.Document().Root(), at: p.near(n)}.apart())
	}))
	p.Board.Reveal(nodes[0].ID())
}

// offerHolders opens a search of the nodes that can take the selection, as children or as attachments.
func (p *Panel) offerHolders() {
	tops := p.tops()
	tops = slices.DeleteFunc(slices.Clone(tops), func(n *workspace.Node) bool { return n.IsAttachment() != tops[0].IsAttachment() })
	var items []kit.Item
	for n := range p.desk.Active().Root().All() {
		if verdict := judgeMove(p.desk, spot{node: n, exact: true}, tops...); verdict.Apply != nil {
			style, id := cards.StyleOf(n.Class()), "#"+strconv.Itoa(n.ID())
			item := kit.Item{Key: id, Icon: style.Icon, IconInk: look.Tone(style.Tone), Text: title(n), Keywords: id, OnTap: func() {
				verdict.Apply()
				p.Board.Reveal(tops[0].ID())
			}}
			if hit, shown := p.Board.Locate(n.ID()); shown && hit.Box != nil && hit.Box.Card.Order > 0 {
				item.Note = strconv.Itoa(hit.Box.Card.Order) // as the card shows it, to tell namesakes apart
				item.Keywords += " " + item.Note
			}
			items = append(items, item)
		}
	}
	p.host.Pick(p.Board.Beside(), items, "")
}

// offerClasses opens a search of the classes that all the selection can become.
func (p *Panel) offerClasses() {
	doc, selected := p.desk.Active(), p.chosen()
	p.host.Pick(p.Board.Beside(), palette.Items(doc.Workspace().Meta().Classes(), func(class *meta.Class, item *kit.Item) bool {
		others := slices.DeleteFunc(slices.Clone(selected), func(n *workspace.Node) bool { return n.Class() == class })
		item.OnTap = func() { p.changeClass(others, class) }
		return len(others) > 0 && !slices.ContainsFunc(others, func(n *workspace.Node) bool { return doc.CanChangeClass(n, class) != nil })
	}), "")
}

func (p *Panel) changeClass(nodes []*workspace.Node, class *meta.Class) {
	var changed []*workspace.Node
	p.desk.Batch(func() {
		if p.desk.Report(each(nodes, diag.Say("Change to %s", diag.Term(class.Title)), func(old *workspace.Node) error {
			n, err := old.Document().ChangeClass(old, class)
			changed = append(changed, n)
			return err
		})) {
			p.desk.Select(append(nodes, changed...)...) // the old ones are selected again by an undo
		}
	})
}

// askName opens an entry over the current card.
func (p *Panel) askName() {
	const minWidth = 200
	n := p.desk.Current()
	p.Board.Reveal(n.ID())
	hit, shown := p.Board.Locate(n.ID())
	if !shown {
		return
	}
	name, set := n.Label(), func(text string) error { return n.Document().SetLabel(n, text) }
	if !n.CanLabel() {
		name, set = n.Settings().Text(stateName), func(text string) error { return n.Document().Set(n, stateName, text) }
	}
	entry := p.host.NewEntry(tr.T("Name"))
	popup := widget.NewPopUp(entry, p.host.Window.Canvas())
	entry.Display(name)
	entry.OnKey = func(key fyne.KeyName) bool {
		if kit.IsEnter(key) {
			p.desk.Report(set(entry.Text))
		} else if key != fyne.KeyEscape {
			return false
		}
		popup.Hide()
		return true
	}
	at, size := p.Board.InWindow(hit.Box.Head())
	popup.Resize(fyne.NewSize(max(size.Width, minWidth), max(size.Height, popup.MinSize().Height)))
	popup.ShowAtPosition(at)
	p.host.Focus(entry)
	entry.TypedShortcut(&fyne.ShortcutSelectAll{})
}

func (p *Panel) askExtract() {
	n := p.desk.Current()
	doc, entry := n.Document(), p.host.NewEntry(tr.T("Name"))
	entry.SetText(partName(n))
	text := tr.T("The branch becomes a tree of its own, and a subtree node takes its place.")
	if shared := doc.SharedLocals(n); len(shared) > 0 {
		text += "\n" + tr.T("The new tree gets its own copy of these locals, which it will no longer share with this one: %s", strings.Join(shared, ", "))
	}
	p.host.Ask(kit.Dialog{
		Title: tr.T("Extract to a subtree"), Text: text, Body: kit.Labelled(tr.T("Name"), entry), Entry: entry,
		Answers: []kit.Answer{{Label: tr.T("Extract"), Do: func() error {
			reference, err := doc.Extract(n, strings.TrimSpace(entry.Text))
			if err == nil {
				p.desk.Select(n, reference)
			}
			return err
		}}, kit.Cancel()},
	})
	entry.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// partName proposes a name for a branch's own tree, in the folder of the tree that it leaves.
func partName(n *workspace.Node) string {
	doc := n.Document()
	name := path.Join(path.Dir(doc.Name()), strings.ReplaceAll(strings.ToLower(n.Label()), " ", "_"))
	if n.Label() != "" && doc.Workspace().CheckTreeName(name) == nil {
		return name
	}
	return doc.Name() + "_" + strings.ToLower(n.Class().Name)
}

// offerAt opens a search of the nodes that can stand in a zone of the current one.
func (p *Panel) offerAt(zone graph.Zone) {
	p.host.Pick(p.Board.Beside(), p.fitting(spot{node: p.desk.Current(), zone: zone}, true, isNode), "")
}
