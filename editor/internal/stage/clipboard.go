package stage

import (
	"errors"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/board"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// copyOut puts the selection on the system's clipboard, and reports whether it did.
func (p *Panel) copyOut() bool {
	clip, err := p.desk.Active().Copy(p.desk.Selection()...)
	if err == nil {
		fyne.CurrentApp().Clipboard().SetContent(clip.String())
	}
	return p.desk.Report(err)
}

func (p *Panel) cut() {
	if doc, tops := p.desk.Active(), p.tops(); p.copyOut() {
		holder := tops[0].Parent()
		p.desk.Added(holder, doc.Workspace().Group(diag.Say("Cut"), func() error { return doc.Delete(tops...) }))
	}
}

func (p *Panel) pasteAt(s spot) {
	if clip, err := workspace.ParseClip(fyne.CurrentApp().Clipboard().Content()); p.desk.Report(err) {
		p.put(clip, s)
	}
}

func (p *Panel) duplicate() {
	tops := p.tops()
	clip, err := p.desk.Active().Copy(tops...)
	if !p.desk.Report(err) {
		return
	}
	s := spot{node: tops[len(tops)-1], zone: graph.After, exact: true, at: p.near(tops[0])}
	if s.node.IsAttachment() {
		s.node = s.node.Parent()
	}
	p.put(clip, s)
}

// put pastes a clip. Branches that have no room at the spot are left detached near it.
func (p *Panel) put(clip workspace.Clip, s spot) {
	verdict := judgePaste(p.desk, clip, s)
	if verdict.Apply == nil && s.node != nil {
		if apart := judgePaste(p.desk, clip, spot{space: p.desk.Active().Root(), at: p.near(s.node)}); apart.Apply != nil {
			verdict = apart
		}
	}
	p.carryOut(verdict)
}

// carryOut applies a verdict, or says why it refuses.
func (p *Panel) carryOut(verdict board.Verdict) {
	if verdict.Apply != nil {
		p.desk.Batch(verdict.Apply)
	} else if verdict.Text != "" {
		p.desk.Report(errors.New(verdict.Text))
	}
}

// near returns a point of the scene a little off a node's card.
func (p *Panel) near(n *workspace.Node) graph.Point {
	hit, shown := p.Board.Locate(n.ID())
	if !shown {
		return p.Board.Middle()
	}
	return hit.Rect.Corner().Add(stateGrip).Add(graph.Point{X: 2 * graph.SnapStep, Y: hit.Rect.H + 2*graph.SnapStep})
}
