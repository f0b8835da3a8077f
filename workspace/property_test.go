package workspace_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

// model words all that a document says. The ids that come from prefabs are left
// out: files do not hold them, and each load gives them out anew. By behaviac's
// rules an attachment from a prefab can even take the id of a later node.
func model(d *workspace.Document) string {
	var b strings.Builder
	for _, l := range d.Locals() {
		fmt.Fprintln(&b, l.Name, l.DisplayName, l.Type, l.Default, l.Hidden)
	}
	displaced := false
	for n := range d.Root().All() {
		displaced = displaced || n.IsAttachment() && n.Parent().Prefab().Name != ""
		for above := n; above != nil; above = above.Parent() {
			b.WriteByte('.')
		}
		x, y := n.Position()
		fmt.Fprint(&b, n.Connector(), n.Class().Name, n.Enabled(), n.Comment(), n.Label(), n.Prefab(), x, y)
		if n.Prefab().Name == "" && !n.IsAttachment() && !displaced {
			fmt.Fprint(&b, " #", n.ID())
		}
		for _, field := range n.Class().Fields {
			fmt.Fprintf(&b, " %q", n.Settings().Text(field.Name))
		}
		b.WriteByte('\n')
	}
	return b.String()
}

func pick[T any](t *rapid.T, from ...T) T {
	return from[rapid.IntRange(0, len(from)-1).Draw(t, "pick")]
}

// randomEdit tries one command. Many are refused, which must change nothing.
func randomEdit(t *rapid.T, d *workspace.Document, maySave bool) error {
	save := d.Save
	if !maySave {
		save = d.Undo
	}
	some := func() *workspace.Node { return pick(t, slices.Collect(d.Root().All())...) }
	someClass := func() *meta.Class {
		return pick(t, slices.DeleteFunc(slices.Clone(meta.Classes()), func(c *meta.Class) bool { return d.Allows(c) != nil })...)
	}
	place := func() workspace.Place {
		return workspace.Place{Target: some(), Where: pick(t, workspace.AsChild, workspace.Before, workspace.After, workspace.AsParent, workspace.Apart), X: pick(t, 0., 9)}
	}
	local := func() workspace.Local {
		return workspace.Local{Name: pick(t, "a", "b", "c"), Type: pick(t, meta.Int, meta.String, meta.VectorOf(meta.Float))}
	}
	drop := func(_ *workspace.Node, err error) error { return err }
	insert := func() error { return drop(d.Insert(someClass(), place())) }
	move := func() error { return d.Move(some(), place()) }
	set := func() error { return randomSetting(t, d, some()) }
	return pick(t, insert, insert, move, move, set, set, d.Undo, d.Redo, save,
		func() error { return d.Delete(some(), some()) },
		func() error { return d.SetEnabled(some(), pick(t, true, false)) },
		func() error {
			return d.SetComment(some(), workspace.Comment{Text: pick(t, "", "狼 <&>\n\"'"), Background: pick(t, "", "Red")})
		},
		func() error { return drop(d.Attach(some(), class(pick(t, "Precondition", "Effector", "Event")))) },
		func() error { return d.MoveAttachment(some(), some(), pick(t, 0, 1, 5)) },
		func() error { return drop(d.Connect(some(), some(), nil)) },
		func() error { return d.SetPosition(some(), pick(t, -1.5, 30), 7) },
		func() error { return d.SetStart(some()) },
		func() error { return d.SetEnd(some(), pick(t, true, false)) },
		func() error { return d.SetOrder(some(), pick(t, -1, 1, 5)) },
		func() error { return drop(d.AddTreeState(pick(t, d.Workspace().Documents()...), 3, 4)) },
		func() error { return randomPrefabEdit(t, d) },
		func() error { return d.SetLabel(some(), pick(t, "", "巡逻")) },
		func() error { return drop(d.ChangeClass(some(), someClass())) },
		func() error {
			clip, err := d.Copy(some(), some())
			if err == nil {
				_, err = d.Paste(clip, place())
			}
			return err
		},
		func() error { return d.AddLocal(local()) },
		func() error { return d.EditLocal(local().Name, local()) },
		func() error { return d.RemoveLocal(local().Name) },
	)()
}

