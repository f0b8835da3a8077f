package preview_test

import (
	"fmt"
	"testing"

	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/testdata/metronome"
	"github.com/espalier-bt/espalier/workspace"
)

func TestWaitsInIntegerTimeLastAsLongAsInAGame(t *testing.T) {
	w, err := workspace.Open("../../testdata/metronome")
	check(t, err)
	r := play(t, w, "main", preview.Options{})
	var beats []string
	for range metronome.Ticks {
		r.run(1)
		beats = append(beats, valueOf(r.frames, "beats"))
	}
	if fmt.Sprint(beats) != metronome.Beats {
		t.Errorf("got %v, want %s", beats, metronome.Beats)
	}
}
