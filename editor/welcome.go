package editor

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/editor/internal/welcome"
)

const recentOnStartPage = 3

// startPage returns the page for the workspace as it is now called.
func (e *editor) startPage() *fyne.Container {
	if e.welcome != nil {
		return e.welcome
	}
	e.status.Say("") // it was about a tab
	link := func(icon, title, note string, do func()) welcome.Link {
		return welcome.Link{Icon: icon, Ink: theme.ColorNamePrimary, Title: title, Note: note, Do: do}
	}
	recent := welcome.Section{Title: tr.T("Recent workspaces")}
	others := e.otherWorkspaces()
	for _, w := range others[:min(len(others), recentOnStartPage)] {
		recent.Links = append(recent.Links, welcome.Link{Icon: "folder", Ink: look.Muted, Title: w.Text, Note: w.Note, Do: w.OnTap})
	}
	e.welcome = welcome.New(e.host, []welcome.Section{{Title: tr.T("Get started"), Links: []welcome.Link{
		link("plus", tr.T("New Tree…"), tr.T("A behavior tree or state machine in %s", e.desk.Workspace().Settings().Name), e.explorer.AskNew),
		link("new", tr.T("New Workspace…"), tr.T("An empty project for your own game"), e.askNewWorkspace),
		link("open", tr.T("Open Workspace…"), tr.T("Espalier's or behaviac's, as it is"), e.askWorkspace),
		link("keyboard", tr.T("Keyboard Shortcuts"), tr.T("All of them on one sheet"), e.showShortcuts),
	}}, recent}, []welcome.Section{{Title: tr.T("Examples"), Links: welcome.Examples(e.openExample)}})
	return e.welcome
}
