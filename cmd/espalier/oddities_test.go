package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/workspace"
)

// An oddity is the town workspace with something that real projects have.
type oddity struct {
	files folder
	// exports are parts of the export of the tree main, which is left out if there are none.
	exports []string
	// says is part of what check reports; empty if that must have no error.
	says string
}

// holds also expects that no source is touched, and that the sound tree is exported whatever the rest is like.
func (o oddity) holds(t *testing.T) {
	t.Helper()
	sources := town(o.files)
	dir := sources.write(t)
	if got := cli(t, "check", dir); !strings.Contains(got.stdout, o.says) || o.says == "" && got.status != statusFine {
		t.Errorf("check does not say %q: %+v", o.says, got)
	}
	cli(t, "export", dir)
	after := folderAt(dir)
	export := strings.NewReplacer("&quot;", `"`, "&lt;", "<", "&gt;", ">").Replace(after["out/main.xml"])
	if export != "" && o.exports == nil || after["out/sound.xml"] == "" {
		t.Errorf("the wrong trees are exported; main is %q", export)
	}
	for _, part := range o.exports {
		if !strings.Contains(export, part) {
			t.Errorf("the export lacks %s:\n%s", part, export)
		}
	}
	for name, text := range sources {
		if after[name] != text {
			t.Errorf("%s was changed", name)
		}
	}
	survivesAnEdit(t, dir, sources[townTree])
}

// survivesAnEdit expects that a comment on the root of the tree main can be saved, and that every line stays.
func survivesAnEdit(t *testing.T, dir, source string) {
	t.Helper()
	w, err := workspace.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	d, err := w.Tree("main")
	if err != nil {
		return // the oddity lies elsewhere, or is a file that is refused
	}
	if err := errors.Join(d.SetComment(d.Root(), workspace.Comment{Text: "edited"}), d.Save()); err != nil {
		t.Fatal(err)
	}
	saved := folderAt(dir)[townTree]
	for _, line := range strings.Split(source, "\n")[1:] { // the first has the mark of a sound tree
		if !strings.Contains(saved, line) || saved == source {
			t.Errorf("nothing was saved, or %s is lost:\n%s", line, saved)
		}
	}
}

func mainTree(top string) folder { return folder{townTree: treeOf(5, top)} }

func assigning(variable, value string) folder {
	return mainTree(item("Assignment", 0, "Opl='"+variable+"' Opr='"+value+"'"))
}

func edited(name, old, replacement string) folder {
	return folder{name: strings.Replace(town(nil)[name], old, replacement, 1)}
}

func withLocal(attributes, top string) folder {
	return folder{townTree: rootOf(5, ofGuard, "<Parameters><Parameter "+attributes+" /></Parameters>", children(top))}
}

func machineAt(root, state string, more ...string) folder {
	states := `<FSMNodes ScreenLocationX="` + root + `" ScreenLocationY="0">` +
		item("State", 1, `Name='巡逻' Method='Self.town::Guard::Say("站住","")' ScreenLocationX='`+state+"'") + strings.Join(more, "") + "</FSMNodes>"
	return folder{townTree: rootOf(5, ofGuard, item("StartCondition", 0, "TargetFSMNodeId='1'"), states)}
}

func parts(all ...string) []string { return all }

