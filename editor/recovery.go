package editor

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/crash"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/recovery"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/workspace"
)

const (
	// trialTime is how long the editor must live with recovered edits before they are above suspicion.
	trialTime = 3 * time.Second
	// maxRecoveredTabs bounds the tabs that recovered edits open, and the names in their notice.
	maxRecoveredTabs = 8
)

type recovering struct {
	on     bool             // as it is in a real window
	keeper *recovery.Keeper // nil between workspaces, or if there is nowhere to keep edits
	noted  int              // the desk's version when the keeper last saw it
}

func (e *editor) startRecovery() {
	e.recovery.on = true
	e.enterRecovery()
}

// noteEdits comes before the panels see a change, so that a panic in one does not lose it.
func (e *editor) noteEdits() {
	if r := &e.recovery; r.keeper != nil && r.noted != e.desk.Version() {
		r.noted = e.desk.Version()
		r.keeper.Note(e.desk.Workspace())
	}
}

// leaveRecovery is for when the workspace's edits have been saved or given up.
func (e *editor) leaveRecovery() {
	if k := e.recovery.keeper; k != nil {
		e.desk.Report(k.Close())
		e.recovery.keeper = nil
	}
}

// enterRecovery starts to keep the edits of a workspace that has none yet, and brings back those that were left.
func (e *editor) enterRecovery() {
	if !e.recovery.on {
		return
	}
	n := notice{crashReport: crash.Mention()}
	k, err := recovery.Open(e.desk.Workspace().Path(), func(err error) { fyne.Do(func() { e.cannotKeepEdits(err) }) })
	if err != nil {
		e.cannotKeepEdits(err)
	} else {
		e.recovery.keeper = k
		rescuable.Store(k)
		n.elsewhere, n.waiting, n.Outcome = k.Elsewhere, k.Waiting, k.Restore()
	}
	e.takeUp(n)
}

func (e *editor) cannotKeepEdits(err error) {
	e.status.Complain(tr.T("Unsaved edits would not survive a crash: %s", tr.Error(err)))
}

// takeUp puts a workspace with recovered edits on the desk, and tells the user all that there is to tell.
func (e *editor) takeUp(n notice) {
	plain, k := e.desk.Workspace(), e.recovery.keeper
	if n.Workspace != nil {
		e.replaceWorkspace(n.Workspace)
		later(trialTime, func() { go k.Survived() }) // a window that hangs never gets here
	}
	dialog := n.dialog()
	switch {
	case dialog.Title == "":
		return
	case n.Suspect:
		retry := answer(tr.T("Try Again"), func() { e.takeUp(notice{Outcome: k.Retry(n.Aside)}) })
		retry.Risky = true
		dialog.Answers = []kit.Answer{{Label: tr.T("Go On Without Them")}, retry}
	case len(n.unsaved()) > 0:
		discard := answer(tr.T("Discard Them"), func() {
			plain.Refresh()
			e.replaceWorkspace(plain)
		})
		discard.Risky = true
		keep := func() {
			k.Survived() // the window has shown them, and answers
			e.askAboutConflicts(func(workspace.Conflict) bool { return true }, func() {})
		}
		dialog.Answers = []kit.Answer{answer(tr.T("Keep Editing"), keep), discard}
	default:
		dialog.Answers = []kit.Answer{{Label: tr.T("OK")}}
	}
	e.host.Ask(dialog)
}

// replaceWorkspace goes over to another opening of the same workspace, and shows what is edited in it.
func (e *editor) replaceWorkspace(w *workspace.Workspace) {
	var shown *workspace.Document
	if doc := e.desk.Active(); doc != nil {
		if shown, _ = w.Load(doc.Entry()); shown == nil { // it has another name there
			shown = firstTree(w)
		}
	}
	edited := slices.DeleteFunc(w.Documents(), func(doc *workspace.Document) bool { return !doc.Modified() || !doc.HasOwnEdits() })
	e.desk.Batch(func() {
		e.desk.Use(w)
		e.enter(shown)
		for _, doc := range edited[:min(len(edited), maxRecoveredTabs)] {
			e.desk.Open(doc)
		}
		if shown != nil && shown.Modified() {
			e.desk.Open(shown)
		} else if len(edited) == 0 && w.Types().Modified() {
			e.desk.OpenTypes()
		}
	})
}
