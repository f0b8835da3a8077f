package testview

import (
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/coverage"
)

// measure returns the coverage of the tree on the canvas.
func (p *Panel) measure() coverage.Tree {
	if doc := p.desk.Active(); doc != nil && !doc.IsPrefab() {
		return p.Suite.Coverage(doc)
	}
	return coverage.Tree{Err: diag.Say("open a tree to see what the tests cover")}
}

func highlight(kind coverage.Kind) graph.Highlight {
	h := graph.Highlight{Name: "uncovered", Tone: graph.Red, Icon: "not", Tip: tr.T("In the tests: %s", kind.Phrase())}
	if kind == coverage.NeverTrue || kind == coverage.NeverFalse {
		h.Name, h.Tone, h.Icon = "half-covered", graph.Orange, "half"
	}
	return h
}

// Highlights marks what the tests leave untried in the tree on the canvas, by node. It is nil unless that is wanted.
func (p *Panel) Highlights() map[int]graph.Highlight {
	if !p.Covering {
		return nil
	}
	marks := map[int]graph.Highlight{}
	for _, gap := range p.measure().Gaps {
		marks[gap.Place.Node] = highlight(gap.Kind)
	}
	return marks
}

func (p *Panel) coverageItem() kit.Item {
	item := kit.Item{Key: "coverage", Icon: "half", Text: tr.T("Coverage"), OnTap: func() { p.Choose(nil) }}
	if tree := p.measure(); tree.Err == nil {
		item.Text, item.NoteInk = tr.T("Coverage of %s", tree.Name), theme.ColorNameForeground
		item.Note = tr.T("%d%% (%d of %d)", int(tree.Percent()), tree.Reached, tree.Total)
		item.Tip = tr.T("A node, a service and a transition count once, and a condition once for each way.")
	}
	return item
}

func (p *Panel) gapItems() (items []kit.Item) {
	tree := p.measure()
	if tree.Err != nil {
		return []kit.Item{{Icon: "warning", IconInk: theme.ColorNameWarning, Text: cause(tree.Err)}}
	} else if len(tree.Gaps) == 0 {
		return []kit.Item{{Icon: "success", IconInk: theme.ColorNameSuccess, Text: tr.T("The tests try everything in this tree.")}}
	}
	for _, gap := range tree.Gaps {
		h := highlight(gap.Kind)
		item := kit.Item{Icon: h.Icon, IconInk: look.Tone(h.Tone), Text: gap.Title, Note: gap.Kind.Phrase().In(tr.Key)}
		if n := p.desk.Active().Node(gap.Place.Node); n != nil {
			item.Text, item.OnTap = cards.Title(n, tr.Key), func() { p.desk.GoTo(n, "") }
		}
		items = append(items, item)
	}
	return items
}
