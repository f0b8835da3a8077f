package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A Stop lets Tab reach a button, which Enter or Space then presses. A click leaves the keyboard where it is.
type Stop struct {
	widget.BaseWidget
	// OnFocus is called when it gets the keyboard.
	OnFocus func()

	button *Button
	ring   *Fill
}

// NewStop puts a stop around a button.
func NewStop(button *Button) *Stop {
	s := &Stop{OnFocus: func() {}, button: button, ring: NewFill("", 4)}
	s.ExtendBaseWidget(s)
	return s
}

// FocusGained implements [fyne.Focusable].
func (s *Stop) FocusGained() {
	s.ring.Set("", theme.ColorNamePrimary)
	s.OnFocus()
	s.button.host.Tip(s.button.face.Tip, Origin(s))
}

// FocusLost implements [fyne.Focusable].
func (s *Stop) FocusLost() {
	s.ring.Set("", "")
	s.button.host.Clear()
}

// TypedRune implements [fyne.Focusable].
func (s *Stop) TypedRune(char rune) {
	if char == ' ' {
		s.button.Tapped(nil)
	}
}

// TypedKey implements [fyne.Focusable].
func (s *Stop) TypedKey(key *fyne.KeyEvent) {
	switch host := s.button.host; {
	case IsEnter(key.Name):
		s.button.Tapped(nil)
	case host.Step(key.Name):
	case len(key.Name) > 1 && key.Name[0] == 'F':
		host.OnKey(key)
	}
}

// CreateRenderer implements [fyne.Widget].
func (s *Stop) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(s.button, s.ring))
}

// Step moves the keyboard through a form on Up and Down, and out of it on Escape. It reports whether the key was one of them.
func (h *Host) Step(key fyne.KeyName) bool {
	switch canvas := h.Window.Canvas(); key {
	case fyne.KeyDown:
		canvas.FocusNext()
	case fyne.KeyUp:
		canvas.FocusPrevious()
	case fyne.KeyEscape:
		if !h.Escape() {
			canvas.Unfocus()
		}
	default:
		return false
	}
	return true
}
