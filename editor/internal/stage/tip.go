package stage

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/workspace"
)

func (d delegate) Tip(hit graph.Hit) string {
	n := d.node(hit.ID)
	switch {
	case n == nil:
		return strings.TrimSpace(strings.Join(d.highlightTips(hit.ID), "\n"))
	case hit.Pin == graph.Inlet:
		return tr.T("Drag to a node to connect this one there")
	case hit.Pin == graph.Outlet && foldable(n):
		return tr.T("Click to fold or unfold; drag to add a child")
	case hit.Pin == graph.Outlet:
		return tr.T("Drag to add a child")
	}
	lines := slices.Concat(describe(n), []string{hint(n)}, d.highlightTips(hit.ID))
	for _, problem := range d.desk.ProblemsOf(n) {
		lines = append(lines, "• "+tr.Problem(problem))
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

// describe gives in full what a card may have cut short, and what its class does.
func describe(n *workspace.Node) []string {
	class := n.Class()
	heading := strings.Join(slices.Compact([]string{tr.Of(class, class.Title), title(n)}), ": ")
	return []string{heading, cards.Detail(n, tr.Key), n.Comment().Text, tr.Of(class, class.Help)}
}

func hint(n *workspace.Node) string {
	switch {
	case n.IsDetached():
		return tr.T("Detached: saved, but not checked, run or exported. Drag its pin to a node to connect it.")
	case isReference(n):
		return tr.T("Double-click to open %s", n.Reference())
	}
	return ""
}
