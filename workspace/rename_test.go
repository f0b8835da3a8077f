package workspace_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

const visitScenario = "\ufeff" + `{"tree": "main", // kept
 "stubs": {"Judge(3)": ["BT_SUCCESS"], "Count": 2},
 "steps": [{"set": {"hp": 4}, "fire": [{"event": "visit", "args": ["Ann", 2.5]}],
   "expect": {"calls": ["Say(4)", "Judge(3)"], "queue": ["sub/host(\"A,b\",1)"]}}]}`

// visitors has a tree that calls a task, the tree of that task, an instance of a prefab, and a scenario.
func visitors(t testing.TB) *workspace.Workspace {
	const who, pace = "string Self.Npc::_$local_task_param_$_0", "float Self.Npc::_$local_task_param_$_1"
	return open(t, tree(node("Sequence", kids(
		node(`ReferencedBehavior ReferenceBehavior='const string "sub/host"' Task='Self.Npc::visit(string Self.Npc::plan,1.5)'`),
		node("Action PrefabName='../Prefabs/shout' PrefabNodeId='0'"),
		node("Noop", node("Event ReferenceFilename='SUB\\host'")),
	))), files{
		"trees/sub/host.xml": tree(node(`Task Prototype='Self.Npc::visit("",0)'`, kids(node("Sequence", kids(
			node("Assignment Opl='string Self.Npc::plan' Opr='"+who+"'"), node("Assignment Opl='float Self.Npc::pace' Opr='"+pace+"'"),
		))))),
		"Prefabs/shout.xml":         tree(node("Action Method='Self.Npc::Say(int Self.Npc::hp)'")),
		"tests/visit.scenario.json": visitScenario,
	}).Workspace()
}

func saveAll(t failer, w *workspace.Workspace) {
	for _, file := range w.Unsaved() {
		ok(t, file.Save())
	}
}

// onDisk returns every file of a workspace.
func onDisk(t failer, w *workspace.Workspace) string {
	var b strings.Builder
	ok(t, filepath.WalkDir(w.Dir(), func(path string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			fmt.Fprintf(&b, "== %s\n%s\n", filepath.ToSlash(strings.TrimPrefix(path, w.Dir())), must(os.ReadFile(path))(t))
		}
		return err
	}))
	return b.String()
}

func holds(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s is not in:\n%s", part, text)
		}
	}
}

func places(usages []workspace.Usage) string {
	var all []string
	for _, u := range usages {
		all = append(all, strings.TrimSpace(u.Place+" "+u.Field))
	}
	return strings.Join(all, ", ")
}

func TestARenameReachesEveryFileAsOneStep(t *testing.T) {
	for rename, want := range map[[2]string][]string{
		{"Npc::hp", "health"}:      {"Say(int Self.Npc::health)", `"set": {"health": 4}`, "// kept"},
		{"Npc::Judge", "Weigh"}:    {`"Weigh(3)": [`, `["Say(4)", "Weigh(3)"]`},
		{"Npc::visit", "call"}:     {"Self.Npc::call(string", `"event": "call"`},
		{"Npc", "town::Villager"}:  {"Self.town::Villager::Say(int Self.town::Villager::hp)", `base="town::Villager"`},
		{"sub/host", "inn/keeper"}: {"== /trees/inn/keeper.xml", "inn/keeper&quot;", "ReferenceFilename='inn/keeper'", `["inn/keeper(\"A,b\",1)"]`},
		{"main", "Main"}:           {"== /trees/Main.xml", "\ufeff" + `{"tree": "Main", // kept`},
		{"shout", "loud/yell"}:     {"== /Prefabs/loud/yell.xml", "../Prefabs/loud/yell"},
	} {
		t.Run(rename[0], func(t *testing.T) {
			w := visitors(t)
			before := onDisk(t, w)
			ok(t, w.Rename(rename[0], rename[1]))
			equal(t, w.Refresh().Any(), false)
			equal(t, w.Check().Err(), nil)
			equal(t, onDisk(t, w), before)
			changed := w.Unsaved()
			equal(t, len(w.Entangled(changed[0])), len(changed))

			saveAll(t, w)
			holds(t, strings.NewReplacer(`"inn/keeper"'`, "inn/keeper&quot;", `ReferenceFilename="inn/keeper"`, "ReferenceFilename='inn/keeper'").Replace(onDisk(t, w)), want...)
			equal(t, must(workspace.Open(w.Dir()))(t).Check().Err(), nil)

			ok(t, changed[len(changed)-1].Undo())
			equal(t, len(w.Entangled(changed[0])), len(changed))
			saveAll(t, w)
			equal(t, withoutMarks(onDisk(t, w)), before)
		})
	}
}

