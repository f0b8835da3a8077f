package editor

import (
	"errors"
	"path"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/editor/debugger/behaviac"
	"github.com/espalier-bt/espalier/editor/debugger/recording"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/record"
)

func (e *editor) askRecording() {
	file := e.newPathField(tr.T("Path"), e.savedRecording, e.browseFiles(nil, filepath.Dir(e.savedRecording)))
	open := func() error {
		if file.path() == "" {
			return diag.Say("choose a file")
		}
		return e.openRecording(e.fromWorkspace(file.path()))
	}
	e.host.Ask(kit.Dialog{
		Title: tr.T("Open a recording or log"), Text: tr.T("A recording ends in %s. A behaviac game calls its log _behaviac_$_.log.", record.Extension),
		Body: kit.Labelled(tr.T("File"), file.row), Entry: file.Entry, Answers: []kit.Answer{{Label: tr.T("Open"), Do: open}, kit.Cancel()},
	})
	file.TypedShortcut(&fyne.ShortcutSelectAll{})
}

func isRecording(file string) bool {
	return strings.EqualFold(filepath.Ext(file), record.Extension) || strings.EqualFold(filepath.Ext(file), ".log")
}

// openRecording tells the two sorts of file apart by their content.
func (e *editor) openRecording(file string) (err error) {
	var source debugger.Source
	if source, err = recording.Open(file); errors.Is(err, record.ErrNotRecording) {
		source, err = behaviac.OpenLog(file, e.desk.Workspace())
	}
	if err == nil {
		e.status.Say("")
		e.debug(source)
	}
	return err
}

func (e *editor) askToSaveRecording() {
	file := e.newSaveField(path.Base(e.debugger.Watched().Tree) + record.Extension)
	save := func() error {
		if file.path() == "" {
			return diag.Say("choose a file")
		}
		target := e.fromWorkspace(file.path())
		if !strings.EqualFold(filepath.Ext(target), record.Extension) {
			target += record.Extension
		}
		e.confirmReplacing(target, func() { e.saveRecording(target) })
		return nil
	}
	e.host.Ask(kit.Dialog{
		Title: tr.T("Save a recording"), Text: tr.T("It holds the watched agent's timeline, and opens in this workspace."),
		Body: kit.Labelled(tr.T("File"), file.row), Entry: file.Entry, Answers: []kit.Answer{{Label: tr.T("Save"), Do: save}, kit.Cancel()},
	})
}

func (e *editor) saveRecording(file string) {
	if err := recording.Save(file, e.debugger.Watched(), e.debugger.Frames()); err != nil {
		e.host.Tell(tr.T("The recording could not be saved"), tr.Error(err))
		return
	}
	e.savedRecording = file
	e.status.Praise(tr.T("Saved %s", file))
}
