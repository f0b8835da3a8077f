package main

import (
	"context"
	"slices"

	"github.com/espalier-bt/espalier/export"
	"github.com/espalier-bt/espalier/meta/diag"
)

// compareExports fails for a stale file, and for a tree that cannot be exported, since its file cannot be up to date.
func compareExports(ctx context.Context, c *console, job *export.Job) error {
	result, err := job.Compare(ctx, progressBar(c))
	if err != nil {
		return diag.Say("interrupted after %s", count(len(result.Exported), "tree"))
	}
	found := reportOf(slices.DeleteFunc(result.Problems, func(p diag.Diagnostic) bool { return p.Severity != diag.Error }))
	if c.json {
		c.printJSON(struct {
			Stale   []string `json:"stale"`
			Skipped []string `json:"skipped"`
			report
		}{orEmpty(result.Stale), orEmpty(result.Skipped), found})
		return found.outcome()
	}
	for _, problem := range found.Problems {
		c.print("%v", problem)
	}
	for _, name := range result.Skipped {
		c.print("Skipped %s", name)
	}
	c.print("%s up to date, %d stale", count(len(result.Files), "file"), len(result.Stale))
	return found.outcome()
}
