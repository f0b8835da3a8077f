package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/espalier-bt/espalier/meta/atomicfile"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/workspace"
)

const (
	gitMarkerSize = 7
	// gitMostConflicts is where git merge-file stops counting in its exit status. Any higher one is a failure.
	gitMostConflicts = 127
)

// A fileMerge is one run of the merge driver.
type fileMerge struct {
	File string `json:"file"`
	// By is node, or line for a file that was left to git.
	By         string                  `json:"by"`
	Conflicts  int                     `json:"conflicts"`
	Problems   diag.List               `json:"problems"`
	Renumbered []workspace.Renumbering `json:"renumbered"`

	base, ours, theirs string
	markerSize         uint
}

func mergeCommand(c *console) *cobra.Command {
	var m fileMerge
	command := &cobra.Command{
		Use:   "merge BASE OURS THEIRS",
		Short: "Merge two versions of a tree, prefab or meta, as git's merge driver",
		Long: "Merge what OURS and THEIRS have made of BASE, node by node, and write the result to OURS.\n" +
			"The exit status is 1 if it holds conflicts. git merges any other file by line.",
		Args: cobra.ExactArgs(3),
		RunE: func(command *cobra.Command, args []string) error {
			m.base, m.ours, m.theirs = args[0], args[1], args[2]
			m.File = cmp.Or(m.File, m.ours)
			data, err := m.merge(command.Context(), c)
			if err == nil {
				err = atomicfile.Write(m.ours, data)
			}
			if err != nil {
				return err
			}
			if m.print(c); m.Conflicts > 0 {
				return errProblems
			}
			return nil
		},
	}
	command.Flags().StringVar(&m.File, "path", "", "the `NAME` of the file in messages (default: OURS)")
	command.Flags().UintVar(&m.markerSize, "marker-size", gitMarkerSize, "the length of git's markers in a file that is merged by line")
	return command
}

func (m *fileMerge) merge(ctx context.Context, c *console) ([]byte, error) {
	var versions [3][]byte
	for i, path := range []string{m.base, m.ours, m.theirs} {
		var err error
		if versions[i], err = limit.ReadStream(path); err != nil {
			return nil, diag.From(err, path)
		}
	}
	merged, err := workspace.Merge(m.File, versions[0], versions[1], versions[2])
	if err == nil {
		m.By, m.Conflicts, m.Problems, m.Renumbered = "node", len(merged.Conflicts), append(merged.Warnings, merged.Conflicts...), merged.Renumbered
		return merged.Data, nil
	}
	// To give up would leave ours alone in the file, with nothing to show that theirs is missing.
	if !errors.Is(err, workspace.ErrNotMergeable) {
		c.say("%s is merged by line, because a version of it cannot be read: %s", m.File, diag.From(err, m.File)[0].Message)
	}
	return m.mergeLines(ctx)
}

func (m *fileMerge) mergeLines(ctx context.Context) ([]byte, error) {
	m.By = "line"
	data, err := exec.CommandContext(ctx, "git", "merge-file", "--stdout", "--marker-size", strconv.FormatUint(uint64(m.markerSize), 10),
		"-L", "ours", "-L", "base", "-L", "theirs", "--", m.ours, m.base, m.theirs).Output()
	if exit := (*exec.ExitError)(nil); errors.As(err, &exit) && exit.ExitCode() > 0 && exit.ExitCode() <= gitMostConflicts && len(data) > 0 {
		m.Conflicts, err = exit.ExitCode(), nil
	}
	if err != nil {
		return nil, fmt.Errorf("%s is left as we have it, because git cannot merge it by line: %w", m.File, gitFailure(err))
	}
	return data, nil
}

// gitFailure puts what git said in the place of its exit status.
func gitFailure(err error) error {
	if exit := (*exec.ExitError)(nil); errors.As(err, &exit) && len(exit.Stderr) > 0 {
		return errors.New(strings.TrimPrefix(string(bytes.TrimSpace(exit.Stderr)), "fatal: "))
	}
	return err
}

// print is silent about a merge that needs no attention, as git's own is.
func (m *fileMerge) print(c *console) {
	if m.Problems, m.Renumbered = orEmpty(m.Problems), orEmpty(m.Renumbered); c.json {
		c.printJSON(m)
		return
	}
	for _, r := range m.Renumbered {
		if r.Item == "" {
			c.print("%s: their new #%d is now #%d", m.File, r.From, r.To)
		} else {
			c.print("%s: their new %s is now %d, because we have used %d", m.File, r.Item, r.To, r.From)
		}
	}
	for _, problem := range m.Problems {
		c.print("%v", problem)
	}
	if m.By == "line" && m.Conflicts > 0 {
		c.print("%s: %s between git's markers", m.File, count(m.Conflicts, "conflict"))
	} else if m.Conflicts > 0 {
		c.print("%s: %s to settle, in the editor or with espalier settle", m.File, count(m.Conflicts, "conflict"))
	}
}
