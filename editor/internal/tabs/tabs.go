// Package tabs is the strip of open trees over the canvas.
package tabs

import (
	"path"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
)

const maxLabelWidth = 200

// A Tab is one open tree.
type Tab struct {
	Name, Icon    string
	Active, Dirty bool
	Open, Close   func()
}

// A Strip shows tabs, and scrolls when they do not fit.
type Strip struct {
	*fyne.Container
	host   *kit.Host
	scroll *container.Scroll
	row    *fyne.Container
}

// New makes an empty strip.
func New(host *kit.Host) *Strip {
	row := kit.Across(1)
	s := &Strip{scroll: container.NewHScroll(kit.AtLeast(0, kit.RowHeight+2, row)), host: host, row: row}
	s.Container = container.New(revealing{s}, s.scroll)
	return s
}

// revealing lays out the strip so that a change of width leaves the active tab in sight.
type revealing struct{ *Strip }

func (r revealing) MinSize([]fyne.CanvasObject) fyne.Size { return r.scroll.MinSize() }

func (r revealing) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	if size != r.scroll.Size() {
		r.scroll.Resize(size)
		r.revealActive()
	}
}

func (s *Strip) revealActive() {
	for _, object := range s.row.Objects {
		if v := object.(*view); v.tab.Active {
			left := v.Position().X
			s.scroll.ScrollToOffset(fyne.NewPos(min(left, max(s.scroll.Offset.X, left+v.Size().Width-s.scroll.Size().Width)), 0))
		}
	}
}

// Set replaces the tabs. Widgets are reused, so that a click survives the change that it causes.
func (s *Strip) Set(tabs []Tab) {
	for len(s.row.Objects) < len(tabs) {
		s.row.Objects = append(s.row.Objects, newView(s.host))
	}
	s.row.Objects = s.row.Objects[:len(tabs)]
	activated := false
	for i, tab := range tabs {
		v := s.row.Objects[i].(*view)
		if tab.Active && (!v.tab.Active || v.tab.Name != tab.Name) {
			activated = true
		}
		v.tab = tab
	}
	s.scroll.Content.Refresh()
	s.scroll.Refresh()
	if activated {
		s.revealActive()
	}
}

// Turn opens the tab after (1) or before (-1) the active one, going round at the ends.
func (s *Strip) Turn(by int) {
	if count := len(s.row.Objects); count > 0 {
		at := slices.IndexFunc(s.row.Objects, func(o fyne.CanvasObject) bool { return o.(*view).tab.Active })
		s.row.Objects[(max(at+by, -1)+count)%count].(*view).tab.Open()
	}
}

type view struct {
	widget.BaseWidget
	host *kit.Host
	tab  Tab

	back, line *kit.Fill
	icon       *kit.Icon
	label      *kit.Text
	close      *kit.Button
}

func newView(host *kit.Host) *view {
	v := &view{
		host: host, back: kit.NewFill("", 0), line: kit.NewFill("", 0),
		icon: kit.NewIcon("", ""), label: kit.NewText("", look.Muted),
	}
	v.close = host.NewButton(kit.Face{}, func() { v.tab.Close() })
	v.ExtendBaseWidget(v)
	return v
}

func (v *view) MouseDown(e *desktop.MouseEvent) {
	if e.Button == desktop.MouseButtonTertiary {
		v.tab.Close()
	}
}

func (v *view) MouseUp(*desktop.MouseEvent)    {}
func (v *view) Tapped(*fyne.PointEvent)        { v.tab.Open() }
func (v *view) MouseMoved(*desktop.MouseEvent) {}
func (v *view) MouseOut()                      { v.host.Clear() }

func (v *view) MouseIn(e *desktop.MouseEvent) {
	if v.label.IsCut() || v.label.Text != v.tab.Name {
		v.host.Tip(v.tab.Name, e.AbsolutePosition)
	}
}

func (v *view) CreateRenderer() fyne.WidgetRenderer {
	const side = kit.RowHeight
	return kit.Render(kit.Parts{
		Objects: []fyne.CanvasObject{v.back, v.line, v.icon, v.label, v.close},
		MinSize: func() fyne.Size { return fyne.NewSize(min(v.label.Width(), maxLabelWidth)+2*side+10, side+2) },
		Update:  v.update,
		Layout: func(size fyne.Size) {
			v.back.Resize(size)
			kit.Place(v.line, 0, 0, size.Width, 2)
			kit.Place(v.icon, 4, 0, side, size.Height)
			kit.Place(v.label, side+4, 0, size.Width-2*side-6, size.Height)
			kit.Place(v.close, size.Width-side-2, 4, side, size.Height-7)
		},
	})
}

func (v *view) update() {
	var back, line fyne.ThemeColorName
	ink, iconInk := look.Muted, look.Muted
	if v.tab.Active {
		back, line, ink, iconInk = look.Canvas, theme.ColorNamePrimary, theme.ColorNameForeground, theme.ColorNamePrimary
	}
	v.back.Set(back, "")
	v.line.Set(line, "")
	v.icon.Set(v.tab.Icon, iconInk)
	v.label.Set(path.Base(v.tab.Name), ink)
	if v.tab.Dirty {
		v.close.Set(kit.Face{Icon: "dot", IconInk: look.Running, Tip: tr.T("Close (not saved)")})
	} else {
		v.close.Set(kit.Face{Icon: "close", IconInk: look.Muted, Tip: tr.T("Close")})
	}
}
