package editor

import (
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/recent"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// answer makes an answer that cannot fail.
func answer(label string, do func()) kit.Answer {
	return kit.Answer{Label: label, Do: func() error {
		do()
		return nil
	}}
}

func names(docs []desk.File) string {
	all := make([]string, len(docs))
	for i, doc := range docs {
		all[i] = doc.Name()
	}
	return strings.Join(all, ", ")
}

// save saves documents in turn, and calls then, which may be nil, only if all are safe on disk.
func (e *editor) save(docs []desk.File, then func()) {
	typed, refused := e.inspector.Refused()
	for _, doc := range docs {
		if err := doc.Save(); workspace.IsConflict(err) {
			e.askBeforeSaving(err, func() { e.save(docs, then) })
			return
		} else if err != nil {
			e.host.Tell(tr.T("%s could not be saved", doc.Name()), tr.Error(err)+"\n\n"+tr.T("Your changes are still here, and the file is as it was."))
			return
		}
	}
	if refused {
		e.status.Complain(tr.T("The value \"%s\" was refused, and is not saved", typed))
	} else if len(docs) > 0 {
		e.status.Say(tr.T("Saved %s", names(docs)))
	}
	if then != nil {
		then()
	}
}

// secure asks what is to become of the unsaved ones among some documents, and then goes on unless the user cancels.
func (e *editor) secure(docs []desk.File, then func()) {
	docs = slices.DeleteFunc(slices.Clone(docs), func(doc desk.File) bool { return !doc.Modified() })
	if len(docs) == 0 {
		then()
		return
	}
	e.host.Ask(kit.Dialog{
		Title:   tr.T("Save your changes?"),
		Text:    tr.T("Not saved yet: %s", names(docs)),
		Answers: []kit.Answer{answer(tr.T("Save"), func() { e.save(e.desk.SavedWith(docs...), then) }), answer(tr.T("Don't Save"), then), kit.Cancel()},
	})
}

func (e *editor) closeTab(doc *workspace.Document) {
	e.host.Settle()
	e.secure([]desk.File{doc}, func() {
		e.desk.Close(doc)
		if doc.Modified() {
			e.desk.Report(doc.Reload())
		}
	})
}

// closeSheet asks only for the last, since all sheets edit one file.
func (e *editor) closeSheet(s *desk.Sheet) {
	if e.host.Settle(); len(e.desk.Sheets()) > 1 {
		e.desk.CloseSheet(s)
		return
	}
	types := e.desk.Types()
	e.secure([]desk.File{types}, func() {
		if e.desk.CloseSheet(s); types.Modified() {
			e.desk.Report(types.Reload())
		}
	})
}

func (e *editor) closeActive() {
	if s := e.desk.Sheet(); s != nil {
		e.closeSheet(s)
	} else {
		e.closeTab(e.desk.Active())
	}
}

func (e *editor) quit() {
	e.host.Settle()
	e.host.Dismiss()
	e.secure(e.desk.Unsaved(), func() {
		if e.player.Playing() {
			e.player.Toggle()
		}
		e.stopWatching()
		e.rememberLayout()
		e.writing.Wait()
		e.window.Close()
	})
}

// enter starts work in the desk's workspace, with a tree open unless that is nil.
func (e *editor) enter(tree *workspace.Document) {
	e.update()
	e.watchFolders()
	if layout := remembered(e.desk.Workspace().Path()); layout != nil {
		e.arrange(layout)
	}
	if tree != nil {
		e.desk.Open(tree)
	}
	e.desk.Report(recent.Remember(e.desk.Workspace()))
}

// switchTo leaves the workspace for another, once that is known to open and unsaved work is seen to.
func (e *editor) switchTo(open func() (*workspace.Workspace, error)) error {
	if _, err := open(); err != nil {
		return err
	}
	e.secure(e.desk.Unsaved(), func() {
		// Opened anew, because what was just saved may be among its files.
		if w, err := open(); e.desk.Report(err) {
			e.rememberLayout()
			e.desk.Use(w)
			e.enter(firstTree(w))
		}
	})
	return nil
}

func (e *editor) openExample() { e.desk.Report(e.switchTo(recent.Example)) }

func (e *editor) askWorkspace() {
	path := e.host.NewEntry(tr.T("Path"))
	browse := e.host.NewButton(kit.Face{Icon: "folder", Label: tr.T("Browse…")}, func() { e.browse(path) })
	open := func() error {
		name := strings.Trim(path.Text, `" `)
		if name == "" {
			return diag.Say("type a path, or browse for the file")
		}
		return e.switchTo(func() (*workspace.Workspace, error) { return workspace.Open(name) })
	}
	e.host.Ask(kit.Dialog{
		Title: tr.T("Open a workspace"), Text: tr.T("A %s file, or a folder that holds one.", workspace.Suffix),
		Body: container.NewBorder(nil, nil, nil, browse, path), Entry: path,
		Answers: []kit.Answer{{Label: tr.T("Open"), Do: open}, kit.Cancel()},
	})
}

// browse fills in a path from Fyne's file dialog, in which none can be typed.
func (e *editor) browse(path *kit.Entry) {
	picker := dialog.NewFileOpen(func(file fyne.URIReadCloser, err error) {
		if e.desk.Report(err) && file != nil {
			path.SetText(filepath.FromSlash(file.URI().Path()))
			e.desk.Report(file.Close())
		}
	}, e.window)
	picker.SetFilter(workspaceFiles{})
	picker.SetView(dialog.ListView)
	if dir, err := filepath.Abs(e.desk.Workspace().Dir()); err == nil {
		if folder, err := storage.ListerForURI(storage.NewFileURI(dir)); err == nil {
			picker.SetLocation(folder)
		}
	}
	picker.Show()
	picker.Resize(e.window.Canvas().Size().SubtractWidthHeight(300, 160))
}

type workspaceFiles struct{}

func (workspaceFiles) Matches(file fyne.URI) bool {
	return strings.HasSuffix(strings.ToLower(file.Name()), workspace.Suffix)
}
