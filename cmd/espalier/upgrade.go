package main

import (
	"github.com/spf13/cobra"

	"github.com/espalier-bt/espalier/workspace"
)

func upgradeCommand(c *console) *cobra.Command {
	var dryRun bool
	command := &cobra.Command{
		Use:   "upgrade WORKSPACE",
		Short: "Write the files of an older behaviac in their present form",
		Long: "Write trees and prefabs of versions 0 to 4, and a workspace file and metas from before behaviac 3.6, in their present form.\n" +
			"Each file that is replaced is first copied to a .bak file beside it. Old files open and export without this.",
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			w, err := c.open(args[0])
			if err != nil {
				return err
			}
			failures := w.Unreadable()
			if !w.HasMeta() {
				failures = append(w.Problems(), failures...)
			}
			var done []workspace.Upgrade
			if dryRun {
				for _, path := range w.OldFiles() {
					done = append(done, workspace.Upgrade{Path: path})
				}
			} else {
				failures, done = append(failures, w.Upgrade()...), w.TakeUpgrades()
			}
			outcome := reportOf(failures)
			printUpgraded(c, done, outcome, dryRun)
			return outcome.outcome()
		},
	}
	command.Flags().BoolVarP(&dryRun, "dry-run", "n", false, "list the files that would be written, and write none")
	return command
}

func printUpgraded(c *console, done []workspace.Upgrade, failures report, dryRun bool) {
	if c.json {
		c.printJSON(struct {
			Upgraded []workspace.Upgrade `json:"upgraded"`
			report
		}{orEmpty(done), failures})
		return
	}
	for _, problem := range failures.Problems {
		c.say("%v", problem)
	}
	if dryRun {
		for _, u := range done {
			c.print("%s", u.Path)
		}
		c.print("%s would be upgraded", count(len(done), "file"))
		return
	}
	for _, u := range done {
		c.print("%s: %s", u.Path, u.Note())
	}
	c.print("%s upgraded", count(len(done), "file"))
}

// sayUpgrades follows the saves of any other command.
func (c *console) sayUpgrades(w *workspace.Workspace) {
	for _, u := range w.TakeUpgrades() {
		c.say("%s: %s", u.Path, u.Note())
	}
}
