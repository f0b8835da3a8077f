package kit

import (
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/internal/look"
)

const (
	tipDelay    = 500 * time.Millisecond
	maxTipWidth = 380
)

// A Host is the window as the widgets see it. It floats tooltips and the
// ghost of a drag in a layer that lets clicks through, which a popup would not.
type Host struct {
	Window fyne.Window
	Layer  *fyne.Container // to be stacked over the window's content
	// OnKey gets the keys that the focused widget has no use for.
	OnKey func(*fyne.KeyEvent)

	tipTimer *time.Timer
	dialogs  map[fyne.CanvasObject]*modal // the open ones, by overlay
}

// NewHost makes the host for a window.
func NewHost(window fyne.Window) *Host {
	return &Host{Window: window, Layer: container.New(floating{}), OnKey: func(*fyne.KeyEvent) {}, dialogs: map[fyne.CanvasObject]*modal{}}
}

// floating leaves objects where they are put and asks for no room.
type floating struct{}

func (floating) Layout([]fyne.CanvasObject, fyne.Size) {}
func (floating) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

// Origin returns where an object's top left corner is in the window.
func Origin(o fyne.CanvasObject) fyne.Position {
	return fyne.CurrentApp().Driver().AbsolutePositionForObject(o)
}

// Focus gives a widget the keyboard.
func (h *Host) Focus(f fyne.Focusable) { h.Window.Canvas().Focus(f) }

// Settle makes the focused widget commit what was typed into it.
func (h *Host) Settle() {
	if entry, ok := h.Window.Canvas().Focused().(*Entry); ok {
		entry.Commit()
	}
}

// Busy reports whether a dialog, picker or menu is open.
func (h *Host) Busy() bool { return h.Window.Canvas().Overlays().Top() != nil }

// Dismiss closes any dialog, picker or menu.
func (h *Host) Dismiss() {
	for overlays := h.Window.Canvas().Overlays(); overlays.Top() != nil; {
		overlays.Remove(overlays.Top())
	}
	clear(h.dialogs)
}

// Escape cancels the top dialog, picker or menu, and reports whether there was one.
func (h *Host) Escape() bool {
	overlays := h.Window.Canvas().Overlays()
	top := overlays.Top()
	if m := h.dialogs[top]; m != nil {
		m.key(fyne.KeyEscape)
	} else if top != nil {
		top.Hide()
		overlays.Remove(top)
	}
	return top != nil
}

// StrayKey gives the top overlay a key that no widget has the keyboard for, as after a click beside a dialog.
func (h *Host) StrayKey(key fyne.KeyName) {
	if m := h.dialogs[h.Window.Canvas().Overlays().Top()]; m != nil {
		m.key(key)
	} else if key == fyne.KeyEscape {
		h.Escape()
	}
}

// Tip shows text near a point of the window once the pointer has rested.
func (h *Host) Tip(text string, at fyne.Position) {
	h.Clear()
	if text == "" {
		return
	}
	var timer *time.Timer
	timer = time.AfterFunc(tipDelay, func() {
		fyne.Do(func() {
			if h.tipTimer == timer && !h.Busy() {
				h.float(NewParagraph(text, theme.ColorNameForeground), widestLine(text), at)
			}
		})
	})
	h.tipTimer = timer
}

// Ghost shows what is being dragged, with a note on what dropping it would do.
func (h *Host) Ghost(icon string, ink fyne.ThemeColorName, label, note string, refused bool, at fyne.Position) {
	h.Clear()
	title := NewText(label, theme.ColorNameForeground)
	title.Bold = true
	body := Down(0, Inset(4, 4, container.NewBorder(nil, nil, Inset(0, 2, NewIcon(icon, ink)), nil, title)))
	if noteInk := look.Muted; note != "" {
		if refused {
			noteInk = theme.ColorNameError
		}
		body.Add(NewParagraph(note, noteInk))
	}
	h.float(body, max(title.Width()+IconSize+10, widestLine(note)), at)
}

// Clear removes the tooltip or ghost.
func (h *Host) Clear() {
	if h.tipTimer != nil {
		h.tipTimer.Stop()
		h.tipTimer = nil
	}
	if len(h.Layer.Objects) > 0 {
		h.Layer.Objects = nil
		h.Layer.Refresh()
	}
}

func widestLine(text string) (width float32) {
	for line := range strings.SplitSeq(text, "\n") {
		width = max(width, fyne.MeasureText(line, theme.TextSize(), fyne.TextStyle{}).Width)
	}
	return width
}

// float shows a body below and to the right of the pointer, or wherever else it fits.
func (h *Host) float(body fyne.CanvasObject, width float32, pointer fyne.Position) {
	const away, margins = 18, 20
	back := NewFill(theme.ColorNameOverlayBackground, 5)
	back.Border = theme.ColorNameDisabled
	bubble := container.NewStack(back, Inset(1, 4, body))
	size := SizeFor(bubble, min(width, maxTipWidth)+margins)
	bubble.Resize(size)

	at, room := pointer.Subtract(Origin(h.Layer)).AddXY(away/2, away), h.Layer.Size()
	if at.Y+size.Height > room.Height {
		at.Y -= size.Height + away*1.5
	}
	bubble.Move(fyne.NewPos(max(0, min(at.X, room.Width-size.Width)), max(0, at.Y)))
	h.Layer.Objects = []fyne.CanvasObject{bubble}
	h.Layer.Refresh()
}

// SizeFor returns the size that an object needs at a width. Wrapping text knows its height only once it has its width.
func SizeFor(o fyne.CanvasObject, width float32) fyne.Size {
	o.Resize(fyne.NewSize(width, o.MinSize().Height))
	return fyne.NewSize(width, o.MinSize().Height)
}

// A Spot is a named part of a widget that paints its own content.
type Spot struct {
	Name string
	At   fyne.Position
	Size fyne.Size
}

// Described is a widget that says in words what it shows as a picture.
// The tests that drive the real window find things by these words.
type Described interface {
	Spots() []Spot
}
