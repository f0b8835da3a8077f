package review

import (
	"slices"

	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/internal/declared"
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/stage"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/workspace"
)

const conflictIcon = "branch"

var sideTones = map[workspace.MergeSide]graph.Tone{workspace.Ours: graph.Blue, workspace.Theirs: graph.Violet}

func (p *Panel) conflictView(conflicts []workspace.MergeConflict) view {
	v := view{title: tr.N("%d merge conflict", "%d merge conflicts", len(conflicts)), highlights: map[int]graph.Highlight{}}
	v.entries = []entry{
		remark(tr.T("Choose a side for each. Ours is the branch that is merged into, and theirs the one that comes in.")),
		{icon: "success", iconInk: look.Tone(sideTones[workspace.Ours]), text: tr.T("Take All of Ours"), button: true, onTap: func() { p.SettleAll(workspace.Ours) }},
		{icon: "success", iconInk: look.Tone(sideTones[workspace.Theirs]), text: tr.T("Take All of Theirs"), button: true, onTap: func() { p.SettleAll(workspace.Theirs) }},
	}
	strips, taps := map[int][]graph.Strip{}, map[int]func(){}
	for _, c := range conflicts {
		subject := tr.Text(c.Subject)
		heading := entry{icon: conflictIcon, iconInk: look.Tone(graph.Red), text: subject, stop: true, onTap: func() { p.goToConflict(c) }}
		if c.Node != nil {
			heading.detail = cards.Title(c.Node, tr.Key)
			v.note(c.Node.ID(), graph.Highlight{Name: "conflict", Tone: graph.Red, Icon: conflictIcon})
		}
		v.entries = append(v.entries, heading)
		addStrip := func(strip graph.Strip, tip string, tap func()) {
			if c.Node != nil {
				strip.ID = graph.GhostID(len(taps))
				holder := cardHolding(c.Node).ID()
				strips[holder], taps[strip.ID] = append(strips[holder], strip), tap
				v.note(strip.ID, graph.Highlight{Name: "choice", Tone: strip.Tone, Tip: tip})
			}
		}
		both := subject + "\n" + choiceOf(c, workspace.Ours) + "\n" + choiceOf(c, workspace.Theirs)
		addStrip(graph.Strip{Text: subject, Icon: conflictIcon, Tone: graph.Red}, both, func() { p.goToConflict(c) })
		for _, side := range []workspace.MergeSide{workspace.Ours, workspace.Theirs} {
			text, settle := choiceOf(c, side), func() { p.settle(c, side) }
			v.entries = append(v.entries, entry{icon: "unchecked", iconInk: look.Tone(sideTones[side]), text: text, button: true, indent: true, onTap: settle})
			addStrip(graph.Strip{Text: text, Icon: "unchecked", Tone: sideTones[side]}, text+"\n"+tr.T("Click to take this side"), settle)
		}
	}
	v.ghosts = stage.Ghosts{Taps: taps, Add: func(m *graph.Model) {
		for id, card := range cardsOf(m) {
			card.Strips = append(card.Strips, strips[id]...)
		}
	}}
	return v
}

func cardHolding(n *workspace.Node) *workspace.Node {
	if n.IsAttachment() {
		return n.Parent()
	}
	return n
}

func choiceOf(c workspace.MergeConflict, side workspace.MergeSide) string {
	if side == workspace.Ours {
		return tr.T("Ours: %s", c.Ours)
	}
	return tr.T("Theirs: %s", c.Theirs)
}

func (p *Panel) goToConflict(c workspace.MergeConflict) {
	if c.Node != nil {
		p.desk.GoTo(c.Node, "")
	} else {
		p.desk.Show(declared.OnLine(p.desk.Workspace().Meta(), c.Line))
	}
}

func (p *Panel) settle(c workspace.MergeConflict, side workspace.MergeSide) {
	p.host.Settle()
	if p.stop = -1; p.desk.Report(p.desk.Retyped(c.Settle(side))) {
		p.OnNews(tr.Text(c.Subject) + " · " + choiceOf(c, side))
	}
}

// HasConflicts reports whether the active file has merge conflicts.
func (p *Panel) HasConflicts() bool {
	return p.desk.ActiveFile() != nil && len(p.source().MergeConflicts()) > 0
}

// SettleAll takes one side in all the active file's conflicts.
func (p *Panel) SettleAll(side workspace.MergeSide) {
	p.host.Settle()
	if p.desk.Report(p.desk.Retyped(p.source().SettleAll(side))) {
		p.OnNews("")
	}
}

// settledView says what is left to do, once a file's last conflict is settled.
func (p *Panel) settledView(file desk.File) view {
	v := view{title: tr.T("Conflicts settled")}
	if file.Modified() {
		v.entries = []entry{
			{icon: "success", iconInk: theme.ColorNameSuccess, text: tr.T("Save the file, and then mark it as resolved with git add.")},
			{icon: "save", text: tr.T("Save"), button: true, onTap: p.OnSave},
		}
	}
	for i, other := range p.ConflictedFiles() {
		if i == 0 {
			v.entries = append(v.entries, remark(tr.T("These still have conflicts:")))
		}
		v.entries = append(v.entries, entry{icon: conflictIcon, iconInk: look.Tone(graph.Red), text: other.Name(), onTap: func() { p.ShowConflicts(other) }})
	}
	return v
}

// ConflictedFiles lists the files that have merge conflicts, in the order in which to settle them: the meta, prefabs, trees.
func (p *Panel) ConflictedFiles() (files []desk.File) {
	w := p.desk.Workspace()
	if len(w.Types().MergeConflicts()) > 0 {
		files = append(files, p.desk.Types())
	}
	var trees []desk.File
	for _, doc := range w.Documents() {
		switch {
		case len(doc.MergeConflicts()) == 0:
		case doc.IsPrefab():
			files = append(files, doc)
		default:
			trees = append(trees, doc)
		}
	}
	return slices.Concat(files, trees)
}

// ShowConflicts opens one of [Panel.ConflictedFiles] at its first conflict.
func (p *Panel) ShowConflicts(file desk.File) {
	if doc, isDocument := file.(*workspace.Document); isDocument {
		p.desk.Open(doc)
	} else if p.desk.Sheet() == nil {
		p.desk.OpenTypes()
	}
	if p.CanStep() {
		p.visit(0)
	}
}

// currentConflict is the one last gone to while its node is selected, or else the first of the selected node.
func (p *Panel) currentConflict() (c workspace.MergeConflict, found bool) {
	if p.desk.ActiveFile() == nil {
		return c, false
	}
	conflicts := p.source().MergeConflicts()
	selected := func(c workspace.MergeConflict) bool { return c.Node != nil && c.Node == p.desk.Current() }
	at := p.stop
	if at < 0 || at >= len(conflicts) || conflicts[at].Node != nil && !selected(conflicts[at]) {
		at = slices.IndexFunc(conflicts, selected)
	}
	if at < 0 {
		return c, false
	}
	return conflicts[at], true
}

// AtConflict reports whether [Panel.SettleCurrent] has one to settle.
func (p *Panel) AtConflict() bool {
	_, found := p.currentConflict()
	return found
}

// SettleCurrent takes a side in the conflict that is selected, and goes on to the next.
func (p *Panel) SettleCurrent(side workspace.MergeSide) {
	if c, found := p.currentConflict(); found {
		next := max(p.stop, 0)
		if p.settle(c, side); p.HasConflicts() {
			p.visit(next % len(p.stops))
		}
	}
}
