package workspace_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/testdata/declare"
	"github.com/espalier-bt/espalier/workspace"
)

const (
	seen   = "Opl='bool @Key.Senses::seen'"
	boards = `<blackboards>
  <blackboard Name="Senses"><key Name="seen" Type="bool" /><key Name="noise" Type="int" /></blackboard>
  <blackboard Name="Hunter" Parent="Senses"><key Name="prey" Type="Npc" /></blackboard>
  <blackboard Name="Odd"><key Name="hp" Type="int" /><key Name="lost" Type="Gone" /></blackboard>
</blackboards></meta>`
)

// rooted gives a tree's root more attributes.
func rooted(attributes, tree string) string {
	return strings.Replace(tree, " AgentType=", " "+attributes+" AgentType=", 1)
}

func hunting(top string) string { return rooted("TidyExits='true' Blackboard='Hunter'", tree(top)) }

func openReactive(t *testing.T, content string, more ...files) *workspace.Document {
	t.Helper()
	return open(t, content, append(more, files{"trees/behaviac_meta/game.meta.xml": strings.Replace(fixtureMeta, "</meta>", boards, 1)})...)
}

func guardOf(aborts string) string {
	return node("BlackboardGuard " + seen + " ObserverAborts='" + aborts + "'")
}
func waiting(attachments ...string) string { return node("Wait", attachments...) }

func codesOf(d *workspace.Document) string {
	var codes []string
	for _, p := range d.Check() {
		codes = append(codes, p.Severity.String()+" "+p.Code)
	}
	return strings.Join(codes, ", ")
}

func TestReactiveChecks(t *testing.T) {
	lower, test := waiting(guardOf("LowerPriority")), isHurt
	pair := func(head, first, second string) string { return node(head, kids(first, second)) }
	plan := func(step string) string {
		return node("Task Prototype='Self.Npc::alarm(0)'", kids(node("Method", in("Tasks", step))))
	}
	for name, c := range map[string]struct{ tree, want string }{
		"sound":              {hunting(pair("Selector", lower, waiting())), ""},
		"untidy class":       {tree(node("RandomWait")), "error needs-tidy-exits"},
		"untidy field":       {tree(pair("Sequence ConditionalAborts='Self'", test, waiting())), "error needs-tidy-exits"},
		"unknown blackboard": {rooted("TidyExits='true' Blackboard='Gone'", tree(waiting())), "error unknown-blackboard"},
		"hidden key":         {rooted("TidyExits='true' Blackboard='Odd'", tree(waiting())), "warning hidden-key"},
		"untyped key": {
			rooted("TidyExits='true' Blackboard='Odd'", tree(waiting(node("BlackboardGuard Opl='Gone @Key.Odd::lost'")))),
			"warning hidden-key, error unknown-type",
		},
		"under a sequence":    {hunting(pair("Sequence", lower, waiting())), "error lower-priority"},
		"through a decorator": {hunting(pair("Parallel", node("Retry", kids(lower)), waiting())), "error lower-priority"},
		"last child":          {hunting(pair("Selector", walk, lower)), "warning idle-abort"},
		"nested last child":   {hunting(pair("Selector", pair("Selector", walk, lower), waiting())), ""},
		"scoped":              {hunting(pair("Selector", pair("Selector ScopesObservers='true'", walk, lower), waiting())), "warning idle-abort"},
		"instant node":        {hunting(node("Noop", guardOf("Self"))), "warning idle-abort"},
		"own cooldown":        {hunting(waiting(node("CooldownGuard ObserverAborts='Self'"))), "warning idle-abort"},
		"no condition":        {hunting(pair("Sequence ConditionalAborts='Self'", waiting(), waiting())), "warning idle-abort"},
		"condition last":      {hunting(pair("Sequence ConditionalAborts='Self'", waiting(), test)), "warning idle-abort"},
		"nested conditions": {hunting(pair("Selector",
			pair("Sequence ConditionalAborts='LowerPriority'", pair("Selector ConditionalAborts='LowerPriority'", test, test), waiting()), waiting())), ""},
		"guard on a condition": {hunting(node("True", guardOf("None"))), "error misplaced"},
		"observer in a plan":   {hunting(plan(node("Action Method='Self.Npc::Walk()'", guardOf("Self")))), "error reacts-in-plan"},
		"gate in a plan":       {hunting(plan(node("Action Method='Self.Npc::Walk()'", guardOf("None")))), ""},
		"nameless task":        {hunting(node("CustomTask")), "error unset-field"},
		"built-in command":     {hunting(node(`QueueAction Method='Self.Npc::LogMessage("a")'`)), "error bad-command"},
		"another's command":    {hunting(node("QueueAction Method='prey.Npc::Walk()'")), "error bad-command"},
		"queues itself":        {hunting(node(`QueueTree ReferenceBehavior='const string "main"'`)), ""},
		"queues nothing":       {hunting(node(`QueueTree ReferenceBehavior='const string "gone"'`)), "error missing-tree"},
	} {
		t.Run(name, func(t *testing.T) { equal(t, codesOf(openReactive(t, c.tree)), c.want) })
	}
}

