//go:build unix

package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestGitDiffSurvivesAPagerThatQuits(t *testing.T) {
	c := newClone(t)
	c.setUp()
	c.commit()
	putFile(t, c.tree, replaced(contentOf(t, c.tree), "const float 600", "const float 700"))
	if out := c.git(0, "diff"); !strings.Contains(out, "600 ms → 700 ms") {
		t.Fatalf("git does not compare by node:\n%s", out)
	}

	pager, output, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = output.Close() }()
	if err := pager.Close(); err != nil {
		t.Fatal(err)
	}
	var messages strings.Builder
	command := exec.CommandContext(t.Context(), "git", "-C", c.top, "diff")
	command.Stdout, command.Stderr = output, &messages
	if err := command.Run(); messages.Len() > 0 {
		t.Errorf("git diff: %v\n%s", err, &messages)
	}
}
