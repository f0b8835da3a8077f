package main

import (
	"path/filepath"
	"testing"
)

func TestAPlaceholderRunsButIsNotExportedUntilItIsImplemented(t *testing.T) {
	dir, out := newExample(t), t.TempDir()
	replaceIn(t, filepath.Join(dir, "behaviors", "behaviac_meta", "castle.meta.xml"), `Name="CloseGate"`, `Name="CloseGate" IsPlaceholder="true"`)
	cli(t, "run", dir, "gatekeeper").expect(t, statusFine, "CloseGate()", "")
	cli(t, "test", dir).expect(t, statusFine, "0 failed", "")
	cli(t, "export", dir).expect(t, statusProblems, "Skipped gatekeeper\n", "does not have these yet: Guard::CloseGate\n")
	cli(t, "export", dir, "--json").expect(t, statusProblems, "\"placeholders\": [\n    \"Guard::CloseGate\"", "")
	cli(t, "export", dir, "--allow-placeholders").expect(t, statusFine, "Exported 16 trees", "Method: Guard::CloseGate is a placeholder")
	cli(t, "export", dir, "--format", "go", "--go-out", out).expect(t, statusFine, "Exported 16 trees as Go code to "+out+" (25 files)", "")

	cli(t, "implemented", dir).expect(t, statusFine, "Placeholder: Guard::CloseGate\n1 placeholder left", "")
	cli(t, "implemented", dir, "CloseGate").expect(t, statusCannotRun, "", "there is no method or custom node CloseGate")
	cli(t, "implemented", dir, "Guard::CloseGate").expect(t, statusFine, "Marked Guard::CloseGate as implemented\n0 placeholders left", "")
	cli(t, "export", dir, "--format", "xml,go").expect(t, statusFine, "and Go code to", "")
}
