package editor

import (
	"path/filepath"

	"fyne.io/fyne/v2/storage"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta/diag"
)

// askForMeta lets the user say where a missing meta is.
func (e *editor) askForMeta() {
	w := e.desk.Workspace()
	file := e.newPathField(tr.T("Path"), "", e.browseFiles(storage.NewExtensionFileFilter([]string{".xml"}), ""))
	locate := func() error {
		if file.path() == "" {
			return diag.Say("give the path of the meta file")
		}
		err := e.desk.Retyped(w.LocateMeta(e.fromWorkspace(file.path())))
		if err == nil {
			e.watchFolders()
			e.sayWithUpgrades(tr.T("Read the types from %s", filepath.Base(w.MetaPath())))
		}
		return err
	}
	e.host.Ask(kit.Dialog{
		Title: tr.T("Locate the meta"), Text: tr.T("Choose the XML file that declares the game's types. Its path is saved in %s.", filepath.Base(w.Path())),
		Body: file.row, Entry: file.Entry,
		Answers: []kit.Answer{{Label: tr.T("Use This File"), Do: locate}, kit.Cancel()},
	})
}