// The old layout, a missing meta and backups are tested in the workspace package, and hurtful names with the Go generator.
func TestOdditiesOfRealProjects(t *testing.T) {
	const guard = "Self.town::Guard::"
	flee := treeOf(5, item("Sequence", 0, "", children(calling(1, "Shout()"), item("Selector", 2, "", children(calling(3, "Walk(1)"), calling(4, "Walk(2)"))))))
	linked := func(class string, id, original int, more string, content ...string) string {
		return item(class, id, fmt.Sprintf("PrefabName='../Prefabs/逃跑' PrefabNodeId='%d' %s", original, more), content...)
	}
	fleeing := func(top string) folder { return folder{townTree: treeOf(5, top), "Prefabs/逃跑.xml": flee} }
	tuning := "27:" + strings.Repeat("7|", 26) + "9"
	for name, o := range map[string]oddity{
		"a fork's language and export block": {files: folder{
			townWorkspace: `<workspace name="town" folder="ai" export="out" language="java" version="3"><export><java><isexported>True</isexported></java></export></workspace>`}},
		"mixed slashes that leave the folder": {files: edited(townWorkspace, `folder="ai"`, `folder=".\out/..\ai\"`)},
		"a meta in a folder since renamed":    {files: edited(townWorkspace, `folder=`, `metafilename="..\Gone/Types.xml" folder=`)},
		"strangers among the trees": {files: folder{
			"ai/sound.xml.meta": "guid: 1", "ai/behaviors.dbg.xml": "<workspace />", "ai/stray.xml": `<behavior name="stray" />`}, says: "0 errors"},
		"an export whose source is gone": {files: folder{"out/gone.xml": `<behavior name="gone" agenttype="town::Guard" version="5" />`}, says: "gone.xml: warning"},
		"one item in two enums":          {assigning("town::Gait "+guard+"gait", "const town::Gait IDLE"), parts("const town::Gait IDLE"), ""},
		"a value struct with a star":     {assigning("Loot "+guard+"loot", "const Loot {n=1;id=3;}"), parts("const Loot {id=3;n=1;}"), ""},
		"an assembly-qualified list": {withLocal("Name='path' DefaultValue='0:' Type='System.Collections.Generic.List`1[[XMLPluginBehaviac.Nav_Point, XMLPluginBehaviac, Version=0.0.0.0]]'",
			calling(0, "VectorClear(vector<Nav::Point> "+guard+"path)")), parts(`type="vector<Nav::Point>"`), ""},
		"an instance called Self": {assigning("int "+guard+"hp", "const int 1"), parts("int " + guard + "hp"), ""},

		"a prefab stub": {fleeing(linked("Sequence", 4, 0, "")), parts("Shout()", "Walk(1)", "Walk(2)"), ""},
		"an override deep in stubs": {fleeing(linked("Sequence", 0, 0, "Enable='true'", children(linked("Action", 1, 1, ""), linked("Selector", 2, 2, "Enable='true'", children(
			linked("Action", 3, 3, ""), linked("Action", 4, 4, "Enable='true' HasOwnPrefabData='true' Method='"+guard+"Walk(9)'")))))), parts("Shout()", "Walk(1)", "Walk(9)"), ""},
		"a prefab used twice":           {fleeing(item("Selector", 0, "", children(linked("Sequence", 1, 0, ""), linked("Sequence", 9, 0, "")))), parts(`id="8"`, `id="10"`), ""},
		"a prefab comment with no link": {fleeing(item("Sequence", 0, "", `<Comment Text="Prefab[逃跑]" />`)), nil, "it needs a child"},

		"a stale class, in a file marked sound": {mainTree(item("Action", 0, "Method='Self.Guard::Shout()'")), parts(guard + "Shout()"), "the type Guard no longer exists"},
		"an error in a file marked sound":       {mainTree(calling(0, "Whisper()")), nil, "has no method Whisper"},
		"a sketch with no agent type":           {folder{townTree: rootOf(5, `AgentType='""'`, children(item("Noop", 0, "")))}, nil, "is not set"},
		"a sketch with no method":               {mainTree(item("Action", 0, `Method='""'`)), nil, "is not set"},
		"a sketch with an empty operand":        {assigning("", "const int 1"), nil, "is not set"},
		"a root without children":               {folder{townTree: rootOf(5, ofGuard)}, nil, "main.xml:2: error"},
		"a state that nothing leads to":         {machineAt("0", "0", item("State", 2, "Name='迷路'")), parts(`id="2"`), "no transition leads to it"},
		"Chinese and fractional positions":      {machineAt("-0.5", "-132.123456"), parts(`Say("站住","")`), ""},

		"an operand through a member": {assigning("int stats.Rpg::Stats::hp", "const int 1"), parts("int stats.Rpg::Stats::hp"), ""},
		"an item of an unnamed task parameter": {mainTree(item("Task", 0, "Prototype='"+guard+"tune("+tuning+")'", children(calling(1, "Rest(int "+guard+"_$local_task_param_$_0[12])")))),
			parts("_$local_task_param_$_0[12]", tuning), ""},
		"bare literals as arguments": {mainTree(item("Sequence", 0, "", children(calling(1, `Spawn("狼",2:7|9)`), calling(2, "Give({id=3;n=1;})"), calling(3, "Use(0:)")))),
			parts(`Spawn("狼",2:7|9)`, "Give({id=3;n=1;})", "Use(0:)"), ""},
		"a fork's node class": {mainTree(item("DecoratorEveryN", 0, "", children(item("Noop", 1, "")))), nil, "PluginBehaviac.Nodes.DecoratorEveryN"},
		"a clone under a dated name": {folder{townTree: treeOf(5, item("ReferencedBehavior", 0, `ReferenceBehavior='const string "old/a b/sound_2019.03.01"'`)),
			"ai/old/a b/sound_2019.03.01.xml": town(nil)["ai/sound.xml"]}, parts("old/a b/sound_2019.03.01"), ""},
		"repeated ids": {mainTree(item("Sequence", 0, "", children(item("Noop", 1, ""), item("Noop", 1, "")))), parts(`id="1"`, `id="2"`), `the id "1" is taken`},
	} {
		t.Run(name, o.holds)
	}
}

