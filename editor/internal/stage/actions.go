package stage

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/workspace"
)

// An Action is something done to the canvas or its selection. The main menu and the canvas's own share them.
type Action struct {
	Label    string
	Shortcut fyne.KeyboardShortcut
	Do       func()
	// Can says whether it applies just now. Like Do, it is called only while a document is active.
	Can func() bool
}

// Actions lists the canvas's actions by the menu that holds them. A nil one is a separator.
type Actions struct {
	Clipboard, Add, Node, View []*Action
	// Sideways are more keys for moving among siblings, which stand in a row when a tree grows downwards. No menu shows them.
	Sideways []*Action
}

// actions names those that the canvas's own menus show.
type actions struct {
	Actions
	cut, copy, paste, duplicate, selectAll                    *Action
	rename, retype, connect, detach, extract, disable, enable *Action
	up, down                                                  *Action
}

const ctrl, ctrlShift = fyne.KeyModifierShortcutDefault, fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift

func keys(modifier fyne.KeyModifier, key fyne.KeyName) fyne.KeyboardShortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: modifier}
}

func always() bool { return true }

// inTree reports whether an item is a node of a behavior tree, and not its root.
func inTree(n *workspace.Node) bool { return n.Parent() != nil && !n.IsAttachment() && !n.IsState() }

// Actions returns the canvas's actions.
func (p *Panel) Actions() Actions { return p.actions.Actions }

func (p *Panel) current(test func(*workspace.Node) bool) func() bool {
	return func() bool { return test(p.desk.Current()) }
}

func (p *Panel) anySelected() bool { return len(p.chosen()) > 0 }

func (p *Panel) makeActions() {
	a := &p.actions
	clipboard := fyne.CurrentApp().Clipboard() // an entry with the focus is handed these shortcuts, and uses theirs
	a.cut = &Action{tr.T("Cut"), &fyne.ShortcutCut{Clipboard: clipboard}, p.cut, p.anySelected}
	a.copy = &Action{tr.T("Copy"), &fyne.ShortcutCopy{Clipboard: clipboard}, func() { p.copyOut() }, p.anySelected}
	a.paste = &Action{tr.T("Paste"), &fyne.ShortcutPaste{Clipboard: clipboard}, func() { p.pasteAt(p.currentSpot()) }, always}
	a.duplicate = &Action{tr.T("Duplicate"), keys(ctrl, fyne.KeyD), p.duplicate, p.anySelected}
	a.selectAll = &Action{tr.T("Select All"), &fyne.ShortcutSelectAll{}, p.Board.SelectAll, always}
	a.Clipboard = []*Action{a.cut, a.copy, a.paste, a.duplicate, a.selectAll}
	a.Add = []*Action{
		{tr.T("Add Node…"), keys(0, fyne.KeySpace), p.offerAdd, always},
		{tr.T("Add After…"), keys(ctrl, fyne.KeyReturn), func() { p.offerAt(graph.After) }, p.current(inTree)},
		{tr.T("Add Before…"), keys(ctrlShift, fyne.KeyReturn), func() { p.offerAt(graph.Before) }, p.current(inTree)},
		{tr.T("Add Parent…"), keys(ctrl, fyne.KeyG), func() { p.offerAt(graph.Around) }, p.current(inTree)},
		{tr.T("Add Subtree…"), keys(ctrlShift, fyne.KeyG), p.offerTrees, always},
	}
	p.makeNodeActions()
	isTree := func() bool { return !p.desk.Active().IsMachine() }
	a.View = []*Action{
		{tr.T("Fold or Unfold"), keys(ctrl, fyne.KeyBackslash), p.toggleFolds, p.current(func(n *workspace.Node) bool { return n.Parent() != nil && isTree() })},
		{tr.T("Fold the Children"), keys(ctrl, fyne.KeyLeftBracket), p.foldBelow, isTree},
		{tr.T("Unfold All Below"), keys(ctrl, fyne.KeyRightBracket), p.unfoldBelow, isTree},
		nil,
		{tr.T("Open the Subtree"), keys(fyne.KeyModifierAlt, fyne.KeyRight), func() { p.trail.enter(p.desk.Current()) }, p.current(isReference)},
		{tr.T("Back to the Caller"), keys(fyne.KeyModifierAlt, fyne.KeyLeft), p.trail.back, func() bool { return p.trail.caller() != nil }},
	}
}

func isReference(n *workspace.Node) bool { return n.Reference() != "" }

func (p *Panel) makeNodeActions() {
	a := &p.actions
	shifts := func(by int) func() bool {
		return p.current(func(n *workspace.Node) bool { return shift(n, by) != nil })
	}
	a.rename = &Action{tr.T("Rename"), keys(0, fyne.KeyF2), p.askName, p.current(func(n *workspace.Node) bool { return n.CanLabel() || n.IsState() })}
	a.retype = &Action{tr.T("Change Type…"), keys(ctrl, fyne.KeyR), p.offerClasses, p.anySelected}
	a.up = &Action{tr.T("Move Up"), keys(ctrl, fyne.KeyUp), func() { p.shiftAll(-1) }, shifts(-1)}
	a.down = &Action{tr.T("Move Down"), keys(ctrl, fyne.KeyDown), func() { p.shiftAll(1) }, shifts(1)}
	a.Sideways = []*Action{{a.up.Label, keys(ctrl, fyne.KeyLeft), a.up.Do, a.up.Can}, {a.down.Label, keys(ctrl, fyne.KeyRight), a.down.Do, a.down.Can}}
	a.connect = &Action{tr.T("Connect To…"), keys(ctrl, fyne.KeyM), p.offerHolders, p.current(func(n *workspace.Node) bool { return n.Parent() != nil && !n.IsState() })}
	a.detach = &Action{tr.T("Detach"), keys(ctrlShift, fyne.KeyD), p.detach, p.current(func(n *workspace.Node) bool { return inTree(n) && !n.IsDetached() })}
	a.extract = &Action{tr.T("Extract to Subtree…"), keys(ctrlShift, fyne.KeyX), p.askExtract, p.current(func(n *workspace.Node) bool { return n.Document().CanExtract(n) == nil })}
	anyOn := func() bool { return slices.ContainsFunc(p.switchable(), (*workspace.Node).Enabled) }
	toggle := &Action{tr.T("Disable or Enable"), keys(ctrl, fyne.KeySlash), p.toggle, func() bool { return len(p.switchable()) > 0 }}
	a.disable = &Action{tr.T("Disable"), toggle.Shortcut, p.toggle, anyOn}
	a.enable = &Action{tr.T("Enable"), toggle.Shortcut, p.toggle, func() bool { return toggle.Can() && !anyOn() }}
	a.Node = []*Action{
		a.rename, a.retype, toggle, a.extract, nil, a.up, a.down, a.connect, a.detach, nil,
		{tr.T("Show the Context Menu"), keys(ctrl, fyne.KeyPeriod), p.menuByKey, always},
	}
}
