package editor

import (
	"testing"

	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/editor/internal/suite"
	"github.com/espalier-bt/espalier/editor/internal/timeline"
)

func TestTheRunIsRecordedUpToTheCursor(t *testing.T) {
	e, _ := openGuard(t)
	for range 6 {
		e.inRun(e.debugger.StepTick)()
	}
	e.debugger.Seek(timeline.End(4))
	e.recordTest()
	if made := e.tests.Chosen; made == nil || made.Scenario.Ticks() != 4 || made.Verdict() != suite.Passed || e.previewing().Ticks() != 6 {
		t.Fatalf("the test is %+v, and the run has %d ticks", made, e.previewing().Ticks())
	}
	if size := e.window.Content().MinSize(); size.Width > 1000 || size.Height > 500 {
		t.Errorf("with the Tests page the window needs %v", size)
	}
}

func TestCoverageFollowsEditsAndStaysWithItsWorkspace(t *testing.T) {
	const isTired, goToRest = 10, 12
	e, guard := openGuard(t)
	if e.toggleCoverage(); len(e.tests.panel.Highlights()) == 0 || e.tests.panel.Highlights()[goToRest].Name != "" {
		t.Fatalf("the example's tests leave %v", e.tests.panel.Highlights())
	}
	desktest.Check(t, guard.Set(guard.Node(isTired), "Opr", "const int -1"))
	if marks := e.tests.panel.Highlights(); marks[goToRest].Name != "uncovered" || marks[isTired].Name != "half-covered" || e.tests.panel.Title() != "Tests (1 failed)" {
		t.Errorf("a guard that never tires leaves %v, under %s", marks, e.tests.panel.Title())
	}
	e.desk.Use(desktest.New(t).Workspace())
	if e.enter(nil); len(e.tests.Suite.Tests()) > 0 || e.tests.Covering {
		t.Error("the tests follow into another workspace")
	}
}
