package workspace_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/espalier-bt/espalier/meta/xmlfile"
	"github.com/espalier-bt/espalier/workspace"
)

// wideTree has a Sequence of so many Sequences of so many Waits. Ids count from 0, in the order of the file.
func wideTree(branches, leaves int) string {
	return tree(node("Sequence", kids(strings.Repeat(node("Sequence", kids(strings.Repeat(napping, leaves))), branches))))
}

var idInModel = regexp.MustCompile(` #\d+`)

// outline is the model without ids, which depend on the order of additions.
func outline(d *workspace.Document) string { return idInModel.ReplaceAllString(model(d), "") }

// independentEdit returns an edit, and the aspects of nodes that it needs the other side to leave alone.
func independentEdit(t *rapid.T, d *workspace.Document, ids, step int) (edit sideEdit, needs []string) {
	old := slices.DeleteFunc(slices.Collect(d.Root().All()), func(n *workspace.Node) bool { return n.ID() >= ids || n.ID() <= 0 })
	if len(old) == 0 {
		return inTurn(), nil
	}
	n, anchor := pick(t, old...), pick(t, old...)
	id, mark := n.ID(), fmt.Sprint("edit ", step)
	aspects := func(of *workspace.Node, names ...string) (all []string) {
		for _, name := range names {
			all = append(all, fmt.Sprint(name, of.ID()))
		}
		return all
	}
	marked := func(add func(*workspace.Document) (*workspace.Node, error)) sideEdit {
		return func(d *workspace.Document) error {
			added, err := add(d)
			if err != nil {
				return err
			}
			if added.IsAttachment() {
				return d.Set(added, "Opr2", fmt.Sprint("const int ", step))
			}
			return d.SetComment(added, workspace.Comment{Text: mark})
		}
	}
	switch pick(t, "time", "note", "switch", "attach", "add", "move", "delete") {
	case "time":
		return waits(id, 100+step), aspects(n, "time")
	case "note":
		return notes(id, mark), aspects(n, "note")
	case "switch":
		return func(d *workspace.Document) error { return d.SetEnabled(d.Node(id), false) }, aspects(n, "switch")
	case "attach":
		return marked(func(d *workspace.Document) (*workspace.Node, error) {
			return d.Attach(d.Node(id), class("Precondition"))
		}), aspects(n, "attach")
	case "add":
		return marked(func(d *workspace.Document) (*workspace.Node, error) {
			return d.Insert(class("Wait"), workspace.Place{Target: d.Node(id), Where: workspace.After})
		}), slices.Concat(aspects(n, "place"), neighbours(n))
	case "move":
		needs = slices.Concat(aspects(n, "place"), aspects(anchor, "place"), neighbours(n), neighbours(anchor), aspects(n.Parent(), "order"), aspects(anchor.Parent(), "order"))
		return moves(id, workspace.After, anchor.ID()), needs
	}
	for below := range n.All() {
		needs = append(needs, aspects(below, "time", "note", "switch", "attach", "place", "order")...)
	}
	return deletes(id), append(needs, neighbours(n)...)
}

// neighbours claims the siblings on either hand, between which the order of two additions would be arbitrary.
func neighbours(n *workspace.Node) (needs []string) {
	siblings := n.Parent().Children()
	at := slices.Index(siblings, n)
	for _, sibling := range siblings[max(0, at-1):min(len(siblings), at+2)] {
		needs = append(needs, fmt.Sprint("place", sibling.ID()))
	}
	return needs
}

func TestMergingIndependentEditsIsMakingThemAll(t *testing.T) {
	seed(t)
	const ids = 1 + 6*(1+5)
	base := wideTree(6, 5)
	start := open(t, base)
	rapid.Check(t, func(t *rapid.T) {
		all := holding(t, start, []byte(base))
		sides, claimed := []*workspace.Document{reopen(t, all), reopen(t, all)}, map[string]int{}
		for step := range rapid.IntRange(4, 40).Draw(t, "steps") {
			side := step % 2
			edit, needs := independentEdit(t, all, ids, step)
			if slices.ContainsFunc(needs, func(need string) bool { by, taken := claimed[need]; return taken && by != side }) || edit(all) != nil {
				continue
			}
			if edit(sides[side]) != nil {
				t.Skip("the edit depends on one of the other side")
			}
			for _, need := range needs {
				claimed[need] = side
			}
		}
		for range 2 {
			slices.Reverse(sides)
			merged := must(workspace.Merge("main.xml", []byte(base), sides[0].Bytes(), sides[1].Bytes()))(t)
			ok(t, merged.Conflicts.Err())
			if diff := cmp.Diff(outline(all), outline(holding(t, start, merged.Data))); diff != "" {
				t.Fatalf("(-made +merged):\n%s", diff)
			}
		}
	})
}

