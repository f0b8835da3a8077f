package arena_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/editor/arena"
	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/workspace"
)

func TestASetupOfVersion1StillPlays(t *testing.T) {
	w, err := workspace.Open("../../testdata/v1/keep")
	check(t, err)
	setup, err := preview.LoadSetup(w)
	check(t, err)
	setup.Arena = nil
	if diff := cmp.Diff(&preview.Setup{
		Version: 1, Seed: 7, Speed: 2,
		Stubs:  map[string]preview.Stub{"Sentry::Walk": {Mode: preview.Timed, Value: "Success", Milliseconds: 500}},
		Values: map[string]map[string]string{"sentry": {"rounds": "40"}},
	}, setup); diff != "" {
		t.Error(diff)
	}
	sight := arena.Sensor{Outlet: arena.Outlet{Variable: "Combat::foe"}, Sense: "in_sight", Range: 6, Angle: 120}
	if diff := cmp.Diff(arena.Setup{
		{Name: "guard", Kind: arena.Agent, Pose: arena.Pose{Point: arena.Point{X: 1, Y: 4.5}, Heading: -90},
			Speed: 3, TurnRate: 270, Lengths: map[string]float64{"Say": 0.5}, Sensors: []arena.Sensor{sight}},
		{Name: "player", Kind: "player", Pose: arena.Pose{Point: arena.Point{Y: -7}}},
	}, start(t, w, "sentry").Setup()); diff != "" {
		t.Error(diff)
	}
}
