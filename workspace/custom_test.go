package workspace_test

import (
	"os"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

const (
	metaFile = "trees/behaviac_meta/game.meta.xml"

	shoot = `<node Name="Shoot" Kind="Action" Agent="Npc">
		<Param Name="shots" Type="int" RangeMin="1" RangeMax="6" /><Param Name="hits" Type="int" IsOut="true" /></node>`
	near     = `<node Name="Near" Kind="Condition"><Param Name="within" Type="float" Default="2" /></node>`
	cooldown = `<node Name="ai.Cooldown" Kind="Decorator"><Param Name="seconds" Type="float" /></node>`
	roar     = `<node Name="Roar" Kind="Action" Agent="Boss" />`
)

func metaWith(nodes ...string) string {
	return strings.Replace(fixtureMeta, "</meta>", "<nodes>"+strings.Join(nodes, "")+"</nodes></meta>", 1)
}

var gameNodes = files{metaFile: metaWith(shoot, near, cooldown, roar)}

func custom(head string, content ...string) string {
	return strings.Replace(node(head, content...), "Fork.Nodes.", "Espalier.Custom.", 1)
}

func customClass(d *workspace.Document, name string) *meta.Class {
	return d.Workspace().Meta().Class("Custom." + name)
}

func rewriteMeta(t *testing.T, w *workspace.Workspace, content string) {
	t.Helper()
	write(t, w.MetaPath(), content)
	equal(t, must(w.ReloadMeta())(t), true)
}

func TestChecksOfCustomNodes(t *testing.T) {
	const hits = " Arg.hits='" + hp + "'"
	for name, c := range map[string]struct{ source, want string }{
		"sound":                 {tree(custom("ai.Cooldown", kids(custom("Shoot"+hits)))), ""},
		"on a subclass":         {source("Boss", kids(custom("Shoot"+hits))), ""},
		"on a base class":       {tree(custom("Roar")), "E agent-mismatch Custom.Roar"},
		"unset output":          {tree(custom("Shoot")), "E unset-field Custom.Shoot.Arg.hits"},
		"constant output":       {tree(custom("Shoot Arg.hits='const int 1'")), "E type-mismatch Custom.Shoot.Arg.hits"},
		"read-only output":      {tree(custom("Shoot Arg.hits='int Self.Npc::age'")), "E type-mismatch Custom.Shoot.Arg.hits"},
		"another type":          {tree(custom("Near Arg.within='" + hp + "'")), "E type-mismatch Custom.Near.Arg.within"},
		"out of range":          {tree(custom("Shoot Arg.shots='const int 7'" + hits)), "W out-of-range Custom.Shoot.Arg.shots"},
		"dropped parameter":     {tree(custom("Near Arg.Within='const int 7'")), "W stale-argument Custom.Near.Arg.Within"},
		"no child":              {tree(custom("ai.Cooldown")), "E missing-child Custom.ai.Cooldown"},
		"undeclared":            {tree(custom("Gone", kids(noop))), "E unknown-class Custom.Gone"},
		"condition in an And":   {tree(node("And", in("Conditions", custom("Near"), custom("Near")))), ""},
		"condition as signal":   {tree(node("WaitforSignal", in(meta.CustomCondition, node("DecoratorNot", kids(custom("Near")))))), ""},
		"action as signal":      {tree(node("WaitforSignal", in(meta.CustomCondition, custom("Shoot"+hits)))), "E misplaced Custom.Shoot"},
		"action as a plan step": {tree(node("Task Prototype='Self.Npc::alarm(0)'", kids(node("Method", in("Tasks", custom("Shoot"+hits)))))), ""},
	} {
		t.Run(name, func(t *testing.T) { equal(t, brief(open(t, c.source, gameNodes).Check()), c.want) })
	}
	equal(t, brief(open(t, tree(custom("Near")), gameNodes, cpp).Check()), "E needs-go Custom.Near")
}

func TestACustomNodeIsAddedSavedAndReadBack(t *testing.T) {
	d := open(t, source("Npc"), gameNodes)
	refused(t, d.Allows(customClass(d, "Roar")), "the node is for the type Boss, but this tree is for Npc")
	n := must(d.Insert(customClass(d, "Shoot"), workspace.Place{Target: d.Root()}))(t)
	equal(t, n.Settings().Text("Arg.shots"), "const int 1")
	ok(t, d.Set(n, "Arg.hits", hp))
	must(d.Insert(customClass(d, "ai.Cooldown"), workspace.Place{Target: n, Where: workspace.AsParent}))(t)
	ok(t, d.Save())
	again := reopen(t, d)
	equal(t, shape(again.Root()), "Custom.ai.Cooldown1(Custom.Shoot0)")
	equal(t, again.Node(0).Settings().Text("Arg.hits"), hp)
	equal(t, brief(again.Check()), "")
}

func TestANodeThatTheMetaDropsLosesNothing(t *testing.T) {
	d := open(t, tree(noop), gameNodes)
	w, held := d.Workspace(), customClass(d, "ai.Cooldown")
	n := must(d.Insert(held, workspace.Place{Target: d.Node(0), Where: workspace.AsParent}))(t)
	ok(t, d.Set(n, "Arg.seconds", pace))
	ok(t, d.Delete(n))

	rewriteMeta(t, w, metaWith())
	ok(t, d.Undo())
	equal(t, brief(d.Check()), "E unknown-class Custom.ai.Cooldown")
	_, err := d.Insert(held, workspace.Place{Target: n, Where: workspace.AsParent})
	refused(t, err, "cannot be added")
	ok(t, d.Save())
	equal(t, shape(reopen(t, d).Root()), "Custom.ai.Cooldown1(Noop0)")

	rewriteMeta(t, w, metaWith(cooldown))
	for _, d := range []*workspace.Document{d, reopen(t, d)} {
		equal(t, brief(d.Check()), "")
		equal(t, d.Node(1).Settings().Phrase(nil), "ai.Cooldown(pace)")
	}
	equal(t, must(d.Insert(held, workspace.Place{Target: n, Where: workspace.AsParent}))(t).Class(), customClass(d, "ai.Cooldown"))
}

func TestAnArgumentOutlivesItsParameterUntilItIsRemoved(t *testing.T) {
	d := open(t, tree(custom("Near Arg.within='const float 5'")), gameNodes)
	rewriteMeta(t, d.Workspace(), metaWith(strings.Replace(near, "within", "reach", 1)))
	n := d.Node(0)
	equal(t, n.Settings().Phrase(nil), "Near(2)")
	equal(t, brief(d.Check()), "W stale-argument Custom.Near.Arg.within")
	ok(t, d.RemoveLeftover(n, n.Leftovers()[0]))
	equal(t, strings.Contains(string(d.Bytes()), "within"), false)
	ok(t, d.Undo())
	equal(t, n.Leftovers()[0], workspace.Leftover{Field: "Arg.within", Param: "within", Text: "const float 5"})
}

func TestPrefabInstancesFollowTheMeta(t *testing.T) {
	d := open(t, tree(node("Sequence PrefabName='../Prefabs/p' PrefabNodeId='0'")),
		files{"Prefabs/p.xml": tree(node("Sequence", kids(custom("Near"), noop)))})
	equal(t, brief(d.Check()), "E unknown-class Custom.Near")
	rewriteMeta(t, d.Workspace(), metaWith(near))
	equal(t, brief(d.Workspace().Check()), "")
	equal(t, d.Modified(), false)
}

func TestAMetaThatCannotBeReadLeavesTheTypes(t *testing.T) {
	d := open(t, tree(custom("Near")), gameNodes)
	w := d.Workspace()
	equal(t, must(w.ReloadMeta())(t), false)
	write(t, w.MetaPath(), "<meta><agents")
	_, err := w.ReloadMeta()
	refused(t, err, "not well-formed")
	equal(t, brief(w.Check()), "E malformed-xml ")
	ok(t, os.Remove(w.MetaPath()))
	_, err = w.ReloadMeta()
	refused(t, err, "no meta")
	write(t, w.MetaPath(), gameNodes[metaFile])
	equal(t, must(w.ReloadMeta())(t), false)
	equal(t, brief(w.Check()), "")
}

func TestAParameterThatNoFileCouldHoldLeavesItsNodeOut(t *testing.T) {
	d := open(t, tree(noop), files{metaFile: metaWith(strings.Replace(near, "within", "how far", 1))})
	equal(t, brief(d.Workspace().Problems()), "W bad-parameter ")
	equal(t, customClass(d, "Near"), nil)
}

func TestConstantsOutOfRange(t *testing.T) {
	bounded := files{metaFile: strings.NewReplacer(
		`"hp" Type="int"`, `"hp" Type="int" RangeMin="0" RangeMax="100"`,
		`"pace" Type="float" />`+"\n", `"pace" Type="float" RangeMax="0.1" />`+"\n",
		`"posts"`, `"posts" RangeMin="1"`,
		`"times" Type="int"`, `"times" Type="int" RangeMin="1"`,
		`<types />`, `<types><struct Type="Spot"><Member Name="x" Type="int" RangeMax="9" /><Member Name="y" Type="int" /></struct></types>`,
		`<Method Name="Walk"`, `<Method Name="Go" ReturnType="void"><Param Name="to" Type="Spot" /></Method><Method Name="Walk"`,
	).Replace(fixtureMeta)}
	for top, want := range map[string]string{
		node("Assignment Opl='" + hp + "' Opr='const int 100'"):                                  "",
		node("Assignment Opl='" + hp + "' Opr='const int 101'"):                                  "W out-of-range Assignment.Opr",
		node("Assignment Opl='" + pace + "' Opr='const float 0.1'"):                              "",
		node("Assignment Opl='vector&lt;int> Self.Npc::posts' Opr='const vector&lt;int> 2:1|0'"): "W out-of-range Assignment.Opr",
		node("Condition Operator='Greater' Opl='" + hp + "' Opr='const int -1'"):                 "",
		node("Compute Opl='" + hp + "' Opr1='" + hp + "' Opr2='const int -5'"):                   "",
		node("Noop", node("Effector Operator='Assign' Opl='"+hp+"' Opr2='const int -1'")):        "W out-of-range Effector.Opr2",
		node("Action Method='Self.Npc::Say(0)'"):                                                 "W out-of-range Action.Method",
		node("Action Method='Self.Npc::Go({x=9;y=10;})'"):                                        "",
		node("Action Method='Self.Npc::Go({x=10;y=int Self.Npc::hp;})'"):                         "W out-of-range Action.Method",
	} {
		equal(t, brief(open(t, tree(top), bounded).Check()), want)
	}
}
