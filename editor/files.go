package editor

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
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

// save saves all the documents or none, and calls then, which may be nil, only if they are safe on disk.
func (e *editor) save(docs []desk.File, then func()) {
	typed, refused := e.inspector.Refused()
	if err := e.desk.Save(docs...); err != nil {
		e.saveFailed(docs, err, func() { e.save(docs, then) })
		return
	}
	if refused {
		e.status.Complain(tr.T("The value \"%s\" was refused, and is not saved", typed))
	} else if len(docs) > 0 {
		e.sayWithUpgrades(tr.T("Saved %s", names(docs)))
	}
	if len(docs) > 0 && e.desk.Workspace().Settings().ExportOnSave {
		e.exportSaved()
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
	text := tr.T("Not saved yet: %s", names(docs))
	if doc, ok := docs[0].(*workspace.Document); ok && len(docs) == 1 && doc.DiscardUndoesRename() {
		text += "\n\n" + tr.T("Don't Save also takes back the rename that came after your edits, in every file.")
	}
	e.host.Ask(kit.Dialog{
		Title:   tr.T("Save your changes?"),
		Text:    text,
		Answers: []kit.Answer{answer(tr.T("Save"), func() { e.save(e.desk.SavedWith(docs...), then) }), answer(tr.T("Don't Save"), then), kit.Cancel()},
	})
}

func (e *editor) closeTab(doc *workspace.Document) {
	if e.host.Settle(); !doc.HasOwnEdits() { // a rename waits to be saved, as it does in trees that were never open
		e.desk.Close(doc)
		return
	}
	e.secure([]desk.File{doc}, func() {
		e.desk.Close(doc)
		if doc.HasOwnEdits() {
			e.desk.Report(e.desk.Retyped(doc.Discard()))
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
		e.debug(nil)
		e.stopWatching()
		e.rememberLayout()
		e.exports.preparing.Finish()
		e.writing.Wait()
		e.leaveRecovery()
		e.window.Close()
	})
}
