package editor

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/editor/internal/watch"
	"github.com/espalier-bt/espalier/workspace"
)

// busyDelay is how long a change on disk waits for an open dialog or menu, whose choices may hold nodes.
const busyDelay = 300 * time.Millisecond

// followDisk keeps the workspace up to date with its files, which a game or version control may rewrite.
func (e *editor) followDisk() {
	var err error
	if e.watcher, err = watch.New(func() { fyne.Do(e.diskChanged) }); err != nil {
		e.status.Complain(tr.T("Changes on disk will only be noticed before a run or an export: %s", tr.Error(err)))
		return
	}
	e.watchFolders()
}

func (e *editor) watchFolders() {
	if e.watcher != nil {
		e.watcher.Watch(append(e.desk.Workspace().Folders(), e.testFolders()...))
	}
}

func (e *editor) stopWatching() {
	if e.watcher != nil {
		e.desk.Report(e.watcher.Close())
		e.watcher = nil
	}
}

func (e *editor) diskChanged() {
	if e.host.Busy() {
		later(busyDelay, e.diskChanged)
		return
	}
	e.watchFolders() // some may be new
	if e.tests.awake {
		e.scanTests()
	}
	if e.refresh().Conflicts {
		// A broken version may only be half written, so that question can wait.
		e.askAboutConflicts(func(c workspace.Conflict) bool { return !c.Broken }, func() {})
	}
}

// whenCurrent does something with the workspace as it is on disk, once every conflict is settled.
func (e *editor) whenCurrent(do func()) {
	e.refresh()
	e.askAboutConflicts(func(workspace.Conflict) bool { return true }, do)
}

func (e *editor) refresh() workspace.News {
	if doc := e.desk.Active(); doc != nil && doc.StaleOnDisk() {
		e.host.Settle() // what is half typed is an edit too
	}
	news := e.desk.Refresh()
	taken := slices.Concat(news.Changed, news.Added, news.Removed)
	switch {
	case news.MetaFailure != nil:
		e.status.Complain(tr.T("The meta cannot be read, so the types stay as they were: %s", tr.Error(news.MetaFailure)))
	case len(news.Broken) > 0:
		e.status.Complain(tr.T("Unreadable on disk, so shown as before: %s", strings.Join(news.Broken, ", ")))
	case len(taken) > 0:
		e.status.Say(tr.T("Updated from disk: %s", strings.Join(taken, ", ")))
	case news.Meta:
		e.status.Say(tr.T("The meta has changed on disk, and was read again"))
	}
	e.mentionConflicts(news)
	e.tellRecovered()
	return news
}

// askAboutConflicts asks about each conflict that matters, and then goes on unless the user cancels.
func (e *editor) askAboutConflicts(matters func(workspace.Conflict) bool, then func()) {
	conflicts := e.desk.Workspace().Conflicts()
	at := slices.IndexFunc(conflicts, matters)
	if at < 0 {
		then()
		return
	}
	choice := func(label string, choose func() (string, error)) kit.Answer {
		return kit.Answer{Label: label, Do: func() error {
			copied, err := choose()
			if err != nil {
				return err
			}
			if e.desk.Recheck(); copied != "" {
				e.status.Say(tr.T("The other version is kept as %s", filepath.Base(copied)))
			}
			e.askAboutConflicts(matters, then)
			return nil
		}}
	}
	c := conflicts[at]
	dialog := conflictDialog(c)
	dialog.Answers = []kit.Answer{choice(tr.T("Keep Mine"), c.KeepMine), choice(tr.T("Take Theirs"), c.TakeTheirs), kit.Cancel()}
	if c.Broken {
		dialog.Answers = slices.Delete(dialog.Answers, 1, 2)
	}
	e.host.Ask(dialog)
}

func conflictDialog(c workspace.Conflict) kit.Dialog {
	title, file := tr.T("%s has changed on disk", c.Name), filepath.Base(c.Path)
	switch {
	case c.Removed:
		return kit.Dialog{
			Title: tr.T("%s was removed from disk", c.Name),
			Text:  tr.T("It has unsaved edits. Keep Mine writes the file again. Take Theirs closes it, and leaves your version in %s.mine.", file),
		}
	case c.Broken:
		return kit.Dialog{Title: title, Text: tr.T("The version on disk cannot be read. If you keep yours, that one is left in %s.theirs.", file)}
	}
	text := tr.T("It also has unsaved edits here. The version that you do not choose is left beside it, in %s.mine or %s.theirs.", file, file)
	if merging, _ := workspace.FileConflicts(c.Path); len(merging) > 0 { // it is not broken, so it can be read
		text += "\n\n" + tr.T("The version on disk is a merge with conflicts. Take Theirs opens it with both sides, to be settled. Keep Mine drops all that the merge brought.")
	}
	return kit.Dialog{Title: title, Text: text}
}