func TestLowerPriorityCanReachIntoTheCallingTree(t *testing.T) {
	caller := hunting(node(`ReferencedBehavior ReferenceBehavior='const string "main"'`))
	d := openReactive(t, hunting(waiting(guardOf("Both"))), files{"trees/caller.xml": caller})
	equal(t, codesOf(d), "")

	calling := must(d.Workspace().Tree("caller"))(t)
	ok(t, calling.Delete(calling.Top()))
	equal(t, codesOf(d), "warning idle-abort")
	ok(t, calling.Undo())
	equal(t, codesOf(d), "")
	ok(t, d.Workspace().Delete(workspace.Entry{Name: "caller"}))
	equal(t, codesOf(d), "warning idle-abort")
}

func TestReachTellsSelfFromLowerPriority(t *testing.T) {
	inner := node("Selector", kids(node("Noop"), waiting(guardOf("Both")), node("End")))
	d := openReactive(t, hunting(node("Selector", kids(node("True"), node("Sequence", kids(inner, node("False"))), node("WaitFrames")))))
	for n := range d.Root().All() {
		if n.IsAttachment() {
			reach := n.Reach()
			equal(t, fmt.Sprint(len(reach.Self), reach.Self[0] == n.Parent(), len(reach.LowerPriority)), "1 true 2")
			equal(t, reach.LowerPriority[0].Class().Name+" "+reach.LowerPriority[1].Class().Name, "End WaitFrames")
		}
	}
}

func TestGuardsAndServicesKeepTheirOrder(t *testing.T) {
	d := openReactive(t, hunting(waiting()))
	owner := d.Root().Children()[0]
	var last *workspace.Node
	for _, name := range []string{"Service", "Precondition", "CooldownGuard", "GameService", "BlackboardGuard"} {
		last = must(d.Attach(owner, class(name)))(t)
	}
	ok(t, d.MoveAttachment(last, owner, 0))
	ok(t, d.Save())
	var names []string
	for _, a := range reopen(t, d).Root().Children()[0].Attachments() {
		names = append(names, a.Class().Name)
	}
	equal(t, strings.Join(names, " "), "BlackboardGuard CooldownGuard Precondition Service GameService")
}

func TestKeysAndBlackboardsAreRenamedInInstancesToo(t *testing.T) {
	guarded := hunting(node("Wait Id='7'", guardOf("Self")))
	instance := hunting(node("Wait PrefabName='Prefabs/part' PrefabNodeId='7' HasOwnPrefabData='false'"))
	d := openReactive(t, guarded, files{"Prefabs/part.xml": guarded, "trees/other.xml": instance})
	w := d.Workspace()
	types, before := w.Types(), string(d.Bytes())

	ok(t, w.Rename("Senses::seen", "spotted"))
	ok(t, w.Rename("Senses", "Eyes"))
	ok(t, w.Rename("Hunter", "Wolf"))
	other := must(w.Tree("other"))(t)
	for _, tree := range []*workspace.Document{d, other} {
		wait := tree.Root().Children()[0]
		equal(t, codesOf(tree)+wait.Attachments()[0].Settings().Text("Opl"), "bool @Key.Eyes::spotted")
		equal(t, wait.Prefab().Overridden, false)
	}
	equal(t, len(w.Users("Wolf")), 3)
	equal(t, len(w.Entangled(types)), 4)

	ok(t, d.Undo())
	equal(t, w.Meta().Blackboard("Hunter").Base, "Eyes")
	ok(t, types.Discard())
	equal(t, string(d.Bytes()), before)
	equal(t, codesOf(d)+codesOf(other), "")
}

func TestBlackboardsAreEditedAndSaved(t *testing.T) {
	d := openReactive(t, hunting(waiting(guardOf("Self"))))
	w, den := d.Workspace(), declare.Key("den", meta.Vector.Name, "{x=1;y=2;z=3;}")
	den.Description, den.Category, den.Synced = "Home", "Places", true
	ok(t, declare.Blackboard(w, "Pack", "Hunter", den))
	ok(t, declare.Blackboard(w, "Loner", "", declare.Key("seen", "int", "")))

	refused(t, w.Rename("Senses::seen", "den"), "den is taken")
	refused(t, w.Rename("Hunter", "Pack"), "Pack is taken")
	refused(t, declare.Blackboard(w, "Herd", "", declare.Key("n", "int", "many")), "many")
	refused(t, declare.Change(w, func(m *meta.Meta) { m.Blackboard("Senses").Base = "Pack" }), "derives from itself")
	refused(t, declare.Change(w, func(m *meta.Meta) { m.Blackboard("Loner").Base = "Pack" }), "Loner and Pack both have a key seen")
	equal(t, d.Modified(), false)

	ok(t, w.Types().Save())
	saved := reopen(t, d).Workspace().Meta().Blackboard("Pack").Key("den")
	equal(t, fmt.Sprintln(saved.Type, saved.Default, saved.Description, saved.Category, saved.Synced), "espalier::Vector {x=1;y=2;z=3;} Home Places true\n")
}

func TestBehaviacWorkspacesRefuseWhatIsReactive(t *testing.T) {
	d := openReactive(t, tree(waiting()), files{"game.workspace.xml": `<workspace name="game" folder="trees" export="out" language="cs" version="3" />`})
	for _, class := range meta.Classes() {
		if class.Reactive {
			refused(t, d.Allows(class), "behaviac's runtimes cannot run")
		}
	}
	refused(t, d.Set(d.Root(), "Blackboard", "Senses"), "behaviac's runtimes cannot run")
	refused(t, declare.Blackboard(d.Workspace(), "New", ""), "behaviac's runtimes cannot run")
}
