package editor

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/espalier-bt/espalier/editor/internal/kit"
)

const wordedWidth = 74

// A command is something that a menu, the toolbar or a key can start.
type command struct {
	label    string
	icon     string
	shortcut fyne.KeyboardShortcut
	run      func()
	// face, if set, adjusts how the command looks, and disables it, as the editor's state changes.
	face func(*kit.Face)
	// typing says that an entry with uncommitted text gets the shortcut instead.
	typing bool
	// textual says that any entry which has the keyboard gets the shortcut instead.
	textual bool
	// worded says that the toolbar shows the label beside the icon.
	worded bool
}

func ctrl(key fyne.KeyName) fyne.KeyboardShortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}
}

func ctrlShift(key fyne.KeyName) fyne.KeyboardShortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift}
}

// plain is a key with no modifier. A menu shows it but never fires it; see [controls.key].
func plain(key fyne.KeyName) fyne.KeyboardShortcut { return &desktop.CustomShortcut{KeyName: key} }

func (c *command) look() kit.Face {
	face := kit.Face{Icon: c.icon, Label: c.label}
	if c.face != nil {
		c.face(&face)
	}
	return face
}

// controls is the menus and the toolbar. A nil command is a separator in either.
type controls struct {
	host    *kit.Host
	refuse  func(reason string)
	menu    *fyne.MainMenu
	toolbar *fyne.Container
	finders *fyne.Container // the toolbar's right end
	menus   []commandMenu
	items   map[*command]*fyne.MenuItem
	buttons map[*command]*kit.Button
}

type commandMenu struct {
	title    string
	commands []*command
}

func (c *controls) addMenu(title string, commands ...*command) {
	c.menus = append(c.menus, commandMenu{title, slices.DeleteFunc(slices.Clone(commands), func(cmd *command) bool { return cmd == nil })})
	menu := fyne.NewMenu(title)
	for _, cmd := range commands {
		item := fyne.NewMenuItemSeparator()
		if cmd != nil {
			item = fyne.NewMenuItem(cmd.label, func() { c.start(cmd) })
			if c.items[cmd] = item; cmd.shortcut != nil {
				item.Shortcut = cmd.shortcut
			}
		}
		menu.Items = append(menu.Items, item)
	}
	c.menu.Items = append(c.menu.Items, menu)
}

func (c *controls) tools(commands ...*command) *fyne.Container {
	row := kit.Across(3)
	for _, cmd := range commands {
		if cmd == nil {
			row.Add(kit.Inset(4, 4, widget.NewSeparator()))
			continue
		}
		c.buttons[cmd] = c.host.NewButton(kit.Face{}, func() { c.start(cmd) })
		if cmd.worded { // with room to spare, so that Play and Pause do not push their neighbours about
			row.Add(kit.AtLeast(wordedWidth, 0, c.buttons[cmd]))
		} else {
			row.Add(c.buttons[cmd])
		}
	}
	return row
}

// start runs a command. Fyne fires a menu's shortcuts even over a dialog, on a
// disabled item, and with half-typed text in an entry.
func (c *controls) start(cmd *command) {
	if entry, ok := c.host.Window.Canvas().Focused().(*kit.Entry); ok && (cmd.textual || cmd.typing && entry.Typing()) {
		entry.TypedShortcut(cmd.shortcut)
		return
	}
	if c.host.Busy() {
		return
	}
	c.host.Clear()
	c.host.Settle()
	if face := cmd.look(); !face.Disabled {
		cmd.run()
	} else if face.Tip != "" {
		c.refuse(face.Tip)
	}
}

func (c *controls) key(event *fyne.KeyEvent) {
	name := event.Name
	if name == fyne.KeyBackspace { // the key that a Mac calls delete
		name = fyne.KeyDelete
	}
	var shift fyne.KeyModifier
	if keyboard, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok && len(name) > 1 && name[0] == 'F' {
		shift = keyboard.CurrentKeyModifiers() & fyne.KeyModifierShift
	}
	for cmd := range c.items {
		if cmd.shortcut != nil && cmd.shortcut.Mod() == shift && cmd.shortcut.Key() == name {
			c.start(cmd)
		}
	}
}

func (c *controls) update() {
	stale := false
	for cmd, item := range c.items {
		face := cmd.look()
		label := kit.MenuLabel(face.Label)
		stale = stale || item.Label != label || item.Disabled != face.Disabled || item.Checked != face.Active
		item.Label, item.Disabled, item.Checked = label, face.Disabled, face.Active
	}
	if stale {
		c.menu.Refresh()
	}
	for cmd, button := range c.buttons {
		face := cmd.look()
		face.Tip = strings.TrimSpace(strings.TrimSuffix(face.Label, "…") + keyHint(cmd.shortcut) + "\n" + face.Tip)
		if !cmd.worded {
			face.Label = ""
		}
		button.Set(face)
	}
}

func keyHint(shortcut fyne.KeyboardShortcut) string {
	if shortcut == nil {
		return ""
	}
	return " (" + keyNames(shortcut) + ")"
}
