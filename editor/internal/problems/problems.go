// Package problems is the panel that lists what the checks found.
package problems

import (
	"fmt"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// A Panel is the list of problems.
type Panel struct {
	*fyne.Container
	desk   *desk.Desk
	list   *kit.List
	reveal func(id int)

	shown   *workspace.Document
	version int
}

// New makes the panel. reveal brings an item of the active document into view.
func New(host *kit.Host, d *desk.Desk, reveal func(id int)) *Panel {
	list := host.NewList(tr.T("No problems in this workspace."))
	return &Panel{Container: list.Container, desk: d, list: list, reveal: reveal}
}

// Update follows the desk.
func (p *Panel) Update() {
	if p.shown != p.desk.Active() || p.version != p.desk.Version() {
		p.shown, p.version = p.desk.Active(), p.desk.Version()
		p.list.SetItems(items(p.desk, p.reveal))
	}
}

// items groups the problems by file, starting with the active document's.
func items(d *desk.Desk, reveal func(id int)) (groups []kit.Item) {
	documents := map[string]*workspace.Document{}
	for _, doc := range d.Workspace().Documents() {
		documents[doc.Path()] = doc
	}
	places := map[string]int{}
	for _, problem := range d.Problems() {
		doc := documents[problem.File]
		if _, seen := places[problem.File]; !seen {
			places[problem.File] = len(groups)
			group := kit.Item{Key: problem.File, Text: filepath.Base(problem.File), Tip: problem.File}
			if doc != nil {
				group.Text = doc.Name()
			}
			groups = append(groups, group)
		}
		group := &groups[places[problem.File]]
		group.Children = append(group.Children, item(d, doc, problem, reveal))
	}
	if doc := d.Active(); doc != nil {
		if at, ok := places[doc.Path()]; ok {
			groups = slices.Concat(groups[at:at+1], groups[:at], groups[at+1:])
		}
	}
	return groups
}

func item(d *desk.Desk, doc *workspace.Document, problem diag.Diagnostic, reveal func(id int)) kit.Item {
	item := kit.Item{Icon: problem.Severity.String(), IconInk: look.Problem(cards.Level(problem.Severity)), Text: tr.Problem(problem)}
	if problem.Line > 0 {
		item.Note = tr.T("line %d", problem.Line)
	}
	if doc == nil {
		return item
	}
	item.OnTap = func() { d.Open(doc) }
	if n := doc.Node(problem.Node.ID); n != nil && problem.Node.Class != "" {
		if item.Note = cards.Title(n, tr.Key); n != doc.Root() {
			item.Note += fmt.Sprintf("  #%d", n.ID())
		}
		item.OnTap = func() {
			d.Open(doc)
			d.Select(n)
			reveal(n.ID())
		}
	}
	return item
}
