package preview_test

import (
	"testing"

	"github.com/espalier-bt/espalier/editor/preview"
)

func TestTheRunTellsWhichTransitionsHaveFired(t *testing.T) {
	w := example(t)
	doc, err := w.Tree("gatekeeper")
	if err != nil {
		t.Fatal(err)
	}
	s, want := start(t, w, "gatekeeper", 14), map[string][2]bool{"Waiting": {true, false}, "Opening": {true, true}}
	for _, state := range doc.States() {
		name := state.Settings().Text("Name")
		for _, transition := range state.Transitions() {
			id := transition.ID()
			if got := [2]bool{s.Node("gatekeeper", id).Result == preview.Success, s.FiredLast("gatekeeper", id)}; got != want[name] {
				t.Errorf("the transition out of %s has fired, and last: %v", name, got)
			}
		}
	}
}
