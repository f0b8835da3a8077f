package stage

import (
	"maps"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/board"
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// stateGrip is where the pointer holds a new state, from its top left corner.
var stateGrip = graph.Point{X: 20, Y: 16}

// stateCorner returns where a new state stands that is dropped at a point.
func stateCorner(at graph.Point) (x, y float64) {
	at = graph.OnGrid(at.Sub(stateGrip))
	return float64(at.X), float64(at.Y)
}

func judgeNewState(d *desk.Desk, class *meta.Class, s spot) board.Verdict {
	x, y := stateCorner(s.at)
	return board.Verdict{Apply: func() { d.Added(d.Active().AddState(class, x, y)) }}
}

// judgeTreeAsState says what dropping a tree or machine into the active machine would do.
func judgeTreeAsState(d *desk.Desk, tree *workspace.Document, s spot) board.Verdict {
	if err := d.Active().CanRunAsState(tree); err != nil {
		return refusal(err)
	}
	x, y := stateCorner(s.at)
	return board.Verdict{Text: tr.T("As a state"), Apply: func() { d.Added(d.Active().AddTreeState(tree, x, y)) }}
}

// Cycle selects the next (1) or previous (-1) of a state and its attachments, which include its transitions.
func (p *Panel) Cycle(by int) {
	n := p.desk.Current()
	owner := n
	if n.IsAttachment() {
		owner = n.Parent()
	}
	ring := append([]*workspace.Node{owner}, owner.Attachments()...)
	p.desk.Select(ring[(slices.Index(ring, n)+by+len(ring))%len(ring)])
}

// Arrange tidies the active machine, and shows all of it.
func (p *Panel) Arrange() {
	if p.desk.Report(place(p.desk.Active(), diag.Say("Arrange states"), p.Board.Arrangement())) {
		p.Board.Fit()
	}
}

// Nudge moves the selected states by steps of the grid.
func (p *Panel) Nudge(steps graph.Point) {
	places := map[int]graph.Point{}
	for _, n := range p.desk.Selection() {
		if x, y := n.Position(); !n.IsAttachment() {
			places[n.ID()] = graph.Point{X: float32(x), Y: float32(y)}.Add(steps.Mul(graph.SnapStep))
		}
	}
	delegate{p}.PlaceStates(places)
	p.Board.Reveal(p.desk.Current().ID())
}

func (d delegate) PlaceStates(places map[int]graph.Point) {
	d.desk.Report(place(d.desk.Active(), diag.Say("Move state"), places))
	d.display(d.desk.Active()) // the board has moved the cards, even if the document has not
}

func place(doc *workspace.Document, title diag.Text, places map[int]graph.Point) error {
	return doc.Workspace().Group(title, func() error {
		for _, id := range slices.Sorted(maps.Keys(places)) {
			if err := doc.SetPosition(doc.Node(id), float64(places[id].X), float64(places[id].Y)); err != nil {
				return err
			}
		}
		return nil
	})
}

// shiftTransition is [shift] for a transition, which passes over the other attachments of its state.
func shiftTransition(n *workspace.Node, by int) func() error {
	all := n.Parent().Transitions()
	if to := slices.Index(all, n) + by; to >= 0 && to < len(all) {
		return func() error { return n.Document().SetOrder(n, to) }
	}
	return nil
}

// forMachine adds the entries for an item of a machine.
func (m *menu) forMachine(n *workspace.Node) {
	switch doc := n.Document(); {
	case n.IsState():
		m.pick(tr.T("Add Transition To…"), targets(m.desk, n))
		if doc.Start() == nil || doc.Start().Target() != n {
			m.edit(tr.T("Start Here"), func() error { return doc.SetStart(n) })
		}
		if n.CanEnd() {
			end := fyne.NewMenuItem(kit.MenuLabel(tr.T("End State")), func() { m.desk.Report(doc.SetEnd(n, !n.IsEnd())) })
			end.Checked, m.items = n.IsEnd(), append(m.items, end)
		}
	case n == doc.Root():
		m.pick(tr.T("Start In…"), targets(m.desk, n))
		m.add(tr.T("Arrange States"), m.Arrange)
	case n.Class().Family == meta.Transitions:
		m.pick(tr.T("Redirect To…"), targets(m.desk, n))
		m.pick(tr.T("Change Source…"), sources(m.desk, n))
	}
}

func (p *Panel) fittingTreeStates(s spot) []kit.Item {
	return p.fittingFiles(p.desk.Workspace().Trees(), p.desk.Workspace().Tree, "subtree", s, judgeTreeAsState)
}

// OfferTreeStates opens a search of the trees and machines that can become a state of the active machine.
func (p *Panel) OfferTreeStates() {
	p.host.Pick(p.Board.Beside(), p.fittingTreeStates(p.currentSpot()), "")
}
