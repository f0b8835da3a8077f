package usages

import (
	"strings"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
)

const mostLines = 8

// Ask puts one of the desk's questions in a dialog.
func Ask(host *kit.Host, d *desk.Desk, q desk.Question) {
	body, name, choice := kit.Down(6), host.NewEntry(""), 0
	dialog := kit.Dialog{Title: q.Title, Text: q.Text, Body: body, Answers: []kit.Answer{{Label: tr.T("OK")}}}
	if q.Name != "" {
		name.SetText(q.Name)
		body.Add(kit.Labelled(tr.T("Name"), name))
		dialog.Entry = name
	}
	if q.ChoiceLabel != "" {
		body.Add(kit.Labelled(q.ChoiceLabel, kit.NewStop(host.NewChooser(q.Choices, 0, func(i int) {
			choice = i
			host.Focus(name)
		}))))
	}
	if len(q.Findings) > 0 {
		list := host.NewList("")
		list.SetItems(items(d, q.Findings, func(int) { host.Dismiss() }))
		body.Add(kit.AtLeast(0, float32(min(len(q.Findings), mostLines))*kit.RowHeight, list.Container))
	}
	if q.Do != nil {
		dialog.Answers = []kit.Answer{{Label: q.Verb, Do: func() error { return q.Do(strings.TrimSpace(name.Text), choice) }}, kit.Cancel()}
	}
	if host.Ask(dialog); dialog.Entry != nil {
		name.TypedShortcut(&fyne.ShortcutSelectAll{})
	}
}
