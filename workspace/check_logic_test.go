package workspace_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

func tidy(source string) string { return rooted("TidyExits='true'", source) }

func test(left, operator, right string) string {
	return node(fmt.Sprintf("Condition Opl='%s' Operator='%s' Opr='%s'", left, operator, right))
}

func joinedBy(class string, tests ...string) string {
	return tree(node(class, in("Conditions", tests...)))
}

func stateAt(id int, content ...string) string {
	return node(fmt.Sprintf("State Id='%d' Name='s%[1]d'", id), content...)
}

func goTo(id int) string { return node(fmt.Sprintf("AlwaysTransition TargetFSMNodeId='%d'", id)) }

func mayGoTo(id int) string {
	return node(fmt.Sprintf("TransitionCondition TargetFSMNodeId='%d' %s", id, compare))
}

func withN(first, top string) string {
	return source("Npc", locals("Name='n' Type='System.Int32' DefaultValue='"+first+"'"), kids(top))
}

func TestLogicChecks(t *testing.T) {
	const (
		skipped   = "W unreachable Noop"
		recursion = "W endless-recursion ReferencedBehavior.ReferenceBehavior"
	)
	forever, self, pause := node("Action Method='Self.Npc::Count()' ResultOption='BT_RUNNING'"), call("main", ""), node("Wait")
	stops := node("Event ReferenceFilename='slow' TriggeredOnce='true'")
	others := files{
		"trees/circle.xml": tree(over("Sequence", noop, self)), "trees/choosy.xml": tree(over("Sequence", isHurt, self)),
		"trees/plain.xml": tree(noop), "trees/door.xml": source("Door", kids(task(noop))),
		"trees/behaviac_meta/game.meta.xml": strings.Replace(fixtureMeta, `<agent classfullname="Door" base="behaviac::Agent" />`,
			`<agent classfullname="Door" base="behaviac::Agent"><Method Name="alarm" ReturnType="void" istask="true"><Param Name="level" Type="int" /></Method></agent>`, 1),
	}
	for name, c := range map[string]struct{ source, want string }{
		"after a success":        {tree(over("Selector", pause, noop, noop)), skipped + "; " + skipped},
		"after a guarded one":    {tree(over("Selector", node("Noop", onEntry), noop)), ""},
		"after no end":           {tree(over("Sequence", forever, over("Sequence", forever, noop))), "W unreachable Sequence"},
		"under a failing check":  {tidy(tree(node("Selector", always, kids(forever, noop)))), ""},
		"after a sure subtree":   {tree(over("Selector", call("plain", ""), noop)), skipped},
		"else":                   {tree(node("IfElse", in("_condition", node("True")), in("_if", walk), in("_else", noop))), skipped},
		"after the last resort":  {tree(over("SelectorLoop", node("WithPrecondition", in("Precondition", node("True")), in("Action", forever)), node("WithPrecondition", in("Precondition", isHurt), in("Action", noop)))), "W unreachable WithPrecondition"},
		"with itself":            {tree(test(hp, "Less", hp)), "W constant-condition Condition"},
		"a float with itself":    {tree(test(pace, "NotEqual", pace)), ""},
		"at the type's limit":    {tree(node("Noop", node("Precondition Operator='LessEqual' Opl='"+hp+"' Opr2='const int 2147483647'"))), "W constant-condition Precondition"},
		"no whole number inside": {joinedBy("And", test(hp, "Greater", "const int 1"), test(hp, "Less", "const int 2")), "W constant-condition And"},
		"a fraction inside":      {joinedBy("And", test(pace, "Greater", "const float 1"), test(pace, "Less", "const float 2")), ""},
		"a call between":         {joinedBy("And", test(hp, "Greater", "const int 1"), test("Self.Npc::Count()", "Less", "const int 2"), test(hp, "Less", "const int 0")), ""},
		"nothing left out":       {joinedBy("Or", test(hp, "NotEqual", "const int 1"), test(hp, "NotEqual", "const int 2")), "W constant-condition Or"},
		"one left out":           {joinedBy("Or", test(hp, "Less", "const int 1"), test(hp, "Greater", "const int 1")), ""},
		"only read":              {withN("0", sayN), "W never-written Action.Method"},
		"a named constant":       {withN("3", sayN), ""},
		"written":                {withN("0", over("Sequence", sayN, setN)), ""},
		"observing a constant":   {tidy(withN("3", node("Wait", node("BlackboardGuard ObserverAborts='Self' Opl='"+localN+"'")))), "W idle-observer BlackboardGuard.Opl"},
		"itself":                 {tree(over("Sequence", noop, self)), recursion},
		"itself after a wait":    {tree(over("Sequence", pause, self)), recursion},
		"itself for a time":      {tidy(tree(over("DecoratorTime", over("Sequence", pause, self)))), ""},
		"itself under a guard":   {tree(over("Sequence", isHurt, self)), ""},
		"through another":        {tree(call("circle", "")), recursion},
		"through a guarded one":  {tree(call("choosy", "")), ""},
		"waiting within a tick":  {tidy(tree(over("DecoratorRepeat", pause))), "W endless-loop DecoratorRepeat.DecorateWhenChildEnds"},
		"polling within a tick":  {tidy(tree(over("DecoratorRepeat", walk))), ""},
		"states in a spin":       {machine(stateAt(100, goTo(101)), stateAt(101, goTo(102)), stateAt(102, goTo(101))), "W endless-loop State; W endless-loop State"},
		"states that wait":       {machine(stateAt(100, goTo(101)), node("WaitState Id='101' Name='w'", node("WaitTransition TargetFSMNodeId='100'"))), ""},
		"an island":              {machine(stateAt(100), stateAt(101, mayGoTo(102)), stateAt(102, mayGoTo(101))), "W unreachable-state State; W unreachable-state State"},
		"no way out":             {machine(stateAt(100, mayGoTo(101)), stateAt(101, mayGoTo(101))), "W dead-end State"},
		"out by an event":        {tidy(machine(stateAt(100, mayGoTo(101)), stateAt(101, event("slow", "Transfer")))), ""},
		"a shadowed transition":  {machine(stateAt(100, goTo(101), mayGoTo(100)), node("State Id='101' Name='e' IsEndState='true'")), "W unreachable TransitionCondition"},
		"event on an instant":    {tree(node("Noop", event("slow", "Return"))), "W lost-event Event"},
		"event for another type": {tree(walking(event("door", "Transfer"))), "W lost-event Event"},
		"event stopped":          {tree(node("Wait", stops, stops)), "W lost-event Event"},
		"no arguments":           {tree(call("quick", "")), "W wrong-arguments ReferencedBehavior.Task"},
		"lost arguments":         {tree(passing("plain", "1")), "W wrong-arguments ReferencedBehavior.Task"},
	} {
		t.Run(name, func(t *testing.T) {
			problems := open(t, c.source, subtrees, others).Check()
			equal(t, brief(problems), c.want)
			for _, problem := range problems {
				if _, explained := workspace.Explain(problem.Code); !explained {
					t.Errorf("%s has no explanation", problem.Code)
				}
			}
		})
	}
}

