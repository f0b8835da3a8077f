package form

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

// prefabRows says how the item stands to its prefab, and offers what can be done about it.
func (it *item) prefabRows() []Row {
	n, top := it.node, it.node.Instance()
	if top == nil {
		return nil
	}
	if n.IsAttachment() {
		n = n.Parent()
	}
	name := path.Base(strings.ReplaceAll(n.Prefab().Name, `\`, "/"))
	rows := []Row{
		{Key: "prefab", Kind: Heading, Label: tr.T("Prefab")},
		{Key: "prefab open", Kind: Link, Icon: "prefab", Tone: graph.Teal, Text: tr.T("Open %s", name), Follow: func() { it.desk.OpenPrefabOf(n) }},
	}
	for i, line := range standing(n) {
		rows = append(rows, Row{Key: "prefab note" + strconv.Itoa(i), Kind: Note, Text: line})
	}
	offer := func(icon, text string, edit func(*workspace.Node) error) {
		rows = append(rows, Row{Key: "prefab " + text, Kind: Link, Icon: icon, Tone: graph.Gray, Text: text, Follow: func() { it.desk.Report(edit(n)) }})
	}
	if n == top {
		for _, other := range slices.DeleteFunc(top.Overrides(), func(other *workspace.Node) bool { return other == n }) {
			row := it.link(other)
			row.Icon, row.Tone, row.Text = "prefab", graph.Orange, tr.T("Overridden: %s", row.Text)
			rows = append(rows, row)
		}
	}
	if n.IsOverridden() && n.Original() != nil {
		offer("undo", tr.T("Revert Node"), it.doc.Revert)
	}
	if top.Strays() {
		offer("reset", tr.T("Revert Instance"), it.doc.RevertInstance)
		offer("export", tr.T("Apply to Prefab"), it.doc.Apply)
	}
	offer("close", tr.T("Break Prefab Link"), it.doc.Break)
	return rows
}

func standing(n *workspace.Node) []string {
	original := n.Original()
	switch {
	case !n.IsOverridden():
		return []string{tr.T("Follows the prefab. Changing it here overrides it.")}
	case original == nil:
		return []string{tr.T("Added here: the prefab has no such node.")}
	}
	lines := slices.Concat(settingDifferences(n, original), attachmentDifferences(n, original), childDifferences(n, original))
	if len(lines) == 0 {
		return []string{tr.T("Overridden. It is like the prefab now, but no longer follows it.")}
	}
	return []string{tr.T("Overridden. It differs from the prefab:"), "• " + strings.Join(lines, "\n• ")}
}

func settingDifferences(n, original *workspace.Node) (lines []string) {
	differ := func(label, here, there string) {
		lines = append(lines, tr.T("%s: %s (prefab: %s)", label, here, there))
	}
	if n.Enabled() != original.Enabled() {
		differ(tr.T("Enabled"), yesOrNo(n.Enabled()), yesOrNo(original.Enabled()))
	}
	here, there := n.Settings(), original.Settings()
	word := func(s meta.Settings, field *meta.Field) string {
		if field.Kind == meta.FlagField {
			return yesOrNo(s.Flag(field.Name))
		}
		return cmp.Or(s.FieldPhrase(field, tr.Key), "—")
	}
	for _, field := range n.Class().Fields {
		if !field.Hidden && here.Text(field.Name) != there.Text(field.Name) && (here.Applies(field) || there.Applies(field)) {
			differ(tr.Of(n.Class(), field.Title), word(here, field), word(there, field))
		}
	}
	return lines
}

func yesOrNo(yes bool) string {
	if yes {
		return tr.T("yes")
	}
	return tr.T("no")
}

// attachmentDifferences pairs attachments by their content, since they have no links of their own.
func attachmentDifferences(n, original *workspace.Node) []string {
	return listDifferences(n.Attachments(), original.Attachments(), func(a, other *workspace.Node) bool {
		return a.Class() == other.Class() && len(settingDifferences(a, other)) == 0
	})
}

func childDifferences(n, original *workspace.Node) []string {
	return listDifferences(n.Children(), original.Children(), func(child, other *workspace.Node) bool { return child.Original() == other })
}

func listDifferences(here, there []*workspace.Node, same func(ours, theirs *workspace.Node) bool) (lines []string) {
	left, reordered, previous := slices.Clone(there), false, -1
	for _, n := range here {
		at := slices.IndexFunc(left, func(other *workspace.Node) bool { return other != nil && same(n, other) })
		if at < 0 {
			lines = append(lines, tr.T("Only here: %s", cards.Title(n, tr.Key)))
			continue
		}
		left[at], reordered, previous = nil, reordered || at < previous, at
	}
	for _, n := range left {
		if n != nil {
			lines = append(lines, tr.T("Only in the prefab: %s", cards.Title(n, tr.Key)))
		}
	}
	if reordered {
		lines = append(lines, tr.T("The order is different"))
	}
	return lines
}
