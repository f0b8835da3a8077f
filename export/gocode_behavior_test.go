package export_test

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/espalier-bt/espalier/export/internal/gosource"
	"github.com/espalier-bt/espalier/export/testdata/troupe"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/testdata/conformance"
	"github.com/espalier-bt/espalier/testdata/sketch"
)

// These tests hold generated trees to the interpreter. What they expect is in the tests of their folders in testdata/game.

// testGenerated generates trees into a folder of a new game, and vets and tests that.
func testGenerated(t *testing.T, folder string, m *meta.Meta, trees []*exported.Tree, uses ...gosource.Use) {
	t.Helper()
	game := newGame(t, folder, "stubbed")
	files, warnings, err := gosource.Generate(m, filepath.Join(game, folder), "", gosource.Input{Trees: trees, Uses: uses})
	if err != nil || len(warnings) > 0 {
		t.Fatal(err, warnings)
	}
	for _, file := range files {
		path := filepath.Join(game, folder, filepath.FromSlash(file.Name))
		must(0, os.MkdirAll(filepath.Dir(path), 0o777))(t)
		write(t, string(file.Data), path)
	}
	// Without -trimpath, Go's cache would not know the same code in another temporary folder.
	goTool(t, game, "test", "-trimpath", "-vet=off", "-count=1", "./"+folder)
	goTool(t, game, "vet", "-trimpath", "./"+folder+"/...")
}

func TestGeneratedTreesPassTheConformanceScenarios(t *testing.T) {
	t.Parallel()
	files := conformance.Files(t)
	testGenerated(t, "probe", conformance.Meta(t, files), conformance.Trees(t, files))
}

func TestGeneratedTreesReactAsTheWorkedCasesSay(t *testing.T) {
	t.Parallel()
	trees, _ := sketch.ReactionTrees()
	testGenerated(t, "sentry", sketch.Meta(), slices.Collect(maps.Values(trees)))
}

func TestGeneratedTreesPassTheScenariosWithKeysAndCommands(t *testing.T) {
	t.Parallel()
	m, trees := sketch.Scout(t)
	testGenerated(t, "scout", m, slices.Collect(maps.Values(trees)), gosource.Use{Agent: "Scout", Class: "MoveTo"}, gosource.Use{Agent: "Scout", Class: "GameService"})
}

func TestRandomGeneratedTreesDoJustWhatInterpretedOnesDo(t *testing.T) {
	t.Parallel()
	m := troupe.Meta(t)
	testGenerated(t, "random", m, troupe.Trees(m))
}

func TestTheRandomTreesHaveEveryClass(t *testing.T) {
	m, used := troupe.Meta(t), map[string]bool{}
	var note func(n *exported.Node, parent string)
	note = func(n *exported.Node, parent string) {
		used[n.Class], used[parent+" "+n.Class] = true, true
		for _, part := range slices.Concat(n.Attachments, n.Children) {
			note(part, n.Class)
		}
	}
	for _, tree := range troupe.Trees(m) {
		note(tree.Root(), "")
	}
	// An export leaves an effect's class out, and makes the start a field of the machine.
	exportedAs := map[string]string{meta.EffectClass: "Transition ", "StartCondition": "FSM", "FSMReferencedBehavior": "FSM ReferencedBehavior"}
	for _, class := range m.Classes() {
		if !used[cmp.Or(exportedAs[class.Name], class.ExportName())] {
			t.Errorf("no tree has a %s", class.Name)
		}
	}
}
