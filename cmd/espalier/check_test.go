package main

import (
	"path/filepath"
	"testing"
)

func TestCheckIgnoresWarningsButNotErrors(t *testing.T) {
	dir := newExample(t)
	guard := filepath.Join(dir, "behaviors", "guard.xml")
	replaceIn(t, guard, `Version="5"`, `Version="new"`)
	cli(t, "check", dir, "--strict", "--ignore", "behaviac-*").expect(t, statusProblems, "[version]", "")
	cli(t, "check", dir, "--strict", "--ignore", "behaviac-*,vers*").expect(t, statusFine, "0 warnings", "")
	cli(t, "check", dir, "--ignore", "[").expect(t, statusCannotRun, "", "neither a code nor a pattern")
	replaceIn(t, guard, "const float 800", "const float soon")
	cli(t, "check", dir, "--ignore", "*").expect(t, statusProblems, "1 error, 0 warnings", "")
}