const alarms = "int Self.Npc::alarms"

var storedMeta = files{"trees/behaviac_meta/game.meta.xml": strings.Replace(fixtureMeta, `<Member Name="hp"`,
	`<Member Name="alarms" Type="int" IsCustomized="true" /><Member Name="spare" Type="int" IsCustomized="true" /><Member Name="hp"`, 1)}

func TestVariablesAreFollowedAcrossTrees(t *testing.T) {
	reads := tree(test(alarms, "Equal", "const int 1"))
	d := open(t, reads, storedMeta, files{"trees/second.xml": reads, "trees/writer.xml": tree(node("Assignment Opl='" + hp + "' Opr='const int 1'"))})
	w := d.Workspace()
	const unused = "W unused-variable .Npc::spare"
	equal(t, brief(w.Check()), "W never-written Condition.Opl; W never-written Condition.Opl; "+unused)

	writer := must(w.Tree("writer"))(t)
	ok(t, writer.Set(writer.Top(), "Opl", alarms))
	equal(t, w.CheckAcross().Changed, true)
	equal(t, w.CheckAcross().Changed, false)
	equal(t, brief(w.Check()), unused)
	ok(t, writer.Undo())

	ok(t, w.SetSilenced(w.Check()[0], true))
	equal(t, brief(w.Check()), unused)
	equal(t, brief(d.Silenced()), "W never-written Condition.Opl")

	exported := string(w.Meta().ExportBytes())
	ok(t, w.SetSilenced(w.Check()[0], true))
	ok(t, w.Types().Save())
	ok(t, d.Save())
	w = reopen(t, d).Workspace()
	equal(t, brief(w.Check())+"|"+brief(w.CheckAcross().Silenced), "|"+unused)
	equal(t, string(w.Meta().ExportBytes()), exported)
}

func TestAnUnreadableTreeMayWriteAnything(t *testing.T) {
	w := open(t, tree(test(alarms, "Equal", "const int 1")), storedMeta, files{"trees/torn.xml": "<Behavior Version='5'><Node"}).Workspace()
	equal(t, w.Check().Count(diag.Warning), 0)
}

