package editor

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/workspace"
)

func later(delay time.Duration, do func()) { time.AfterFunc(delay, func() { fyne.Do(do) }) }

// previewing returns the preview if that is the source, or nil.
func (e *editor) previewing() *preview.Session {
	session, _ := e.debugger.Source().(*preview.Session)
	return session
}

// attached reports whether the source is a game or a recording.
func (e *editor) attached() bool { return e.debugger.Source() != nil && e.previewing() == nil }

func (e *editor) canPreview() bool { return e.desk.Active() != nil && !e.desk.Active().IsPrefab() }

// startPreview readies a tree for its first tick.
func (e *editor) startPreview(doc *workspace.Document) {
	stage := e.loadArena(doc)
	session, problems := preview.Start(e.desk.Workspace(), doc.Name(), preview.Options{Stage: stage})
	if session == nil {
		e.debug(nil)
		e.cannotRun(doc, problems)
		return
	}
	e.previewed, e.arenas.played, e.arenas.idleTree = doc, stage, nil
	e.debug(session)
}

func (e *editor) runMenu(c *controls) []*command {
	playable := func(face *kit.Face) { face.Disabled = e.debugger.Source() == nil && !e.canPreview() }
	play := &command{
		label: tr.T("Play"), icon: "play", worded: true, shortcut: plain(fyne.KeyF5),
		run: func() {
			if e.debugger.Playing() {
				e.debugger.Pause()
			} else {
				e.inRun(e.debugger.Play)()
			}
		},
		face: func(face *kit.Face) {
			if face.IconInk = theme.ColorNameSuccess; e.debugger.Playing() {
				face.Label, face.Icon, face.IconInk = tr.T("Pause"), "pause", look.Running
			} else {
				playable(face)
			}
		},
	}
	step := &command{label: tr.T("Step"), icon: "step", worded: true, shortcut: plain(fyne.KeyF6), face: e.canAdvance, run: e.inRun(e.debugger.StepTick)}
	reset := &command{
		label: tr.T("Reset"), icon: "reset", worded: true, shortcut: plain(fyne.KeyF7),
		run: e.onCurrentTrees(func() { e.startPreview(e.desk.Active()) }),
		face: func(face *kit.Face) {
			if face.Disabled = !e.canPreview(); e.attached() && e.debuggedTest() == nil {
				disable(face, diag.Say("only the preview can start again"))
			}
		},
	}
	c.addMenu(tr.T("Run"), slices.Concat([]*command{play, step, reset, e.stubsCommand(), e.arenaCommand()}, e.debugCommands(c))...)
	return []*command{play, step, reset}
}

// canAdvance disables a step at the end of a timeline that its source cannot add to.
func (e *editor) canAdvance(face *kit.Face) {
	if e.debugger.Source() == nil {
		face.Disabled = !e.canPreview()
	} else if e.debugger.Live() {
		disable(face, e.debugger.Lacks(debugger.Running))
	}
}

// inRun makes a command that needs a run. It keeps a preview in which the active tree takes part, and otherwise starts one.
func (e *editor) inRun(do func()) func() {
	previewed := e.onCurrentTrees(func() {
		doc := e.desk.Active()
		if e.previewing() == nil || doc != e.previewed && !e.debugger.Involves(doc) {
			e.startPreview(doc)
		} else if problems := doc.Check(); problems.HasErrors() {
			e.debugger.Pause()
			e.cannotRun(doc, problems)
			return
		}
		if session := e.previewing(); session != nil {
			if session.Ticks() == 0 && e.pages.Current() == problemsPage {
				e.pages.Turn(logPage)
			}
			do()
		}
	})
	return func() {
		if e.status.Say(""); e.attached() || e.previewing() != nil && !e.canPreview() {
			do()
		} else {
			previewed()
		}
	}
}

// onCurrentTrees makes a command of the preview look at the disk first, unless it is to pause, which must not wait for an answer.
func (e *editor) onCurrentTrees(do func()) func() {
	possibly := func() {
		if e.canPreview() && !e.refusesToRun(e.desk.Active()) { // the tab may just have closed
			do()
		}
	}
	return func() {
		if e.debugger.Playing() {
			possibly()
		} else {
			e.whenCurrent(possibly)
		}
	}
}

// updateRun follows the desk. Closing the tab of the tree that a preview began with ends it.
func (e *editor) updateRun() {
	if e.previewing() != nil && !slices.Contains(e.desk.Tabs(), e.previewed) {
		e.debug(nil)
	} else {
		e.showRun()
	}
}

// showRun brings everything that shows the run up to date.
func (e *editor) showRun() {
	e.showArena()
	e.stage.Board.SetOutcomes(e.debugger.Outcomes(e.desk.Active()))
	e.showDebugger()
	e.controls.update()
	e.showClock()
}

func (e *editor) showClock() {
	s := e.debugger.State()
	if e.debugger.Timeline().Empty() {
		e.clock.Set("", look.Muted)
		return
	}
	state, ink := tr.T("Ready"), look.Muted
	switch s.Status {
	case runtime.Running:
		state, ink = tr.T("Running"), look.Running
	case runtime.Success:
		state, ink = tr.T("Success"), theme.ColorNameSuccess
	case runtime.Failure:
		state, ink = tr.T("Failure"), theme.ColorNameError
	}
	switch {
	case e.debugger.Playing() || s.Status == 0:
	case s.Status == runtime.Running:
		state, ink = tr.T("Paused"), look.Muted
	default:
		state += " · " + tr.T("Paused")
	}
	e.clock.Set(tr.T("%s · tick %d · %.1f s · %s", s.Tree, s.Tick, s.Now.Seconds(), state), ink)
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
