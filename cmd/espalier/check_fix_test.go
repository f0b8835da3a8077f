package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestCheckFixesAStaleReferenceAndTheExportStaysTheSame(t *testing.T) {
	dir := newExample(t)
	cli(t, "export", dir).expect(t, statusFine, "Exported", "")
	replaceIn(t, filepath.Join(dir, "behaviors", "gatekeeper.xml"), "Guard::CloseGate", "Sentinel::CloseGate")
	cli(t, "check", dir, "--strict").expect(t, statusProblems, "--fix can fix 1 problem\n", "")
	cli(t, "check", dir, "--fix", "--ignore", "stale-*").expect(t, statusFine, "0 warnings", "")
	cli(t, "check", dir, "--fix", "--strict").expect(t, statusFine, "[stale-operand]: Change to Guard::", "")
	cli(t, "check", dir, "--strict").expect(t, statusFine, "0 warnings", "")
	cli(t, "export", dir, "--check").expect(t, statusFine, "0 stale", "")
}

func TestCheckExplainsAndListsWhatIsSilenced(t *testing.T) {
	cli(t, "check", "--explain", "dead-end").expect(t, statusFine, "make it an end state", "")
	cli(t, "check", "--explain", "dead-ends").expect(t, statusCannotRun, "", "did you mean dead-end?")
	dir := newExample(t)
	cli(t, "check", dir, "--silenced", "--strict").expect(t, statusFine, "not an end state [dead-end]", "")
	cli(t, "export", dir).expect(t, statusFine, "Exported", "")
	replaceIn(t, filepath.Join(dir, "behaviors", "boss", "boss.xml"), ` Silenced="dead-end"`, "")
	cli(t, "check", dir, "--strict").expect(t, statusProblems, "[dead-end]", "")
	cli(t, "export", dir, "--check").expect(t, statusFine, "0 stale", "")
}

func TestExportCheckFindsWhatIsStaleAndWritesNothing(t *testing.T) {
	dir, out := newExample(t), filepath.Join(t.TempDir(), "out")
	export := []string{"export", dir, "--out", out, "--format", "xml,bson,behaviac-bson,go"}
	check := append([]string{"export", "--check"}, export[1:]...)
	cli(t, check...).expect(t, statusProblems, "guard.bson: error: the export is missing", "")
	if _, err := os.Stat(out); err == nil {
		t.Fatal("the check made the folder")
	}
	cli(t, export...).expect(t, statusFine, "Exported", "")
	cli(t, check...).expect(t, statusFine, "0 stale", "")

	guard := filepath.Join(dir, "behaviors", "guard.xml")
	replaceIn(t, guard, "const float 800", "const float 900")
	for _, file := range []string{"guard.xml", "guard.bson", "guard.bson.bytes", "tree_guard_gen.go"} {
		cli(t, check...).expect(t, statusProblems, file+": error: the export differs", "")
	}
	replaceIn(t, guard, "const float 900", "const float soon")
	cli(t, check...).expect(t, statusProblems, "Skipped guard\n", "")
	replaceIn(t, guard, "const float soon", "const float 800")
	if err := os.Remove(filepath.Join(dir, "behaviors", "gatekeeper.xml")); err != nil {
		t.Fatal(err)
	}
	cli(t, check...).expect(t, statusProblems, "tree_gatekeeper_gen.go: error: an export would remove this file", "")
}
