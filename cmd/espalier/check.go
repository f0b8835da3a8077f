package main

import (
	"path"
	"slices"

	"github.com/spf13/cobra"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

func checkCommand(c *console) *cobra.Command {
	var (
		strict  bool
		ignored []string
	)
	command := &cobra.Command{
		Use:   "check WORKSPACE",
		Short: "List the problems of a workspace",
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			for _, pattern := range ignored {
				if _, err := path.Match(pattern, ""); err != nil {
					return diag.Say("%q is neither a code nor a pattern", pattern)
				}
			}
			w, err := workspace.Open(args[0])
			if err != nil {
				return err
			}
			found := reportOf(withoutWarnings(w.Check(), ignored))
			printCheck(c, w, found)
			if !w.HasMeta() {
				return errNoMeta
			}
			if strict && found.Warnings > 0 {
				return errProblems
			}
			return found.outcome()
		},
	}
	command.Flags().BoolVar(&strict, "strict", false, "exit with 1 on warnings too")
	command.Flags().StringSliceVar(&ignored, "ignore", nil, "leave out the warnings with these codes, in which * stands for any text")
	return command
}

// withoutWarnings leaves out the warnings whose codes match a pattern. Errors cannot be silenced.
func withoutWarnings(problems diag.List, patterns []string) diag.List {
	return slices.DeleteFunc(problems, func(p diag.Diagnostic) bool {
		return p.Severity == diag.Warning && slices.ContainsFunc(patterns, func(pattern string) bool {
			matches, _ := path.Match(pattern, p.Code)
			return matches
		})
	})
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
