// Package testview is the Tests page: the workspace's scenarios on the left, and on the right
// why the chosen one fails and what it expects, or what the tests leave untried.
package testview

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/suite"
	"github.com/espalier-bt/espalier/editor/internal/tr"
)

// State is what outlasts a panel, which is made anew for another language.
type State struct {
	Suite *suite.Suite
	// Chosen is the test whose details are shown. Without one, the coverage is if Covering is set.
	Chosen   *suite.Test
	Covering bool
}

// A Panel is the page.
type Panel struct {
	*fyne.Container
	*State
	// Tools is for the buttons of the commands about all tests.
	Tools *fyne.Container
	// OnDebug and OnRun are called to open a test in the debugger and to run it. OnAccepted follows an acceptance.
	OnDebug, OnRun, OnAccepted func(*suite.Test)

	host          *kit.Host
	desk          *desk.Desk
	list, details *kit.List
	actions       []action
}

// An action is something that is done to one test, by a button or from its menu.
type action struct {
	face    kit.Face
	applies func(*suite.Test) bool
	do      func(*suite.Test)
	button  *kit.Button
}

// New makes the page.
func New(host *kit.Host, d *desk.Desk, state *State) *Panel {
	p := &Panel{
		State: state, Tools: container.NewStack(), host: host, desk: d,
		list:    host.NewList(tr.T("No tests yet. Play a tree, and then save the run as a test.")),
		details: host.NewList(tr.T("Choose a test to see what it expects.")),
	}
	always, readable := func(*suite.Test) bool { return true }, func(t *suite.Test) bool { return t.Scenario != nil }
	p.actions = []action{
		{face: kit.Face{Icon: "play", Label: tr.T("Run")}, applies: readable, do: func(t *suite.Test) { p.OnRun(t) }},
		{face: kit.Face{Icon: "breakpoint", Label: tr.T("Debug"), Tip: tr.T("Opens its run at the first tick that differs.")}, applies: readable, do: func(t *suite.Test) { p.OnDebug(t) }},
		{face: kit.Face{Icon: "success", Label: tr.T("Accept"), Tip: tr.T("Makes what happens now the expectation.")}, applies: Differs, do: p.Accept},
		{face: kit.Face{Icon: "plus", Label: tr.T("Add a Check…")}, applies: readable, do: p.AskCheck},
		{face: kit.Face{Icon: "pencil", Tip: tr.T("Rename…")}, applies: always, do: p.askName},
		{face: kit.Face{Icon: "trash", Tip: tr.T("Delete…")}, applies: always, do: p.askDelete},
	}
	buttons := kit.Across(0)
	for i := range p.actions {
		a := &p.actions[i]
		a.button = host.NewButton(a.face, func() { a.do(p.Chosen) })
		buttons.Add(a.button)
	}
	under := func(tools fyne.CanvasObject, list *kit.List) fyne.CanvasObject {
		return container.NewBorder(container.NewHScroll(kit.Inset(1, 3, tools)), nil, nil, nil, list.Container)
	}
	split := container.NewHSplit(under(p.Tools, p.list), under(buttons, p.details))
	split.Offset = 0.42
	p.Container = container.NewStack(split)
	return p
}

// Differs reports whether a test can be played, and does not go as it expects.
func Differs(t *suite.Test) bool {
	differences, _ := t.Failure()
	return len(differences) > 0
}

// Title names the page, with the number of tests that fail.
func (p *Panel) Title() string {
	if failed := p.count(suite.Failed); failed > 0 {
		return tr.T("Tests (%d failed)", failed)
	}
	return tr.T("Tests")
}

// Summary words the results.
func (p *Panel) Summary() (text string, allPassed bool) {
	return tr.T("%d passed, %d failed", p.count(suite.Passed), p.count(suite.Failed)), p.count(suite.Failed) == 0
}

func (p *Panel) count(verdict suite.Verdict) (count int) {
	for _, t := range p.Suite.Tests() {
		if t.Verdict() == verdict {
			count++
		}
	}
	return count
}

// Choose shows a test's details, and runs it if its result is not known.
func (p *Panel) Choose(t *suite.Test) {
	if p.Chosen = t; t != nil && !p.Suite.Waiting(t) && (t.Verdict() == suite.NotRun || p.Suite.Outdated(t)) {
		p.Suite.Run(t)
	} else {
		p.Suite.OnChange()
	}
}

// ChooseFailure turns to the first test that fails, unless the chosen one does.
func (p *Panel) ChooseFailure() {
	fails := func(t *suite.Test) bool { return t != nil && t.Verdict() == suite.Failed }
	if at := slices.IndexFunc(p.Suite.Tests(), fails); at >= 0 && !fails(p.Chosen) {
		p.Choose(p.Suite.Tests()[at])
	}
}

// Update follows the suite and the desk.
func (p *Panel) Update() {
	if !slices.Contains(p.Suite.Tests(), p.Chosen) {
		p.Chosen = nil
	}
	var items []kit.Item
	current, details := "", []kit.Item(nil)
	if p.Covering {
		if items = append(items, p.coverageItem()); p.Chosen == nil {
			current, details = items[0].Key, p.gapItems()
		}
	}
	for _, t := range p.Suite.Tests() {
		items = append(items, p.item(t))
	}
	if p.Chosen != nil {
		current, details = p.Chosen.Path, slices.Concat(p.failureItems(p.Chosen), p.expectationItems(p.Chosen))
	}
	p.list.SetItems(items)
	p.list.SetCurrent(current)
	p.details.SetItems(details)
	for _, a := range p.actions {
		a.face.Disabled = p.Chosen == nil || !a.applies(p.Chosen)
		a.button.Set(a.face)
	}
}

func (p *Panel) item(t *suite.Test) kit.Item {
	item := kit.Item{
		Key: t.Path, Icon: "dot", Text: t.Name, OnTap: func() { p.Choose(t) }, OnDoubleTap: func() { p.OnDebug(t) },
		OnMenu: func(at fyne.Position) { p.showMenu(t, at) },
	}
	if t.Scenario != nil {
		item.Tip = t.Scenario.Note
	}
	switch differences, unplayable := t.Failure(); {
	case unplayable != nil:
		item.Icon, item.IconInk, item.Note, item.Tip = "error", theme.ColorNameError, tr.T("cannot run"), cause(unplayable)
	case len(differences) > 0:
		item.Icon, item.IconInk, item.Note, item.Tip = "failure", theme.ColorNameError, tr.T("fails at tick %d", differences[0].Tick), tr.Text(differences[0].Gist())
	case t.Verdict() == suite.Passed:
		item.Icon, item.IconInk, item.Note = "success", theme.ColorNameSuccess, tr.T("passes")
	}
	if p.Suite.Waiting(t) {
		item.Icon, item.IconInk, item.Note = "hourglass", look.Muted, ""
	} else if p.Suite.Outdated(t) {
		item.IconInk, item.Note = look.Muted, tr.T("edited since")
	} else if t.Verdict() == suite.Failed {
		item.NoteInk = theme.ColorNameError
	}
	return item
}

func (p *Panel) showMenu(t *suite.Test, at fyne.Position) {
	p.Choose(t)
	var items []*fyne.MenuItem
	for _, a := range p.actions {
		if a.applies(t) {
			items = append(items, kit.Action(cmp.Or(a.face.Label, a.face.Tip), func() { a.do(t) }))
		}
	}
	p.host.ShowMenu(at, items...)
}
