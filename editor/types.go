package editor

import (
	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/editor/internal/usages"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

func (e *editor) attention() desk.Attention {
	return desk.Attention{
		OnReveal:    func(n *workspace.Node) { e.stage.Board.Reveal(n.ID()) },
		OnEditField: func(key string) { e.inspector.EditField(key) },
		OnQuestion:  func(q desk.Question) { usages.Ask(e.host, e.desk, q) },
		OnFindings:  e.showFindings,
	}
}

func (e *editor) showFindings(title string, found []desk.Finding) {
	if len(found) == 0 {
		e.status.Say(title)
		title = ""
	} else {
		e.pages.Turn(usagesPage)
	}
	e.usages.Show(title, found)
	e.update()
}

// typedKey gets the keys while nothing has the keyboard.
func (e *editor) typedKey(key *fyne.KeyEvent) {
	switch {
	case e.host.Busy():
		e.host.StrayKey(key.Name)
	case e.desk.Sheet() != nil:
		e.sheet.TypedKey(key)
	default:
		e.stage.Board.TypedKey(key)
	}
}

func (e *editor) typesMenu(c *controls) []*command {
	browse := &command{label: tr.T("Types"), icon: "types", worded: true, shortcut: ctrl(fyne.KeyT), run: func() {
		e.desk.OpenTypes()
		e.sheet.Filter()
	}}
	c.addMenu(tr.T("Types"), browse,
		&command{label: tr.T("New Type…"), shortcut: ctrlShift(fyne.KeyT), run: func() {
			e.sheet.OfferNew(e.tabs.Container)
		}},
		nil,
		&command{label: tr.T("Find Usages"), shortcut: plain(fyne.KeyF12), face: e.needsTab, run: e.desk.FindUsagesOfSelection},
		&command{
			label: tr.T("Go to the Next Usage"), shortcut: plain(fyne.KeyF3), run: e.usages.Next,
			face: func(face *kit.Face) { face.Disabled = e.usages.IsEmpty() },
		},
		&command{
			label: tr.T("Go to Declaration"), shortcut: plain(fyne.KeyF4), run: e.goToDeclaration,
			face: func(face *kit.Face) { face.Disabled = e.desk.Named() == nil },
		},
		&command{label: tr.T("Go to the Inspector"), shortcut: ctrl(fyne.KeyI), face: e.needsTab, run: func() { e.inspector.EditField("") }})
	return []*command{browse}
}

func (e *editor) goToDeclaration() {
	if v, ok := e.desk.Named().(*meta.Member); ok && v.Local {
		e.desk.GoTo(e.desk.Active().Root(), "")
	} else {
		e.desk.Show(e.desk.Named())
	}
}

func sheetIcon(s *desk.Sheet) string {
	if s.IsBrowser() {
		return "types"
	}
	return "blackboard"
}
