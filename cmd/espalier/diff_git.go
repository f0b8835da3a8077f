package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"

	"github.com/espalier-bt/espalier/workspace"
)

// git gives an external diff command the path, and then the file, hash and mode of each side.
// For a rename the new path and a header follow, and for an unmerged file there is only the path.
const (
	gitUnmerged = 1
	gitChanged  = 7
	gitRenamed  = 9

	gitNoFile = "/dev/null"
)

func calledByGit(args []string) bool {
	return len(args) == gitChanged || len(args) == gitRenamed || len(args) == gitUnmerged && os.Getenv("GIT_DIFF_PATH_TOTAL") != ""
}

// diffForGit succeeds though files differ, since git stops at any other status.
func diffForGit(ctx context.Context, c *console, w *workspace.Workspace, args []string) error {
	if len(args) == gitUnmerged {
		c.print("%s: unmerged", args[0])
		return nil
	}
	file, old, now := fileDiff{File: args[0]}, args[1], args[4]
	if len(args) == gitRenamed {
		file = fileDiff{File: args[7], Status: workspace.Moved, From: args[0]}
	}
	if w == nil {
		w = workspaceAround(c, file.File)
	}
	var files []fileDiff
	var err error
	switch {
	case old == gitNoFile:
		file.Status = workspace.Added
		_, err = readVersion(w, now)
	case now == gitNoFile:
		file.Status = workspace.Removed
		_, err = readVersion(w, old)
	default:
		files, err = diffFiles(w, file.File, old, now)
	}
	if err != nil {
		return diffLines(ctx, c, file.File, old, now)
	}
	if len(files) > 0 {
		file.Differences = files[0].Differences
	}
	if file.Status != "" {
		files = []fileDiff{file}
	}
	if err := printDiff(c, files, true); !errors.Is(err, errProblems) {
		return err
	}
	return nil
}

// diffLines has git compare what is no tree or meta, or is damaged, so that no change goes unseen.
func diffLines(ctx context.Context, c *console, name, old, now string) error {
	out, err := exec.CommandContext(ctx, "git", "diff", "--no-index", "--no-ext-diff", "--no-color", "--", old, now).Output()
	var exit *exec.ExitError
	if err != nil && (!errors.As(err, &exit) || exit.ExitCode() != statusProblems) {
		return err
	}
	if _, hunks, found := strings.Cut(string(out), "\n@@"); found {
		c.print("--- a/%s\n+++ b/%[1]s\n@@%s", name, strings.TrimSuffix(hunks, "\n"))
	} else if len(out) > 0 {
		c.print("%s: changed", name)
	}
	return nil
}
