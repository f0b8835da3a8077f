package probe

import (
	"io/fs"
	"testing"

	"example.com/game/stubbed"

	"github.com/espalier-bt/espalier/runtime/gen"
	"github.com/espalier-bt/espalier/runtime/scenario"
	"github.com/espalier-bt/espalier/testdata/conformance"
)

func TestConformance(t *testing.T) {
	library, err := Open(nil, Bindings()...)
	if err != nil {
		t.Fatal(err)
	}
	files := conformance.Files(t)
	for _, tree := range conformance.Trees(t, files) {
		if err := gen.Verify(library, tree.Name); err != nil {
			t.Error(err)
		}
	}
	paths, err := fs.Glob(files, "*/*"+scenario.Suffix)
	if err != nil || len(paths) != 717 {
		t.Fatalf("found %d scenarios (%v), want 717", len(paths), err)
	}
	for _, path := range paths {
		s, err := scenario.Parse(path, files[path].Data)
		if err == nil {
			err = s.Play(library, scenario.Options{NewObject: func(stub scenario.Stub) any {
				return NewProbe(stubbed.Methods{Type: library.Meta().Agent("Probe"), Stub: stub})
			}}).Problems().Err()
		}
		if err != nil {
			t.Error(err)
		}
	}
}
