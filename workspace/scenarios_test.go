package workspace_test

import (
	"path/filepath"
	"testing"

	"github.com/espalier-bt/espalier/workspace"
)

func TestRenamesReachTheChecksOfAScenario(t *testing.T) {
	const name = "tests/loose.scenario.json"
	w := open(t, tree(node("Noop")), files{"trees/side.xml": tree(node("Noop")), name: `{"tree": "main",
	 "checks": [{"var": "hp", "op": ">=", "value": 0, "when": "always"}, {"call": "Judge(3)", "when": "never"}],
	 "steps": [{"force": [{"tree": "side", "id": 0, "result": "free"}], "set": {"laps": 1},
	  "checks": [{"tree": "side", "id": 0, "is": "running"}, {"var": "side:laps", "value": 2}]}]}`}).Workspace()
	main, side := must(w.Tree("main"))(t), must(w.Tree("side"))(t)
	laps := workspace.Local{Name: "laps", Type: w.Meta().Type("int")}
	ok(t, main.AddLocal(laps))
	ok(t, side.AddLocal(laps))
	equal(t, places(side.LocalUsages("laps")), name)

	ok(t, w.Rename("Npc::hp", "health"))
	ok(t, w.Rename("Npc::Judge", "Weigh"))
	laps.Name = "rounds"
	ok(t, side.EditLocal("laps", laps))
	ok(t, w.Rename("side", "errand"))
	saveAll(t, w)
	holds(t, read(t, filepath.Join(w.Dir(), name)), `"var": "health"`, `"call": "Weigh(3)"`,
		`"force": [{"tree": "errand"`, `"set": {"laps": 1}`, `"checks": [{"tree": "errand"`, `"var": "errand:rounds"`)

	laps.Name = "turns"
	ok(t, main.EditLocal("laps", laps))
	saveAll(t, w)
	holds(t, read(t, filepath.Join(w.Dir(), name)), `"set": {"turns": 1}`, `"var": "errand:rounds"`)
}
