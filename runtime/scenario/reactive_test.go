package scenario_test

import (
	"testing"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/testdata/sketch"
)

func TestKeysGameStubsAndCommands(t *testing.T) {
	m, trees := sketch.Scout(t)
	library, err := runtime.NewLibrary(m, sketch.Source(trees))
	if err != nil {
		t.Fatal(err)
	}
	sketch.CheckScout(t, library)
}
