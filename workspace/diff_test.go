package workspace_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/espalier-bt/espalier/workspace"
)

// differences words what has become of a file's content, with the help of a workspace that may be nil.
func differences(t failer, w *workspace.Workspace, old, now string) string {
	t.Helper()
	return differencesTo(t, w, old, must(workspace.ReadVersion(w, "main.xml", []byte(now)))(t))
}

func differencesTo(t failer, w *workspace.Workspace, old string, now workspace.Version) string {
	t.Helper()
	var lines []string
	for _, d := range must(must(workspace.ReadVersion(w, "main.xml", []byte(old)))(t).Compare(now, func(text string) string { return text }))(t).Differences {
		lines = append(lines, d.Text)
		for _, v := range d.Values {
			lines = append(lines, "  "+v.String())
		}
	}
	return strings.Join(lines, "\n")
}

var (
	errands = tree(node("Selector Id='0'", kids(
		node("Sequence Id='1'", kids(node("Wait Id='2' Time='const float 5'"), node("Action Id='3' Method='Self.Npc::Say(1)'"))),
		node("True Id='4'"), node("False Id='5'"), node("Noop Id='6'"))))
	moods = machine(
		node("State Id='100' Name='calm'", node("TransitionCondition Id='1' TargetFSMNodeId='101' "+compare), node("AlwaysTransition Id='2' TargetFSMNodeId='102'")),
		node("State Id='101' Name='angry'"), node("State Id='102' Name='asleep'"))
)

func TestDifferencesOfEdits(t *testing.T) {
	type document = *workspace.Document
	drop := func(_ *workspace.Node, err error) error { return err }
	at := func(d document, where workspace.Where, id int) workspace.Place {
		return workspace.Place{Target: d.Node(id), Where: where}
	}
	for name, c := range map[string]struct {
		text string
		edit func(document) error
		want string
		bare string // if it is worded otherwise without a workspace
	}{
		"a new sibling moves no other": {text: errands, want: "Added True #7 (child 1 of 5 under Selector #0)",
			edit: func(d document) error { return drop(d.Insert(class("True"), at(d, workspace.Before, 1))) }},
		"a branch is one entry": {text: errands, want: "Removed Sequence #1 with 2 nodes below it (child 1 of 4 under Selector #0)",
			edit: func(d document) error { return d.Delete(d.Node(1)) }},
		"one of four goes last": {text: errands, want: "Moved Sequence #1\n  Order: 1 of 4 → 4 of 4",
			edit: func(d document) error { return d.Move(d.Node(1), at(d, workspace.After, 6)) }},
		"a new parent": {text: errands, want: "Added Not #7 (child 2 of 4 under Selector #0)\nMoved True #4\n  Place: child 2 of 4 under Selector #0 → under Not #7",
			edit: func(d document) error { return drop(d.Insert(class("DecoratorNot"), at(d, workspace.AsParent, 4))) }},
		"cut and paste": {text: errands, want: "Moved False #7\n  Place: child 3 of 4 under Selector #0 → child 3 of 3 under Sequence #1\nChanged False #7\n  Id: 5 → 7",
			edit: func(d document) error {
				clip := must(d.Copy(d.Node(5)))(t)
				must(d.Paste(clip, at(d, workspace.AsChild, 1)))(t)
				return d.Delete(d.Node(5))
			}},
		"an argument": {text: errands, want: "Changed Action “Say(hp)” #3\n  Method: Say(1) → Say(hp)",
			edit: func(d document) error { return d.Set(d.Node(3), "Method", "Self.Npc::Say(int Self.Npc::hp)") }},
		"a type": {text: errands, want: "Changed Selector #1\n  Type: Sequence → Selector",
			edit: func(d document) error { return drop(d.ChangeClass(d.Node(1), class("Selector"))) }},
		"notes": {text: errands, want: "Changed True “sure” #4\n  Enabled: yes → no\n  Name: (none) → sure\n  Comment: (none) → a ↵ b",
			edit: func(d document) error {
				return errors.Join(d.SetComment(d.Node(4), workspace.Comment{Text: "a\nb"}), d.SetLabel(d.Node(4), "sure"), d.SetEnabled(d.Node(4), false))
			}},
		"an attachment": {text: errands, want: "Added Effector #7 (on Sequence #1)",
			edit: func(d document) error { return drop(d.Attach(d.Node(1), class("Effector"))) }},
		"a local": {text: source("Npc", locals("Name='a' Type='System.Int32' DefaultValue='1'"), kids(noop)), want: "Changed local a\n  Default: 1 → 2",
			edit: func(d document) error {
				l := d.Locals()[0]
				l.Default = "2"
				return d.EditLocal("a", l)
			}},
		"the start": {text: moods, want: "Changed the start\n  Goes to: calm → angry",
			edit: func(d document) error { return d.SetStart(d.Node(101)) }},
		"a state with the way to it": {text: moods, want: "Removed State “asleep” #102\nRemoved Status Transition “Always” from calm to asleep",
			edit: func(d document) error { return d.Delete(d.Node(102)) }},
		"the order of transitions": {text: moods, want: "Moved Status Transition “Always” from calm to asleep\n  Order: 2 of 2 → 1 of 2",
			edit: func(d document) error { return d.SetOrder(d.Node(2), 0) }},
		"positions": {text: moods, want: "Rearranged on the canvas: calm, asleep",
			edit: func(d document) error {
				return errors.Join(d.SetPosition(d.Node(100), 5, 5), d.SetPosition(d.Node(102), 9, 5))
			}},
		"an override": {text: twice,
			want: "Changed “Wait 9 ms” #2\n  Prefab: follows flee → overrides flee\n  Time (ms): 5 ms → 9 ms",
			bare: "Overrode “Wait 9 ms” #2 of the prefab flee",
			edit: func(d document) error { return d.Set(d.Node(2), "Time", "const float 9") }},
		"an instance": {text: twice, want: "Removed an instance of the prefab flee, Sequence #7 (child 1 of 3 under Selector #1)",
			edit: func(d document) error { return d.Delete(d.Node(7)) }},
	} {
		t.Run(name, func(t *testing.T) {
			d := open(t, c.text, prefabs)
			ok(t, c.edit(d))
			equal(t, differencesTo(t, d.Workspace(), c.text, workspace.Version{Document: d}), c.want)
			if c.bare == "" {
				c.bare = c.want
			}
			equal(t, differences(t, nil, c.text, string(d.Bytes())), c.bare)
		})
	}
}

