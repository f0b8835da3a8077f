package editor

import (
	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/workspace"
)

func (e *editor) prefabMenu(c *controls) {
	commands := []*command{
		{
			label: tr.T("Save as Prefab…"), shortcut: ctrlShift(fyne.KeyB), run: e.stage.AskPrefabName,
			face: e.needsItem(func(n *workspace.Node) bool { return n.Document().CanSaveAsPrefab(n) == nil }),
		},
		{
			label: tr.T("Add Prefab…"), shortcut: ctrl(fyne.KeyB), run: e.stage.OfferPrefabs,
			face: e.needsItem(func(n *workspace.Node) bool {
				return !n.Document().IsMachine() && len(e.desk.Workspace().Prefabs()) > 0
			}),
		},
		nil,
	}
	for _, action := range e.stage.InstanceActions() {
		commands = append(commands, &command{label: action.Label, face: e.needsItem(action.Applies), run: func() { action.Do(e.desk.Current()) }})
	}
	c.addMenu(tr.T("Prefab"), commands...)
}
