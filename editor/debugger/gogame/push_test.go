package gogame_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/export"
)

// rewrite changes a file of the workspace, as another editor would.
func (r *rig) rewrite(path string, replacements ...string) {
	data, err := os.ReadFile(path)
	must(r.t, err)
	changed := strings.NewReplacer(replacements...).Replace(string(data))
	if changed == string(data) {
		r.t.Fatalf("%s has none of %q", path, replacements)
	}
	must(r.t, os.WriteFile(path, []byte(changed), 0o644))
	r.workspace.Refresh()
}

// editGuard returns the hash of the new version.
func (r *rig) editGuard(replacements ...string) string {
	r.rewrite(filepath.Join(r.workspace.SourceDir(), "guard.xml"), replacements...)
	document, err := r.workspace.Tree("guard")
	must(r.t, err)
	tree, err := export.Tree(document)
	must(r.t, err)
	return tree.Hash()
}

func (r *rig) wantNewVersion(want string) {
	r.t.Helper()
	if got := r.step().Hashes["guard"]; got != want {
		r.t.Errorf("the frame announces the version %q, not %q", got, want)
	}
}

func TestAPushedTreeLastsUntilItIsExportedAnew(t *testing.T) {
	r := newRig(t)
	r.stopAt(guard, entering("guard", moveToGate))
	must(t, r.Push("guard"))
	r.awaitNotice("changed no tree")

	pushed := r.editGuard("Who goes there?", "站住！")
	must(t, r.Push("guard"))
	r.awaitNotice("has taken up guard")
	r.wantNewVersion(pushed)
	_, err := r.library.Reload()
	must(t, err)
	r.wantNewVersion("")

	exported := r.editGuard("站住！", "Halt, friend")
	r.export()
	_, err = r.library.Reload()
	must(t, err)
	r.wantNewVersion(exported)
}

func TestAPushBringsItsTypesOrChangesNothing(t *testing.T) {
	r := newRig(t)
	r.stopAt(guard, entering("guard", moveToGate))
	r.rewrite(r.workspace.MetaPath(), `<Member Name="shells"`, `<Member Name="rounds"`, `<Member Name="stamina"`,
		`<Member Name="unease" Class="Guard" Type="int" TypeFullName="System.Int32" IsCustomized="true" defaultvalue="0" Public="true" /><Member Name="stamina"`)
	hash := r.editGuard("Guard::alertness", "Guard::unease")
	must(t, r.Push("guard"))
	r.awaitNotice("shells")
	_, err := r.library.Reload()
	must(t, err)
	r.wantNewVersion("")

	r.rewrite(r.workspace.MetaPath(), `Name="rounds"`, `Name="shells"`)
	must(t, r.Push("guard"))
	r.awaitNotice("has taken up the types")
	r.wantNewVersion(hash)
	must(t, r.Set("unease", "7"))
	if f := r.step(); !changes(f, "unease", "7") {
		t.Errorf("the new variable has not changed in %+v", f)
	}
	if err := r.Push("nothing"); err == nil {
		t.Error("a tree that does not exist was pushed")
	}
}
