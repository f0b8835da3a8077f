package workspace_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

// countsUp has a Sequence 1 that uses the local a, but not b.
var countsUp = source("Npc", locals("Name='a' Type='System.Int32' DefaultValue='7'", "Name='b' Type='System.Int32' DefaultValue='0'"),
	kids(node("Selector", kids(node("Sequence", kids(node("Assignment Opl='int Self.Npc::a' Opr='const int 1'"), node("Wait Time='const float 5'")))))))

func prefab(t failer, d *workspace.Document, name string) *workspace.Document {
	return must(d.Workspace().Prefab(name))(t)
}

func localValues(d *workspace.Document) (names string) {
	for _, l := range d.Locals() {
		names += l.Name + "=" + l.Default + " "
	}
	return names
}

func TestASavedBranchBecomesAnInstanceWithItsLocals(t *testing.T) {
	d := open(t, countsUp, files{"trees/other.xml": tree(node("Selector"))})
	count := must(d.SaveAsPrefab(d.Node(1), "steps/count"))(t)
	equal(t, shape(count.Root()), "Sequence1(Assignment2 Wait3)")
	equal(t, localValues(count)+brief(count.Check()), "a=7 ")
	equal(t, d.Node(3).Prefab(), workspace.PrefabLink{Name: "../Prefabs/steps/count", NodeID: 3})
	ok(t, d.Save())
	saved := read(t, d.Path())
	equal(t, strings.Contains(saved, `Text="Prefab[count]"`) && !strings.Contains(saved, "Wait"), true)
	equal(t, model(reopen(t, d)), model(d))
	_, err := d.SaveAsPrefab(d.Node(0), "steps/Count")
	refused(t, err, "already")
	refused(t, d.CanSaveAsPrefab(d.Node(3)), "break")

	other := must(d.Workspace().Tree("other"))(t)
	ok(t, other.AddLocal(workspace.Local{Name: "a", Type: meta.String}))
	refused(t, other.Admits(count), "the local a has the type string")
	ok(t, other.Undo())
	must(other.InsertPrefab(count, at(other, workspace.AsChild, 0)))(t)
	equal(t, localValues(other)+brief(other.Check()), "a=7 W single-child Selector")

	ok(t, d.Undo())
	equal(t, string(d.Bytes()), countsUp)
}

func TestANewLocalOfAPrefabReachesClosedTrees(t *testing.T) {
	d := open(t, twice, prefabs)
	flee := prefab(t, d, "flee")
	ok(t, errors.Join(flee.AddLocal(workspace.Local{Name: "delay", Type: meta.Float, Default: "3"}), flee.Set(flee.Node(2), "Time", "float Self.Npc::delay"), flee.Save()))
	d = reopen(t, d)
	equal(t, localValues(d)+brief(d.Check())+string(d.Bytes()), "delay=3 "+twice)
	refused(t, d.RemoveLocal("delay"), "prefab")
	ok(t, errors.Join(d.Break(d.Node(7)), d.Break(d.Node(8)), d.Save()))
	equal(t, localValues(reopen(t, d)), "delay=3 ")
}

func TestApplyReachesOtherInstancesAndSparesTheirOverrides(t *testing.T) {
	d := open(t, twice, prefabs)
	flee, before := prefab(t, d, "flee"), prefabs["Prefabs/flee.xml"]
	ok(t, errors.Join(d.Set(d.Node(2), "Time", "const float 9"), d.SetEnabled(d.Node(10), false), d.Apply(d.Node(2))))
	equal(t, changedLines(before, string(flee.Bytes())), 1)
	equal(t, d.Node(6).Settings().Text("Time"), "const float 9")
	equal(t, d.Node(7).Strays() || d.Node(10).Enabled() || !d.Node(4).Enabled(), false)

	ok(t, d.Move(d.Node(2), at(d, workspace.After, 11)))
	must(d.Insert(class("End"), at(d, workspace.AsChild, 7)))(t)
	ok(t, d.Apply(d.Node(7)))
	equal(t, shape(flee.Root()), "Sequence0[Precondition1](DecoratorNot3(Noop4) Wait2 End5)")
	equal(t, len(d.Node(8).Children()), 3)
	saveAll(t, d.Workspace())
	equal(t, model(reopen(t, d)), model(d))
	for range 6 {
		ok(t, d.Undo())
	}
	equal(t, string(d.Bytes())+string(flee.Bytes()), twice+before)
}

func TestRevertANodeOrAWholeInstance(t *testing.T) {
	d := open(t, twice, prefabs)
	before := model(d)
	added := must(d.Insert(class("End"), at(d, workspace.AsChild, 7)))(t)
	ok(t, errors.Join(d.Set(d.Node(2), "Time", "const float 9"), d.Delete(d.Node(11), d.Node(0))))
	refused(t, d.Revert(added), "no node of a prefab")
	ok(t, d.Revert(d.Node(7)))
	equal(t, len(d.Node(7).Overrides()) == 1 && d.Node(2).IsOverridden() && !d.Holds(added), true)
	ok(t, d.Save())

	d = reopen(t, d)
	ok(t, d.RevertInstance(d.Node(2)))
	equal(t, model(d), before)
	equal(t, strings.Contains(string(d.Bytes()), "Wait"), false)
}