func TestSpellingIsNoDifference(t *testing.T) {
	respelt := strings.NewReplacer("\n", "\r\n\t", "'", `"`, "Id='2' Time='const float 5'", `Time="const float 5.0" Id="2"`, "Enable='true'", "").Replace(errands)
	equal(t, differences(t, nil, errands, "\uFEFF<?xml version='1.0'?><!-- note -->"+respelt), "")
}

func TestAReusedIDIsNoMove(t *testing.T) {
	now := tree(node("Selector Id='0'", kids(node("Sequence Id='1'", kids(node("Noop Id='3'"))))))
	old := tree(node("Selector Id='0'", kids(node("Sequence Id='1'"), node("True Id='3'"))))
	equal(t, differences(t, nil, old, now), "Removed True #3 (child 2 of 2 under Selector #0)\nAdded Do Nothing #3 (under Sequence #1)")
}

func TestDifferencesOfMetas(t *testing.T) {
	board := func(keys string) string {
		return `<blackboards><blackboard Name="Mind">` + keys + `</blackboard></blackboards></meta>`
	}
	old := strings.Replace(fixtureMeta, "</meta>", board(`<key Name="foe" Type="int"/>`), 1)
	now := strings.NewReplacer(
		`Name="pace" Type="float" />`+"\n", `Name="speed" Type="float" />`, `Name="hp" Type="int"`, `Name="hp" Type="System.Int32" Readonly="true"`,
		`<agent classfullname="Door" base="behaviac::Agent" />`, "", `Name="times" Type="int"`, `Name="times" Type="float"`,
		"</meta>", board(`<key Name="home" Type="bool"/><key Name="foe" Type="int" Default="3"/>`)).Replace(fixtureMeta)
	equal(t, differences(t, nil, old, now), `Removed agent type Door
Changed property Npc::hp
  Read-only: no → yes
Changed property Npc::speed
  Name: pace → speed
Changed parameter Npc::Say::times
  Type: int → float
Added key Mind::home (bool)
Changed key Mind::foe
  Default: (none) → 3`)
}

func TestEveryEditIsADifferenceAndNothingElseIs(t *testing.T) {
	seed(t)
	// Attachments of different roles run at different times, so their order among each other means nothing.
	ids := regexp.MustCompile(` #\d+`)
	meaning := func(d *workspace.Document) string {
		lines := strings.Split(ids.ReplaceAllString(model(d), ""), "\n")
		return strings.Join(slices.Sorted(slices.Values(lines)), "\n") + regexp.MustCompile(`\[.*?\]|\d`).ReplaceAllString(shape(d.Root()), "")
	}
	for name, text := range map[string]string{
		"tree": errands, "machine": moods, "prefabs": twice, "foreign": foreign,
		"nested": tree(node("Parallel Id='0'", kids(stub("Selector", "outer", 1, 20), stub("Sequence", "flee", 2, 0)))),
	} {
		start := open(t, text, prefabs, neighbors)
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			d := reopen(t, start)
			before, live := meaning(d), workspace.Version{Document: d}
			for range rapid.IntRange(1, 12).Draw(t, "steps") {
				_ = randomEdit(t, d, false) // a refusal is one more step
			}
			saved := string(d.Bytes())
			if found := differencesTo(t, d.Workspace(), saved, live) + differences(t, nil, saved, saved); found != "" {
				t.Fatalf("it differs from its own file:\n%s\n%s", found, saved)
			}
			found, bare := differencesTo(t, d.Workspace(), text, live), differences(t, nil, text, saved)
			if before != meaning(d) && (found == "" || bare == "") {
				t.Fatalf("an edit went unnoticed: %q, %q\n%s", found, bare, saved)
			}
		}))
	}
}

func BenchmarkCompareAgainstReading(b *testing.B) {
	leaves := make([]string, 5000)
	for i := range leaves {
		leaves[i] = node(fmt.Sprintf("Wait Time='const float %d'", i))
	}
	data := []byte(tree(node("Sequence", kids(leaves...))))
	read := func() workspace.Version { return must(workspace.ReadVersion(nil, "big.xml", data))(b) }
	old, now := read(), read()
	ok(b, now.Document.Delete(now.Document.Node(9)))
	b.Run("read", func(b *testing.B) {
		for b.Loop() {
			read()
		}
	})
	b.Run("compare", func(b *testing.B) {
		for b.Loop() {
			must(old.Compare(now, strings.Clone))(b)
		}
	})
}