// withoutMarks leaves out the mark that a save may have given a file that had none.
func withoutMarks(text string) string { return strings.ReplaceAll(text, ` NoError="true"`, "") }

func TestChangedParametersKeepTheArgumentsThatStillFit(t *testing.T) {
	change := func(w *workspace.Workspace, edit func(visit *meta.Method)) string {
		var words []string
		for _, lost := range must(w.Types().Change(diag.Say("Change"), func(m *meta.Meta) error {
			edit(m.Agent("Npc").Method("visit"))
			return nil
		}))(t) {
			words = append(words, fmt.Sprintf("%s %s(%s=%s)", lost.Place, lost.Method, lost.Param, lost.Phrase))
		}
		saveAll(t, w)
		return strings.Join(words, ", ")
	}
	w := visitors(t)
	equal(t, change(w, func(visit *meta.Method) {
		visit.Params[1].Spelling = "double"
		visit.Params = []*meta.Param{{About: meta.About{Name: "times"}, Spelling: "int", Default: "7"}, visit.Params[1], visit.Params[0]}
	}), "")
	holds(t, onDisk(t, w), "visit(7,1.5,string Self.Npc::plan)", "string Self.Npc::_$local_task_param_$_2", `"args": [7, 2.5, "Ann"]`, `host(7,1,\"A,b\")`)
	holds(t, w.Check().Error(), "host.xml", "the type float is needed")

	w = visitors(t)
	equal(t, change(w, func(visit *meta.Method) { visit.Params = visit.Params[1:] }), "main #1 visit(who=plan)")
	holds(t, onDisk(t, w), "visit(1.5)", "string Self.Npc::who", "float Self.Npc::_$local_task_param_$_0")
	equal(t, w.Check().Err(), nil)
	equal(t, change(w, func(visit *meta.Method) { visit.Params[0].Spelling = "int" }), "main #1 visit(pace=1.5)")
}

func TestABadChangeIsRefused(t *testing.T) {
	w := visitors(t)
	for because, change := range map[string]func(npc *meta.Agent, m *meta.Meta){
		"the name pace is taken": func(npc *meta.Agent, _ *meta.Meta) { npc.Member("hp").Name = "pace" },
		"the name hp is taken": func(_ *meta.Agent, m *meta.Meta) {
			m.Agent("Boss").Members = []*meta.Member{{About: meta.About{Name: "hp"}, Spelling: "int"}}
		},
		"the name VectorAdd is taken": func(npc *meta.Agent, _ *meta.Meta) { npc.Method("Say").Name = "VectorAdd" },
		"the name int is taken":       func(npc *meta.Agent, _ *meta.Meta) { npc.Name = "int" },
		"cannot be a name":            func(npc *meta.Agent, _ *meta.Meta) { npc.Name = "a::" },
		"Mood of hp is not declared":  func(npc *meta.Agent, _ *meta.Meta) { npc.Member("hp").Spelling = "Mood" },
		"is not a whole number":       func(npc *meta.Agent, _ *meta.Meta) { npc.Member("hp").Default = "many" },
		"derives from itself":         func(npc *meta.Agent, _ *meta.Meta) { npc.Base = "Boss" },
	} {
		_, err := w.Types().Change(diag.Say("Change"), func(m *meta.Meta) error {
			change(m.Agent("Npc"), m)
			return nil
		})
		refused(t, err, because)
	}
	refused(t, w.Rename("Boss::hp", "life"), "inherited; rename Npc::hp")
	equal(t, len(w.Unsaved()), 0)
}

func TestUsagesAreWhatARenameWouldChange(t *testing.T) {
	w := visitors(t)
	npc, host := w.Meta().Agent("Npc"), must(w.Tree("sub/host"))(t)
	equal(t, places(w.Usages(&npc.Member("hp").About)), "main #2 Method, shout #0 Method, tests/visit.scenario.json")
	equal(t, places(w.Usages(&npc.About)), "Boss, main AgentType, sub/host AgentType, shout AgentType")
	equal(t, places(w.Usages(&npc.Member("awake").About)), "")
	equal(t, places(host.Usages()), "main #1 ReferenceBehavior, main #4 ReferenceFilename, tests/visit.scenario.json")
	equal(t, places(must(w.Prefab("shout"))(t).Usages()), "main #2")
	equal(t, places(host.LocalUsages(meta.TaskParam(1))), "sub/host #3 Opr")
	equal(t, len(w.Unsaved()), 0)
}

