package editor

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
)

const (
	sheetColumnWidth = 290
	sheetLineHeight  = 19
)

// keyNames words a shortcut, which may be nil, as its keys are labelled.
func keyNames(shortcut fyne.KeyboardShortcut) string {
	if shortcut == nil {
		return ""
	}
	keys := strings.NewReplacer("Return", "Enter", "Prior", "PageUp", "Next", "PageDown").Replace(string(shortcut.Key()))
	for _, modifier := range []struct {
		bit  fyne.KeyModifier
		name string
	}{{fyne.KeyModifierShift, "Shift+"}, {fyne.KeyModifierAlt, "Alt+"}, {fyne.KeyModifierControl, "Ctrl+"}, {fyne.KeyModifierSuper, "Cmd+"}} {
		if shortcut.Mod()&modifier.bit != 0 {
			keys = modifier.name + keys
		}
	}
	return keys
}

// A sheetLine with no keys is a heading, or a gap.
type sheetLine struct{ what, keys string }

// shortcutGroups lists the shortcuts of each menu, and then what no menu shows.
func (e *editor) shortcutGroups() (groups [][]sheetLine) {
	for _, menu := range e.controls.menus {
		lines := []sheetLine{{what: menu.title}}
		for _, cmd := range menu.commands {
			if cmd.shortcut != nil {
				lines = append(lines, sheetLine{strings.TrimSuffix(cmd.label, "…"), keyNames(cmd.shortcut)})
			}
		}
		if len(lines) > 1 {
			groups = append(groups, lines)
		}
	}
	return append(groups, []sheetLine{
		{what: tr.T("On the canvas")},
		{tr.T("Select a neighbour"), tr.T("Arrow keys")},
		{tr.T("Extend the selection"), "Shift+" + tr.T("Arrow keys")},
		{tr.T("Select several"), tr.T("Drag empty space")},
		{tr.T("Select the root"), "Home"},
		{tr.T("Scroll"), "PageUp, PageDown"},
		{tr.T("Pan"), tr.T("Middle or right drag")},
		{tr.T("Zoom at the pointer"), tr.T("Wheel")},
		{tr.T("Cancel, or select nothing"), "Esc"},
	})
}

// flowed shares whole groups out, in order, among at most count columns that are as short as can be.
func flowed(groups [][]sheetLine, count int) [][]sheetLine {
	for height := 1; ; height++ {
		var columns [][]sheetLine
		for _, group := range groups {
			if last := len(columns) - 1; last >= 0 && len(columns[last])+1+len(group) <= height {
				columns[last] = slices.Concat(columns[last], []sheetLine{{}}, group)
			} else {
				columns = append(columns, group)
			}
		}
		if len(columns) <= count {
			return columns
		}
	}
}

func (e *editor) showShortcuts() {
	room := e.window.Canvas().Size().SubtractWidthHeight(80, 170)
	count := max(1, min(4, int(room.Width/sheetColumnWidth)))
	grid := container.NewGridWithColumns(count)
	for _, lines := range flowed(e.shortcutGroups(), count) {
		column := kit.Down(0)
		for _, line := range lines {
			what, keys := e.host.NewLabel(), kit.NewText(line.keys, look.Muted)
			what.Text.Text, keys.Whole = line.what, true
			if line.keys == "" {
				what.Ink, what.Bold = theme.ColorNamePrimary, true
			}
			column.Add(kit.AtLeast(0, sheetLineHeight, container.NewBorder(nil, nil, nil, keys, what)))
		}
		grid.Add(kit.Inset(0, 12, column))
	}
	e.host.Ask(kit.Dialog{
		Title: tr.T("Keyboard Shortcuts"), Width: float32(count) * sheetColumnWidth, Answers: []kit.Answer{kit.Done()},
		Body: kit.AtLeast(0, min(grid.MinSize().Height, room.Height), container.NewVScroll(grid)),
	})
}