func TestWhatCouldBeMisreadIsNamed(t *testing.T) {
	const guard, comma, wide = "Self.town::Guard::", "write decimals with a point", "full-width"
	waiting := func(attributes string, content ...string) folder {
		return mainTree(item("Wait", 0, attributes, content...))
	}
	some := parts("<node")
	for name, o := range map[string]oddity{
		"a comma in a field":             {waiting("Time='const float 0,5'"), nil, comma},
		"a comma in a struct":            {assigning("Loot "+guard+"loot", "const Loot {id=1;n=0,5;}"), nil, comma},
		"a comma in a list":              {assigning("vector<float> "+guard+"marks", "const vector<float> 2:0,5|1"), nil, comma},
		"a comma in an argument":         {mainTree(calling(0, "Walk(0,5)")), nil, `"0,5" is one number`},
		"a comma in a struct argument":   {mainTree(calling(0, "Give({id=1;n=0,5;})")), nil, `"0,5" is one number`},
		"a comma in a list argument":     {mainTree(calling(0, "Use(2:1|-0,5)")), nil, `"-0,5" is one number`},
		"thousands in an argument":       {mainTree(calling(0, "Rest(1,500)")), nil, `"1,500" is one number`},
		"a comma in a local":             {withLocal(`Name="x" Type="System.Single" DefaultValue="0,5"`, item("Noop", 0, "")), nil, comma},
		"a comma in a member's default":  {edited(townMeta, "0.25", "0,25"), nil, comma},
		"a comma in a parameter default": {edited(townMeta, "1.5", "1,5"), nil, comma},
		"a comma in a range":             {edited(townMeta, `Default="1.5"`, `RangeMax="1,5"`), nil, comma},
		"a comma in a state's position":  {machineAt("0", "12,5"), some, comma},
		"a comma in the root's position": {machineAt("12,5", "0"), some, comma},

		"full-width digits":            {waiting("Time='const float ５'"), nil, wide},
		"a Chinese full stop":          {waiting("Time='const float 0。5'"), nil, `type '.' instead`},
		"full-width brackets":          {mainTree(calling(0, "Walk（1）")), nil, wide},
		"a full-width comma":           {mainTree(calling(0, `Say("a"，"b")`)), nil, wide},
		"typographic quotes":           {mainTree(calling(0, `Say(“a”,"b")`)), nil, wide},
		"a full-width enum number":     {edited(townMeta, `MemberValue="2"`, `MemberValue="２"`), nil, wide},
		"a full-width id":              {folder{townTree: strings.Replace(waiting("")[townTree], `"0"`, `"０"`, 1)}, some, "is no number"},
		"a full-width version":         {folder{townTree: strings.Replace(waiting("")[townTree], `"5"`, `"５"`, 1)}, some, "is no number"},
		"a repeated attribute":         {waiting("Time='const float 1' Time='const float 2'"), nil, "the attribute Time twice"},
		"a repeated struct field":      {mainTree(calling(0, "Give({id=1;id=2;})")), nil, "the field id is given twice"},
		"a struct field in wrong case": {mainTree(calling(0, "Give({ID=1;})")), some, "Loot has no field ID"},
		"a list with a wrong count":    {mainTree(calling(0, "Use(3:1|2)")), some, "has 3 items, but has 2"},
		"a repeated section":           {edited(townMeta, "<instances>", "<agents /><instances>"), nil, "<agents> is declared twice"},

		"another tool's properties":    {waiting("", `<property name="Time" value="2"/>`), nil, "another tool's dialect"},
		"an element in wrong case":     {waiting("", `<attachment Class="PluginBehaviac.Events.Precondition" />`), nil, "it is spelt <Attachment>"},
		"an attachment out of place":   {mainTree(item("DecoratorNot", 0, "", children(item("Noop", 1, ""), item("Effector", 2, "")))), nil, "out of place"},
		"locals on an inner node":      {waiting("", `<Parameters><Parameter Name="x" /></Parameters>`), some, "these locals are ignored"},
		"an old form in a new tree":    {waiting("EnterAction='" + guard + "Shout()'"), nil, "from an old version"},
		"a flag that is a number":      {edited(townMeta, `IsCustomized="true"`, `IsCustomized="1"`), nil, "neither true nor false"},
		"a meta attribute's case":      {edited(townMeta, "defaultvalue", "DefaultValue"), nil, "it is spelt defaultvalue"},
		"a workspace attribute's case": {edited(townWorkspace, "language", "Language"), nil, "it is spelt language"},
	} {
		t.Run(name, o.holds)
	}
}