func TestOrphanedExports(t *testing.T) {
	const export = `<behavior name="x" />`
	w := open(t, tree(noop), files{
		"out/main.xml": export, "out/old/gone.xml": export, "out/gone.bson.bytes": "x", "out/notes.xml": "<notes/>", "out/meta/game.meta.bson.bytes": "x",
	}).Workspace()
	orphans := func() (names []string) {
		for _, problem := range w.Check() {
			names = append(names, problem.Code+" "+filepath.Base(problem.File))
		}
		return names
	}
	equal(t, fmt.Sprint(orphans()), "[orphaned-export gone.bson.bytes orphaned-export gone.xml]")
	ok(t, os.RemoveAll(filepath.Join(w.ExportDir(), "old")))
	equal(t, fmt.Sprint(orphans()), "[orphaned-export gone.bson.bytes]")
}

func TestSilencingIsSavedUndoneAndLifted(t *testing.T) {
	d := open(t, tree(over("Selector", node("Noop", event("slow", "Return")), noop, noop)), subtrees)
	w := d.Workspace()
	before := d.Check()
	equal(t, brief(before), "W lost-event Event; W unreachable Noop; W unreachable Noop")
	ok(t, w.SetSilenced(before[0], true))
	ok(t, w.SetSilenced(before[1], true))
	ok(t, d.SetComment(d.NodeOf(before[1]), workspace.Comment{Text: "spare"}))
	ok(t, d.Save())
	again := reopen(t, d)
	equal(t, brief(again.Check())+"|"+brief(again.Silenced()), "W unreachable Noop|W lost-event Event; W unreachable Noop")
	ok(t, again.Workspace().SetSilenced(again.Silenced()[0], false))
	equal(t, len(again.Check()), 2)
	ok(t, again.Undo())
	equal(t, len(again.Check()), 1)
}

func TestAnErrorCannotBeSilenced(t *testing.T) {
	d := open(t, tree(node("Action", "<Comment Silenced='unset-field' />")))
	equal(t, brief(d.Check()), "E unset-field Action.Method")
	refused(t, d.Workspace().SetSilenced(d.Check()[0], true), "only a warning")
}

func TestRemedies(t *testing.T) {
	moved := files{"trees/a/lone.xml": tree(noop), "trees/a/twin.xml": tree(noop), "trees/b/twin.xml": tree(noop), "trees/b/open.xml": source("Door", kids(noop))}
	for name, c := range map[string]struct{ source, written string }{
		"stale class":         {tree(node("Action Method='Self.Old::Say(2)'")), "Self.Npc::Say(2)"},
		"stale argument":      {tree(node("Action Method='Self.Npc::Say(int Self.Old::hp)'")), "Say(" + hp + ")"},
		"stale effect":        {machine(state(node("TransitionCondition TargetFSMNodeId='100' Effectors='1:{Operator=Assign;Opl=int Self.Old::hp;Opr2=const int 1;}' " + compare))), "Opl=" + hp + ";"},
		"moved type":          {source("town::Npc", kids(node("Action Method='Self.town::Npc::Walk()'"))), "Self.Npc::Walk()"},
		"moved tree":          {tree(call("lone", "")), "a/lone"},
		"one of two trees":    {tree(call("twin", "")), ""},
		"another's tree":      {tree(call("open", "")), ""},
		"another task":        {tree(call("quick", "Task='Self.Npc::panic(7)'")), "alarm(7)"},
		"an unlike task":      {tree(call("quick", `Task='Self.Npc::visit("a",1)'`)), ""},
		"lost arguments":      {tree(passing("a/lone", "1")), "a/lone"},
		"unused local":        {withN("0", noop), "Noop"},
		"local when disabled": {withN("0", over("Sequence", noop, noop, strings.Replace(sayN, "'true'", "'false'", 1))), ""},
		"untidy":              {tree(node("RandomWait")), "TidyExits"},
		"a typo":              {tree(node("Action Method='Self.Npc::Wlak()'")), ""},
	} {
		t.Run(name, func(t *testing.T) {
			d := open(t, c.source, subtrees, moved)
			before := brief(d.Check())
			mended := must(d.Mend(func(diag.Diagnostic) bool { return true }))(t)
			if equal(t, before != "" && len(mended) == 0, c.written == ""); len(mended) == 0 {
				return
			}
			if equal(t, brief(d.Check()), ""); !strings.Contains(string(d.Bytes()), c.written) {
				t.Errorf("%s lacks %s", d.Bytes(), c.written)
			}
			ok(t, d.Undo())
			equal(t, string(d.Bytes()), c.source)
		})
	}
}

// Most of these are in unit tests of nodes with fixed results. A new one may be a false alarm.
func TestCorpusLogicWarnings(t *testing.T) {
	counts := map[string]int{}
	for _, w := range corpus(t) {
		for _, problem := range w.Check() {
			if slices.Contains(workspace.Explained(), problem.Code) {
				counts[problem.Code]++
			}
		}
	}
	equal(t, fmt.Sprint(counts), "map[dead-end:2 never-written:4 orphaned-export:20 unreachable:81 unused-local:65 unused-variable:10]")
}
