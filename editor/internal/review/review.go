// Package review is the pane beside the canvas that shows the active file's merge
// conflicts, or else how it differs from an earlier version. It marks both on the canvas too.
package review

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/stage"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/workspace"
)

// A Panel is the pane. It is hidden while there is nothing to review.
type Panel struct {
	*fyne.Container
	// OnNews is called with a line for the status bar, and OnSave to have the active file saved.
	OnNews func(string)
	OnSave func()

	host  *kit.Host
	desk  *desk.Desk
	stage *stage.Panel
	pane  *pane

	workspace  *workspace.Workspace
	comparison *comparison // nil while nothing is compared
	// conflicted holds the files that have shown conflicts, until they are saved without.
	conflicted map[desk.File]bool
	shown      shownState
	stops      []func() // they go to each difference or conflict
	stop       int
}

// shownState is all that the pane depends on, besides the comparison.
type shownState struct {
	file     desk.File
	version  int
	modified bool
	others   int
}

// A view is what there is to review in a file.
type view struct {
	title   string
	entries []entry
	// closes says that the pane has a button that ends the comparison.
	closes     bool
	highlights map[int]graph.Highlight
	ghosts     stage.Ghosts
}

// New makes the panel.
func New(host *kit.Host, d *desk.Desk, s *stage.Panel) *Panel {
	p := &Panel{host: host, desk: d, stage: s, OnNews: func(string) {}, OnSave: func() {}}
	p.pane = newPane(host, p.Step, p.StopComparing)
	p.Container = p.pane.Container
	p.Hide()
	return p
}

// Update follows the desk, and must come before the stage's. It reports whether the pane has appeared or gone.
func (p *Panel) Update() (toggled bool) {
	if w := p.desk.Workspace(); w != p.workspace {
		p.workspace, p.comparison, p.conflicted = w, nil, map[desk.File]bool{}
	}
	now := shownState{file: p.desk.ActiveFile(), version: p.desk.Version(), others: p.desk.Checks()}
	now.modified = now.file != nil && now.file.Modified()
	if now == p.shown {
		return false
	}
	if now.file != p.shown.file {
		p.stop = -1
	}
	p.shown = now
	v := p.view(now.file)
	p.stops = nil
	for i, e := range v.entries {
		if e.stop {
			stop := len(p.stops)
			p.stops = append(p.stops, e.onTap)
			v.entries[i].onTap = func() { p.visit(stop) }
		}
	}
	p.pane.show(v, p.stop)
	p.stage.Highlight(stage.ReviewLayer, v.highlights)
	p.stage.SetGhosts(v.ghosts)
	toggled, p.Hidden = p.Hidden != (v.title == ""), v.title == ""
	return toggled
}

func (p *Panel) view(file desk.File) view {
	if file == nil {
		return view{}
	}
	if conflicts := p.source().MergeConflicts(); len(conflicts) > 0 {
		p.conflicted[file] = true
		return p.conflictView(conflicts)
	}
	if p.comparison != nil {
		return p.differenceView(file)
	}
	if p.conflicted[file] && (file.Modified() || len(p.ConflictedFiles()) > 0) {
		return p.settledView(file)
	}
	delete(p.conflicted, file)
	return view{}
}

// A source is a document, or the types.
type source interface {
	Name() string
	OnDisk() (path string, content []byte)
	MergeConflicts() []workspace.MergeConflict
	SettleAll(workspace.MergeSide) error
}

func (p *Panel) source() source {
	if doc := p.desk.Active(); doc != nil {
		return doc
	}
	return p.desk.Workspace().Types()
}

// redraw shows a change that the desk knows nothing of.
func (p *Panel) redraw() {
	p.shown.version = -1
	p.desk.OnChange()
}

// CanStep reports whether any difference or conflict is listed.
func (p *Panel) CanStep() bool { return len(p.stops) > 0 }

// Step goes to the next difference or conflict, or with -1 to the one before.
func (p *Panel) Step(by int) {
	if n := len(p.stops); n > 0 && p.stop < 0 && by < 0 {
		p.visit(n - 1)
	} else if n > 0 {
		p.visit((min(p.stop, n) + by + n) % n)
	}
}

func (p *Panel) visit(stop int) {
	p.stop = stop
	p.pane.mark(stop)
	p.stops[stop]()
}

// note adds a tip to an item's highlight. The first of several decides how it looks.
func (v *view) note(id int, h graph.Highlight) {
	if earlier, has := v.highlights[id]; has {
		earlier.Tip += "\n" + h.Tip
		h = earlier
	}
	v.highlights[id] = h
}

// cardsOf indexes the cards of a model by id.
func cardsOf(m *graph.Model) map[int]*graph.Card {
	byID := map[int]*graph.Card{}
	for waiting := slices.Concat(m.Cards(), m.Detached); len(waiting) > 0; waiting = waiting[1:] {
		if card := waiting[0]; !card.Vacant {
			byID[card.ID], waiting = card, append(waiting, card.Children...)
		}
	}
	return byID
}
