package prefs

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
)

var v1 = Preferences{Version: 1, Theme: Light, Language: "zh-Hans", Scale: 1.25, TopDown: true, NoMinimap: true, Recent: []Workspace{{
	Path: "/games/城堡/keep.workspace.xml", Name: "keep",
	Layout: &Layout{Width: 1366, Height: 768, Splits: map[string]float64{"left": 0.2}, Tabs: []Tab{
		{Kind: Tree, Name: "sentry", Active: true, View: &View{X: -20, Y: 4.5, Zoom: 0.75}}, {Kind: Prefab, Name: "salute"}, {Kind: Blackboard, Name: "Watch"}, {Kind: Types},
	}},
	Breakpoints: []record.Breakpoint{
		{ID: 1, On: record.OnExit, Tree: "sentry", Node: 7, Result: runtime.Failure, From: 2, If: record.Condition{Variable: "rounds", Operator: ">", Value: "1"}},
		{ID: 2, On: record.OnChange, Variable: "alarm", Disabled: true},
	},
	Game: &Game{Behaviac: true, Address: "127.0.0.1:60636", Token: "word"},
}}}

func TestPreferencesOfVersion1AreStillRead(t *testing.T) {
	data, err := os.ReadFile("../../../testdata/v1/editor.json")
	desktest.Check(t, err)
	userWith(t, string(data))
	got, err := Load()
	if diff := cmp.Diff(v1, got); diff != "" || err != nil {
		t.Error(err, diff)
	}
}
