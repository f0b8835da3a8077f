package kit

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/espalier-bt/espalier/editor/internal/look"
)

// A Face is what a button shows.
type Face struct {
	Icon     string
	IconInk  fyne.ThemeColorName // the text's colour if empty
	Label    string
	Ink      fyne.ThemeColorName // the foreground if empty
	Tip      string
	Disabled bool
	Active   bool // drawn pressed, as the current one of a group
	Narrow   bool // asks for no room for the label, which is then cut
	Field    bool // drawn like an entry, with a chevron, for a value that is picked
}

// A Button is flat until the pointer is over it. It never takes the keyboard.
type Button struct {
	widget.BaseWidget
	OnTap func()

	host    *Host
	face    Face
	hovered bool
	back    *Fill
	icon    *Icon
	chevron *Icon
	label   *Text
}

// NewButton makes a button.
func (h *Host) NewButton(face Face, onTap func()) *Button {
	b := &Button{
		OnTap: onTap, host: h, face: face,
		back: NewFill("", 4), icon: NewIcon("", ""), chevron: NewIcon("down", look.Muted), label: NewText("", look.Muted),
	}
	b.ExtendBaseWidget(b)
	return b
}

// Set changes what the button shows.
func (b *Button) Set(face Face) {
	if b.face != face {
		b.face = face
		b.Refresh()
	}
}

// Tapped implements [fyne.Tappable].
func (b *Button) Tapped(*fyne.PointEvent) {
	b.host.Clear()
	if !b.face.Disabled {
		b.OnTap()
	}
}

// MouseIn implements [desktop.Hoverable].
func (b *Button) MouseIn(e *desktop.MouseEvent) {
	b.hovered = true
	b.Refresh()
	tip := b.face.Tip
	if tip == "" && b.label.IsCut() {
		tip = b.face.Label
	}
	b.host.Tip(tip, e.AbsolutePosition)
}

// MouseMoved implements [desktop.Hoverable].
func (b *Button) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements [desktop.Hoverable].
func (b *Button) MouseOut() {
	b.hovered = false
	b.Refresh()
	b.host.Clear()
}

// Spots names a button that has no label by its tooltip.
func (b *Button) Spots() []Spot {
	if b.face.Label != "" {
		return nil
	}
	return []Spot{{Name: b.face.Tip, Size: b.Size()}}
}

// CreateRenderer implements [fyne.Widget].
func (b *Button) CreateRenderer() fyne.WidgetRenderer {
	return Render(Parts{
		Objects: []fyne.CanvasObject{b.back, b.icon, b.label, b.chevron},
		MinSize: b.minSize, Update: b.update, Layout: b.layout,
	})
}

func (b *Button) indent() float32 {
	switch {
	case b.face.Icon != "":
		return RowHeight
	case b.face.Field:
		return 5
	}
	return 8
}

func (b *Button) minSize() fyne.Size {
	if b.face.Label == "" || b.face.Narrow {
		return fyne.NewSquareSize(RowHeight)
	}
	return fyne.NewSize(b.indent()+b.label.Width()+8, RowHeight)
}

func (b *Button) update() {
	ink := cmp.Or(b.face.Ink, theme.ColorNameForeground)
	iconInk := cmp.Or(b.face.IconInk, ink)
	if b.face.Disabled {
		ink, iconInk = theme.ColorNameDisabled, theme.ColorNameDisabled
	}
	b.icon.Set(b.face.Icon, iconInk)
	b.label.Set(b.face.Label, ink)
	switch hot := b.hovered && !b.face.Disabled; {
	case b.face.Field && hot:
		b.back.Set(theme.ColorNameInputBackground, look.Muted)
	case b.face.Field:
		b.back.Set(theme.ColorNameInputBackground, theme.ColorNameInputBorder)
	case b.face.Active:
		b.back.Set(theme.ColorNameSelection, "")
	case hot:
		b.back.Set(theme.ColorNameHover, "")
	default:
		b.back.Set("", "")
	}
	b.chevron.Hidden = !b.face.Field
}

func (b *Button) layout(size fyne.Size) {
	end := size.Width
	if b.face.Field {
		end -= IconSize + 4
	}
	b.back.Resize(size)
	Place(b.icon, 0, 0, RowHeight, size.Height)
	Place(b.label, b.indent(), 0, end-b.indent(), size.Height)
	Place(b.chevron, end, 0, IconSize, size.Height)
}
