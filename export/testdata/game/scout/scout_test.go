package scout

import (
	"testing"

	"github.com/espalier-bt/espalier/runtime/gen"
	"github.com/espalier-bt/espalier/testdata/sketch"
)

// The scenarios give objects by label, which only a stub can move to. These trees
// touch no member of a struct, so their code is the same for a stub as for a Scout.
func TestScenarios(t *testing.T) {
	library, err := Open(nil, Bindings()...)
	if err == nil {
		err = gen.Verify(library, TreeNames()...)
	}
	if err != nil {
		t.Fatal(err)
	}
	sketch.CheckScout(t, library)
}
