package workspace_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/workspace"
)

const (
	v1       = "../testdata/v1/"
	v1Fight  = "Sequence2[BlackboardGuard3](Sequence4(Action5 Action6) Custom.Volley7 SetBool8)"
	v1Volley = 7
)

// copyOfV1 returns the folder of a copy of the first release's workspace.
func copyOfV1(t *testing.T) string {
	dir := t.TempDir()
	ok(t, os.CopyFS(dir, os.DirFS(v1+"keep")))
	return dir
}

func TestAWorkspaceOfVersion1StillOpens(t *testing.T) {
	w := must(workspace.Open(v1 + "keep"))(t)
	equal(t, w.Check().Err(), nil)
	equal(t, w.Settings(), workspace.Settings{Name: "keep", Folder: "behaviors", Export: "exported", Language: "go",
		XML: true, BSON: true, Go: true, GoFolder: "agents", GoPackage: "agents", ExportOnSave: true})
	equal(t, fmt.Sprint(w.Trees(), w.Prefabs()), "[door rounds/visit sentry] [salute]")
	for _, entry := range w.Entries() {
		d := must(w.Load(entry))(t)
		equal(t, string(d.Bytes()), read(t, d.Path()))
	}

	m := w.Meta()
	sentry, watch, shots := m.Agent("Sentry"), m.Blackboard("Watch"), m.Nodes[0].Params[0]
	equal(t, fmt.Sprintln(sentry.Description, sentry.Members[0].Max, sentry.Members[1].Default, sentry.Members[1].Silenced, m.Placeholders()),
		"哨兵 99 {fuel=1.5;} unused-variable [Sentry::Whistle]\n")
	equal(t, fmt.Sprintln(watch.Parent.Name, watch.Keys[0].Name, watch.Keys[0].Synced, watch.Keys[0].Category, watch.Keys[2].Default), "Combat alarm true Alarm {x=4;y=0;z=0;}\n")
	equal(t, fmt.Sprintln(m.Nodes[0].Name, m.Nodes[0].Kind, shots.Default, shots.Min, shots.Max), "Volley Action 3 1 6\n")
	equal(t, string(m.Bytes()), read(t, w.MetaPath()))
}

func TestTreesOfVersion1StillSayTheSame(t *testing.T) {
	w := must(workspace.Open(v1 + "keep"))(t)
	d := must(w.Tree("sentry"))(t)
	equal(t, shape(d.Node(0)), "Selector0[Service1]("+v1Fight+" ReferencedBehavior9 Noop10 Noop11 Noop12)")
	equal(t, fmt.Sprintln(d.Root().Settings().Flag("TidyExits"), d.Root().Settings().Text("Blackboard"), localNames(d)), "true Watch shots:int\n")
	equal(t, fmt.Sprintln(d.Node(2).Label(), d.Node(2).Comment().Text, d.Node(10).Enabled(), d.Node(12).Silences()), "迎敌 Before all else false [unreachable]\n")
	equal(t, d.Node(3).Settings().Text("ObserverAborts"), "LowerPriority")
	equal(t, fmt.Sprintln(d.Node(5).IsOverridden(), d.Node(5).Settings().Text("Method")), "false Self.Sentry::Say(\"Halt\")\n")
	equal(t, fmt.Sprintln(d.Node(6).IsOverridden(), d.Node(6).Settings().Text("Method")), "true Self.Sentry::Say(\"站住\")\n")
	equal(t, fmt.Sprint(d.Detached()[0].Position()), "120 -41")

	states := must(w.Tree("door"))(t).Root().Children()
	equal(t, states[0].Transitions()[0].Target(), states[1])
	equal(t, fmt.Sprintln(states[1].Settings().Text("Name"), states[1].IsEnd(), fmt.Sprint(states[1].Position())), "敞开 true 340.5 -20\n")
}

func TestAClipOfVersion1StillPastes(t *testing.T) {
	d := must(must(workspace.Open(copyOfV1(t)))(t).CreateTree("new", "Sentry"))(t)
	ok(t, d.Set(d.Root(), "Blackboard", "Watch"))
	top := must(d.Paste(must(workspace.ParseClip(read(t, v1+"clipboard.xml")))(t), workspace.Place{Target: d.Root()}))(t)[0]
	noIDs := strings.NewReplacer("0", "", "1", "", "2", "", "3", "", "4", "", "5", "", "6", "", "7", "", "8", "")
	equal(t, noIDs.Replace(shape(top)), noIDs.Replace(v1Fight))
	equal(t, fmt.Sprintln(top.Label(), localNames(d), top.Children()[0].Prefab().Name), "迎敌 shots:int ../Prefabs/salute\n")
}

func TestAConflictOfVersion1IsStillSettledEitherWay(t *testing.T) {
	for side, want := range map[workspace.MergeSide]string{workspace.Ours: "const int 2", workspace.Theirs: "const int 5"} {
		dir := copyOfV1(t)
		write(t, filepath.Join(dir, "behaviors", "sentry.xml"), read(t, v1+"conflicted.xml"))
		d := must(must(workspace.Open(dir))(t).Tree("sentry"))(t)
		equal(t, len(d.MergeConflicts()), 1)
		ok(t, d.MergeConflicts()[0].Settle(side))
		equal(t, d.Node(v1Volley).Settings().Text("Arg.shots"), want)
		equal(t, d.Check().Err(), nil)
	}
}

// The save changes a and b, and moves c. It got as far as a.
func TestAJournalOfVersion1IsStillFinishedOrUndone(t *testing.T) {
	opened := func(file, old, replacement string) *workspace.Workspace {
		dir := t.TempDir()
		ok(t, os.CopyFS(dir, os.DirFS(v1+"interrupted")))
		write(t, filepath.Join(dir, file), strings.Replace(read(t, filepath.Join(dir, file)), old, replacement, 1))
		return must(workspace.Open(dir))(t)
	}
	comments := func(w *workspace.Workspace) (text string) {
		for _, name := range w.Trees() {
			text += fmt.Sprintf("%s: %s. ", name, must(w.Tree(name))(t).Root().Comment().Text)
		}
		return text
	}
	equal(t, comments(opened("behaviors/b.xml", "", "")), "a: new a. b: new b. moved/c: new c. ")
	equal(t, comments(opened("behaviors/b.xml", "old b", "theirs")), "a: old a. b: theirs. c: old c. ")
	newer := opened(".espalier-journal.placing", `"version": 1`, `"version": 2`)
	equal(t, comments(newer), "a: new a. b: old b. c: old c. ")
	refused(t, newer.Check().Err(), "newer Espalier")
}

func TestSourceFilesOfANewerVersionAreRefused(t *testing.T) {
	for file, change := range map[string][2]string{
		"keep.workspace.xml":                    {`version="3"`, `version="4"`},
		"behaviors/behaviac_meta/keep.meta.xml": {`<meta>`, `<meta version="2">`},
		"behaviors/sentry.xml":                  {`Version="5"`, `Version="6"`},
		"Prefabs/salute.xml":                    {`Version="5"`, `Version="6"`},
	} {
		dir := copyOfV1(t)
		path := filepath.Join(dir, file)
		write(t, path, strings.Replace(read(t, path), change[0], change[1], 1))
		w, err := workspace.Open(dir)
		if err == nil {
			err = w.Check().Err()
		}
		refused(t, err, "newer Espalier")
		refused(t, err, filepath.Base(file))
	}
}