func TestAPlaceOnWindowsIsPointedOut(t *testing.T) {
	cli(t, "check", town(edited(townWorkspace, `"out"`, `"$DESKTOP\out"`)).write(t)).expect(t, statusFine, "is a place on Windows", "")
}

func TestExportsAloneRunOrNameWhatTheyCannot(t *testing.T) {
	for node, says := range map[string]string{
		`<node class="Noop" id="0" />`:                                                                        "1 passed",
		`<node class="DecoratorEveryN" id="0"><node class="Noop" id="1" /></node>`:                            "DecoratorEveryN",
		`<node class="Wait" id="0"><property name="Time" value="2"/></node>`:                                  "another tool's dialect",
		`<node class="Action" id="0"><property Method="Self.town::Guard::Walk(0,5)" /></node>`:                "is one number",
		`<node class="Wait" id="0"><property Time="const float 1" /><property Time="const float 2" /></node>`: "Time is given twice",
	} {
		dir := town(folder{
			"out/main.xml":    `<behavior name="main" agenttype="town::Guard" version="5">` + node + "</behavior>",
			"a.scenario.json": `{"tree": "main", "steps": [{}]}`,
		}).write(t)
		got := cli(t, "test", "--exported", filepath.Join(dir, "out"), "--meta", filepath.Join(dir, townMeta), dir)
		if !strings.Contains(got.stdout+got.stderr, says) {
			t.Errorf("%s does not give %q: %+v", node, says, got)
		}
	}
}
