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
		strict, fix, silenced bool
		explain               string
		ignored               []string
	)
	command := &cobra.Command{
		Use:   "check WORKSPACE",
		Short: "List the problems of a workspace",
		Args: func(command *cobra.Command, args []string) error {
			if explain != "" {
				return cobra.MaximumNArgs(1)(command, args)
			}
			return cobra.ExactArgs(1)(command, args)
		},
		RunE: func(_ *cobra.Command, args []string) error {
			if explain != "" {
				return printExplanation(c, explain)
			}
			for _, pattern := range ignored {
				if _, err := path.Match(pattern, ""); err != nil {
					return diag.Say("%q is neither a code nor a pattern", pattern)
				}
			}
			w, err := c.open(args[0])
			if err != nil {
				return err
			}
			var extra checkExtras
			var failures diag.List
			if fix && w.HasMeta() {
				extra.Fixed, failures = fixAll(w, func(p diag.Diagnostic) bool { return !isIgnored(p, ignored) })
				if err := c.save(w); err != nil {
					return append(diag.From(err, ""), diag.Diagnostic{Message: diag.Say("nothing was fixed")})
				}
			}
			found := reportOf(slices.DeleteFunc(append(failures, w.Check()...), func(p diag.Diagnostic) bool { return isIgnored(p, ignored) }))
			if silenced {
				extra.Silenced = silencedIn(w)
			}
			printCheck(c, w, found, extra)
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
	command.Flags().BoolVar(&fix, "fix", false, "first apply the safe fixes, and save the files")
	command.Flags().BoolVar(&silenced, "silenced", false, "also list the warnings that are silenced")
	command.Flags().StringVar(&explain, "explain", "", "say what the problem `CODE` means, and check nothing")
	return command
}

// isIgnored reports whether a warning's code matches a pattern. Errors cannot be ignored.
func isIgnored(p diag.Diagnostic, patterns []string) bool {
	return p.Severity == diag.Warning && slices.ContainsFunc(patterns, func(pattern string) bool {
		matches, _ := path.Match(pattern, p.Code)
		return matches
	})
}

// checkExtras is what flags add to the result.
type checkExtras struct {
	Fixed    []workspace.Mended `json:"fixed,omitempty"`
	Silenced diag.List          `json:"silenced,omitempty"`
}

func printCheck(c *console, w *workspace.Workspace, found report, extra checkExtras) {
	trees, prefabs := len(w.Trees()), len(w.Prefabs())
	if c.json {
		c.printJSON(struct {
			Trees   int `json:"trees"`
			Prefabs int `json:"prefabs"`
			report
			checkExtras
		}{trees, prefabs, found, extra})
		return
	}
	for _, fixed := range extra.Fixed {
		c.print("Fixed %v: %v", fixed.Problem, fixed.Remedy)
	}
	for _, problem := range extra.Silenced {
		c.print("Silenced %v", problem)
	}
	for _, problem := range found.Problems {
		c.print("%v", problem)
	}
	if n := countFixable(w, found.Problems); n > 0 {
		c.print("--fix can fix %s", count(n, "problem"))
	}
	c.print("Checked %s and %s: %v", count(trees, "tree"), count(prefabs, "prefab"), found)
}
