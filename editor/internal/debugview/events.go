package debugview

import (
	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/editor/internal/form"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// AskEvent offers the watched agent's events, and then asks for the arguments of the chosen one.
func (v View) AskEvent() {
	var items []kit.Item
	for _, event := range v.Debugger.Events() {
		items = append(items, kit.Item{Key: event.Name, Icon: "event", Text: event.Phrase(), Keywords: event.Name, OnTap: func() { v.askArguments(event) }})
	}
	v.Host.Find(tr.T("Fire an event"), tr.T("The agent's type has no such task."), items)
}

func (v View) askArguments(event *meta.Method) {
	if len(event.Params) == 0 {
		v.Desk.Report(v.Debugger.Fire(event.Name, nil))
		return
	}
	rows, entries := kit.Down(4), make([]*kit.Entry, len(event.Params))
	for i, param := range event.Params {
		entries[i] = v.Host.NewEntry(form.TypeName(param.Type))
		entries[i].SetText(meta.Zero(param.Type).Bare())
		rows.Add(kit.Labelled(param.Phrase(), entries[i]))
	}
	fire := func() (err error) {
		literals := make([]string, len(entries))
		for i, param := range event.Params {
			if literals[i], err = (debugger.Variable{Member: &meta.Member{Type: param.Type}}).Parse(entries[i].Text); err != nil {
				return diag.Say("%s: %s", param.Phrase(), diag.Because(err))
			}
		}
		return v.Debugger.Fire(event.Name, literals)
	}
	v.Host.Ask(kit.Dialog{
		Title: event.Phrase(), Body: rows, Entry: entries[0], More: entries[1:],
		Answers: []kit.Answer{{Label: tr.T("Fire"), Do: fire}, kit.Cancel()},
	})
}
