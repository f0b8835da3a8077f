package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/testdata/shared"
)

// outcome is what a command line gave.
type outcome struct {
	status         int
	stdout, stderr string
}

func cli(t *testing.T, args ...string) outcome {
	var stdout, stderr strings.Builder
	status := execute(t.Context(), args, &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

// expect checks the status, and that each stream holds a text, or is empty if that is.
func (o outcome) expect(t *testing.T, status int, stdout, stderr string) {
	t.Helper()
	holds := func(got, want string) bool { return strings.Contains(got, want) && (want != "" || got == "") }
	if o.status != status || !holds(o.stdout, stdout) || !holds(o.stderr, stderr) {
		t.Errorf("got %+v\nwant %+v", o, outcome{status, stdout, stderr})
	}
}

func (o outcome) decode(t *testing.T, into any) {
	t.Helper()
	if err := json.Unmarshal([]byte(o.stdout), into); err != nil {
		t.Fatalf("%v in %+v", err, o)
	}
}

func newExample(t *testing.T) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "城堡 castle")
	cli(t, "new", dir, "--example").expect(t, statusFine, "castle.workspace.xml", "")
	return dir
}

func replaceIn(t *testing.T, path, old, replacement string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err == nil {
		err = os.WriteFile(path, []byte(strings.Replace(string(data), old, replacement, 1)), 0o666)
	}
	if err != nil || !strings.Contains(string(data), old) {
		t.Fatalf("cannot replace %s in %s: %v", old, path, err)
	}
}

func TestNewCheckExport(t *testing.T) {
	empty := t.TempDir()
	cli(t, "new", empty).expect(t, statusFine, "Created", "")
	cli(t, "new", empty, "--example").expect(t, statusCannotRun, "", "exists already")
	cli(t, "check", empty).expect(t, statusFine, "0 trees and 0 prefabs: 0 errors, 0 warnings", "")

	dir, out := newExample(t), t.TempDir()
	cli(t, "check", "--strict", dir).expect(t, statusFine, "16 trees and 2 prefabs: 0 errors", "")
	cli(t, "export", dir).expect(t, statusFine, "Exported 16 trees", "")
	var result struct{ Files []string }
	cli(t, "export", dir, "guard", "--out", out, "--format", "xml,behaviac-bson", "--json").decode(t, &result)
	if last := result.Files[len(result.Files)-1]; len(result.Files) != 5 || last != filepath.Join(out, "guard.bson.bytes") {
		t.Errorf("wrote %v", result.Files)
	}
}

func TestProblemsGiveStatusOne(t *testing.T) {
	dir := newExample(t)
	path := filepath.Join(dir, "behaviors", "gatekeeper.xml")
	replaceIn(t, path, "::OpenGate", "::OpenGat")
	const message = "gatekeeper.xml:15: error: State #1, Method: Guard has no method OpenGat (did you mean OpenGate?) [bad-operand]"
	cli(t, "check", dir).expect(t, statusProblems, message, "")
	cli(t, "export", dir).expect(t, statusProblems, "Skipped gatekeeper\nExported 15 trees", message)
	cli(t, "export", dir, "nothing").expect(t, statusCannotRun, "", "there is no tree nothing")

	type problem struct {
		Code, File, Field string
		Line              int
	}
	var found struct{ Problems []problem }
	cli(t, "check", dir, "--json").decode(t, &found)
	if diff := cmp.Diff([]problem{{"bad-operand", path, "Method", 15}}, found.Problems); diff != "" {
		t.Error(diff)
	}
}

func TestWarningsFailOnlyWhenStrict(t *testing.T) {
	dir := newExample(t)
	replaceIn(t, filepath.Join(dir, "behaviors", "gatekeeper.xml"), "Guard::OpenGate", "Old::OpenGate")
	cli(t, "check", dir).expect(t, statusFine, "1 warning", "")
	cli(t, "check", dir, "--strict").expect(t, statusProblems, "1 warning", "")
	cli(t, "export", dir).expect(t, statusFine, "Exported 16 trees", "1 warning")
}

func TestWhatCannotRunGivesStatusTwo(t *testing.T) {
	dir := newExample(t)
	cli(t, "frobnicate").expect(t, statusCannotRun, "", "unknown command")
	cli(t, "check").expect(t, statusCannotRun, "", "Usage: espalier check WORKSPACE")
	cli(t, "check", dir, "--fast").expect(t, statusCannotRun, "", "unknown flag")
	cli(t, "check", filepath.Join(dir, "gone")).expect(t, statusCannotRun, "", "gone: error: the file does not exist")
	cli(t, "check", t.TempDir(), "--json").expect(t, statusCannotRun, `"no-workspace"`, "holds no .workspace.xml")
	cli(t, "export", dir, "--format", "xml,lua").expect(t, statusCannotRun, "", `"lua" is not a format`)
	cli(t, "nodes", "Nothing").expect(t, statusCannotRun, "", "no node class Nothing")
	replaceIn(t, filepath.Join(dir, "castle.workspace.xml"), "</xml>", "")
	cli(t, "export", dir).expect(t, statusCannotRun, "", "castle.workspace.xml:10: error: not well-formed XML")
}

func TestNodes(t *testing.T) {
	cli(t, "nodes").expect(t, statusFine, "Monitoring Selector: Tests its", "")
	cli(t, "nodes", "wait").expect(t, statusFine, "default const float 1000", "")
	var entries []classEntry
	cli(t, "nodes", "IfElse", "--json").decode(t, &entries)
	if len(entries) != 1 || len(entries[0].Connectors) != 3 {
		t.Errorf("got %+v", entries)
	}
}

func TestTheNodeReferenceIsCurrent(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(shared.Checkout(t), "docs", "nodes.md"))
	if diff := cmp.Diff(cli(t, "nodes", "--markdown").stdout, strings.ReplaceAll(string(page), "\r\n", "\n")); diff != "" {
		t.Errorf("run: go run ./cmd/espalier nodes --markdown > docs/nodes.md (%v)\n%s", err, diff)
	}
}
