package editor

import (
	"slices"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// offerTidyExits asks once an edit has made the active tree need them.
func (e *editor) offerTidyExits() {
	doc, was := e.desk.Active(), e.untidy
	if e.untidy = nil; doc == nil || doc.Root().Settings().Flag("TidyExits") {
		return
	}
	needs := slices.ContainsFunc(e.desk.Problems(), func(p diag.Diagnostic) bool { return p.File == doc.Path() && workspace.NeedsTidyExits(p) })
	if !needs {
		e.untidy = doc
	} else if _, undone := doc.RedoTitle(); doc == was && !undone {
		e.host.Ask(kit.Dialog{
			Title: tr.T("Switch on tidy exits?"),
			Text: tr.T("Blackboards, guards, services and the other reactive nodes need them. " +
				"A node that finishes will then abort whatever still runs below it, and a Parallel will forget old results when it is entered."),
			Answers: []kit.Answer{{Label: tr.T("Switch On"), Do: doc.UseTidyExits}, {Label: tr.T("Not Now")}},
		})
	}
}
