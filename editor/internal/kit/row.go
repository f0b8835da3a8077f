package kit

import (
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/espalier-bt/espalier/editor/internal/look"
)

const (
	lineHeight = 22
	indentStep = 14
)

// Clicks tells a double click from two single ones without delaying the first, as Fyne's own would.
type Clicks struct {
	when  time.Time
	where fyne.Position
}

// Double records a click and reports whether it is the second of a pair.
func (c *Clicks) Double(at fyne.Position) bool {
	const interval, slack = 400 * time.Millisecond, 4
	d := at.Subtract(c.where)
	if time.Since(c.when) < interval && d.X*d.X+d.Y*d.Y <= slack*slack {
		*c = Clicks{}
		return true
	}
	*c = Clicks{time.Now(), at}
	return false
}

// A row is the widget of whichever line of a list it was last given.
type row struct {
	widget.BaseWidget
	list    *List
	line    line
	hovered bool
	clicks  Clicks

	back       *Fill
	icon       *Icon
	text, note *Text
	tools      *fyne.Container
}

func newRow(list *List) *row {
	r := &row{
		list: list, line: line{Item: &Item{}}, tools: container.NewWithoutLayout(),
		back: NewFill("", 4), icon: NewIcon("", ""), text: NewText("", look.Muted), note: NewText("", look.Muted),
	}
	r.ExtendBaseWidget(r)
	return r
}

func (r *row) show(ln line) {
	r.line = ln
	r.Refresh()
}

func (r *row) Tapped(e *fyne.PointEvent) {
	r.list.host.Clear()
	r.list.tap(r.line.Item, r.clicks.Double(e.AbsolutePosition))
}

func (r *row) TappedSecondary(e *fyne.PointEvent) {
	if r.line.OnMenu != nil {
		r.list.host.Clear()
		r.line.OnMenu(e.AbsolutePosition)
	}
}

// Dragged keeps the drag in the list, because this row may be given another line meanwhile.
func (r *row) Dragged(e *fyne.DragEvent) {
	if r.list.drag == nil {
		r.list.drag = r.line.Drag
	}
	if r.list.drag != nil {
		r.list.drag.MoveTo(e.AbsolutePosition)
	}
}

func (r *row) DragEnd() {
	if drag := r.list.drag; drag != nil {
		r.list.drag = nil
		drag.Drop()
	}
}

func (r *row) MouseIn(e *desktop.MouseEvent) {
	if e.Button != 0 {
		return
	}
	r.hovered = true
	r.Refresh()
	tip := r.line.Tip
	if r.text.IsCut() || r.note.IsCut() {
		tip = strings.TrimSpace(r.line.Text + "  " + r.line.Note + "\n" + tip)
	}
	r.list.host.Tip(tip, e.AbsolutePosition)
}

func (r *row) MouseMoved(*desktop.MouseEvent) {}

func (r *row) MouseOut() {
	if r.hovered {
		r.hovered = false
		r.Refresh()
		r.list.host.Clear()
	}
}

func (r *row) CreateRenderer() fyne.WidgetRenderer {
	return Render(Parts{
		Objects: []fyne.CanvasObject{r.back, r.icon, r.text, r.note, r.tools},
		MinSize: func() fyne.Size { return fyne.NewSize(lineHeight, lineHeight) },
		Update:  r.update, Layout: r.layout,
	})
}

func (r *row) iconName() string {
	switch {
	case !r.line.isGroup():
		return r.line.Icon
	case r.list.isOpen(r.line.Item):
		return "down"
	}
	return "right"
}

func (r *row) update() {
	iconInk, ink, noteInk := r.line.inks()
	r.icon.Set(r.iconName(), iconInk)
	r.text.Set(r.line.Text, ink)
	r.note.Set(r.line.Note, noteInk)
	r.showTools()
	switch {
	case r.line.Key != "" && r.line.Key == r.list.target:
		r.back.Set(theme.ColorNameHover, theme.ColorNamePrimary)
	case r.line.Key != "" && r.line.Key == r.list.current:
		r.back.Set(theme.ColorNameSelection, "")
	case r.hovered:
		r.back.Set(theme.ColorNameHover, "")
	default:
		r.back.Set("", "")
	}
}

// layout lets the note have what the text leaves, and at least a third of the line.
func (r *row) layout(size fyne.Size) {
	const margin = 8
	Place(r.back, 2, -1, size.Width-4, size.Height+2)
	x := margin + float32(r.line.depth)*indentStep
	if r.iconName() != "" {
		Place(r.icon, x, 0, IconSize, size.Height)
		x += IconSize + 6
	}
	room := r.placeTools(size) - x - margin - 2
	note := min(r.note.Width(), max(room-r.text.Width()-margin, room/3))
	Place(r.note, x+room-note, 0, note, size.Height)
	if note > 0 {
		room -= note + margin
	}
	Place(r.text, x, 0, room, size.Height)
}
