package editor

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/workspace"
)

// needsItem disables a command unless the current item passes a test.
func (e *editor) needsItem(test func(*workspace.Node) bool) func(*kit.Face) {
	return func(face *kit.Face) { face.Disabled = e.desk.Current() == nil || !test(e.desk.Current()) }
}

func (e *editor) machineMenu(c *controls) {
	inMachine := e.needsItem(func(n *workspace.Node) bool { return n.Document().IsMachine() })
	withAlt := func(key fyne.KeyName, more fyne.KeyModifier) fyne.KeyboardShortcut {
		return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierAlt | more}
	}
	nudge := func(label string, key fyne.KeyName, steps graph.Point) *command {
		return &command{label: label, shortcut: withAlt(key, fyne.KeyModifierShift), face: inMachine, run: func() { e.stage.Nudge(steps) }}
	}
	c.addMenu(tr.T("Machine"),
		&command{
			label: tr.T("Add or Redirect Transition…"), shortcut: ctrl(fyne.KeyK), run: e.stage.OfferTargets,
			face: func(face *kit.Face) { face.Disabled = !e.stage.CanLead() },
		},
		&command{label: tr.T("Change Source…"), face: e.needsItem((*workspace.Node).IsTransition), run: e.stage.OfferSources},
		&command{label: tr.T("Next Transition"), shortcut: withAlt(fyne.KeyDown, 0), face: inMachine, run: func() { e.stage.Cycle(1) }},
		&command{label: tr.T("Previous Transition"), shortcut: withAlt(fyne.KeyUp, 0), face: inMachine, run: func() { e.stage.Cycle(-1) }},
		nil,
		&command{label: tr.T("Add Tree as State…"), face: inMachine, run: e.stage.OfferTreeStates},
		&command{
			label: tr.T("Start Here"), shortcut: withAlt(fyne.KeyHome, 0), face: e.needsItem((*workspace.Node).IsState),
			run: func() { e.desk.Report(e.desk.Active().SetStart(e.desk.Current())) },
		},
		&command{
			label: tr.T("Mark or Unmark as End State"), shortcut: withAlt(fyne.KeyEnd, 0), face: e.needsItem((*workspace.Node).CanEnd),
			run: func() { e.desk.Report(e.desk.Active().SetEnd(e.desk.Current(), !e.desk.Current().IsEnd())) },
		},
		nil,
		&command{label: tr.T("Arrange States"), shortcut: ctrlShift(fyne.KeyK), face: inMachine, run: e.stage.Arrange},
		nudge(tr.T("Nudge Left"), fyne.KeyLeft, graph.Point{X: -1}), nudge(tr.T("Nudge Right"), fyne.KeyRight, graph.Point{X: 1}),
		nudge(tr.T("Nudge Up"), fyne.KeyUp, graph.Point{Y: -1}), nudge(tr.T("Nudge Down"), fyne.KeyDown, graph.Point{Y: 1}))
}
