package editor

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/prefs"
	"github.com/espalier-bt/espalier/editor/internal/stage"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
)

// canvasCommands makes commands of the canvas's actions. The standard shortcuts stay with an entry that has the keyboard.
func (e *editor) canvasCommands(actions []*stage.Action) []*command {
	commands := make([]*command, len(actions))
	for i, a := range actions {
		if a != nil {
			_, own := a.Shortcut.(*desktop.CustomShortcut)
			commands[i] = &command{
				label: a.Label, shortcut: a.Shortcut, run: a.Do, textual: !own,
				face: func(face *kit.Face) { face.Disabled = e.desk.Active() == nil || !a.Can() },
			}
		}
	}
	return commands
}

func (e *editor) nodeMenu(c *controls) {
	actions := e.stage.Actions()
	c.addMenu(tr.T("Node"), e.canvasCommands(slices.Concat(actions.Add, []*stage.Action{nil}, actions.Node))...)
	for _, cmd := range e.canvasCommands(actions.Sideways) {
		e.window.Canvas().AddShortcut(cmd.shortcut, func(fyne.Shortcut) {
			if e.preferences.TopDown {
				c.start(cmd)
			}
		})
	}
}

// canvasViewCommands are the canvas's part of the View menu.
func (e *editor) canvasViewCommands() []*command {
	toggle := func(shortcut fyne.KeyboardShortcut, set, unset string, flag func(*prefs.Preferences) *bool) *command {
		return &command{
			label: set, shortcut: shortcut,
			face: func(face *kit.Face) {
				if *flag(&e.preferences) {
					face.Label = unset
				}
			},
			run: func() {
				on := !*flag(&e.preferences)
				e.prefer(func(p *prefs.Preferences) { *flag(p) = on })
				e.styleCanvas()
			},
		}
	}
	return append([]*command{
		nil,
		toggle(ctrl(fyne.KeyL), tr.T("Lay Out Top Down"), tr.T("Lay Out Left to Right"), func(p *prefs.Preferences) *bool { return &p.TopDown }),
		toggle(ctrlShift(fyne.KeyM), tr.T("Hide the Minimap"), tr.T("Show the Minimap"), func(p *prefs.Preferences) *bool { return &p.NoMinimap }),
		nil,
	}, e.canvasCommands(e.stage.Actions().View)...)
}

// styleCanvas gives the canvas the user's preferences.
func (e *editor) styleCanvas() {
	e.stage.SetFlow(e.flow())
	e.stage.Board.ShowMinimap(!e.preferences.NoMinimap)
}

func (e *editor) flow() graph.Flow {
	if e.preferences.TopDown {
		return graph.TopDown
	}
	return graph.LeftToRight
}
