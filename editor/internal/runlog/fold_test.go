package runlog

import (
	"fmt"
	"slices"
	"testing"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/editor/internal/timeline"
	"github.com/espalier-bt/espalier/runtime"
)

func TestAServiceHasALineForEachChangeOfItsAnswer(t *testing.T) {
	var log []debugger.Line
	for i, name := range []string{"null", "walk", "null", "walk", "player", "player", "null"} {
		event := runtime.Trace{Name: name, Left: `Serve("Sight")`}
		if name == "walk" {
			event.Left = "Walk()"
		}
		log = append(log, debugger.Line{At: timeline.Moment{Tick: int64(i)}, Until: int64(i), Event: event})
	}
	var got []string
	for _, line := range latest(log) {
		got = append(got, fmt.Sprintf("%s %d-%d", line.Event.Name, line.At.Tick, line.Until))
	}
	if want := []string{"null 6-6", "player 4-5", "walk 3-3", "walk 1-1", "null 0-2"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
