package editor

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta/diag"
)

const zoomStep = 1.25

func (e *editor) newControls() *controls {
	c := &controls{host: e.host, refuse: e.status.Complain, menu: fyne.NewMainMenu(), items: map[*command]*fyne.MenuItem{}, buttons: map[*command]*kit.Button{}}
	gap := []*command{nil}
	tools := slices.Concat(e.fileMenu(c), gap, e.editMenu(c), gap, e.viewMenu(c))
	e.nodeMenu(c)
	e.treeMenu(c)
	e.machineMenu(c)
	e.prefabMenu(c)
	tools = slices.Concat(tools, gap, e.typesMenu(c), gap, e.runMenu(c))
	e.debugMenu(c)
	c.toolbar = c.tools(append(tools, e.testMenu(c))...)
	e.reviewMenu(c)
	c.finders = c.tools(e.goMenu(c)...)
	e.window.SetMainMenu(c.menu)
	return c
}

func (e *editor) needsTree(face *kit.Face) { face.Disabled = e.desk.Active() == nil }

func (e *editor) needsTab(face *kit.Face) { face.Disabled = e.desk.ActiveFile() == nil }

// fileMenu adds its menu and, like the others, returns the commands that belong on the toolbar too.
func (e *editor) fileMenu(c *controls) []*command {
	create := &command{label: tr.T("New Tree…"), icon: "new", shortcut: ctrl(fyne.KeyN), run: e.explorer.AskNew}
	blackboard := &command{
		label: tr.T("New Blackboard…"), run: e.explorer.AskNewBlackboard,
		face: func(face *kit.Face) { face.Disabled = !e.desk.Workspace().Settings().Extended() },
	}
	open := &command{label: tr.T("Open Workspace…"), icon: "open", shortcut: ctrl(fyne.KeyO), run: e.askWorkspace}
	save := &command{
		label: tr.T("Save"), icon: "save", shortcut: ctrl(fyne.KeyS), face: e.needsTab,
		run: func() { e.save(e.desk.SavedWith(e.desk.ActiveFile()), nil) },
	}
	saveAll := &command{label: tr.T("Save All"), icon: "save-all", shortcut: ctrlShift(fyne.KeyS), run: func() { e.save(e.desk.Unsaved(), nil) }}
	export := &command{
		label: tr.T("Export"), icon: "export", worded: true, shortcut: ctrl(fyne.KeyE), run: e.export,
		face: func(face *kit.Face) { face.Disabled = e.exporting() },
	}
	quit := &command{label: tr.T("Quit"), shortcut: ctrl(fyne.KeyQ), run: e.quit}
	c.addMenu(tr.T("File"),
		create, blackboard, nil,
		&command{label: tr.T("New Workspace…"), shortcut: ctrlShift(fyne.KeyN), run: e.askNewWorkspace}, open,
		&command{label: tr.T("Open Recent…"), shortcut: ctrlShift(fyne.KeyO), run: e.offerRecent},
		&command{label: tr.T("Open the Example"), run: func() { e.openExample(mainExample) }},
		&command{label: tr.T("Reset the Example…"), run: func() { e.offerFreshExample("", mainExample) }},
		&command{label: tr.T("Workspace Settings…"), run: e.askSettings}, nil,
		save, saveAll, export,
		&command{label: tr.T("Cancel the Export"), run: e.cancelExport, face: func(face *kit.Face) { face.Disabled = !e.exporting() }}, nil,
		&command{label: tr.T("Close Tab"), shortcut: ctrl(fyne.KeyW), face: e.needsTab, run: e.closeActive}, quit)
	c.items[quit].IsQuit = true
	return []*command{create, open, save, saveAll, export}
}

func (e *editor) editMenu(c *controls) []*command {
	undo := &command{
		label: tr.T("Undo"), icon: "undo", shortcut: &fyne.ShortcutUndo{}, typing: true,
		run: func() {
			// The step may be out of sight, so it is named.
			if step, _ := e.desk.ActiveFile().UndoTitle(); e.desk.Report(e.desk.ActiveFile().Undo()) {
				e.status.Say(tr.T("Undone: %s", step))
			}
		},
		face: e.history(desk.File.UndoTitle),
	}
	redo := &command{
		label: tr.T("Redo"), icon: "redo", shortcut: &fyne.ShortcutRedo{}, typing: true,
		run:  func() { e.desk.Report(e.desk.ActiveFile().Redo()) },
		face: e.history(desk.File.RedoTitle),
	}
	e.window.Canvas().AddShortcut(ctrlShift(fyne.KeyZ), func(fyne.Shortcut) { c.start(redo) })
	c.addMenu(tr.T("Edit"), slices.Concat([]*command{undo, redo, nil}, e.canvasCommands(e.stage.Actions().Clipboard), []*command{
		{label: tr.T("Delete"), shortcut: plain(fyne.KeyDelete), face: e.needsTab, run: e.desk.DeleteSelection},
		nil,
		{label: tr.T("Search the Palette"), shortcut: ctrl(fyne.KeyF), run: func() { e.host.Focus(e.palette.Search) }},
	})...)
	return []*command{undo, redo}
}

// history names the step that Undo or Redo would take, and disables it if there is none.
func (e *editor) history(title func(desk.File) (diag.Text, bool)) func(*kit.Face) {
	return func(face *kit.Face) {
		face.Disabled = true
		if doc := e.desk.ActiveFile(); doc != nil {
			if step, ok := title(doc); ok {
				face.Label, face.Disabled = tr.T("%s: %s", face.Label, step), false
			}
		}
	}
}

func (e *editor) viewMenu(c *controls) []*command {
	board := e.stage.Board
	in := &command{label: tr.T("Zoom In"), icon: "zoom-in", shortcut: ctrl(fyne.KeyEqual), face: e.needsTree, run: func() { board.ZoomBy(zoomStep) }}
	out := &command{label: tr.T("Zoom Out"), icon: "zoom-out", shortcut: ctrl(fyne.KeyMinus), face: e.needsTree, run: func() { board.ZoomBy(1 / zoomStep) }}
	fit := &command{label: tr.T("Fit to Window"), icon: "fit", shortcut: ctrl(fyne.Key0), face: e.needsTree, run: board.Fit}
	actual := &command{label: tr.T("Actual Size"), shortcut: ctrl(fyne.Key1), face: e.needsTree, run: func() { board.ZoomBy(1 / board.Zoom()) }}
	c.addMenu(tr.T("View"), append([]*command{in, out, actual, fit}, e.canvasViewCommands()...)...)
	return []*command{out, in, fit}
}
