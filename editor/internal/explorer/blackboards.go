package explorer

import (
	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/declared"
	"github.com/espalier-bt/espalier/editor/internal/form"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta"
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
			OnTap: func() { p.desk.OpenBlackboard(b.Name) }, OnMenu: func(at fyne.Position) { p.blackboardMenu(b, at) },
		})
	}
	if len(items) > 0 && w.Types().Modified() {
		items[0].Note, items[0].NoteInk = "•", look.Running
	}
	return items
}

// blackboardMenu opens the blackboard for an edit, since its tab is where that is undone and saved.
func (p *Panel) blackboardMenu(b *meta.Blackboard, at fyne.Position) {
	opened := func(then func()) func() {
		return func() {
			p.desk.Show(b)
			then()
		}
	}
	p.host.ShowMenu(at,
		kit.Action(tr.T("Rename"), opened(func() { p.desk.OnEditField(form.NameKey) })),
		kit.Action(tr.T("Find Usages"), func() { p.desk.FindUsages(b) }),
		kit.Action(tr.T("Delete"), opened(p.desk.DeleteSelection)))
}

// AskNewBlackboard asks for the name and parent of a new blackboard, then makes and opens it.
func (p *Panel) AskNewBlackboard() { form.AskNew(p.desk, declared.Blackboard) }
