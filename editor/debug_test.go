package editor

import (
	"slices"
	"testing"

	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/runtime/record"
)

func TestBreakpointsAreRememberedForTheirWorkspace(t *testing.T) {
	other := desktest.New(t).Workspace()
	e, guard := openGuard(t)
	own := e.desk.Workspace()
	e.debugger.Put(record.Breakpoint{On: record.OnExit, Tree: guard.Name(), Node: 10, From: 3, If: record.Condition{Variable: "health", Operator: "<", Value: "5"}})
	want := e.debugger.Breakpoints()
	e.desk.Use(other)
	if e.enter(nil); len(e.debugger.Breakpoints()) > 0 {
		t.Error("they follow into another workspace")
	}
	e.desk.Use(own)
	if e.enter(nil); !slices.Equal(e.debugger.Breakpoints(), want) {
		t.Errorf("they come back as %v", e.debugger.Breakpoints())
	}
}

func TestFollowingOpensTheSubtreeThatRuns(t *testing.T) {
	e, _ := openGuard(t)
	e.desk.OpenNamed(e.desk.Workspace().Tree, "traveller/traveller")
	e.following = true
	for range 6 {
		e.inRun(e.debugger.StepTick)()
	}
	if name := e.desk.Active().Name(); name != "traveller/by_coach" || e.debugger.State().Tick != 6 {
		t.Errorf("at tick %d the canvas shows %s", e.debugger.State().Tick, name)
	}
}
