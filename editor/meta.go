package editor

import (
	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/editor/internal/watch"
)

// followMeta keeps the types up to date with the meta file, which a game rewrites when its code changes.
func (e *editor) followMeta() {
	var err error
	if e.watcher, err = watch.New(func() { fyne.Do(e.reloadMeta) }); err != nil {
		e.status.Complain(tr.T("Changes to the meta file will not be noticed: %s", tr.Error(err)))
		return
	}
	e.watchMeta()
}

func (e *editor) watchMeta() {
	if e.watcher != nil {
		e.watcher.Watch(e.desk.Workspace().MetaDirs())
	}
}

func (e *editor) unwatchMeta() {
	if e.watcher != nil {
		e.desk.Report(e.watcher.Close())
		e.watcher = nil
	}
}

func (e *editor) reloadMeta() {
	e.watchMeta() // its folder may be new
	switch news, err := e.desk.ReloadMeta(); {
	case !news:
	case err != nil:
		e.status.Complain(tr.T("The meta cannot be read, so the types stay as they were: %s", tr.Error(err)))
	default:
		e.status.Say(tr.T("The meta has changed on disk, and was read again"))
	}
}
