package editor

import (
	"path/filepath"

	"github.com/espalier-bt/espalier/editor/internal/tr"
)

// sayWithUpgrades reports a save, or instead what has become of the old files among those that it wrote.
func (e *editor) sayWithUpgrades(saved string) {
	switch done := e.desk.Workspace().TakeUpgrades(); {
	case len(done) == 1:
		saved = tr.T("Saved %s", tr.T("%s: %s", filepath.Base(done[0].Path), tr.Text(done[0].Note())))
	case len(done) > 1:
		saved = tr.T("Upgraded %d files from an older behaviac. Each that was replaced has a .bak copy beside it.", len(done))
	}
	if saved != "" {
		e.status.Say(saved)
	}
}
