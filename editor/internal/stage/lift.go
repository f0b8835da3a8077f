package stage

import (
	"slices"

	"github.com/espalier-bt/espalier/editor/internal/board"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

// Drag returns the drag that adds a node or attachment of a class.
func (p *Panel) Drag(class *meta.Class) kit.Drag {
	return p.bring(cards.StyleOf(class), tr.Of(class, class.Title), func(s spot) board.Verdict { return judgeNew(p.desk, class, s) })
}

// DragTree returns the drag that adds a reference to a tree or machine, or an instance of a prefab.
func (p *Panel) DragTree(tree *workspace.Document) kit.Drag {
	style, judge := cards.StyleOf(meta.ClassNamed("ReferencedBehavior")), judgeTree
	if tree.IsPrefab() {
		style.Icon, judge = "prefab", judgePrefab
	}
	return p.bring(style, tree.Name(), func(s spot) board.Verdict { return judge(p.desk, tree, s) })
}

func (p *Panel) bring(style cards.Style, label string, judge func(spot) board.Verdict) kit.Drag {
	return p.Board.Carry(board.Cargo{Icon: style.Icon, Tone: style.Tone, Label: label, Judge: func(t board.Target) board.Verdict {
		if p.desk.Active() == nil {
			return board.Verdict{Text: tr.T("Open a tree first")}
		}
		return judge(spotOf(p.desk.Active(), t))
	}})
}

func (d delegate) Lift(hit graph.Hit) *board.Cargo {
	n := d.node(hit.ID)
	if wire := liftWire(d.desk, n, hit); wire != nil || n == nil {
		return wire
	}
	style := cards.StyleOf(n.Class())
	cargo := &board.Cargo{Icon: style.Icon, Tone: style.Tone, Label: title(n)}
	switch {
	case hit.Pin != graph.NoPin:
		cargo.Judge = func(t board.Target) board.Verdict { return d.judgePin(n, hit.Pin, t) }
	case n.Parent() == nil:
		return nil
	default:
		d.load(cargo, n, hit)
	}
	return cargo
}

// load makes a cargo of the selected nodes, or the selected attachments if one of those was grabbed.
func (p *Panel) load(cargo *board.Cargo, grabbed *workspace.Node, hit graph.Hit) {
	doc := grabbed.Document()
	nodes := doc.Tops(slices.DeleteFunc(append(p.desk.Selection(), grabbed), func(n *workspace.Node) bool {
		return n.IsAttachment() != grabbed.IsAttachment()
	}))
	if len(nodes) > 1 {
		cargo.Label = tr.T("%d nodes", len(nodes))
	}
	for _, top := range nodes {
		for n := range top.All() {
			cargo.Lifted = append(cargo.Lifted, n.ID())
		}
	}
	clip, uncopied := doc.Copy(nodes...)
	cargo.Judge = func(t board.Target) board.Verdict {
		s := spotOf(doc, t)
		switch {
		case t.Copy && uncopied != nil:
			return refusal(uncopied)
		case t.Copy:
			verdict := judgePaste(p.desk, clip, s)
			if verdict.Apply != nil {
				verdict.Text = tr.T("Copy: %s", verdict.Text)
			}
			return verdict
		case grabbed.IsDetached() && (s.node == nil || grabbed.Contains(s.node)):
			s = spot{space: doc.Root(), at: hit.Rect.Corner().Add(t.At.Sub(t.From)).Add(stateGrip)}
			verdict := judgeMove(p.desk, s, nodes...)
			verdict.Unmarked = true
			return verdict
		}
		return judgeMove(p.desk, s, nodes...)
	}
}

// judgePin says what leading an edge from a pin would do: on a card it joins the two, and in space it offers a new node.
func (p *Panel) judgePin(n *workspace.Node, pin graph.Pin, t board.Target) board.Verdict {
	s := spotOf(n.Document(), t)
	switch onCard := t.Box != nil && t.Box.Rect.Contains(t.At); {
	case pin == graph.Inlet && (onCard || n.IsDetached() && t.Box != nil):
		return judgeMove(p.desk, s, n)
	case onCard && s.node == n && s.connector == "":
		return board.Verdict{}
	case onCard && s.connector == "":
		verdict := judgeMove(p.desk, spot{node: n, exact: true}, s.node)
		verdict.Zone = graph.Onto
		return verdict
	case onCard && s.node == n:
		return p.judgeOffer(s, tr.T("Choose a new child"), t)
	case pin == graph.Inlet:
		return p.judgeOffer(spot{node: n, zone: graph.Around}, tr.T("Choose a new parent"), t)
	}
	verdict := p.judgeOffer(spot{node: n}, tr.T("Choose a new child"), t)
	if children := n.Children(); verdict.Apply == nil && len(children) > 0 {
		return p.judgeOffer(spot{node: children[0], zone: graph.Around}, tr.T("Choose a node to go in between"), t)
	}
	return verdict
}

func (p *Panel) judgeOffer(s spot, text string, t board.Target) board.Verdict {
	items := p.fitting(s, true, isNode)
	if len(items) == 0 {
		return board.Verdict{Text: tr.T("Nothing fits here."), Unmarked: true}
	}
	return board.Verdict{Text: text, Unmarked: true, Apply: func() {
		at, _ := p.Board.InWindow(graph.Rect{X: t.At.X, Y: t.At.Y})
		p.host.Pick(at, items, "")
	}}
}
