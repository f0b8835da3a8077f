package editor

import (
	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/stage"
	"github.com/espalier-bt/espalier/editor/internal/suite"
	"github.com/espalier-bt/espalier/editor/internal/testview"
	"github.com/espalier-bt/espalier/editor/internal/timeline"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta/diag"
)

// tests is the editor's side of the workspace's scenarios.
type tests struct {
	testview.State
	panel *testview.Panel
	// awake is set once they have been wanted. Until then the workspace's folder is not searched for them.
	awake bool
	// reporting is set while a run of them all has yet to be summed up.
	reporting bool
}

func (e *editor) makeTests() fyne.CanvasObject {
	if e.tests.Suite == nil {
		e.enterTests()
	}
	p := testview.New(e.host, e.desk, &e.tests.State)
	p.OnDebug, p.OnAccepted = e.debugTest, e.acceptedTest
	p.OnRun = func(t *suite.Test) { e.whenCurrent(func() { e.tests.Suite.Run(t) }) }
	e.tests.panel = p
	return p.Container
}

// enterTests readies them for the desk's workspace.
func (e *editor) enterTests() {
	if old := e.tests.Suite; old != nil {
		old.OnChange = func() {}
		old.Stop()
	}
	var home func(func())
	if e.desk.Chores != nil {
		home = fyne.Do
	}
	e.tests.State, e.tests.awake, e.tests.reporting = testview.State{Suite: suite.New(e.desk.Workspace(), home)}, false, false
	e.tests.Suite.OnChange = e.testsChanged
}

// scanTests takes up their files, and follows them from now on.
func (e *editor) scanTests() {
	e.tests.awake = true
	e.desk.Report(e.tests.Suite.Scan())
	e.watchFolders()
}

func (e *editor) testFolders() []string {
	if !e.tests.awake {
		return nil
	}
	return e.tests.Suite.Folders()
}

func (e *editor) testsChanged() {
	if e.tests.reporting && !e.tests.Suite.Busy() {
		e.tests.reporting = false
		if summary, allPassed := e.tests.panel.Summary(); allPassed {
			e.status.Praise(summary)
		} else {
			e.status.Complain(summary)
			e.tests.panel.ChooseFailure()
		}
	}
	e.updateTests()
	e.updatePageTitles()
	e.controls.update()
}

// updateTests keeps the coverage true while it is shown, by running again the tests that an edit has reached.
func (e *editor) updateTests() {
	shown := e.pages.Current() == testsPage
	if shown && !e.tests.awake {
		e.scanTests()
	}
	if e.tests.Suite.Follow(); e.tests.Covering {
		e.tests.Suite.CatchUp()
	}
	if e.stage.Highlight(stage.CoverageLayer, e.tests.panel.Highlights()); shown {
		e.tests.panel.Update()
	}
}

func (e *editor) showTests() {
	e.scanTests()
	e.pages.Turn(testsPage)
}

func (e *editor) turnedToTests() {
	if split := e.splits["middle"]; split.Offset > roomForResults {
		split.SetOffset(roomForResults)
	}
	e.updateTests()
}

// testMenu returns the command that belongs on the toolbar too.
func (e *editor) testMenu(c *controls) *command {
	record := &command{
		label: tr.T("Save the Run as a Test"), icon: "test", shortcut: ctrlShift(fyne.KeyR), run: e.recordTest,
		face: func(face *kit.Face) {
			if e.previewing() == nil || e.debugger.State().Tick == 0 {
				disable(face, diag.Say("play or step the tree first"))
			}
		},
	}
	all := &command{
		label: tr.T("Run All Tests"), icon: "play", worded: true, shortcut: ctrl(fyne.KeyF6), run: e.runAllTests,
		face: func(face *kit.Face) {
			if e.tests.reporting {
				face.Label, face.Icon = tr.T("Stop the Tests"), "pause"
			}
		},
	}
	cover := &command{label: tr.T("Show Coverage"), icon: "half", worded: true, run: e.toggleCoverage, face: func(face *kit.Face) { face.Active = e.tests.Covering }}
	ofChosen := func(label string, applies func(*suite.Test) bool, do func(*suite.Test)) *command {
		return &command{label: label, run: func() { do(e.tests.Chosen) }, face: func(face *kit.Face) {
			face.Disabled = e.tests.Chosen == nil || !applies(e.tests.Chosen)
		}}
	}
	p, readable := e.tests.panel, func(t *suite.Test) bool { return t.Scenario != nil }
	c.addMenu(tr.T("Testing"), record, all, cover, &command{label: tr.T("Show the Tests"), run: e.showTests}, nil,
		ofChosen(tr.T("Run the Test"), readable, p.OnRun), ofChosen(tr.T("Debug the Test"), readable, p.OnDebug),
		ofChosen(tr.T("Accept the Test's Run"), testview.Differs, p.Accept), ofChosen(tr.T("Add a Check…"), readable, p.AskCheck))
	p.Tools.Add(c.tools(all, cover))
	return record
}

// recordTest saves the run up to the cursor.
func (e *editor) recordTest() {
	e.debugger.Pause()
	t, shortfall, err := e.tests.Suite.Record(e.previewing(), int(e.debugger.State().Tick))
	if e.debugger.Poll(); err != nil {
		e.host.Tell(tr.T("The run could not be saved as a test"), tr.Error(err))
		return
	}
	e.tests.Chosen = t
	e.showTests()
	saved := tr.T("Saved the test %s, with %s", t.Name, tr.N("%d tick", "%d ticks", t.Scenario.Ticks()))
	if e.status.Praise(saved); !shortfall.IsZero() {
		e.host.Tell(saved, tr.Text(shortfall))
	}
}

func (e *editor) runAllTests() {
	if e.tests.reporting {
		e.tests.reporting = false
		e.tests.Suite.Stop()
		return
	}
	e.whenCurrent(func() {
		e.status.Say("")
		e.showTests()
		e.tests.reporting = true
		e.tests.Suite.Run(e.tests.Suite.Tests()...)
	})
}

func (e *editor) toggleCoverage() {
	if e.tests.Covering = !e.tests.Covering; e.tests.Covering {
		e.tests.Chosen = nil
		e.showTests()
	}
	e.testsChanged()
}

// debugTest opens a test's run at the first tick that differs, or else at its first.
func (e *editor) debugTest(t *suite.Test) {
	replay, err := e.tests.Suite.Replay(t)
	if !e.desk.Report(err) {
		return
	}
	for e.debug(replay); e.debugger.Busy(); {
		e.debugger.Poll()
	}
	e.debugger.Seek(timeline.End(int64(max(replay.Tick, 1))))
	if n := e.debugger.Node(replay.Place); n != nil {
		e.desk.GoTo(n, "")
	}
	if e.status.Say(""); replay.Tick > 0 {
		e.status.Complain(tr.T("Tick %d: %s", replay.Tick, tr.Text(replay.Cause)))
	}
}

// debuggedTest returns the one whose run is the debugger's source, or nil.
func (e *editor) debuggedTest() *suite.Test {
	if replay, ok := e.debugger.Source().(*suite.Replay); ok {
		return replay.Test
	}
	return nil
}

func (e *editor) acceptedTest(t *suite.Test) {
	if e.debuggedTest() == t {
		e.debug(nil)
	}
	e.status.Praise(tr.T("%s now expects what happens", t.Name))
}
