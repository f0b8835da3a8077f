// Package problems is the panel that lists what the checks found.
package problems

import (
	"fmt"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/declared"
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// maxListed bounds the wording that every edit has to do.
const maxListed = 500

const silencedKey = "silenced"

// A Panel is the list of problems.
type Panel struct {
	*fyne.Container
	// OnLocateMeta asks where a missing meta is.
	OnLocateMeta func()

	host *kit.Host
	desk *desk.Desk
	list *kit.List

	shown   *workspace.Document
	version int
	detour  *detour // nil unless a line has led to what is shown
}

// A detour keeps the order while the user goes from line to line, so that none moves under the pointer.
type detour struct{ first, to *workspace.Document }

// New makes the panel.
func New(host *kit.Host, d *desk.Desk) *Panel {
	list := host.NewList(tr.T("No problems in this workspace."))
	list.Fold([]kit.Item{{Key: silencedKey, Folder: true}}, true)
	return &Panel{Container: list.Container, host: host, desk: d, list: list}
}

// Update follows the desk.
func (p *Panel) Update() {
	if p.shown != p.desk.Active() || p.version != p.desk.Checks() {
		if p.detour != nil && p.detour.to != p.desk.Active() {
			p.detour = nil
		}
		p.shown, p.version = p.desk.Active(), p.desk.Checks()
		p.list.SetItems(p.items())
	}
}

// first returns the document whose problems head the list, or nil.
func (p *Panel) first() *workspace.Document {
	if p.detour != nil {
		return p.detour.first
	}
	return p.desk.Active()
}

// keepingOrder wraps what a line does to show its document, which is nil for the meta.
func (p *Panel) keepingOrder(item kit.Item, doc *workspace.Document) kit.Item {
	if show := item.OnTap; show != nil {
		item.OnTap = func() {
			p.detour = &detour{first: p.first(), to: doc}
			show()
		}
	}
	return item
}

// items lists the problems, and then the silenced warnings as a group.
func (p *Panel) items() []kit.Item {
	items, silenced := p.lines(p.desk.Problems(), false), p.desk.Silenced()
	if len(silenced) == 0 {
		return items
	}
	if len(items) == 0 {
		items = []kit.Item{{Ink: look.Muted, Text: tr.T("No problems in this workspace.")}}
	}
	return append(items, kit.Item{Key: silencedKey, Ink: look.Muted, Text: tr.T("Silenced (%d)", len(silenced)), Children: p.lines(silenced, true)})
}

// lines starts with those of the first document, and has errors before warnings.
func (p *Panel) lines(problems diag.List, silenced bool) (items []kit.Item) {
	if len(problems) == 0 {
		return nil
	}
	d, first := p.desk, p.first()
	documents := map[string]*workspace.Document{}
	for _, doc := range d.Workspace().Documents() {
		documents[doc.Path()] = doc
	}
	rank := func(p diag.Diagnostic) int {
		if first != nil && first.Path() == p.File {
			return int(p.Severity)
		}
		return 2 + int(p.Severity)
	}
	byRank := func(a, b diag.Diagnostic) int { return rank(a) - rank(b) }
	for i, problem := range slices.SortedStableFunc(slices.Values(problems), byRank) {
		if i == maxListed {
			return append(items, kit.Item{Ink: look.Muted, Text: tr.T("And %d more. Open a tree to see its own first.", len(problems)-i)})
		}
		doc := documents[problem.File]
		items = append(items, p.equip(p.keepingOrder(item(d, doc, problem), doc), doc, problem, silenced))
	}
	return items
}

// item makes a problem's line. doc is nil if the file is no tree, or cannot be read.
func item(d *desk.Desk, doc *workspace.Document, problem diag.Diagnostic) kit.Item {
	item := kit.Item{Icon: problem.Severity.String(), IconInk: look.Problem(cards.Level(problem.Severity)), Text: tr.Problem(problem)}
	if doc == nil {
		if item.Note, item.Tip = filepath.Base(problem.File), problem.File; problem.Line > 0 {
			item.Note += fmt.Sprintf(":%d", problem.Line)
		}
		if w := d.Workspace(); w.InMeta(problem) || problem.File == w.MetaPath() && problem.Code == "merge-conflict" {
			item.OnTap = func() { d.Show(declared.OnLine(w.Meta(), problem.Line)) }
		}
		return item
	}
	n := doc.Root()
	if named := doc.Node(problem.Node.ID); named != nil && problem.Node.Class != "" {
		n = named
	}
	if item.Note = doc.Name(); n != doc.Root() {
		item.Text, item.Note = tr.T("%s: %s", cards.Title(n, tr.Key), item.Text), fmt.Sprintf("%s #%d", doc.Name(), n.ID())
	}
	item.OnTap = func() { d.GoTo(n, problem.Field) }
	return item
}