func TestARenameIsNotUndoneOverANewTree(t *testing.T) {
	w := visitors(t)
	host := must(w.Tree("sub/host"))(t)
	ok(t, host.Rename("guest"))
	_, err := w.CreateTree("sub/host", "Npc")
	refused(t, err, "exists already")
	saveAll(t, w)
	must(w.CreateTree("sub/host", "Npc"))(t)
	refused(t, host.Undo(), "there is a tree sub/host already")

	ok(t, host.Rename("lodger"))
	ok(t, host.Reload())
	equal(t, fmt.Sprint(w.Trees(), len(w.Unsaved())), "[guest main sub/host] 0")
}

func renameAll(m *meta.Meta) error {
	var all []*meta.About
	add := func(variables []*meta.Member) {
		for _, v := range variables {
			all = append(all, &v.About)
		}
	}
	for _, t := range m.Types() {
		switch {
		case t == meta.Status || t.Name == meta.RootAgent:
		case t.Enum != nil:
			all = append(all, &t.Enum.About)
			for _, item := range t.Enum.Items {
				all = append(all, &item.About)
			}
		case t.Struct != nil:
			all = append(all, &t.Struct.About)
			add(t.Struct.Fields)
		case t.Agent != nil:
			all = append(all, &t.Agent.About)
			add(t.Agent.Members)
			for _, method := range t.Agent.Methods {
				all = append(all, &method.About)
			}
		}
	}
	for _, instance := range m.Instances {
		all = append(all, &instance.About)
	}
	for i, about := range all {
		about.Name = fmt.Sprint("Renamed", i)
	}
	return nil
}

func TestCorpusSurvivesTheRenamingOfEverything(t *testing.T) {
	problems := func(w *workspace.Workspace) (all []string) {
		for _, p := range w.Check() {
			if p.Severity == diag.Error {
				all = append(all, fmt.Sprint(p.File, p.Node, p.Field, p.Code))
			}
		}
		return all
	}
	for _, w := range corpus(t) {
		before := problems(w)
		must(w.Types().Change(diag.Say("Change"), renameAll))(t)
		if after := problems(w); slices.ContainsFunc(after, func(p string) bool { return !slices.Contains(before, p) }) {
			t.Errorf("%s: %v", w.Path(), w.Check().Err())
		}
		ok(t, w.Types().Undo())
		for _, d := range w.Documents() {
			if string(d.Bytes()) != read(t, d.Path()) {
				t.Errorf("%s differs after the undo", d.Path())
			}
		}
	}
}

func TestDiscardingATreesEditsNeverLeavesHalfARename(t *testing.T) {
	for _, editedFirst := range []bool{false, true} {
		w := visitors(t)
		d := must(w.Tree("main"))(t)
		steps := []func() error{func() error { return w.Rename("Npc::plan", "scheme") }, func() error { return d.SetEnabled(d.Node(3), false) }}
		if editedFirst {
			slices.Reverse(steps)
		}
		ok(t, steps[0]())
		equal(t, d.HasOwnEdits(), editedFirst)
		ok(t, steps[1]())
		equal(t, d.DiscardUndoesRename(), editedFirst)

		ok(t, d.Discard())
		equal(t, d.Node(3).Enabled() && !d.HasOwnEdits(), true)
		equal(t, w.Meta().Agent("Npc").Member("scheme") == nil, editedFirst)
		saveAll(t, w)
		equal(t, must(workspace.Open(w.Dir()))(t).Check().Err(), nil)
	}
}

func TestARenamedTreeIsRestoredUnderTheNameThatItsCallersHave(t *testing.T) {
	w := visitors(t)
	ok(t, w.Rename("sub/host", "guest"))
	ok(t, w.Delete(workspace.Entry{Name: "guest"}))
	ok(t, w.Restore(w.Trash()[0], "guest"))
	equal(t, must(workspace.Open(w.Dir()))(t).Check().Err(), nil)
}
