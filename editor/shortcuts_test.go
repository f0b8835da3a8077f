package editor

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
)

func TestNoTwoCommandsShareAShortcut(t *testing.T) {
	e := openEditor(t, desktest.New(t).Workspace())
	unlisted := append(e.canvasCommands(e.stage.Actions().Sideways), &command{label: "Redo", shortcut: ctrlShift(fyne.KeyZ)})
	owners := map[string]string{}
	for _, menu := range append(slices.Clone(e.controls.menus), commandMenu{"No menu", unlisted}) {
		for _, cmd := range menu.commands {
			keys, name := keyNames(cmd.shortcut), menu.title+" > "+cmd.label
			if other, taken := owners[keys]; taken && keys != "" {
				t.Errorf("%s starts both %s and %s", keys, other, name)
			}
			owners[keys] = name
		}
	}
	if owners[keyNames(ctrl(fyne.KeyS))] == "" {
		t.Errorf("Save is not among %v", owners)
	}
}