func TestBreakKeepsNestedInstancesLinked(t *testing.T) {
	d := open(t, tree(stub("Selector", "outer", 50, 20)), prefabs)
	ok(t, errors.Join(d.Break(d.Node(22)), d.Save()))
	outer, flee := prefab(t, d, "outer"), prefab(t, d, "flee")
	ok(t, errors.Join(outer.Delete(outer.Node(22)), flee.Delete(flee.Node(2))))
	saveAll(t, d.Workspace())
	equal(t, shape(reopen(t, d).Root()), "Selector50(Sequence21[Precondition1](DecoratorNot3(Noop4)) True22)")
	refused(t, d.Break(d.Node(22)), "not part of")
}

func TestANestedInstanceKeepsItsCommentWhenItsParentIsOverridden(t *testing.T) {
	d := open(t, tree(stub("Selector", "outer", 50, 20)), prefabs)
	outer := prefab(t, d, "outer")
	ok(t, errors.Join(outer.SetComment(outer.Node(21), workspace.Comment{Text: "run"}), d.Delete(d.Node(22))))
	ok(t, prefab(t, d, "flee").Delete(prefab(t, d, "flee").Node(2)))
	equal(t, d.Node(21).Comment().Text, "run")
}

func TestNoPrefabComesToContainItself(t *testing.T) {
	d := open(t, twice, prefabs)
	outer, flee := prefab(t, d, "outer"), prefab(t, d, "flee")
	refused(t, flee.Admits(flee), "contain itself")
	refused(t, flee.Admits(outer), "contain itself")
	for _, inner := range []*workspace.Document{flee, outer} {
		must(d.InsertPrefab(inner, at(d, workspace.AsChild, 7)))(t)
		refused(t, d.Apply(d.Node(7)), "contain itself")
		ok(t, d.Undo())
	}
	ok(t, outer.Delete(outer.Node(21)))
	must(flee.InsertPrefab(outer, at(flee, workspace.AsChild, 0)))(t)
	equal(t, flee.Check().HasErrors(), false)
	refused(t, outer.Undo(), "contain itself")
	ok(t, errors.Join(flee.Undo(), outer.Undo()))
	equal(t, brief(d.Workspace().Check()), "")
}

func TestPrefabCommandsUndoExactlyAndSaveTheModel(t *testing.T) {
	seed(t)
	text := tree(node("Parallel Id='0'", kids(stub("Selector", "outer", 1, 20), stub("Sequence", "flee", 2, 0), stub("Sequence", "flee", 3, 0), node("Sequence Id='40'", kids(node("True Id='41'"))))))
	rapid.Check(t, func(r *rapid.T) {
		d := open(t, text, prefabs)
		all := d.Workspace().Documents()
		each := func(word func(*workspace.Document) string) (words string) {
			for _, doc := range all {
				words += word(doc)
			}
			return words
		}
		same := func(what, want, got string) {
			if diff := cmp.Diff(want, got); diff != "" {
				r.Fatalf("%s (-want +got):\n%s", what, diff)
			}
		}
		bytes := func(doc *workspace.Document) string { return string(doc.Bytes()) }
		original, steps := each(bytes), 0
		for i := range rapid.IntRange(1, 20).Draw(r, "steps") {
			before := each(model)
			err := pick(r, func() error { return randomEdit(r, d, false) }, func() error { return randomPrefabEdit(r, d) }, func() error { return d.Apply(someNode(r, d)) },
				func() error { _, err := d.SaveAsPrefab(someNode(r, d), fmt.Sprint("new", i)); return err })()
			if _ = d.Workspace().Check(); err != nil {
				same("after a refusal", before, each(model))
			}
		}
		edited := each(model)
		for _, more := d.UndoTitle(); more; _, more = d.UndoTitle() {
			ok(r, d.Undo())
			steps++
		}
		same("undone", original, each(bytes))
		for range steps {
			ok(r, d.Redo())
		}
		same("redone", edited, each(model))
		saveAll(r, d.Workspace())
		same("saved and loaded", model(d), model(reopen(r, d)))
	})
}

func someNode(t *rapid.T, d *workspace.Document) *workspace.Node {
	return pick(t, slices.Collect(d.Root().All())...)
}

// randomPrefabEdit tries one of the commands on instances that change no other file.
func randomPrefabEdit(t *rapid.T, d *workspace.Document) error {
	n := someNode(t, d)
	return pick(t, d.Revert, d.RevertInstance, d.Break, func(n *workspace.Node) error {
		_, err := d.InsertPrefab(pick(t, d.Workspace().Documents()...), workspace.Place{Target: n, Where: pick(t, workspace.AsChild, workspace.After, workspace.AsParent)})
		return err
	})(n)
}

func TestAPrefabOfADetachedBranchIsEnabled(t *testing.T) {
	d := open(t, countsUp)
	ok(t, d.Move(d.Node(1), workspace.Place{Target: d.Root(), Where: workspace.Apart}))
	equal(t, must(d.SaveAsPrefab(d.Node(1), "count"))(t).Top().Enabled() && !d.Node(1).Enabled(), true)
}
