package editor

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/espalier-bt/espalier/editor/arena"
	"github.com/espalier-bt/espalier/editor/internal/arenaview"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/workspace"
)

// arenas is the arena's panel and what it shows.
type arenas struct {
	panel *arenaview.Panel
	split *container.Split
	// played is the stage of the latest preview, and idle the arena of idleTree, for while there is none.
	played, idle *arena.Arena
	idleTree     *workspace.Document
	// wanted holds the trees for which the user has shown or hidden the panel.
	wanted map[string]bool
}

func (e *editor) makeArenaPanel() (err error) {
	e.arenas.panel, err = arenaview.New(e.host, e.desk, arenaview.Run{
		Watch: e.debugger.Watch, Changed: e.showRun,
		Restart: func() { e.startPreview(e.previewed) },
		Branch: func() {
			e.desk.Report(e.debugger.Rewind())
			e.debugger.Poll()
			e.showRun()
		},
	}, e.toggleArena)
	return err
}

// besideArena puts the arena's panel to the right of the canvas.
func (e *editor) besideArena(canvas fyne.CanvasObject) fyne.CanvasObject {
	e.arenas.panel.Container.Hide()
	e.arenas.split = e.split("arena", container.NewHSplit(canvas, e.arenas.panel.Container), 0.66)
	return e.arenas.split
}

func (e *editor) arenaCommand() *command {
	return &command{label: tr.T("Show the Arena"), shortcut: ctrlShift(fyne.KeyA), run: e.toggleArena, face: func(face *kit.Face) {
		if face.Disabled = e.currentArena() == nil; e.arenas.panel.Container.Visible() {
			face.Label = tr.T("Hide the Arena")
		}
	}}
}

func (e *editor) toggleArena() {
	if e.arenas.wanted == nil {
		e.arenas.wanted = map[string]bool{}
	}
	e.arenas.wanted[e.currentArena().Tree()] = !e.arenas.panel.Container.Visible()
	e.showRun()
}

func (e *editor) loadArena(doc *workspace.Document) *arena.Arena {
	a, err := arena.Load(doc.Workspace(), doc.Name())
	e.desk.Report(err)
	return a
}

// currentArena returns that of the preview, or else of the active tree. A game or a recording has none.
func (e *editor) currentArena() *arena.Arena {
	a, doc := &e.arenas, e.desk.Active()
	switch {
	case !e.canPreview() || e.attached():
		return nil
	case e.previewing() != nil && (doc == e.previewed || e.debugger.Involves(doc)):
		a.idleTree = nil // its copy of the set-up may go stale
		return a.played
	case a.idleTree != doc:
		a.idleTree, a.idle = doc, e.loadArena(doc)
	}
	return a.idle
}

func (e *editor) showArena() {
	if session := e.previewing(); session != nil {
		e.arenas.played.Join(session)
	}
	a, panel := e.currentArena(), e.arenas.panel
	shown := a != nil && len(a.Setup()) > 0
	if a != nil {
		if wanted, chosen := e.arenas.wanted[a.Tree()]; chosen {
			shown = wanted
		}
	}
	if shown && a == e.arenas.played {
		panel.Show(a, e.debugger.State().Tick, e.debugger.Watched().ID)
	} else if shown {
		panel.Show(a, 0, 0)
	}
	if shown != panel.Container.Visible() {
		panel.Container.Hidden = !shown
		e.arenas.split.Refresh()
	}
}
