package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// An Entry commits its text on Enter or when it loses the keyboard, and takes it back on Escape.
type Entry struct {
	widget.Entry
	// OnCommit gets text that differs from the model's, and reports whether it took it.
	OnCommit func(text string) bool
	// OnKey sees keys first, and reports whether it used them.
	OnKey func(fyne.KeyName) bool

	// OnFocus, if set, is called when it gets the keyboard.
	OnFocus func()

	host      *Host
	committed string
	composing int // letters that an input method is holding back
}

// NewEntry makes an entry of one line.
func (h *Host) NewEntry(placeholder string) *Entry {
	e := &Entry{host: h}
	e.PlaceHolder, e.Wrapping = placeholder, fyne.TextWrap(fyne.TextTruncateClip)
	e.ExtendBaseWidget(e)
	return e
}

// Display shows a value from the model, unless the user is in the middle of changing it.
func (e *Entry) Display(text string) {
	if e.Edited() && e.host.Window.Canvas().Focused() == e {
		return
	}
	if e.committed = text; e.Text != text {
		e.SetText(text)
	}
}

// Edited reports whether the entry holds typing that is yet to be committed.
func (e *Entry) Edited() bool { return e.Text != e.committed }

// Typing reports whether Undo should go to the entry: in a dialog, or while a field has yet to be committed.
func (e *Entry) Typing() bool { return e.host.Busy() || e.OnCommit != nil && e.Edited() }

// Commit hands over what was typed, if anything. Text that is refused stays, to be corrected.
func (e *Entry) Commit() {
	if e.OnCommit == nil || !e.Edited() {
		return
	}
	before := e.committed
	if e.committed = e.Text; !e.OnCommit(e.Text) {
		e.committed = before
	}
}

// FocusGained implements [fyne.Focusable].
func (e *Entry) FocusGained() {
	if e.Entry.FocusGained(); e.OnFocus != nil {
		e.OnFocus()
	}
}

// FocusLost implements [fyne.Focusable].
func (e *Entry) FocusLost() {
	e.composing = 0
	e.Entry.FocusLost()
	e.Commit()
}

// TypedRune implements [fyne.Focusable].
func (e *Entry) TypedRune(char rune) {
	e.composing = 0
	e.Entry.TypedRune(char)
}

// AcceptsTab lets Tab move on even from an entry of several lines.
func (e *Entry) AcceptsTab() bool { return false }

// TypedKey implements [fyne.Focusable]. On X11 the keys that an input method
// uses arrive here too; a letter key with no character after it gives them away.
func (e *Entry) TypedKey(key *fyne.KeyEvent) {
	switch name := key.Name; {
	case len(name) == 1 && name[0] >= 'A' && name[0] <= 'Z':
		e.composing++
	case e.composing == 0:
		e.plainKey(key)
	case name == fyne.KeyBackspace:
		e.composing--
	case name == fyne.KeyEscape:
		e.composing = 0
	}
}

func (e *Entry) plainKey(key *fyne.KeyEvent) {
	switch name := key.Name; {
	case e.OnKey != nil && e.OnKey(name):
	case IsEnter(name) && !e.MultiLine:
		e.Commit()
	case name == fyne.KeyEscape:
		if e.OnCommit != nil && e.Edited() || !e.host.Escape() {
			e.SetText(e.committed)
		}
	case len(name) > 1 && name[0] == 'F':
		e.host.OnKey(key)
	default:
		e.Entry.TypedKey(key)
	}
}

// IsEnter reports whether a key is either of the two Enter keys.
func IsEnter(key fyne.KeyName) bool { return key == fyne.KeyReturn || key == fyne.KeyEnter }
