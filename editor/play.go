package editor

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/workspace"
)

func later(delay time.Duration, do func()) { time.AfterFunc(delay, func() { fyne.Do(do) }) }

func (e *editor) runMenu(c *controls) []*command {
	playable := func(face *kit.Face) { face.Disabled = !e.player.CanPlay() }
	watched := func(do func()) func() {
		return e.onCurrentTrees(func() {
			if run := e.player.Run(); run == nil || run.Ticks() == 0 {
				e.status.Say("")
				e.pages.Turn(logPage)
			}
			do()
		})
	}
	play := &command{
		label: tr.T("Play"), icon: "play", worded: true, shortcut: plain(fyne.KeyF5), run: watched(e.player.Toggle),
		face: func(face *kit.Face) {
			if face.IconInk = theme.ColorNameSuccess; e.player.Playing() {
				face.Label, face.Icon, face.IconInk = tr.T("Pause"), "pause", look.Running
			} else {
				playable(face)
			}
		},
	}
	step := &command{label: tr.T("Step"), icon: "step", worded: true, shortcut: plain(fyne.KeyF6), face: playable, run: watched(e.player.Step)}
	reset := &command{label: tr.T("Reset"), icon: "reset", worded: true, shortcut: plain(fyne.KeyF7), face: playable, run: e.onCurrentTrees(e.player.Reset)}
	c.addMenu(tr.T("Run"), play, step, reset)
	return []*command{play, step, reset}
}

// onCurrentTrees makes a command of the run look at the disk first, unless it is to pause, which must not wait for an answer.
func (e *editor) onCurrentTrees(do func()) func() {
	return func() {
		if e.player.Playing() {
			do()
			return
		}
		e.whenCurrent(func() {
			if e.player.CanPlay() { // the tab may just have closed
				do()
			}
		})
	}
}

// updateRun follows the desk. When an edit has ended the run, its log gives way to the problems.
func (e *editor) updateRun() {
	ran := e.player.Run() != nil
	if e.player.Update(); ran && e.player.Run() == nil {
		e.pages.Turn(problemsPage)
	}
	e.showRun()
}

// showRun brings everything that shows the run up to date.
func (e *editor) showRun() {
	e.stage.Board.SetOutcomes(e.player.Outcomes(e.desk.Active()))
	e.variables.Update()
	e.runlog.Update()
	e.controls.update()
	run := e.player.Run()
	if run == nil {
		e.clock.Set("", look.Muted)
		return
	}
	state, ink := tr.T("Ready"), look.Muted
	switch run.Status() {
	case runtime.Running:
		state, ink = tr.T("Running"), look.Running
	case runtime.Success:
		state, ink = tr.T("Success"), theme.ColorNameSuccess
	case runtime.Failure:
		state, ink = tr.T("Failure"), theme.ColorNameError
	}
	switch {
	case e.player.Playing() || run.Ticks() == 0:
	case run.Status() == runtime.Running:
		state, ink = tr.T("Paused"), look.Muted
	default:
		state += " · " + tr.T("Paused")
	}
	e.clock.Set(tr.T("%s · tick %d · %.1f s · %s", run.Tree(), run.Ticks(), run.Clock().Seconds(), state), ink)
}

// cannotRun names the first error. The problems panel has them all.
func (e *editor) cannotRun(doc *workspace.Document, problems diag.List) {
	e.pages.Turn(problemsPage)
	for _, problem := range problems {
		if problem.Severity == diag.Error {
			e.status.Complain(tr.T("%s cannot run: %s", doc.Name(), tr.Problem(problem)))
			return
		}
	}
}
