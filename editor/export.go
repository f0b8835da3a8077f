package editor

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export"
	"github.com/espalier-bt/espalier/meta/diag"
)

// export exports the whole workspace as it stands.
func (e *editor) export() { e.exportWith(export.Options{}) }

func (e *editor) exportWith(options export.Options) { e.whenCurrent(func() { e.prepare(options) }) }

func (e *editor) prepare(options export.Options) {
	job, err := export.Prepare(e.desk.Workspace(), options)
	switch {
	case err != nil:
		e.host.Tell(tr.T("Nothing was exported"), tr.Error(err))
	case len(job.Placeholders()) > 0:
		e.askAboutPlaceholders(job)
	default:
		e.write(job)
	}
}

func (e *editor) askAboutPlaceholders(job *export.Job) {
	e.host.Ask(kit.Dialog{
		Title: tr.T("Some trees use placeholders"),
		Text: strings.Join([]string{
			tr.T("The game does not have these yet: %s", strings.Join(job.Placeholders(), ", ")),
			tr.T("Until it has, it cannot load these trees: %s", strings.Join(job.HeldBack(), ", ")),
		}, "\n\n"),
		Answers: []kit.Answer{
			answer(tr.T("Export the Others"), func() { e.write(job) }),
			answer(tr.T("Export Anyway"), func() { e.exportWith(export.Options{AllowPlaceholders: true}) }),
			kit.Cancel(),
		},
	})
}

// write writes the files in the background.
func (e *editor) write(job *export.Job) {
	e.exporting = true
	e.controls.update()
	e.status.Say(tr.T("Exporting…"))
	e.writing.Go(func() {
		result, err := job.Write(context.Background(), nil)
		fyne.Do(func() {
			e.exporting = false
			if e.controls.update(); e.desk.Report(err) {
				e.reportExport(result, job.HeldBack())
			}
		})
	})
}

// reportExport interrupts the user only if something is missing from the export,
// and not for the trees that they have just agreed to hold back.
func (e *editor) reportExport(result export.Result, heldBack []string) {
	summary := exportSummary(result)
	skipped := slices.DeleteFunc(result.Skipped, func(tree string) bool { return slices.Contains(heldBack, tree) })
	// The problems panel has those of the trees; what is left is trouble with writing, and with Go code.
	unlisted := slices.DeleteFunc(result.Problems, func(p diag.Diagnostic) bool { return p.Severity != diag.Error })
	unlisted = slices.DeleteFunc(append(unlisted, result.Notices...), func(p diag.Diagnostic) bool { return p.Node.Class != "" })
	failed := len(skipped) > 0 || unlisted.HasErrors()
	switch {
	case len(heldBack) > 0:
		e.status.Say(tr.T("Left out because of placeholders: %s", strings.Join(heldBack, ", ")) + " · " + summary)
	case failed:
		e.status.Say(summary)
	default:
		e.status.Praise(summary)
	}
	paragraphs := []string{summary}
	if len(skipped) > 0 {
		e.pages.Turn(problemsPage)
		paragraphs = append(paragraphs, tr.T("Left out because of errors: %s", strings.Join(skipped, ", ")))
	}
	if len(unlisted) > 0 {
		paragraphs = append(paragraphs, tr.Error(unlisted))
	}
	if text := strings.Join(paragraphs, "\n\n"); failed {
		e.host.Tell(tr.T("The export is incomplete"), text)
	} else if len(unlisted) > 0 {
		e.host.Tell(noticeTitle(unlisted), text)
	}
}

func noticeTitle(notices diag.List) string {
	if slices.ContainsFunc(notices, export.IsStale) {
		return tr.T("Old exports are in the way")
	}
	return tr.T("The Go code needs a programmer")
}

func exportSummary(result export.Result) string {
	trees := tr.N("%d tree", "%d trees", len(result.Exported))
	if result.GoDir != "" {
		return tr.T("Exported %s to %s, and Go code to %s", trees, absolute(result.Dir), absolute(result.GoDir))
	}
	return tr.T("Exported %s to %s", trees, absolute(result.Dir))
}

func absolute(dir string) string {
	if whole, err := filepath.Abs(dir); err == nil {
		return whole
	}
	return dir
}
