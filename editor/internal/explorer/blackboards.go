package explorer

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/espalier-bt/espalier/editor/internal/form"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/workspace"
)

const blackboardPrefix = "blackboards/"

// blackboards returns the group of them, if the workspace has any that it can use.
func (p *Panel) blackboards() (items []kit.Item) {
	w := p.desk.Workspace()
	if !w.Settings().Extended() {
		return nil
	}
	for _, b := range w.Meta().Blackboards {
		items = kit.Grouped(items, tr.T("Blackboards"), kit.Item{
			Key: blackboardPrefix + b.Name, Icon: "blackboard", IconInk: look.Tone(form.KeyTone), Text: b.Name, Tip: b.Description,
			OnTap: func() { p.desk.OpenBlackboard(b.Name) }, OnMenu: func(at fyne.Position) { p.blackboardMenu(b.Name, at) },
		})
	}
	if len(items) > 0 && w.Types().Modified() {
		items[0].Note, items[0].NoteInk = "•", look.Running
	}
	return items
}

// blackboardMenu opens the blackboard for either edit, since its tab is where they are undone and saved.
func (p *Panel) blackboardMenu(name string, at fyne.Position) {
	rename := fyne.NewMenuItem(kit.MenuLabel(tr.T("Rename")), func() {
		p.desk.OpenBlackboard(name)
		p.desk.SelectKey("")
		p.OnRename()
	})
	remove := fyne.NewMenuItem(kit.MenuLabel(tr.T("Delete")), func() {
		p.desk.OpenBlackboard(name)
		p.desk.Report(p.desk.Retyped(p.desk.Workspace().Types().RemoveBlackboard(name)))
	})
	widget.ShowPopUpMenuAtPosition(fyne.NewMenu("", rename, remove), p.host.Window.Canvas(), at)
}

// AskNewBlackboard asks for the name and parent of a new blackboard, then makes and opens it.
func (p *Panel) AskNewBlackboard() {
	w, name := p.desk.Workspace(), p.host.NewEntry(tr.T("Such as Senses"))
	parents, parent := []string{tr.T("None")}, 0
	for _, b := range w.Meta().Blackboards {
		parents = append(parents, b.Name)
	}
	create := func() error {
		settings := workspace.Blackboard{Name: strings.TrimSpace(name.Text)}
		if parent > 0 {
			settings.Parent = parents[parent]
		}
		err := p.desk.Retyped(w.Types().AddBlackboard(settings))
		if err == nil {
			p.desk.OpenBlackboard(settings.Name)
		}
		return err
	}
	p.host.Ask(kit.Dialog{
		Title: tr.T("New blackboard"), Body: kit.Down(6, labelled(tr.T("Name"), name), labelled(tr.T("Parent"), p.chooser(parents, &parent))),
		Entry: name, Answers: []kit.Answer{{Label: tr.T("Create"), Do: create}, kit.Cancel()},
	})
}
