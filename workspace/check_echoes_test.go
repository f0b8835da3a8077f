package workspace_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/testdata/shared"
	"github.com/espalier-bt/espalier/workspace"
)

func TestABrokenMetaAddsNoProblemButItsOwn(t *testing.T) {
	compare := func(t *testing.T, w *workspace.Workspace) {
		before := w.Check()
		write(t, w.MetaPath(), "<meta")
		after := must(workspace.Open(w.Path()))(t).Check()
		equal(t, after[0].File, w.MetaPath())
		for _, p := range after[1:] {
			if !slices.ContainsFunc(before, func(old diag.Diagnostic) bool { return old.File == p.File && old.Node == p.Node && old.Code == p.Code }) {
				t.Error(p)
			}
		}
	}
	t.Run("example", func(t *testing.T) { compare(t, must(workspace.CreateFrom(t.TempDir(), assets.Example()))(t)) })
	t.Run("behaviac", func(t *testing.T) {
		dir := t.TempDir()
		ok(t, os.CopyFS(dir, os.DirFS(shared.Path(t, "behaviac/corpus"))))
		compare(t, must(workspace.Open(filepath.Join(dir, "test", "btunittest", "BehaviacData")))(t))
	})
}

func TestWithNoMetaATreeKeepsItsOwnProblems(t *testing.T) {
	d := open(t, tree(node("Sequence")), files{"trees/behaviac_meta/game.meta.xml": ""})
	problems := d.Workspace().Check()
	equal(t, len(problems), 2)
	equal(t, problems[0].Code+" "+problems[1].Code, "missing-meta missing-child")
}

func TestAnUnknownMethodIsNotAlsoUnjudged(t *testing.T) {
	problems := open(t, tree(node("Action Method='Self.Npc::Wlak()' ResultOption='BT_INVALID'"))).Check()
	equal(t, len(problems), 1)
	equal(t, problems[0].Code, "bad-operand")
}
