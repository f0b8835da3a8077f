package welcome

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
)

const tileHeight = 46

// A Link is something on the page that can be clicked.
type Link struct {
	Icon        string
	Ink         fyne.ThemeColorName
	Title, Note string
	Do          func()
}

// A tile shows a link as a card.
type tile struct {
	widget.BaseWidget
	host *kit.Host
	link Link
	back *kit.Fill
	note *kit.Text
}

func newTile(host *kit.Host, link Link) *tile {
	t := &tile{host: host, link: link, back: kit.NewFill("", 6), note: kit.NewText(link.Note, look.Muted)}
	t.ExtendBaseWidget(t)
	t.back.Set(theme.ColorNameOverlayBackground, theme.ColorNameInputBorder)
	return t
}

func (t *tile) Tapped(*fyne.PointEvent) {
	t.MouseOut()
	t.link.Do()
}

func (t *tile) Cursor() desktop.Cursor         { return desktop.PointerCursor }
func (t *tile) MouseMoved(*desktop.MouseEvent) {}

func (t *tile) MouseIn(e *desktop.MouseEvent) {
	if t.back.Set(t.back.Ink, theme.ColorNamePrimary); t.note.IsCut() {
		t.host.Tip(t.link.Note, e.AbsolutePosition)
	}
}

func (t *tile) MouseOut() {
	t.back.Set(t.back.Ink, theme.ColorNameInputBorder)
	t.host.Clear()
}

func (t *tile) CreateRenderer() fyne.WidgetRenderer {
	const indent = 40
	icon, title := kit.NewIcon(t.link.Icon, t.link.Ink), kit.NewText(t.link.Title, theme.ColorNameForeground)
	title.Bold, t.note.Small = true, true
	return kit.Render(kit.Parts{
		Objects: []fyne.CanvasObject{t.back, icon, title, t.note},
		MinSize: func() fyne.Size { return fyne.NewSize(indent, tileHeight) },
		Update:  func() {},
		Layout: func(size fyne.Size) {
			t.back.Resize(size)
			kit.Place(icon, 0, 0, indent, size.Height)
			kit.Place(title, indent, 5, size.Width-indent-8, 19)
			kit.Place(t.note, indent, 24, size.Width-indent-8, 16)
		},
	})
}
