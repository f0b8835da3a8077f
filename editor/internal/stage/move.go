package stage

import (
	"slices"

	"github.com/espalier-bt/espalier/editor/internal/board"
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// judgeMove says what moving nodes, or attachments, would do. Over the card of one of them, it does and says nothing.
func judgeMove(d *desk.Desk, s spot, nodes ...*workspace.Node) board.Verdict {
	first := nodes[0]
	doc := first.Document()
	switch {
	case first.IsAttachment():
		return judgeMovedAttachments(d, s, nodes)
	case s.connector == "" && slices.Contains(nodes, s.node):
		return board.Verdict{}
	}
	return judgePlace(s, func(at workspace.Place) (landing workspace.Landing, err error) {
		for _, n := range slices.Backward(nodes) {
			if landing, err = doc.PlaceMoved(n, at); err != nil {
				break
			}
		}
		return landing, err
	}, func(at workspace.Place) {
		d.Report(each(nodes, diag.Say("Move %d nodes", len(nodes)), func(n *workspace.Node) error {
			err := doc.Move(n, at)
			at = at.Following(n)
			return err
		}))
	})
}

func judgeMovedAttachments(d *desk.Desk, s spot, all []*workspace.Node) board.Verdict {
	first := all[0]
	doc, beside := first.Document(), s.strip != nil && first.CanSwapWith(s.strip)
	switch home := s.connector == "" && s.node == first.Parent(); {
	case slices.Contains(all, s.strip) || home && s.strip == nil && len(all) == 1:
		return board.Verdict{}
	case home && s.strip != nil && !beside:
		return board.Verdict{Text: tr.T("Guards come first, then preconditions, then the rest")}
	}
	verdict := judgeAttachment(doc, first.Class(), s, func() {
		after := s.strip
		d.Report(each(all, diag.Say("Move %d nodes", len(all)), func(a *workspace.Node) error {
			others := slices.DeleteFunc(slices.Clone(s.node.Attachments()), func(other *workspace.Node) bool { return other == a })
			index := len(others)
			if beside {
				if index = slices.Index(others, after); a != first || wheres[s.stripZone] == workspace.After {
					index++
				}
			}
			after = a
			return doc.MoveAttachment(a, s.node, index)
		}))
	})
	if beside && verdict.Apply != nil {
		verdict.Text = landingText(workspace.Place{Target: s.strip, Where: wheres[s.stripZone]}, workspace.Landing{Parent: s.node})
		verdict.Zone, verdict.AtStrip = s.stripZone, true
	}
	return verdict
}

// judgePaste says what pasting a clip into the active document would do.
func judgePaste(d *desk.Desk, clip workspace.Clip, s spot) board.Verdict {
	doc := d.Active()
	paste := func(at workspace.Place) {
		if pasted, err := doc.Paste(clip, at); d.Report(err) {
			d.Select(pasted...)
		}
	}
	if class := doc.FirstClass(clip); class.IsAttachment() {
		return judgeAttachment(doc, class, s, func() { paste(workspace.Place{Target: s.node}) })
	}
	if !doc.IsMachine() {
		return judgePlace(s, func(at workspace.Place) (workspace.Landing, error) { return doc.PlacePasted(clip, at) }, paste)
	}
	at := workspace.Place{Target: doc.Root()}
	at.X, at.Y = stateCorner(s.at)
	if _, err := doc.PlacePasted(clip, at); err != nil {
		return refusal(err)
	}
	return board.Verdict{Apply: func() { paste(at) }}
}

// each makes one command of an edit of several nodes. For a single node, the edit keeps its own title.
func each(nodes []*workspace.Node, title diag.Text, edit func(*workspace.Node) error) error {
	if len(nodes) == 1 {
		return edit(nodes[0])
	}
	return nodes[0].Document().Workspace().Group(title, func() error {
		for _, n := range nodes {
			if err := edit(n); err != nil {
				return err
			}
		}
		return nil
	})
}