func randomSetting(t *rapid.T, d *workspace.Document, n *workspace.Node) error {
	if len(n.Class().Fields) == 0 {
		return nil
	}
	field := pick(t, n.Class().Fields...)
	texts := []string{"", "true", "3", "const int 3", "Npc", "main", `const string "sub/fine"`}
	for _, o := range d.Scope().Candidates() {
		texts = append(texts, o.String())
	}
	if field.Kind == meta.ChoiceField {
		texts = []string{pick(t, field.Choices...).Value}
	}
	return d.Set(n, field.Name, pick(t, texts...))
}

func seed(t *testing.T) {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		ok(t, seed.Set("1"))
	}
}

func TestEditsOfATreeAndItsPrefabsUndoInAnyOrder(t *testing.T) {
	seed(t)
	text := tree(node("Parallel Id='0'", kids(stub("Selector", "outer", 1, 20), stub("Sequence", "flee", 2, 0))))
	start := open(t, text, prefabs)
	rapid.Check(t, func(t *rapid.T) {
		d := reopen(t, start)
		all, before := d.Workspace().Documents(), model(d)
		for range rapid.IntRange(1, 30).Draw(t, "steps") {
			_ = randomEdit(t, pick(t, all...), false) // a refusal is one more step
			_ = d.Check()                             // must cope with every state
		}
		// A step that reshaped instances waits for the later steps of their trees.
		for order, progress := rapid.Permutation(all).Draw(t, "order"), true; progress; {
			progress = false
			for _, edited := range order {
				for _, more := edited.UndoTitle(); more && edited.Undo() == nil; _, more = edited.UndoTitle() {
					progress = true
				}
			}
		}
		if diff := cmp.Diff(before+text, model(d)+string(d.Bytes())); diff != "" {
			t.Fatalf("undone (-want +got):\n%s", diff)
		}
	})
}

func TestAnyCommandsUndoExactlyAndSaveTheModel(t *testing.T) {
	seed(t)
	for name, text := range map[string]string{
		"tree":    source("Npc", locals("Name='a' Type='System.Int32' DefaultValue='1'"), kids(node("Task Prototype='Self.Npc::alarm(0)'", kids(node("Sequence", kids(lottery, pair)))))),
		"prefabs": twice,
		"plain":   tree(node("Parallel Id='0'", kids(stub("Selector", "plain", 1, 0), stub("Selector", "plain", 2, 0), node("True Id='3'")))),
		"nested":  tree(node("Parallel Id='0'", kids(stub("Selector", "outer", 1, 20), stub("Sequence", "flee", 2, 0)))),
		"machine": machine(state(node("TransitionCondition TargetFSMNodeId='101' "+compare)), node("WaitState Id='101' Name='b'")),
		"foreign": foreign,
	} {
		start := open(t, text, prefabs, neighbors)
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			ok(t, os.WriteFile(start.Path(), []byte(text), 0o666))
			checkCommands(t, reopen(t, start), text)
		}))
	}
}

func checkCommands(t *rapid.T, d *workspace.Document, text string) {
	same := func(what, want, got string) {
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("%s (-want +got):\n%s", what, diff)
		}
	}
	for range rapid.IntRange(1, 40).Draw(t, "steps") {
		if before := model(d); randomEdit(t, d, true) != nil {
			same("after a refusal", before, model(d))
		}
		_ = d.Check() // must cope with every state
	}
	edited := model(d)
	ok(t, d.Save())
	same("saved and loaded", edited, model(reopen(t, d)))
	steps := 0
	for _, more := d.UndoTitle(); more; _, more = d.UndoTitle() {
		ok(t, d.Undo())
		steps++
	}
	same("undone", text, string(d.Bytes()))
	for range steps {
		ok(t, d.Redo())
	}
	same("redone", edited, model(d))
}
