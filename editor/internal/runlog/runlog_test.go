package runlog

import (
	"slices"
	"testing"

	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

func TestRepeatedCallsShareALineAndTheLatestComesFirst(t *testing.T) {
	call := func(tick int, result bool) preview.Entry {
		return preview.Entry{Tick: tick, Call: "Look()", Text: diag.Say("%s", "Look()"), Result: meta.BoolValue(result)}
	}
	var got []string
	for _, item := range items(desktest.New(t), []preview.Entry{call(1, false), call(2, false), call(3, true), call(5, true)}) {
		got = append(got, item.Text+", "+item.Note)
	}
	if want := []string{"Look() → true, tick 5", "Look() → true, tick 3", "Look() → false, ticks 1–2"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
