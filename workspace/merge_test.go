package workspace_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/workspace"
)

// A sideEdit is what one side of a merge does to a document.
type sideEdit func(*workspace.Document) error

func inTurn(edits ...sideEdit) sideEdit {
	return func(d *workspace.Document) (err error) {
		for _, edit := range edits {
			err = errors.Join(err, edit(d))
		}
		return err
	}
}

func sets(id int, field, text string) sideEdit {
	return func(d *workspace.Document) error { return d.Set(d.Node(id), field, text) }
}

func waits(id, time int) sideEdit { return sets(id, "Time", fmt.Sprint("const float ", time)) }

func notes(id int, text string) sideEdit {
	return func(d *workspace.Document) error { return d.SetComment(d.Node(id), workspace.Comment{Text: text}) }
}

func deletes(id int) sideEdit {
	return func(d *workspace.Document) error { return d.Delete(d.Node(id)) }
}

func moves(id int, where workspace.Where, target int) sideEdit {
	return func(d *workspace.Document) error {
		return d.Move(d.Node(id), workspace.Place{Target: d.Node(target), Where: where})
	}
}

func adds(name string, where workspace.Where, target int) sideEdit {
	return func(d *workspace.Document) error {
		_, err := d.Insert(class(name), workspace.Place{Target: d.Node(target), Where: where})
		return err
	}
}

func becomes(id int, name string) sideEdit {
	return func(d *workspace.Document) error {
		_, err := d.ChangeClass(d.Node(id), class(name))
		return err
	}
}

// addsState adds a named state, and a transition to it from a state, or else makes it the start.
func addsState(name string, from int) sideEdit {
	return func(d *workspace.Document) error {
		added, err := d.AddState(class("State"), 0, 0)
		if err != nil {
			return err
		}
		if from == workspace.RootID {
			err = d.SetStart(added)
		} else {
			_, err = d.Connect(d.Node(from), added, class("AlwaysTransition"))
		}
		return errors.Join(err, d.Set(added, "Name", name))
	}
}

func declares(name string) sideEdit {
	return func(d *workspace.Document) error {
		return d.AddLocal(workspace.Local{Name: name, Type: d.Locals()[0].Type})
	}
}

// gist is the shape, with the values that the edits above can change.
func gist(d *workspace.Document) string {
	text := shape(d.Root())
	for n := range d.Root().All() {
		if time := strings.TrimPrefix(n.Settings().Text("Time"), "const float "); n.Class().Name == "Wait" && time != "5" {
			text += fmt.Sprintf(" %d=%s", n.ID(), time)
		}
		if note := n.Comment().Text; note != "" && !strings.HasPrefix(note, "Prefab[") {
			text += fmt.Sprintf(" %d:%s", n.ID(), note)
		}
		if state := n.Target(); state != nil {
			text += fmt.Sprintf(" %d>%s", n.ID(), state.Settings().Text("Name"))
		}
	}
	for _, l := range d.Locals() {
		text += " $" + l.Name
	}
	return text
}

// holding opens a document afresh with other content.
func holding(t failer, d *workspace.Document, data []byte) *workspace.Document {
	t.Helper()
	ok(t, overwrite(d.Path(), data))
	return reopen(t, d)
}

var (
	napping   = node("Wait Time='const float 5'")
	mergeTree = tree(node("Selector Id='1'", kids(
		node("Sequence Id='2'", kids(node("Wait Id='3' Time='const float 5'"), node("Noop Id='4'"))),
		node("Parallel Id='5'", kids(node("True Id='6'"), node("False Id='7'"))), node("DecoratorNot Id='8'"))))
	mergeMachine = source("Npc", node("StartCondition Id='1' TargetFSMNodeId='2'"), in(workspace.States,
		node("State Id='2' Name='a'", node("AlwaysTransition Id='3' TargetFSMNodeId='4'")), node("State Id='4' Name='b'"), node("State Id='5' Name='c'")))
	mergeInstance = tree(node("Parallel Id='10'", kids(stub("Sequence", "flee", 11, 0), node("True Id='12'"))))
)