// expectSideKept merges a version with a side that is unchanged, and with one that has only a remark, for which there is no short cut.
func expectSideKept(t failer, base, version []byte) {
	t.Helper()
	for _, remark := range []string{"", "<!-- a remark -->"} {
		other, want := append(slices.Clip(base), remark...), string(version)+remark
		for _, sides := range [][2][]byte{{other, version}, {version, other}} {
			if diff := cmp.Diff(want, string(must(workspace.Merge("main.xml", base, sides[0], sides[1]))(t).Data)); diff != "" {
				t.Fatal("(-side +merged):\n", diff)
			}
		}
	}
}

// typedValue matches what randomEdit writes into fields and comments.
var typedValue = regexp.MustCompile(`^const |Self\.|狼|巡逻`)

// typedValues adds those in an element, but for the ones that it has from a prefab.
func typedValues(e *xmlfile.Element, own bool, found map[string]bool) map[string]bool {
	if e.Name == "Node" {
		own = e.Get("PrefabName") == "" || e.Get("HasOwnPrefabData") == "true"
	}
	for _, value := range e.Attrs {
		if own && typedValue.MatchString(value) {
			found[value] = true
		}
	}
	for _, child := range e.Children {
		typedValues(child, own, found)
	}
	return found
}

// expectValuesHeld looks for each value that a side has brought in, on a node or in a conflict.
func expectValuesHeld(t *rapid.T, base []byte, versions [2][]byte, merged []byte) {
	values := func(data []byte) map[string]bool {
		return typedValues(must(xmlfile.Parse("", data))(t).Root, true, map[string]bool{})
	}
	old, held := values(base), values(merged)
	for _, version := range versions {
		for value := range values(version) {
			if !old[value] && !held[value] {
				t.Fatalf("%s is not in\n%s", value, merged)
			}
		}
	}
}

var mergeStarts = map[string]string{
	"tree":    source("Npc", locals("Name='a' Type='System.Int32' DefaultValue='1'"), kids(node("Sequence", kids(lottery, pair, napping)))),
	"prefabs": twice, "machine": mergeMachine, "foreign": foreign,
}

func editedTwice(t *rapid.T, start *workspace.Document, base []byte) (versions [2][]byte) {
	for side := range versions {
		d := holding(t, start, base)
		for range rapid.IntRange(1, 25).Draw(t, "steps") {
			_ = randomEdit(t, d, false) // a refusal is one more step
		}
		versions[side] = d.Bytes()
	}
	t.Logf("ours:\n%s\ntheirs:\n%s", versions[0], versions[1])
	return versions
}

func TestAnyEditsMergeIntoAFileThatOpensAndSettles(t *testing.T) {
	seed(t)
	for name, text := range mergeStarts {
		start, base := open(t, text, prefabs, neighbors), []byte(text)
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			versions := editedTwice(t, start, base)
			expectSideKept(t, base, versions[0])
			merged := must(workspace.Merge("main.xml", base, versions[0], versions[1]))(t)
			expectValuesHeld(t, base, versions, merged.Data)
			d := holding(t, start, merged.Data)
			for left := len(merged.Conflicts); left > 0; left-- {
				conflicts := d.MergeConflicts()
				if len(conflicts) != left {
					t.Fatalf("%d conflicts are left, want %d", len(conflicts), left)
				}
				ok(t, pick(t, conflicts...).Settle(pick(t, workspace.Ours, workspace.Theirs)))
			}
			if settled := string(d.Bytes()); strings.Contains(settled, "Merge") {
				t.Fatalf("a trace is left in\n%s", settled)
			}
			for _, problem := range d.Check() {
				if problem.Code == "duplicate-id" && !strings.Contains(string(merged.Data), "prefabs") {
					t.Fatalf("%v in\n%s", problem, merged.Data)
				}
			}
		}))
	}
}

func TestCorpusMergesWithAnUnchangedSideToTheOthersBytes(t *testing.T) {
	seen := map[string]bool{}
	for _, w := range corpus(t) {
		for _, name := range w.Trees() {
			d := must(w.Tree(name))(t)
			base := d.Bytes()
			if seen[string(base)] {
				continue
			}
			seen[string(base)] = true
			nodes := slices.Collect(d.Root().All())
			ok(t, d.SetComment(d.Root(), workspace.Comment{Text: "edited"}))
			_, _ = d.Insert(class("DecoratorNot"), workspace.Place{Target: nodes[len(nodes)/2], Where: workspace.AsParent}) // not every tree takes
			_ = d.Delete(nodes[len(nodes)-1])                                                                               // these two
			expectSideKept(t, base, d.Bytes())
		}
		if types := w.Meta().Bytes(); !seen[string(types)] {
			seen[string(types)] = true
			expectSideKept(t, types, []byte(strings.Replace(string(types), ` DisplayName="`, ` DisplayName="edited`, 2)))
		}
	}
	if t.Logf("%d files", len(seen)); len(seen) < 190 {
		t.Errorf("only %d files were tried", len(seen))
	}
}

