package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
)

const formLabelWidth = 110

// Labelled is a line of a dialog's form.
func Labelled(label string, editor fyne.CanvasObject) *fyne.Container {
	return container.NewBorder(nil, nil, AtLeast(formLabelWidth, 0, NewText(label, look.Muted)), nil, editor)
}

// NewChooser makes a field that picks one of some choices, and tells its index.
func (h *Host) NewChooser(choices []string, chosen int, onChosen func(int)) *Button {
	face := func() Face { return Face{Label: choices[chosen], Field: true, Narrow: true} }
	button := h.NewButton(face(), nil)
	var items []Item
	for i, choice := range choices {
		items = append(items, Item{Key: choice, Text: choice, OnTap: func() {
			chosen = i
			button.Set(face())
			onChosen(i)
		}})
	}
	button.OnTap = func() { h.PickBelow(button, items, choices[chosen]) }
	return button
}

// NewSwitch makes a check box that keeps a flag up to date.
func (h *Host) NewSwitch(label string, on *bool) *Button {
	face := func() Face {
		if *on {
			return Face{Icon: "checked", IconInk: theme.ColorNamePrimary, Label: label}
		}
		return Face{Icon: "unchecked", IconInk: look.Muted, Label: label}
	}
	button := h.NewButton(face(), nil)
	button.OnTap = func() {
		*on = !*on
		button.Set(face())
	}
	return button
}

// Action makes an entry of a menu.
func Action(label string, do func()) *fyne.MenuItem { return fyne.NewMenuItem(MenuLabel(label), do) }

// ShowMenu opens a menu at a point of the window.
func (h *Host) ShowMenu(at fyne.Position, items ...*fyne.MenuItem) {
	widget.ShowPopUpMenuAtPosition(fyne.NewMenu("", items...), h.Window.Canvas(), at)
}

// Done is the answer that closes a dialog whose changes have already taken effect.
func Done() Answer { return Answer{Label: tr.T("Close")} }