func TestMergeCases(t *testing.T) {
	const child, after, before = workspace.AsChild, workspace.After, workspace.Before
	placesFlee := func(where workspace.Where) sideEdit {
		return func(d *workspace.Document) error {
			_, err := d.InsertPrefab(must(d.Workspace().Prefab("flee"))(t), workspace.Place{Target: d.Node(1), Where: where})
			return err
		}
	}
	for name, c := range map[string]struct {
		base         string
		ours, theirs sideEdit
		// want is the gist of a clean merge, or the conflict followed by the gist for each side.
		want []string
	}{
		"different nodes": {mergeTree, waits(3, 1), deletes(6),
			[]string{"Selector1(Sequence2(Wait3 Noop4) Parallel5(False7) DecoratorNot8) 3=1"}},
		"different fields": {mergeTree, waits(3, 1), notes(3, "why"),
			[]string{"Selector1(Sequence2(Wait3 Noop4) Parallel5(True6 False7) DecoratorNot8) 3=1 3:why"}},
		"the same edit": {mergeTree, inTurn(waits(3, 1), adds("Noop", child, 8)), inTurn(waits(3, 1), adds("Noop", child, 8), deletes(7)),
			[]string{"Selector1(Sequence2(Wait3 Noop4) Parallel5(True6) DecoratorNot8(Noop9)) 3=1"}},
		"move against edit": {mergeTree, moves(3, child, 8), waits(3, 2),
			[]string{"Selector1(Sequence2(Noop4) Parallel5(True6 False7) DecoratorNot8(Wait3)) 3=2"}},
		"move against addition": {mergeTree, moves(2, child, 8), adds("True", after, 3),
			[]string{"Selector1(Parallel5(True6 False7) DecoratorNot8(Sequence2(Wait3 True9 Noop4)))"}},
		"order against addition": {mergeTree, moves(8, before, 2), adds("True", after, 5),
			[]string{"Selector1(DecoratorNot8 Sequence2(Wait3 Noop4) Parallel5(True6 False7) True9)"}},
		"wrapping against edit": {mergeTree, adds("DecoratorNot", workspace.AsParent, 3), waits(3, 2),
			[]string{"Selector1(Sequence2(DecoratorNot9(Wait3) Noop4) Parallel5(True6 False7) DecoratorNot8) 3=2"}},
		"class against child": {mergeTree, becomes(2, "Selector"), adds("True", after, 4),
			[]string{"Selector1(Selector2(Wait3 Noop4 True9) Parallel5(True6 False7) DecoratorNot8)"}},
		"the same new id": {mergeTree, adds("True", after, 3), adds("False", after, 3),
			[]string{"Selector1(Sequence2(Wait3 True9 False10 Noop4) Parallel5(True6 False7) DecoratorNot8)"}},
		"the same id for a prefab": {tree(node("Selector Id='1'", kids(napping))), adds("True", child, 1), placesFlee(child),
			[]string{"Selector1(Wait0 True2 Sequence3[Precondition4](Wait5 DecoratorNot6(Noop7)))"}},
		"different nodes of an instance": {mergeInstance, waits(2, 1), notes(4, "why"),
			[]string{"Parallel10(Sequence11[Precondition1](Wait2 DecoratorNot3(Noop4)) True12) 2=1 4:why"}},
		"locals": {source("Npc", locals("Name='a' Type='System.Int32' DefaultValue='1'"), kids(pair)), declares("b"), declares("c"),
			[]string{"Sequence0(Noop1 Noop2) $a $b $c"}},
		"new states": {mergeMachine, addsState("x", 4), addsState("y", 5),
			[]string{"[StartCondition1]State2[AlwaysTransition3] State4[AlwaysTransition7] State5[AlwaysTransition8] State6 State9 1>a 3>b 7>x 8>y"}},
		"a new start": {mergeMachine, addsState("x", 4), addsState("y", workspace.RootID),
			[]string{"[StartCondition1]State2[AlwaysTransition3] State4[AlwaysTransition7] State5 State6 State8 1>y 3>b 7>x"}},

		"one field": {mergeTree, inTurn(waits(3, 1), deletes(6)), inTurn(waits(3, 2), deletes(4)), []string{
			"Wait #3: Time (ms): 1 | 2",
			"Selector1(Sequence2(Wait3) Parallel5(False7) DecoratorNot8) 3=1",
			"Selector1(Sequence2(Wait3) Parallel5(False7) DecoratorNot8) 3=2",
		}},
		"one field of an instance": {mergeInstance, waits(2, 1), waits(2, 2), []string{
			"Wait #2: Time (ms): 1 | 2",
			"Parallel10(Sequence11[Precondition1](Wait2 DecoratorNot3(Noop4)) True12) 2=1",
			"Parallel10(Sequence11[Precondition1](Wait2 DecoratorNot3(Noop4)) True12) 2=2",
		}},
		"delete against edit": {mergeTree, deletes(2), waits(3, 2), []string{
			"Sequence #2: deleted | kept, with what was done to it",
			"Selector1(Parallel5(True6 False7) DecoratorNot8)",
			"Selector1(Sequence2(Wait3 Noop4) Parallel5(True6 False7) DecoratorNot8) 3=2",
		}},
		"addition against delete": {mergeTree, adds("True", after, 3), deletes(2), []string{
			"Sequence #2: kept, with what was done to it | deleted",
			"Selector1(Sequence2(Wait3 True9 Noop4) Parallel5(True6 False7) DecoratorNot8)",
			"Selector1(Parallel5(True6 False7) DecoratorNot8)",
		}},
		"delete against move in": {mergeTree, deletes(2), moves(6, after, 3), []string{
			"Sequence #2: deleted | kept, with what was done to it",
			"Selector1(Parallel5(True6 False7) DecoratorNot8)",
			"Selector1(Sequence2(Wait3 True6 Noop4) Parallel5(False7) DecoratorNot8)",
		}},
		"two moves": {mergeTree, moves(3, child, 8), moves(3, after, 6), []string{
			"Wait #3: place: under Not #8 | under Parallel #5, after True #6",
			"Selector1(Sequence2(Noop4) Parallel5(True6 False7) DecoratorNot8(Wait3))",
			"Selector1(Sequence2(Noop4) Parallel5(True6 Wait3 False7) DecoratorNot8)",
		}},
		"crossed moves": {mergeTree, moves(2, child, 5), moves(5, child, 2), []string{
			"Parallel #5: place: under Selector #1 | under Sequence #2, after Do Nothing #4",
			"Selector1(Parallel5(True6 False7 Sequence2(Wait3 Noop4)) DecoratorNot8)",
			"Selector1(Sequence2(Wait3 Noop4 Parallel5(True6 False7)) DecoratorNot8)",
		}},
		"two orders": {mergeTree, moves(8, before, 2), moves(2, after, 5), []string{
			"Selector #1: order: Not #8, Sequence #2, Parallel #5 | Parallel #5, Sequence #2, Not #8",
			"Selector1(DecoratorNot8 Sequence2(Wait3 Noop4) Parallel5(True6 False7))",
			"Selector1(Parallel5(True6 False7) Sequence2(Wait3 Noop4) DecoratorNot8)",
		}},
		"two classes": {mergeTree, becomes(2, "Selector"), becomes(2, "Parallel"), []string{
			"Selector #2: class: Selector | Parallel",
			"Selector1(Selector2(Wait3 Noop4) Parallel5(True6 False7) DecoratorNot8)",
			"Selector1(Parallel2(Wait3 Noop4) Parallel5(True6 False7) DecoratorNot8)",
		}},
		"two only children": {mergeTree, adds("True", child, 8), adds("False", child, 8), []string{
			"Not #8: its one child: True #9 | False #10",
			"Selector1(Sequence2(Wait3 Noop4) Parallel5(True6 False7) DecoratorNot8(True9))",
			"Selector1(Sequence2(Wait3 Noop4) Parallel5(True6 False7) DecoratorNot8(False10))",
		}},
		"two starts": {mergeMachine, addsState("x", workspace.RootID), addsState("y", workspace.RootID), []string{
			"Start #1: Goes to: x #6 | y #7",
			"[StartCondition1]State2[AlwaysTransition3] State4 State5 State6 State7 1>x 3>b",
			"[StartCondition1]State2[AlwaysTransition3] State4 State5 State6 State7 1>y 3>b",
		}},
		"a deleted state is led to": {mergeMachine, deletes(5), sets(3, "TargetFSMNodeId", "5"), []string{
			"c #5: deleted | kept, with what was done to it",
			"[StartCondition1]State2[AlwaysTransition3] State4 1>a 3>b",
			"[StartCondition1]State2[AlwaysTransition3] State4 State5 1>a 3>c",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			d := open(t, c.base, prefabs)
			version := func(edit sideEdit) []byte {
				side := reopen(t, d)
				ok(t, edit(side))
				return side.Bytes()
			}
			merged := must(workspace.Merge("main.xml", []byte(c.base), version(c.ours), version(c.theirs)))(t)
			d = holding(t, d, merged.Data)
			var got []string
			for _, conflict := range d.MergeConflicts() {
				got = append(got, fmt.Sprintf("%s: %s | %s", conflict.Subject, conflict.Ours, conflict.Theirs))
			}
			equal(t, len(merged.Conflicts), len(got))
			equal(t, strings.Contains(fmt.Sprint(d.Check()), "merge-conflict"), len(got) > 0)
			if len(got) == 0 {
				got = []string{gist(d)}
			} else {
				for _, side := range []workspace.MergeSide{workspace.Ours, workspace.Theirs} {
					ok(t, d.SettleAll(side))
					got = append(got, gist(d))
					equal(t, strings.Contains(string(d.Bytes()), "Merge"), false)
					ok(t, d.Undo())
					equal(t, string(d.Bytes()), string(merged.Data))
				}
			}
			equal(t, strings.Join(got, "\n"), strings.Join(c.want, "\n"))
		})
	}
}
