package main

import (
	"github.com/spf13/cobra"

	"github.com/espalier-bt/espalier/workspace"
)

func checkCommand(c *console) *cobra.Command {
	var strict bool
	command := &cobra.Command{
		Use:   "check WORKSPACE",
		Short: "List the problems of a workspace",
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			w, err := workspace.Open(args[0])
			if err != nil {
				return err
			}
			found := reportOf(w.Check())
			printCheck(c, w, found)
			if strict && found.Warnings > 0 {
				return errProblems
			}
			return found.outcome()
		},
	}
	command.Flags().BoolVar(&strict, "strict", false, "exit with 1 on warnings too")
	return command
}

func printCheck(c *console, w *workspace.Workspace, found report) {
	trees, prefabs := len(w.Trees()), len(w.Prefabs())
	if c.json {
		c.printJSON(struct {
			Trees   int `json:"trees"`
			Prefabs int `json:"prefabs"`
			report
		}{trees, prefabs, found})
		return
	}
	for _, problem := range found.Problems {
		c.print("%v", problem)
	}
	c.print("Checked %s and %s: %v", count(trees, "tree"), count(prefabs, "prefab"), found)
}
