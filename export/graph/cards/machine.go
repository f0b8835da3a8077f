package cards

import (
	"slices"

	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

// state makes a state's card, and adds its transitions to the model. One that leads nowhere stays on the card.
func (b builder) state(n *workspace.Node, m *graph.Model) *graph.Card {
	var strips []*workspace.Node
	transitions := n.Transitions()
	for _, a := range n.Attachments() {
		if a.Target() == nil {
			strips = append(strips, a)
			continue
		}
		t := graph.Transition{
			ID: a.ID(), From: n.ID(), To: a.Target().ID(), Label: Title(a, b.translate), HasEffects: slices.ContainsFunc(a.Effects(), isSet),
			Disabled: !a.Enabled() || !n.Enabled(), Problem: b.problems[a.ID()],
		}
		if len(transitions) > 1 {
			t.Order = slices.Index(transitions, a) + 1
		}
		m.Transitions = append(m.Transitions, t)
	}
	card := b.card(n, strips)
	x, y := n.Position()
	card.At, card.End = graph.Point{X: float32(x), Y: float32(y)}, n.IsEnd()
	return card
}

// isSet tells an effect from the blank one that behaviac's designer gives each transition.
func isSet(effect meta.Settings) bool { return effect.Text("Opl") != "" }
