package workspace_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/testdata/declare"
	"github.com/espalier-bt/espalier/workspace"
)

func placeholders(w *workspace.Workspace) string { return strings.Join(w.Meta().Placeholders(), " ") }

func TestANewMethodIsAPlaceholderUntilItIsMarked(t *testing.T) {
	d := open(t, tree(node(`Action Id="0" Method="Self.Npc::Shout(2)" ResultOption="BT_SUCCESS"`)))
	w, types := d.Workspace(), d.Workspace().Types()
	previewed := w.Meta()
	equal(t, d.Check().HasErrors(), true)

	ok(t, declare.Method(w, "Npc", "Shout", "", declare.Param("type", "int")))
	equal(t, d.Check().HasErrors(), false)
	equal(t, placeholders(w), "Npc::Shout")
	equal(t, previewed.Agent("Npc").Method("Shout"), nil)
	ok(t, types.Save())
	equal(t, placeholders(must(workspace.Open(w.Path()))(t)), "Npc::Shout")

	saved := read(t, w.MetaPath())
	ok(t, errors.Join(types.MarkImplemented("Boss::Shout"), types.Save()))
	equal(t, placeholders(w), "")
	equal(t, changedLines(saved, read(t, w.MetaPath())), 1)
	ok(t, types.MarkImplemented("Npc::Shout"))
	equal(t, types.Modified(), false)

	ok(t, types.Undo())
	equal(t, placeholders(w), "Npc::Shout")
	ok(t, errors.Join(types.Undo(), types.Save()))
	equal(t, read(t, w.MetaPath()), fixtureMeta)
	equal(t, d.Check().HasErrors(), true)
	ok(t, types.Redo())
	equal(t, d.Check().HasErrors(), false)
}

func TestARefusedEditOfTheTypesChangesNothing(t *testing.T) {
	w := must(workspace.Open(project(t, nil)))(t)
	types := w.Types()
	ok(t, errors.Join(declare.Method(w, "Boss", "Roar", ""), types.Save()))
	before := w.Meta()
	refused(t, declare.Method(w, "Boss", "Walk", ""), "Walk is taken")
	refused(t, declare.Method(w, "Npc", "Roar", ""), "Roar is taken")
	refused(t, declare.Method(w, "Npc", "a(b", ""), "cannot be a name")
	refused(t, declare.Method(w, "Npc", "Shout", "", declare.Param("", "int")), "cannot be a name")
	refused(t, declare.Method(w, "Npc", "Shout", "", declare.Param("n", "vector<Cat>")), "vector<Cat> of n is not declared")
	refused(t, declare.Method(w, "Npc", "Shout", "", declare.Param("n", "int"), declare.Param("n", "bool")), "n is taken")
	refused(t, declare.Method(w, "Npc", "Shout", "Cat"), "Cat of Shout is not declared")
	refused(t, types.MarkImplemented("Boss::Roar", "Boss::Purr"), "no method or custom node Boss::Purr")
	equal(t, w.Meta(), before)
	equal(t, placeholders(w), "Boss::Roar")
	equal(t, types.Modified(), false)

	bare := must(workspace.Open(project(t, files{"trees/behaviac_meta/game.meta.xml": ""})))(t)
	refused(t, declare.Method(bare, "Npc", "Shout", ""), "has no meta")
}

func TestOneCommandCanChangeTheTypesAndATree(t *testing.T) {
	d := open(t, tree(node(`Action Id="0" Method="Self.Npc::Walk()" ResultOption="BT_SUCCESS"`)))
	w, before := d.Workspace(), string(d.Bytes())
	addAndCall := func(failure error) error {
		return w.Group(diag.Term("New action"), func() error {
			return errors.Join(declare.Method(w, "Npc", "Shout", ""), d.Set(d.Node(0), "Method", "Self.Npc::Shout()"), failure)
		})
	}
	untouched := func() {
		t.Helper()
		equal(t, placeholders(w), "")
		equal(t, w.Types().Modified(), false)
		equal(t, string(d.Bytes()), before)
	}
	refused(t, addAndCall(errors.New("no luck")), "no luck")
	untouched()

	ok(t, errors.Join(addAndCall(nil), w.Types().MarkImplemented("Npc::Shout")))
	refused(t, d.Undo(), "game.meta.xml, which has been edited since")
	ok(t, errors.Join(w.Types().Undo(), d.Undo()))
	untouched()
	ok(t, w.Types().Redo())
	equal(t, d.Modified() && !d.Check().HasErrors(), true)
}

func TestUnsavedTypesAndAGamesDeclarationsBothSurviveAConflict(t *testing.T) {
	w := must(workspace.Open(project(t, nil)))(t)
	types, theirs := w.Types(), strings.Replace(fixtureMeta, "Door", "Gate", 1)
	ok(t, declare.Method(w, "Npc", "Shout", ""))
	write(t, w.MetaPath(), theirs)
	_, err := w.ReloadMeta()
	equal(t, workspace.IsConflict(err), true)
	equal(t, workspace.IsConflict(types.Save()), true)
	equal(t, placeholders(w), "Npc::Shout")
	equal(t, read(t, w.MetaPath()), theirs)

	ok(t, errors.Join(types.Reload(), types.Undo()))
	equal(t, string(w.Meta().Bytes()), theirs)
}
