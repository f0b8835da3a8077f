package editor

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export"
	"github.com/espalier-bt/espalier/meta/diag"
)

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

func (e *editor) mentionExport(result export.Result, _ []string) {
	switch summary := exportSummary(result); {
	case len(result.Skipped) > 0:
		e.status.Complain(tr.T("Saved, but not exported: %s", strings.Join(result.Skipped, ", ")) + " · " + summary)
	case result.Problems.HasErrors():
		e.complain(result.Problems.Err())
	default:
		e.status.Praise(tr.T("Saved") + " · " + summary)
	}
}
