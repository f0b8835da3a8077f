package workspace_test

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/testdata/shared"
	"github.com/espalier-bt/espalier/workspace"
)

func corpus(t *testing.T) []*workspace.Workspace {
	var all []*workspace.Workspace
	ok(t, filepath.WalkDir(shared.Path(t, "behaviac/corpus"), func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, workspace.Suffix) {
			all = append(all, must(workspace.Open(path))(t))
		}
		return err
	}))
	equal(t, len(all), 32)
	return all
}

func TestCorpusChecksCleanAndSerialisesTheSame(t *testing.T) {
	trees, prefabs := 0, map[string]bool{}
	for _, w := range corpus(t) {
		same := func(path string, data []byte) {
			if string(data) != read(t, path) {
				t.Errorf("%s is not written back as it was", path)
			}
		}
		for _, problem := range w.Check() {
			if problem.Severity == diag.Error {
				t.Error(problem)
			}
		}
		same(w.Path(), w.Bytes())
		same(w.MetaPath(), w.Meta().Bytes())
		for _, d := range w.Documents() {
			if same(d.Path(), d.Bytes()); d.IsPrefab() {
				prefabs[d.Path()] = true
			} else {
				trees++
			}
		}
	}
	equal(t, trees, 350)
	equal(t, len(prefabs), 3)
}

func TestCorpusMeetsFewRepairs(t *testing.T) {
	counts := map[string]int{}
	for _, w := range corpus(t) {
		for _, problem := range w.Check() {
			if isRepair(problem) {
				counts[problem.Code]++
			}
		}
	}
	equal(t, fmt.Sprint(counts), "map[behaviac-end:6 behaviac-local-item:1 behaviac-planning:2]")
}

func TestCorpusOneValueChangesOneLine(t *testing.T) {
	edits := 0
	for _, w := range corpus(t) {
		for _, name := range w.Trees() {
			d := must(w.Tree(name))(t)
			before := read(t, d.Path())
			for n := range d.Root().All() {
				field := firstOperand(n)
				if field == "" || n.Prefab().Name != "" || n.Parent().Prefab().Name != "" {
					continue
				}
				ok(t, d.Set(n, field, "const int 12345")) // mostly an error, which must not touch NoError either
				if lines := changedLines(before, string(d.Bytes())); lines != 1 {
					t.Errorf("%s: setting %s of #%d changes %d lines", d.Path(), field, n.ID(), lines)
				}
				ok(t, d.Undo())
				edits++
			}
			equal(t, string(d.Bytes()), before)
		}
	}
	if t.Logf("%d edits", edits); edits < 1000 {
		t.Errorf("only %d edits were tried", edits)
	}
}

func firstOperand(n *workspace.Node) string {
	for _, field := range n.Class().Fields {
		if field.Kind == meta.OperandField && field.Stage == meta.Everywhere {
			return field.Name
		}
	}
	return ""
}
