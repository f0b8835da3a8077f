package export_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/export"
	"github.com/espalier-bt/espalier/workspace"
)

func TestTreesThatAreGoneLoseTheirFiles(t *testing.T) {
	w := example(t)
	result := run(t, w, onlyGo)
	expect(t, result.Exported, w.Trees())
	dir := result.GoDir
	write(t, "package agents // mine", dir, "tree_mine_gen.go")
	write(t, "package agents // mine too", dir, "tree_guard_gen.go")
	must(0, os.Remove(filepath.Join(w.SourceDir(), "gatekeeper.xml")))(t)
	run(t, must(workspace.Open(w.Path()))(t), onlyGo)
	expect(t, filesIn(t, dir), "bindings_gen.go guard_agent.go tree_guard_2_gen.go tree_guard_gen.go tree_investigate_gen.go "+
		"tree_mine_gen.go trees_gen.go types_gen.go")
	expect(t, goFiles(t, dir)["tree_guard_gen.go"], "package agents // mine too")
	expect(t, strings.Contains(goFiles(t, dir)["trees_gen.go"], "treeGatekeeper"), false)
}

func TestATreeWithErrorsIsLeftOutOfTheGoCode(t *testing.T) {
	result := run(t, example(t, "behaviors/gatekeeper.xml", "CloseGate", "Shut"), onlyGo)
	expect(t, [][]string{result.Exported, result.Skipped}, [][]string{{"guard", "investigate"}, {"gatekeeper"}})
	holds(t, result.Problems.Error(), "has no method Shut")
	expect(t, strings.Contains(filesIn(t, result.GoDir), "gatekeeper"), false)
}

func TestTreesThatAreNotExportedStayAsTheyWere(t *testing.T) {
	w := example(t)
	dir := run(t, w, onlyGo).GoDir
	before := goFiles(t, dir)
	again := func() export.Result {
		return run(t, must(workspace.Open(w.Path()))(t), export.Options{Formats: onlyGo.Formats, Trees: []string{"guard"}})
	}
	edit(t, w.SourceDir(), "gatekeeper.xml", "CloseGate", "Shut")
	result := again()
	expect(t, result.Exported, []string{"guard"})
	expect(t, append(result.Problems, result.Notices...).Error(), "")
	expect(t, goFiles(t, dir), before)

	// The old code calls a method that is gone.
	edit(t, dir, "guard_agent.go", "CloseGate()", "Slam()")
	edit(t, w.Dir(), metaFile, `Name="CloseGate"`, `Name="Slam"`)
	result = again()
	expect(t, len(result.Notices), 1)
	holds(t, result.Notices.Error(), "the tree gatekeeper is kept as it was last exported")
	after := goFiles(t, dir)
	holds(t, before["tree_gatekeeper_gen.go"], ".CloseGate()")
	holds(t, after["tree_gatekeeper_gen.go"], `gen.Do("CloseGate")`, "return []gen.Code{}")
	expect(t, strings.Contains(after["tree_gatekeeper_gen.go"], ".CloseGate()"), false)
	expect(t, after["tree_investigate_gen.go"], before["tree_investigate_gen.go"])
	holds(t, after["trees_gen.go"], "treeGatekeeper()")
}

func TestASkeletonIsEnoughForAGeneratedTree(t *testing.T) {
	expect(t, run(t, withPlaceholder(t, "Search"), onlyGo).Exported, []string{"gatekeeper", "guard", "investigate"})
	foreign := example(t, metaFile, `<Method Name="Search"`, `<Method Name="Search" IsPlaceholder="true"`,
		metaFile, `classfullname="Guard"`, `classfullname="Guard" GoPackage="example.com/keep" GoName="Soldier"`)
	expect(t, run(t, foreign, onlyGo).Skipped, []string{"guard", "investigate"})
}

func TestTreesMoveWithTheirAgents(t *testing.T) {
	w := example(t)
	dir := run(t, w, onlyGo).GoDir
	edit(t, w.Dir(), metaFile, `classfullname="Guard"`, `classfullname="Guard" GoPackage="example.com/keep" GoName="Soldier"`)
	run(t, must(workspace.Open(w.Path()))(t), onlyGo)
	expect(t, filesIn(t, dir), "bindings_gen.go guard_agent.go "+strings.ReplaceAll(exampleTrees, "tree", "trees/tree")+" types_gen.go")
	edit(t, w.Dir(), metaFile, ` GoPackage="example.com/keep" GoName="Soldier"`, "")
	run(t, must(workspace.Open(w.Path()))(t), onlyGo)
	expect(t, filesIn(t, dir), "bindings_gen.go guard_agent.go "+exampleTrees+" types_gen.go")
}

func TestAnotherPackageCalledTreesIsLeftAlone(t *testing.T) {
	w, dir := example(t), t.TempDir()
	below := run(t, w, export.Options{Formats: onlyGo.Formats, GoDir: filepath.Join(dir, "trees")}).GoDir
	before := goFiles(t, below)
	expect(t, run(t, w, export.Options{Formats: onlyGo.Formats, GoDir: dir}).Exported, w.Trees())
	expect(t, goFiles(t, below), before)
}

func TestATreeIsGeneratedAgainWithItsSubtree(t *testing.T) {
	w := example(t)
	run(t, w, onlyGo)
	written := strings.Join(run(t, w, export.Options{Formats: onlyGo.Formats, Trees: []string{"investigate"}}).Files, " ")
	holds(t, written, "tree_investigate_gen.go", "tree_guard_gen.go")
	expect(t, strings.Contains(written, "tree_gatekeeper_gen.go"), false)
}
