package editor

import (
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/workspace"
)

// treeMenu gives the keyboard what the explorer's menus give the mouse.
func (e *editor) treeMenu(c *controls) {
	onActive := func(label string, run func(*workspace.Document)) *command {
		return &command{label: label, face: e.needsTree, run: func() { run(e.desk.Active()) }}
	}
	export := onActive(tr.T("Export This Tree"), func(doc *workspace.Document) { e.exportTrees([]string{doc.Name()}) })
	export.face = func(face *kit.Face) { face.Disabled = e.desk.Active() == nil || e.desk.Active().IsPrefab() }
	c.addMenu(tr.T("Tree"),
		onActive(tr.T("Rename or Move Tree…"), e.explorer.AskRename),
		onActive(tr.T("Duplicate Tree…"), e.explorer.AskDuplicate),
		onActive(tr.T("Delete Tree…"), func(doc *workspace.Document) { e.explorer.AskDelete(doc.Entry()) }),
		&command{label: tr.T("Restore a Deleted Tree…"), run: e.explorer.OfferTrash},
		&command{label: tr.T("New Folder…"), run: func() { e.explorer.AskNewFolder(workspace.Entry{}) }},
		nil, export, onActive(tr.T("Save Picture…"), e.askPicture))
}
