package stage

import (
	"slices"

	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/workspace"
)

// A fold is a node whose children are hidden. It goes by id, which outlives a change of type and a reload.
type fold struct {
	doc *workspace.Document
	id  int
}

func foldOf(n *workspace.Node) fold { return fold{n.Document(), n.ID()} }

func foldable(n *workspace.Node) bool { return n.Parent() != nil && len(n.Children()) > 0 }

func (p *Panel) applyFolds(doc *workspace.Document, cards []*graph.Card) {
	for _, card := range cards {
		card.Folded = p.folds[fold{doc, card.ID}] && slices.ContainsFunc(card.Children, func(c *graph.Card) bool { return !c.Vacant })
		p.applyFolds(doc, card.Children)
	}
}

// uncover opens the folds that hide any of the nodes, and reports whether there were some.
func (p *Panel) uncover(nodes []*workspace.Node) (opened bool) {
	for _, n := range nodes {
		if n.IsAttachment() {
			n = n.Parent()
		}
		for n = n.Parent(); n != nil; n = n.Parent() {
			opened = opened || p.folds[foldOf(n)]
			delete(p.folds, foldOf(n))
		}
	}
	return opened
}

// setFolded folds or unfolds nodes, and keeps the current card where it is.
func (p *Panel) setFolded(nodes []*workspace.Node, folded bool) {
	for _, n := range nodes {
		if delete(p.folds, foldOf(n)); folded && foldable(n) {
			p.folds[foldOf(n)] = true
		}
	}
	p.Board.Steady(p.desk.Current().ID(), func() { p.display(p.desk.Active()) })
}

// toggleFolds folds the selected branches, or unfolds them if all are folded. On a leaf, it folds the parent.
func (p *Panel) toggleFolds() {
	nodes := slices.DeleteFunc(p.tops(), func(n *workspace.Node) bool { return !foldable(n) })
	if holder := p.desk.Current().Parent(); len(nodes) == 0 && holder != nil && foldable(holder) {
		nodes = append(nodes, holder)
	}
	if len(nodes) > 0 {
		p.desk.Select(nodes...)
		p.setFolded(nodes, slices.ContainsFunc(nodes, func(n *workspace.Node) bool { return !p.folds[foldOf(n)] }))
	}
}

// foldBelow leaves the current node's children as the last cards shown. On the root, it does so for the top node.
func (p *Panel) foldBelow() {
	n := p.desk.Current()
	if n.Parent() == nil && len(n.Children()) > 0 {
		n = n.Children()[0]
	}
	p.desk.Select(n)
	delete(p.folds, foldOf(n))
	p.setFolded(n.Children(), true)
}

func (p *Panel) unfoldBelow() { p.setFolded(slices.Collect(p.desk.Current().All()), false) }
