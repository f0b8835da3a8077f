package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/testdata/shared"
)

func TestRun(t *testing.T) {
	dir := newExample(t)
	cli(t, "run", dir, "guard", "--ticks", "4").expect(t, statusFine,
		"tick 4 (400 ms): running\n  call SeesIntruder() -> false\n  call MoveTo(Gate) -> success\n  call LookAround() -> running\n  set stamina = 85\n", "")
	var result struct{ Ticks []tickReport }
	cli(t, "run", dir, "guard", "--ticks", "10", "--json").decode(t, &result)
	if last := result.Ticks[9]; last.Status != "success" || last.Changed["stamina"] != "70" {
		t.Errorf("the last tick is %+v", last)
	}
	cli(t, "run", dir, "guard", "--ticks", "120").expect(t, statusFine, "  abort tree guard, Action #21, because of tree guard, WithPrecondition #1\n", "")
	cli(t, "run", dir, "ghost").expect(t, statusCannotRun, "", "no tree ghost")

	tree := filepath.Join(dir, "behaviors", "guard.xml")
	replaceIn(t, tree, `Operator="Sub" Opl="int Self.Guard::stamina" Opr1="int Self.Guard::stamina" Opr2="const int 15"`,
		`Operator="Div" Opl="int Self.Guard::stamina" Opr1="int Self.Guard::stamina" Opr2="int Self.Guard::alertness"`)
	cli(t, "run", dir, "guard", "--ticks", "4").expect(t, statusProblems, "error in tree guard, Action #18: division by zero", "")
	replaceIn(t, tree, "MoveTo(Gate)", "FlyTo(Gate)")
	cli(t, "run", dir, "guard").expect(t, statusProblems, "", "Guard has no method FlyTo")
}

func TestRunUsesTheSetup(t *testing.T) {
	dir := newExample(t)
	cli(t, "run", dir, "sentry/observers", "--ticks", "5").expect(t, statusFine, "  set Watch::gate = {x=-5;y=-1;z=0;}", "")
	write := func(setup string) {
		if err := os.WriteFile(filepath.Join(dir, "castle.preview.json"), []byte(setup), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write(`{"version": 1, "values": {"guard": {"stamina": "90", "mood": "1"}},
		"stubs": {"Guard::MoveTo": {"mode": "fixed", "value": "Success"}, "Guard::SeesIntruder": {"mode": "ask"}}}`)
	cli(t, "run", dir, "guard", "--ticks", "1").expect(t, statusFine, "  set stamina = 75\n", "the starting value of mood is not used")
	write(`{"version": 9}`)
	cli(t, "run", dir, "guard").expect(t, statusCannotRun, "", "castle.preview.json: error: the set-up has version 9")
}

func TestTest(t *testing.T) {
	dir, out := newExample(t), t.TempDir()
	scenarios := filepath.Join(dir, "scenarios")
	cli(t, "test", dir).expect(t, statusFine, " passed, 0 failed\n", "")
	cli(t, "export", dir, "--format", "bson", "--out", out).expect(t, statusFine, "Exported", "")
	cli(t, "test", "--exported", out, scenarios).expect(t, statusFine, " passed, 0 failed\n", "")
	cli(t, "test", "--exported", out, filepath.Join(dir, "gone")).expect(t, statusCannotRun, "", "gone: error: the file does not exist")

	if err := os.WriteFile(filepath.Join(out, "guard.bson"), []byte("junk"), 0o666); err != nil {
		t.Fatal(err)
	}
	cli(t, "test", "--exported", out, scenarios).expect(t, statusProblems, filepath.Join(out, "guard.bson")+": error: not standard BSON", "")

	replaceIn(t, filepath.Join(dir, "behaviors", "guard.xml"), "MoveTo(Barracks)", "MoveTo(Tower)")
	failed := cli(t, "test", dir)
	failed.expect(t, statusProblems, "step 1, tick 1: the calls were [SeesIntruder() MoveTo(Tower)], not [SeesIntruder() MoveTo(Barracks)]", "")
	if !strings.HasSuffix(failed.stdout, " passed, 1 failed\n") {
		t.Errorf("the last line is not the count:\n%s", failed.stdout)
	}
}

func TestReferenceScenarios(t *testing.T) {
	dir := shared.Path(t, "scenarios")
	cli(t, "test", "--exported", filepath.Join(dir, "exported"), "--meta", filepath.Join(dir, "Probe.meta.xml"), dir).
		expect(t, statusFine, "717 passed, 0 failed\n", "")
}
