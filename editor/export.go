package editor

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export"
	"github.com/espalier-bt/espalier/meta/diag"
)

// export exports the whole workspace as it stands. The files are written in the background.
func (e *editor) export() {
	job, err := export.Prepare(e.desk.Workspace(), export.Options{})
	if err != nil {
		e.host.Tell(tr.T("Nothing was exported"), tr.Error(err))
		return
	}
	e.exporting = true
	e.controls.update()
	e.status.Say(tr.T("Exporting…"))
	e.writing.Go(func() {
		result, err := job.Write(context.Background(), nil)
		fyne.Do(func() {
			e.exporting = false
			if e.controls.update(); e.desk.Report(err) {
				e.reportExport(result)
			}
		})
	})
}

// reportExport interrupts the user only if something is missing from the export.
func (e *editor) reportExport(result export.Result) {
	dir, err := filepath.Abs(result.Dir)
	if err != nil {
		dir = result.Dir
	}
	summary := tr.T("Exported %s to %s", tr.N("%d tree", "%d trees", len(result.Exported)), dir)
	if !result.Problems.HasErrors() && len(result.Skipped) == 0 {
		e.status.Praise(summary)
		return
	}
	e.status.Say(summary)
	e.pages.Turn(problemsPage)
	paragraphs := []string{summary}
	if len(result.Skipped) > 0 {
		paragraphs = append(paragraphs, tr.T("Left out because of errors: %s", strings.Join(result.Skipped, ", ")))
	}
	// The problems panel has those of the trees; what is left is trouble with writing.
	unlisted := slices.DeleteFunc(result.Problems, func(p diag.Diagnostic) bool { return p.Severity != diag.Error || p.Node.Class != "" })
	if len(unlisted) > 0 {
		paragraphs = append(paragraphs, tr.Error(unlisted))
	}
	e.host.Tell(tr.T("The export is incomplete"), strings.Join(paragraphs, "\n\n"))
}
