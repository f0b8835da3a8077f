package problems

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// equip gives a problem's line its buttons. Each edit first goes to the problem, so that Undo finds it.
func (p *Panel) equip(item kit.Item, doc *workspace.Document, problem diag.Diagnostic, silenced bool) kit.Item {
	w, goTo := p.desk.Workspace(), item.OnTap
	add := func(label, tip string, ink fyne.ThemeColorName, do func()) {
		item.Tools = append(item.Tools, kit.Tool{Face: kit.Face{Label: label, Tip: tip, Ink: ink}, OnTap: do})
	}
	editing := func(edit func() error) func() {
		return func() {
			if goTo != nil {
				goTo()
			}
			p.desk.Report(edit())
		}
	}
	if doc != nil && !silenced {
		if remedy, ok := doc.Remedy(problem); ok {
			add(tr.T("Fix"), tr.Text(remedy.Title), theme.ColorNamePrimary, editing(remedy.Apply))
		}
	}
	if problem.Code == "missing-meta" && p.OnLocateMeta != nil {
		item.OnTap = p.OnLocateMeta
		add(tr.T("Locate…"), "", theme.ColorNamePrimary, p.OnLocateMeta)
	}
	if explanation, ok := workspace.Explain(problem.Code); ok {
		add(tr.T("Explain"), problem.Code, look.Muted, func() {
			p.host.Tell(problem.Code, fmt.Sprintf("%s\n\n%s", item.Text, tr.Text(explanation)))
		})
	}
	if toggle := editing(func() error { return w.SetSilenced(problem, !silenced) }); silenced {
		add(tr.T("Warn Again"), "", look.Muted, toggle)
	} else if w.CanSilence(problem) {
		add(tr.T("Silence"), tr.T("Give no such warning here. This is saved in the file."), look.Muted, toggle)
	}
	return item
}
