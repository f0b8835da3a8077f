package editor

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/espalier-bt/espalier/editor/internal/prefs"
	"github.com/espalier-bt/espalier/export/graph"
)

// split makes a divider whose place is remembered under a name.
func (e *editor) split(name string, s *container.Split, offset float64) *container.Split {
	s.Offset, e.splits[name] = offset, s
	return s
}

// arrangement describes the window as it is now.
func (e *editor) arrangement() *prefs.Layout {
	size := e.window.Canvas().Size()
	l := &prefs.Layout{Width: size.Width, Height: size.Height, Splits: map[string]float64{}}
	for name, s := range e.splits {
		l.Splits[name] = s.Offset
	}
	for _, doc := range e.desk.Tabs() {
		tab := prefs.Tab{Kind: prefs.Tree, Name: doc.Name(), Active: doc == e.desk.Active()}
		if doc.IsPrefab() {
			tab.Kind = prefs.Prefab
		}
		if view, held := e.stage.Camera(doc).Held(); held {
			tab.View = &prefs.View{X: view.Offset.X, Y: view.Offset.Y, Zoom: view.Zoom}
		}
		l.Tabs = append(l.Tabs, tab)
	}
	for _, s := range e.desk.Sheets() {
		tab := prefs.Tab{Kind: prefs.Blackboard, Name: s.Name(), Active: s == e.desk.Sheet()}
		if s.IsBrowser() {
			tab.Kind, tab.Name = prefs.Types, ""
		}
		l.Tabs = append(l.Tabs, tab)
	}
	return l
}

// arrange puts the dividers and tabs back. It leaves out what no longer exists.
func (e *editor) arrange(l *prefs.Layout) {
	for name, offset := range l.Splits {
		if s := e.splits[name]; s != nil && offset >= 0 && offset <= 1 {
			s.SetOffset(offset)
		}
	}
	e.desk.Batch(func() {
		for _, tab := range l.Tabs {
			e.reopen(tab)
		}
		for _, tab := range l.Tabs {
			if tab.Active {
				e.reopen(tab)
			}
		}
	})
}

func (e *editor) reopen(tab prefs.Tab) {
	w := e.desk.Workspace()
	find := w.Tree
	switch tab.Kind {
	case prefs.Blackboard:
		if w.Meta().Blackboard(tab.Name) != nil {
			e.desk.OpenBlackboard(tab.Name)
		}
		return
	case prefs.Types:
		e.desk.OpenTypes()
		return
	case prefs.Prefab:
		find = w.Prefab
	}
	if doc, err := find(tab.Name); err == nil {
		if e.desk.Open(doc); tab.View != nil && tab.View.Zoom > 0 {
			e.stage.Camera(doc).Hold(graph.View{Offset: graph.Point{X: tab.View.X, Y: tab.View.Y}, Zoom: tab.View.Zoom})
		}
	}
}

// remembered returns how the user left a workspace's window, or nil.
func remembered(workspacePath string) *prefs.Layout {
	p, _ := prefs.Load() // the window says so when it opens
	return p.Find(workspacePath).Layout
}

func (e *editor) rememberLayout() {
	w := e.desk.Workspace()
	e.desk.Report(prefs.Update(func(p *prefs.Preferences) { p.Visit(w.Path(), w.Settings().Name).Layout = e.arrangement() }))
}

// firstSize is the window's size at the start. It keeps its size when another workspace is opened in it.
func (e *editor) firstSize() fyne.Size {
	const least, most = 400, 8000
	if l := remembered(e.desk.Workspace().Path()); l != nil && min(l.Width, l.Height) >= least && max(l.Width, l.Height) <= most {
		return fyne.NewSize(l.Width, l.Height)
	}
	// It fits a laptop's screen, however large the user likes their text.
	scale := float32(max(1, e.preferences.Scale))
	return fyne.NewSize(1340/scale, 720/scale)
}

// build fills the window with new panels.
func (e *editor) build() error {
	if err := e.makePanels(); err != nil {
		return err
	}
	e.window.SetContent(container.NewStack(e.layout(), e.host.Layer))
	e.window.Canvas().SetOnTypedKey(e.typedKey)
	e.window.Canvas().SetOnTypedRune(e.stage.Board.TypedRune)
	e.host.OnKey = e.controls.key
	return nil
}

// rebuild words the window anew, in another language. All that is worth keeping is on the desk, or in the arrangement.
func (e *editor) rebuild() error {
	before, onStartPage := e.arrangement(), e.desk.ActiveFile() == nil
	e.window.Canvas().Unfocus()
	if err := e.build(); err != nil {
		return err
	}
	if e.arrange(before); onStartPage {
		e.desk.ShowNothing()
	}
	e.update()
	return nil
}
