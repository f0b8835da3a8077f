package stage

import (
	"strconv"

	"github.com/espalier-bt/espalier/editor/internal/board"
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// liftWire returns what a drag from a port, or of an arrow, carries. It is nil for any other.
func liftWire(d *desk.Desk, n *workspace.Node, hit graph.Hit) *board.Cargo {
	if n == nil || hit.Box != nil && hit.Grip != graph.Port {
		return nil
	}
	cargo := &board.Cargo{Icon: "transition", Tone: graph.Blue, Label: title(n)}
	cargo.Judge = func(t board.Target) board.Verdict {
		s := spotOf(n.Document(), t)
		if hit.Grip == graph.Tail && n.IsTransition() {
			return judgeTail(d, n, s)
		}
		return judgeWire(d, n, s)
	}
	return cargo
}

// judgeWire says what leading a wire to a spot would do. In empty space it makes a state there.
func judgeWire(d *desk.Desk, from *workspace.Node, s spot) board.Verdict {
	doc := from.Document()
	switch {
	case s.node == nil:
		return board.Verdict{Text: tr.T("To a new state"), Apply: func() {
			var state *workspace.Node
			err := doc.Workspace().Group(diag.Say("Add transition"), func() (err error) {
				x, y := stateCorner(s.at)
				if state, err = doc.AddState(meta.ClassNamed("State"), x, y); err == nil {
					_, err = lead(from, state)
				}
				return err
			})
			d.Added(state, err)
		}}
	case !s.node.IsState():
		return board.Verdict{Text: tr.T("A transition leads to a state")}
	}
	text := tr.T("To %s", title(s.node))
	if from == doc.Root() || from == doc.Start() {
		text = tr.T("Start in %s", title(s.node))
	}
	return board.Verdict{Text: text, Apply: func() { d.Added(lead(from, s.node)) }}
}

// lead makes an arrow point at a state, and returns it: a new one out of a state, the start, or the given transition.
func lead(from, state *workspace.Node) (*workspace.Node, error) {
	switch doc := from.Document(); {
	case from.IsState():
		return doc.Connect(from, state, nil)
	case from == doc.Root():
		err := doc.SetStart(state)
		return doc.Start(), err
	default:
		return from, doc.SetTarget(from, state)
	}
}

// fittingStates lists the states of a machine on which the judge allows a drop.
func fittingStates(doc *workspace.Document, judge func(spot) board.Verdict) (items []kit.Item) {
	for _, state := range doc.States() {
		if apply := judge(spot{node: state}).Apply; apply != nil {
			items = append(items, kit.Item{Key: strconv.Itoa(state.ID()), Icon: cards.StyleOf(state.Class()).Icon, Text: title(state), OnTap: apply})
		}
	}
	return items
}

// targets lists the states that an arrow from an item can lead to.
func targets(d *desk.Desk, from *workspace.Node) []kit.Item {
	return fittingStates(from.Document(), func(s spot) board.Verdict { return judgeWire(d, from, s) })
}

// judgeTail says what moving a transition to another state would do. It keeps its target.
func judgeTail(d *desk.Desk, transition *workspace.Node, s spot) board.Verdict {
	doc := transition.Document()
	switch {
	case s.node == transition.Parent():
		return board.Verdict{}
	case s.node == nil || !s.node.IsState():
		return board.Verdict{Text: tr.T("A transition leaves from a state")}
	}
	if err := doc.CanAttach(s.node, transition.Class()); err != nil {
		return refusal(err)
	}
	return board.Verdict{Text: tr.T("From %s", title(s.node)), Apply: func() {
		d.Report(doc.MoveAttachment(transition, s.node, len(s.node.Attachments())))
	}}
}

func sources(d *desk.Desk, transition *workspace.Node) []kit.Item {
	return fittingStates(transition.Document(), func(s spot) board.Verdict { return judgeTail(d, transition, s) })
}

// OfferSources opens a search of the states that the current transition could leave instead.
func (p *Panel) OfferSources() { p.host.Pick(p.Board.Beside(), sources(p.desk, p.desk.Current()), "") }

// CanLead reports whether the current item is one that [Panel.OfferTargets] works on.
func (p *Panel) CanLead() bool {
	n := p.desk.Current()
	return n != nil && len(n.Document().States()) > 0 && (!n.IsAttachment() || n.Class().Family == meta.Transitions)
}

// OfferTargets opens a search of the states, to add a transition from the current state or to redirect the current one.
func (p *Panel) OfferTargets() { p.host.Pick(p.Board.Beside(), targets(p.desk, p.desk.Current()), "") }
