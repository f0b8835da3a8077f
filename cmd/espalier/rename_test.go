package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

// everyName lists all that the example declares, parts before what holds them.
func everyName(t *testing.T, dir string) (names []string) {
	w, err := workspace.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	m := w.Meta()
	add := func(parts ...string) { names = append(names, strings.Join(parts, "::")) }
	for _, a := range m.Agents {
		for _, v := range a.Members {
			add(a.Name, v.Name)
		}
		for _, method := range a.Methods {
			for _, p := range method.Params {
				add(a.Name, method.Name, p.Name)
			}
			add(a.Name, method.Name)
		}
		if a.Name != meta.RootAgent {
			add(a.Name)
		}
	}
	for _, e := range m.Enums {
		for _, item := range e.Items {
			add(e.Name, item.Name)
		}
		add(e.Name)
	}
	for _, b := range m.Blackboards {
		for _, key := range b.Keys {
			add(b.Name, key.Name)
		}
		add(b.Name)
	}
	return slices.Concat(names, w.Trees(), w.Prefabs())
}

func TestTheExampleStillPassesWithEverythingRenamed(t *testing.T) {
	dir := newExample(t)
	names := everyName(t, dir)
	for _, old := range names {
		bare := old[strings.LastIndex(old, ":")+1:]
		if got := cli(t, "rename", dir, old, bare+"之二"); got.status != statusFine {
			t.Fatalf("renaming %s: %+v", old, got)
		}
	}
	cli(t, "check", "--strict", dir).expect(t, statusFine, "0 errors, 0 warnings", "")
	cli(t, "test", dir).expect(t, statusFine, " passed, 0 failed", "")
	for _, name := range everyName(t, dir) {
		if !strings.HasSuffix(name, "之二") {
			t.Errorf("%s was not renamed", name)
		}
	}
	if _, err := os.Stat(filepath.Join(dir, "behaviors", "guard.xml")); err == nil || len(names) < 60 {
		t.Errorf("the old file is still there, or only %d names were tried", len(names))
	}
}

func TestARenameThatCannotBeDoneChangesNothing(t *testing.T) {
	dir := newExample(t)
	cli(t, "rename", dir, "Guard::stamina", "vigour", "--dry-run").expect(t, statusFine, "guard_rests_when_tired.scenario.json", "")
	cli(t, "rename", dir, "Guard::stamina", "health").expect(t, statusCannotRun, "", "the name health is taken")
	cli(t, "rename", dir, "Guard::stamina", "2fast").expect(t, statusCannotRun, "", "cannot be a name")
	cli(t, "rename", dir, "Guard::stamena", "vigour").expect(t, statusCannotRun, "", "called Guard::stamena")
	cli(t, "rename", dir, "guard", "GateKeeper").expect(t, statusCannotRun, "", "there is a tree gatekeeper already")
	cli(t, "rename", dir, "guard", "../guard").expect(t, statusCannotRun, "", "cannot be the name")
	replaceIn(t, filepath.Join(dir, "behaviors", "investigate.xml"), "</Behavior>", "")
	cli(t, "rename", dir, "Guard::stamina", "vigour").expect(t, statusCannotRun, "", "investigate.xml")
	if !slices.Contains(everyName(t, dir), "Guard::stamina") {
		t.Error("it was renamed all the same")
	}
}