func FuzzMerge(f *testing.F) {
	for _, base := range []string{mergeTree, mergeMachine, mergeInstance, mergeMeta} {
		ours, theirs := strings.NewReplacer("'4'", "'9'", "int", "bool", "'12'", "'13'").Replace(base), strings.NewReplacer("'3'", "'9'", "int", "llong", "true", "false").Replace(base)
		f.Add(base, ours, theirs)
		f.Add("", ours, theirs)
		f.Add(string(mergeTexts(f, "", ours, theirs).Data), ours, "<<<<<<<\n"+ours+"\n|||||||\n"+base+"\n=======\n"+theirs+"\n>>>>>>>\n")
	}
	path := f.TempDir() + "/merged.xml"
	f.Fuzz(func(t *testing.T, base, ours, theirs string) {
		merged, err := workspace.Merge(path, []byte(base), []byte(ours), []byte(theirs))
		if err != nil {
			return
		}
		must(xmlfile.Parse(path, merged.Data))(t)
		for _, side := range []workspace.MergeSide{workspace.Ours, workspace.Theirs} {
			ok(t, overwrite(path, merged.Data))
			ok(t, workspace.SettleFile(path, side, func(int) bool { return true }))
			equal(t, len(must(workspace.FileConflicts(path))(t)), 0)
		}
	})
}

// Each case runs at two sizes, ten times apart, to show that cost grows in step.
func BenchmarkMerge(b *testing.B) {
	for _, nodes := range []int{500, 5000} {
		bushy, flat := wideTree(nodes/10, 9), wideTree(1, nodes)
		timed := func(text, time string) string { return strings.ReplaceAll(text, "float 5", time) }
		grown := func(time string) string {
			return strings.ReplaceAll(flat, "</Node>\n<Node", "</Node>\n<Node Class='Wait' Id='99999' Time='"+time+"' /><Node")
		}
		for _, c := range [][4]string{
			{"edits", bushy, timed(bushy, "float 1"), strings.ReplaceAll(bushy, "'true'", "'false'")},
			{"conflicts", bushy, timed(bushy, "float 1"), timed(bushy, "float 2")},
			{"deletions", flat, wideTree(1, 1), timed(flat, "float 2")},
			{"additions", flat, grown("1"), grown("2")},
		} {
			b.Run(fmt.Sprint(c[0], "/", nodes), func(b *testing.B) {
				for b.Loop() {
					mergeTexts(b, c[1], c[2], c[3])
				}
			})
		}
	}
}

// logic words a branch without comments, positions, and the order of states and detached branches, none of which need be chosen.
func logic(n *workspace.Node) string {
	text := fmt.Sprintln(n.Connector(), n.Class().Name, n.Enabled())
	for _, field := range n.Class().Fields {
		value := n.Settings().Text(field.Name)
		if state := n.Target(); state != nil && field.Name == "TargetFSMNodeId" {
			value = state.Class().Name + state.Settings().Text("Name") // its id may be new
		}
		if !strings.HasPrefix(field.Name, "ScreenLocation") {
			text += fmt.Sprintf(" %q", value)
		}
	}
	var parts []string
	for _, below := range slices.Concat(n.Attachments(), n.Children()) {
		parts = append(parts, logic(below))
	}
	if n.Parent() == nil {
		slices.Sort(parts)
	}
	return text + "(\n" + strings.Join(parts, "") + ")\n"
}

// That is what git's markers give in their default style.
func TestWithNoBaseEachSideCanBeHadBack(t *testing.T) {
	seed(t)
	for _, name := range []string{"tree", "machine"} {
		start := open(t, mergeStarts[name])
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			versions := editedTwice(t, start, []byte(mergeStarts[name]))
			merged := must(workspace.Merge("main.xml", nil, versions[0], versions[1]))(t)
			for side, version := range versions {
				want, d := logic(holding(t, start, version).Root()), holding(t, start, merged.Data)
				ok(t, d.SettleAll(workspace.MergeSide(side)))
				if diff := cmp.Diff(want, logic(d.Root())); diff != "" {
					t.Fatalf("(-side %d +settled):\n%s\n%s", side, diff, merged.Data)
				}
			}
		}))
	}
}
