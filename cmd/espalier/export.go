package main

import (
	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/espalier-bt/espalier/export"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

func exportCommand(c *console) *cobra.Command {
	var (
		options export.Options
		formats []string
	)
	command := &cobra.Command{
		Use:   "export WORKSPACE [TREE...]",
		Short: "Write the files that a game loads",
		Long:  "Write the files that a game loads: all trees, or those named, and the meta.\nA tree with errors is reported, and the others are still written.",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			w, err := workspace.Open(args[0])
			if err != nil {
				return err
			}
			options.Trees = args[1:]
			for _, name := range formats {
				options.Formats = append(options.Formats, export.Format(name))
			}
			job, err := export.Prepare(w, options)
			if err != nil {
				return err
			}
			result, err := job.Write(command.Context(), progressBar(c))
			if err != nil {
				return diag.Say("interrupted after %s", count(len(result.Exported), "tree"))
			}
			return printExport(c, result)
		},
	}
	command.Flags().StringVar(&options.Dir, "out", "", "the folder `DIR` to write to (default: the workspace's)")
	command.Flags().StringSliceVar(&formats, "format", nil, "a `LIST` of xml, bson and behaviac-bson, with commas (default: the workspace's)")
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

func printExport(c *console, result export.Result) error {
	found := reportOf(result.Problems)
	if c.json {
		c.printJSON(struct {
			Dir      string   `json:"dir"`
			Exported []string `json:"exported"`
			Skipped  []string `json:"skipped"`
			Files    []string `json:"files"`
			report
		}{result.Dir, orEmpty(result.Exported), orEmpty(result.Skipped), orEmpty(result.Files), found})
		return found.outcome()
	}
	for _, problem := range found.Problems {
		if problem.Severity == diag.Error {
			c.say("%v", problem)
		}
	}
	if found.Warnings > 0 {
		c.say("%s; espalier check lists them", count(found.Warnings, "warning"))
	}
	for _, name := range result.Skipped {
		c.print("Skipped %s", name)
	}
	c.print("Exported %s to %s (%s)", count(len(result.Exported), "tree"), result.Dir, count(len(result.Files), "file"))
	return found.outcome()
}
