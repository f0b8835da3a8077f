package main

import (
	"slices"
	"strings"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/espalier-bt/espalier/export"
	"github.com/espalier-bt/espalier/meta/diag"
)

func exportCommand(c *console) *cobra.Command {
	var (
		options export.Options
		formats []string
		check   bool
	)
	command := &cobra.Command{
		Use:   "export WORKSPACE [TREE...]",
		Short: "Write the files that a game loads",
		Long: "Write the files that a game loads: all trees, or those named, and the meta.\nA tree with errors is reported, and the others are still written.\n" +
			"The format go writes a package with the trees and the types made in the editor, and never touches hand-written code.",
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			w, err := c.openWith(args[0], args[1:]...)
			if err != nil {
				return err
			}
			options.Trees = args[1:]
			for _, name := range formats {
				options.Formats = append(options.Formats, export.Format(name))
			}
			job, err := export.Prepare(w, options)
			if err != nil && len(w.Types().MergeConflicts()) > 0 {
				c.fail(diag.From(err, ""))
				return errProblems
			} else if err != nil {
				return err
			}
			if check {
				return compareExports(command.Context(), c, job)
			}
			result, err := job.Write(command.Context(), progressBar(c))
			if err != nil {
				return diag.Say("interrupted after %s", count(len(result.Exported), "tree"))
			}
			return printExport(c, result, job.Placeholders())
		},
	}
	command.Flags().StringVar(&options.Dir, "out", "", "the folder `DIR` to write to (default: the workspace's)")
	command.Flags().StringSliceVar(&formats, "format", nil, "a `LIST` of xml, bson, behaviac-bson and go, with commas (default: the workspace's)")
	command.Flags().StringVar(&options.GoDir, "go-out", "", "the folder `DIR` of the Go package (default: below --out, or the workspace's)")
	command.Flags().BoolVar(&options.AllowPlaceholders, "allow-placeholders", false, "export trees that use methods or nodes that the game does not have yet")
	command.Flags().BoolVar(&check, "check", false, "write nothing, and exit with 1 if an export is missing or out of date")
	return command
}

// progressBar returns nil unless a person is watching.
func progressBar(c *console) export.Progress {
	if !c.onTerminal() {
		return nil
	}
	var bar *progressbar.ProgressBar
	return func(done, total int, _ string) {
		if bar == nil {
			bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(c.stderr), progressbar.OptionSetDescription("Exporting"),
				progressbar.OptionShowCount(), progressbar.OptionClearOnFinish())
		}
		_ = bar.Set(done) // a bar that cannot be drawn must not stop the export
	}
}

func printExport(c *console, result export.Result, placeholders []string) error {
	found := reportOf(slices.Concat(result.Problems, result.Notices))
	if c.json {
		c.printJSON(struct {
			Dir          string   `json:"dir,omitempty"`
			GoDir        string   `json:"goDir,omitempty"`
			Exported     []string `json:"exported"`
			Skipped      []string `json:"skipped"`
			Files        []string `json:"files"`
			Placeholders []string `json:"placeholders"`
			report
		}{result.Dir, result.GoDir, orEmpty(result.Exported), orEmpty(result.Skipped), orEmpty(result.Files), orEmpty(placeholders), found})
		return found.outcome()
	}
	for _, problem := range found.Problems {
		if problem.Severity == diag.Error {
			c.say("%v", problem)
		}
	}
	for _, notice := range result.Notices {
		c.say("%v", notice)
	}
	if n := result.Problems.Count(diag.Warning); n > 0 {
		c.say("%s; espalier check lists them", count(n, "warning"))
	}
	if len(placeholders) > 0 {
		c.say("The game does not have these yet: %s", strings.Join(placeholders, ", "))
		c.say("Once it has, run espalier implemented; or export anyway with --allow-placeholders.")
	}
	for _, name := range result.Skipped {
		c.print("Skipped %s", name)
	}
	var parts []string
	if result.Dir != "" {
		parts = append(parts, count(len(result.Exported), "tree")+" to "+result.Dir)
	}
	if result.GoDir != "" && result.Dir == "" {
		parts = append(parts, count(len(result.Exported), "tree")+" as Go code to "+result.GoDir)
	} else if result.GoDir != "" {
		parts = append(parts, "Go code to "+result.GoDir)
	}
	if parts != nil {
		c.print("Exported %s (%s)", strings.Join(parts, " and "), count(len(result.Files), "file"))
	}
	return found.outcome()
}
