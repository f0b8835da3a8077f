package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

func settleCommand(c *console) *cobra.Command {
	var (
		ours, theirs bool
		only         []uint
	)
	command := &cobra.Command{
		Use:   "settle FILE",
		Short: "List the merge conflicts of a tree, prefab or meta, or settle them",
		Long: "Settle the merge conflicts of a file for one side, and list those that are left.\n" +
			"All that merged cleanly stays. The exit status is 1 while there are conflicts.",
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			before, err := workspace.FileConflicts(args[0])
			if err != nil {
				return diag.From(err, args[0])
			}
			for _, n := range only {
				if n < 1 || n > uint(len(before)) {
					return fmt.Errorf("there is no conflict %d: %s has %s", n, args[0], count(len(before), "conflict"))
				}
			}
			side := workspace.Ours
			if theirs {
				side = workspace.Theirs
			}
			switch {
			case ours || theirs || len(before) == 0: // with no conflicts, git's markers may still have to go
				err = workspace.SettleFile(args[0], side, func(i int) bool { return len(only) == 0 || slices.Contains(only, uint(i)+1) })
			case len(only) > 0:
				err = errors.New("--only needs --ours or --theirs")
			}
			if err != nil {
				return err
			}
			return printUnsettled(c, args[0], len(before))
		},
	}
	command.Flags().BoolVar(&ours, "ours", false, "choose our side")
	command.Flags().BoolVar(&theirs, "theirs", false, "choose their side")
	command.Flags().UintSliceVar(&only, "only", nil, "settle only the conflicts with these `NUMBERS` in the list")
	command.MarkFlagsMutuallyExclusive("ours", "theirs")
	return command
}

func printUnsettled(c *console, path string, before int) error {
	left, err := workspace.FileConflicts(path)
	if err != nil {
		return err
	}
	if c.json {
		c.printJSON(struct {
			Settled int `json:"settled"`
			report
		}{before - len(left), reportOf(left)})
	} else {
		for i, problem := range left {
			c.print("%d. line %d: %s", i+1, problem.Line, problem.Message)
		}
		c.print("%s: %s settled, %d left", path, count(before-len(left), "conflict"), len(left))
	}
	return reportOf(left).outcome()
}
