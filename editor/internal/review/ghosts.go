package review

import (
	"slices"

	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/workspace"
)

// ghosts puts what has been removed back into the picture of the newer version, where it was.
type ghosts struct {
	workspace.Comparison
	old  *workspace.Document
	tops []*workspace.Node
	ids  map[int]int // from an old node's id to its ghost's
}

// take makes ghosts of a removed branch, and returns their ids.
func (g *ghosts) take(top *workspace.Node) (ids []int) {
	g.tops = append(g.tops, top)
	for _, n := range untwinned(top, g.Comparison) {
		id := graph.GhostID(len(g.ids))
		g.ids[n.ID()], ids = id, append(ids, id)
	}
	return ids
}

// nearest returns what an old node is now, or else the nearest above it that is still there. It is nil for nil.
func (g *ghosts) nearest(old *workspace.Node) *workspace.Node {
	for ; old != nil; old = old.Parent() {
		if twin := g.Twin(old); twin != nil {
			return twin
		}
	}
	return nil
}

// idNow returns the id under which an old item is drawn.
func (g *ghosts) idNow(old int) int {
	if id, isGhost := g.ids[old]; isGhost {
		return id
	}
	if twin := g.Twin(g.old.Node(old)); twin != nil {
		return twin.ID()
	}
	return old
}

func (g *ghosts) add(m *graph.Model) {
	before := cards.Model(g.old, nil, tr.Key)
	if before.Machine != m.Machine {
		return
	}
	was, is := cardsOf(&before), cardsOf(m)
	for _, top := range g.tops {
		holder, oldHolder := is[g.nearest(top).ID()], was[top.Parent().ID()]
		switch card := was[top.ID()]; {
		case holder == nil || oldHolder == nil:
		case card == nil:
			holder.Strips = append(holder.Strips, g.strips(oldHolder, func(id int) bool { return id == top.ID() })...)
		case m.Machine:
			m.States = append(m.States, g.card(card))
		case top.IsDetached():
			m.Detached = append(m.Detached, g.card(card))
		default:
			holder.Children = slices.Insert(holder.Children, g.place(card, oldHolder, holder), g.card(card))
		}
	}
	for _, t := range before.Transitions {
		if id, isGhost := g.ids[t.ID]; isGhost {
			m.Transitions = append(m.Transitions, graph.Transition{ID: id, From: g.idNow(t.From), To: g.idNow(t.To), Label: t.Label})
		}
	}
}

// place is after the nearest of the card's earlier siblings that is still among them.
func (g *ghosts) place(card, oldHolder, holder *graph.Card) int {
	for _, earlier := range slices.Backward(oldHolder.Children[:max(0, slices.Index(oldHolder.Children, card))]) {
		if at := slices.IndexFunc(holder.Children, func(c *graph.Card) bool { return !c.Vacant && c.ID == g.idNow(earlier.ID) }); at >= 0 {
			return at + 1
		}
	}
	return 0
}

func (g *ghosts) card(old *graph.Card) *graph.Card {
	ghost := *old
	ghost.ID, ghost.Disabled, ghost.Order, ghost.Children = g.ids[old.ID], true, 0, nil
	ghost.Strips = g.strips(old, func(int) bool { return true })
	for _, child := range old.Children {
		if _, isGhost := g.ids[child.ID]; isGhost && !child.Vacant {
			ghost.Children = append(ghost.Children, g.card(child))
		}
	}
	ghost.Branches = len(ghost.Children) > 0
	return &ghost
}

func (g *ghosts) strips(old *graph.Card, wanted func(id int) bool) (strips []graph.Strip) {
	for _, strip := range old.Strips {
		if id, isGhost := g.ids[strip.ID]; isGhost && wanted(strip.ID) {
			strip.ID, strip.Disabled = id, true
			strips = append(strips, strip)
		}
	}
	return strips
}
