package editor

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/espalier-bt/espalier/editor/internal/stubs"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/editor/preview"
)

// stubbing is the editor's side of the preview's set-up.
type stubbing struct {
	stubs *stubs.Panel
	// asking holds the pages under the canvas, and the question over them.
	asking  *fyne.Container
	renames preview.Renames
}

func (e *editor) makeStubs() fyne.CanvasObject {
	e.stubs = stubs.New(e.host, e.desk, e.previewing)
	if e.renames == nil {
		e.renames = preview.Renames{}
	}
	e.stubs.OnChange = func() {
		e.debugger.Poll()
		e.showQuestion()
	}
	return e.stubs.Container
}

func (e *editor) withQuestion(pages fyne.CanvasObject) fyne.CanvasObject {
	e.asking = container.NewBorder(e.stubs.Question, nil, nil, nil, pages)
	return e.asking
}

func (e *editor) showQuestion() {
	if e.stubs.ShowQuestion() {
		e.asking.Refresh()
	}
}

// updateStubs lists them only while they can be seen, since that reads every subtree.
func (e *editor) updateStubs() {
	e.desk.Report(e.renames.Follow(e.desk.Workspace()))
	if e.pages.Current() == stubsPage {
		e.stubs.Update()
	}
}

// turned follows a turn of the pages under the canvas.
func (e *editor) turned() {
	if e.showRunPages(); e.pages.Current() == stubsPage {
		e.makeReadingRoom()
		e.stubs.Update()
	} else if e.pages.Current() == testsPage {
		e.turnedToTests()
	}
}

func (e *editor) stubsCommand() *command {
	return &command{label: tr.T("Stubs, Speed and Seed"), run: func() { e.pages.Turn(stubsPage) }}
}
