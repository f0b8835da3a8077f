package editor

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
)

// roomForResults is the most that the canvas keeps of its column when a search begins.
const roomForResults = 0.68

// goMenu adds the commands that get about the workspace, and returns those for the toolbar.
func (e *editor) goMenu(c *controls) []*command {
	tab := func(more fyne.KeyModifier) fyne.KeyboardShortcut { // Ctrl on a Mac too, where Cmd+Tab is the system's
		return &desktop.CustomShortcut{KeyName: fyne.KeyTab, Modifier: fyne.KeyModifierControl | more}
	}
	home := &command{label: tr.T("Start Page"), icon: "home", run: e.desk.ShowNothing}
	find := &command{label: tr.T("Find in Workspace"), icon: "search", shortcut: ctrlShift(fyne.KeyF), run: e.startSearch}
	palette := &command{label: tr.T("Command Palette…"), icon: "command", shortcut: ctrlShift(fyne.KeyP), run: e.offerCommands}
	c.addMenu(tr.T("Window"), slices.Concat([]*command{
		palette, {label: tr.T("Go to Tree…"), shortcut: ctrl(fyne.KeyP), run: e.offerTrees}, find, nil,
		{label: tr.T("Next Tab"), shortcut: tab(0), run: func() { e.tabs.Turn(1) }},
		{label: tr.T("Previous Tab"), shortcut: tab(fyne.KeyModifierShift), run: func() { e.tabs.Turn(-1) }},
		home, nil,
	}, e.preferenceCommands(), []*command{{label: tr.T("Keyboard Shortcuts"), shortcut: plain(fyne.KeyF1), run: e.showShortcuts}})...)
	return []*command{home, find, palette}
}

func (e *editor) startSearch() {
	if s := e.splits["middle"]; s.Offset > roomForResults {
		s.SetOffset(roomForResults)
	}
	e.pages.Turn(searchPage)
	e.host.Focus(e.search.Query)
	e.search.Query.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// offerTrees lists the other open tabs first, as the likeliest to be wanted.
func (e *editor) offerTrees() {
	rank := map[string]int{}
	for _, doc := range e.desk.Tabs() {
		if doc != e.desk.Active() {
			rank[doc.Name()] = -1
		}
	}
	items := e.explorer.Documents()
	slices.SortStableFunc(items, func(a, b kit.Item) int { return rank[a.Text] - rank[b.Text] })
	e.host.Find(tr.T("Go to a tree or prefab"), tr.T("No trees."), items)
}

// offerCommands lists all that the menus can do just now.
func (e *editor) offerCommands() {
	var items []kit.Item
	for _, menu := range e.controls.menus {
		for _, cmd := range menu.commands {
			if face := cmd.look(); !face.Disabled {
				items = append(items, kit.Item{
					Key: fmt.Sprint(len(items)), Text: strings.TrimSuffix(face.Label, "…"), Keywords: menu.title,
					Note: strings.TrimPrefix(keyNames(cmd.shortcut)+" · "+menu.title, " · "), OnTap: func() { e.controls.start(cmd) },
				})
			}
		}
	}
	e.host.Find(tr.T("Type a command"), tr.T("No such command can be used just now."), items)
}
