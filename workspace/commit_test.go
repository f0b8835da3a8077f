package workspace_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/workspace"
)

func TestWhatARenameReachesCanBeInConflictAndKeepsBothVersions(t *testing.T) {
	const scenario = `{"version": 1, "tree": "main", "steps": []}`
	for _, name := range []string{"trees/main.xml", "main.scenario.json"} {
		d := open(t, tree(noop), files{"main.scenario.json": scenario})
		w := d.Workspace()
		path := filepath.Join(w.Dir(), name)
		theirs := read(t, path) + "\n"
		ok(t, d.Rename("other"))
		write(t, path, theirs)
		equal(t, workspace.IsConflict(w.Save(w.Unsaved()...)), true)
		equal(t, len(w.Unsaved()), 2)
		equal(t, w.Refresh().Conflicts, true)
		conflicts := w.Conflicts()
		if len(conflicts) != 1 || conflicts[0].Path != path {
			t.Fatalf("the conflicts over %s are %v", name, conflicts)
		}
		equal(t, read(t, must(conflicts[0].KeepMine())(t)), theirs)
		ok(t, w.Save(w.Unsaved()...))
		equal(t, strings.Join(must(workspace.Open(w.Path()))(t).Trees(), " "), "other")
		equal(t, read(t, filepath.Join(w.Dir(), "main.scenario.json")), strings.Replace(scenario, "main", "other", 1))
	}
}
