package editor

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/prefs"
	"github.com/espalier-bt/espalier/editor/internal/recent"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

const mainExample = "sentry/observers"

type opener func() (*workspace.Workspace, error)

// enter starts work in the desk's workspace, as the user left it, and opens a tree unless that is nil.
func (e *editor) enter(tree *workspace.Document) {
	e.desk.Report(recent.Remember(e.desk.Workspace()))
	e.welcome = nil
	e.enterTests()
	e.watchFolders()
	e.enterDebugger()
	e.desk.Batch(func() {
		if layout := remembered(e.desk.Workspace().Path()); layout != nil {
			e.arrange(layout)
		}
		if tree != nil {
			e.desk.Open(tree)
		}
		e.desk.OnChange()
	})
	e.tellRecovered()
}

// switchTo leaves the workspace for another, once unsaved work is seen to. It opens the named tree, if one is.
func (e *editor) switchTo(open opener, tree string) {
	e.secure(e.desk.Unsaved(), func() { e.leaveFor(open, tree) })
}

func (e *editor) leaveFor(open opener, tree string) {
	e.exports.preparing.Finish()
	e.rememberLayout()
	var start Start
	e.wait(tr.T("Opening the workspace…"), func(ctx context.Context, progress func(done, total int)) (err error) {
		if start.workspace, err = open(); err == nil {
			err = start.prepare(ctx, progress)
		}
		return err
	}, func(err error) {
		if err != nil {
			e.host.Tell(tr.T("The workspace could not be opened"), tr.Error(err))
			return
		}
		e.leaveRecovery()
		e.desk.Batch(func() {
			if e.desk.Use(start.workspace); tree == "" {
				e.enter(start.tree)
			} else {
				e.enter(nil)
				e.openExample(tree)
			}
		})
		e.enterRecovery()
	})
}

// openPath refuses at once what is no workspace, before any question about unsaved work.
func (e *editor) openPath(path string) error {
	err := workspace.CheckPath(path)
	if err == nil {
		e.switchTo(func() (*workspace.Workspace, error) { return workspace.Open(path) }, "")
	}
	return err
}

func (e *editor) openDropped(_ fyne.Position, files []fyne.URI) {
	if len(files) == 1 && !e.host.Busy() {
		e.host.Settle()
		open := e.openPath
		if isRecording(files[0].Path()) {
			open = e.openRecording
		}
		e.desk.Report(open(filepath.FromSlash(files[0].Path())))
	}
}

// openExample opens a tree in the user's copy of the example, which may be from before there was that tree.
func (e *editor) openExample(tree string) {
	w := e.desk.Workspace()
	if !recent.IsExample(w) {
		e.switchTo(recent.Example, tree)
	} else if doc, err := w.Tree(tree); err == nil {
		e.desk.Open(doc)
	} else {
		e.offerFreshExample(tr.T("Your copy of the examples lacks a readable %s.", tree)+" ", tree)
	}
}

func (e *editor) offerFreshExample(why, tree string) {
	folder, _ := prefs.Path("") // without it, making the copy fails and says why
	e.host.Ask(kit.Dialog{
		Title:   tr.T("Make a fresh copy of the examples?"),
		Text:    why + tr.T("The old copy, with your changes, is kept in a folder named example-old in %s.", folder),
		Answers: []kit.Answer{answer(tr.T("Make a Fresh Copy"), func() { e.switchTo(recent.FreshExample, tree) }), kit.Cancel()},
	})
}

// otherWorkspaces lists the recent ones. One that is gone is forgotten when it is asked for.
func (e *editor) otherWorkspaces() (items []kit.Item) {
	p, _ := prefs.Load() // the window says so when it opens
	p.Forget(absolute(e.desk.Workspace().Path()))
	for _, w := range p.Recent {
		dir := filepath.Dir(w.Path)
		items = append(items, kit.Item{Key: w.Path, Icon: "folder", Text: cmp.Or(w.Name, filepath.Base(dir)), Note: dir, Keywords: dir, OnTap: func() {
			if _, err := os.Stat(w.Path); errors.Is(err, fs.ErrNotExist) {
				e.desk.Report(prefs.Update(func(p *prefs.Preferences) { p.Forget(w.Path) }))
				e.welcome = nil
				e.update()
			}
			e.desk.Report(e.openPath(w.Path))
		}})
	}
	return items
}

func (e *editor) offerRecent() {
	e.host.Find(tr.T("Open a recent workspace"), tr.T("No other workspace has been open."), e.otherWorkspaces())
}

func (e *editor) askWorkspace() {
	path := e.newPathField(tr.T("Path"), "", e.browseWorkspaces)
	open := func() error {
		if path.path() == "" {
			return diag.Say("type a path, or browse for the file")
		}
		return e.openPath(path.path())
	}
	e.host.Ask(kit.Dialog{
		Title: tr.T("Open a workspace"), Text: tr.T("A %s file, or a folder that holds one.", workspace.Suffix),
		Body: path.row, Entry: path.Entry, Answers: []kit.Answer{{Label: tr.T("Open"), Do: open}, kit.Cancel()},
	})
}

func (e *editor) askNewWorkspace() {
	home, _ := os.UserHomeDir() // without one, the user names a folder
	name, parent := e.host.NewEntry(tr.T("Such as my_game")), e.newPathField(tr.T("Path"), home, e.browseFolders)
	create := func() error {
		stem := strings.TrimSpace(name.Text)
		switch {
		case stem == "":
			return diag.Say("the workspace needs a name")
		case strings.ContainsAny(stem, `<>:"|?*/\`) || strings.Trim(stem, ".") != stem:
			return diag.Say("%q cannot be the name of a tree or folder", stem)
		case parent.path() == "":
			return diag.Say("type a path, or browse for the folder")
		}
		w, err := workspace.Create(filepath.Join(parent.path(), stem))
		if err != nil {
			return err
		}
		return e.openPath(w.Path())
	}
	e.host.Ask(kit.Dialog{
		Title: tr.T("New workspace"), Text: tr.T("It gets a folder of its own, for its trees, types and exports."),
		Body:  kit.Down(6, kit.Labelled(tr.T("Name"), name), kit.Labelled(tr.T("In the folder"), parent.row)),
		Entry: name, More: []*kit.Entry{parent.Entry}, Answers: []kit.Answer{{Label: tr.T("Create"), Do: create}, kit.Cancel()},
	})
}
