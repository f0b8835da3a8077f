package review

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
)

const (
	// maxEntries bounds the text that every edit has to wrap.
	maxEntries = 150
	leastWidth = 200
)

// An entry is a block of the pane. Sentences are too long for a [kit.List], whose lines do not wrap.
type entry struct {
	icon         string
	iconInk, ink fyne.ThemeColorName
	text, detail string
	// stop makes it one of those that Next and Previous go through.
	stop bool
	// button draws it as one, and indent sets it under the entry before.
	button, indent bool
	onTap          func()
}

func remark(text string) entry { return entry{text: text, ink: look.Muted} }

type pane struct {
	*fyne.Container
	title                *kit.Label
	previous, next, quit *kit.Button
	tools, list          *fyne.Container
	scroll               *container.Scroll
	blocks               []*block // they are used again, since most stay as they were
}

func newPane(host *kit.Host, step func(by int), quit func()) *pane {
	p := &pane{
		title: host.NewLabel(), list: kit.Down(3),
		previous: host.NewButton(kit.Face{Icon: "up", Tip: tr.T("Go to the one before")}, func() { step(-1) }),
		next:     host.NewButton(kit.Face{Icon: "down", Tip: tr.T("Go to the next one")}, func() { step(1) }),
		quit:     host.NewButton(kit.Face{Icon: "close", Tip: tr.T("Stop Comparing")}, quit),
	}
	p.title.Bold, p.title.Small = true, true
	p.tools, p.scroll = kit.Across(0, p.previous, p.next, p.quit), container.NewVScroll(kit.Inset(4, 4, p.list))
	p.Container = kit.Headed(container.NewBorder(nil, nil, nil, p.tools, kit.Inset(0, 6, p.title)), kit.AtLeast(leastWidth, 0, p.scroll))
	return p
}

func (p *pane) show(v view, current int) {
	if v.title == "" && p.Hidden {
		return
	}
	entries := v.entries
	if len(entries) > maxEntries {
		entries = append(entries[:maxEntries:maxEntries], remark(tr.T("There are more, which the arrows above go through.")))
	}
	p.list.Objects = nil
	stops := 0
	for i, e := range entries {
		if i == len(p.blocks) {
			p.blocks = append(p.blocks, newBlock())
		}
		p.blocks[i].set(e, e.stop && stops == current)
		if p.list.Objects = append(p.list.Objects, p.blocks[i]); e.stop {
			stops++
		}
	}
	p.title.Set(v.title, theme.ColorNameForeground)
	p.previous.Hidden, p.next.Hidden, p.quit.Hidden = stops == 0, stops == 0, !v.closes
	p.Refresh()
}

// mark shows which of the stops is the current one, and scrolls to it.
func (p *pane) mark(current int) {
	stops := 0
	for _, b := range p.blocks[:len(p.list.Objects)] {
		if b.set(b.entry, b.stop && stops == current); b.stop {
			stops++
		}
		if top := b.Position().Y; b.current && (top < p.scroll.Offset.Y || top+b.Size().Height > p.scroll.Offset.Y+p.scroll.Size().Height) {
			p.scroll.ScrollToOffset(fyne.NewPos(0, top))
		}
	}
}

// A block is the widget of whichever entry it was last given.
type block struct {
	widget.BaseWidget
	entry
	current, hovered bool

	back         *kit.Fill
	glyph        *kit.Icon
	first, below *kit.Paragraph
}

func newBlock() *block {
	b := &block{back: kit.NewFill("", 4), glyph: kit.NewIcon("", ""), first: kit.NewParagraph("", look.Muted), below: kit.NewParagraph("", look.Muted)}
	b.ExtendBaseWidget(b)
	return b
}

func (b *block) set(e entry, current bool) {
	if e.text != b.text || e.detail != b.detail || e.ink != b.ink {
		b.first.Set(e.text, cmp.Or(e.ink, theme.ColorNameForeground))
		b.below.Set(e.detail, look.Muted)
	}
	b.entry, b.current = e, current
	b.Refresh()
}

// Spots gives the text whole, however it is wrapped.
func (b *block) Spots() []kit.Spot {
	return []kit.Spot{{Name: "review:" + b.text, Size: b.Size()}, {Name: "detail:" + b.detail, Size: b.Size()}}
}

func (b *block) Tapped(*fyne.PointEvent) {
	if b.onTap != nil {
		b.onTap()
	}
}

func (b *block) MouseIn(*desktop.MouseEvent)    { b.hover(true) }
func (b *block) MouseMoved(*desktop.MouseEvent) {}
func (b *block) MouseOut()                      { b.hover(false) }

func (b *block) hover(on bool) {
	b.hovered = on
	b.Refresh()
}

func (b *block) CreateRenderer() fyne.WidgetRenderer {
	return kit.Render(kit.Parts{
		Objects: []fyne.CanvasObject{b.back, b.glyph, b.first, b.below},
		MinSize: func() fyne.Size { return fyne.NewSize(0, b.arrange(b.Size().Width)) },
		Layout:  func(size fyne.Size) { b.arrange(size.Width) },
		Update:  b.update,
	})
}

func (b *block) update() {
	b.glyph.Set(b.icon, cmp.Or(b.iconInk, look.Muted))
	var fill, border fyne.ThemeColorName
	if b.button {
		fill, border = theme.ColorNameButton, theme.ColorNameInputBorder
	}
	if b.current {
		fill = theme.ColorNameSelection
	} else if b.hovered && b.onTap != nil {
		fill = theme.ColorNameHover
	}
	b.back.Set(fill, border)
}

// arrange places the parts, and returns the height that they take.
func (b *block) arrange(width float32) (height float32) {
	const iconRoom, overlap = kit.IconSize + 4, 6
	var left float32
	if b.indent {
		left = iconRoom + 4
	}
	x := left
	if b.icon != "" {
		kit.Place(b.glyph, x+4, 0, kit.IconSize, kit.RowHeight)
		x += iconRoom
	}
	room := max(width, leastWidth/2) - x
	height = kit.SizeFor(b.first, room).Height
	if kit.Place(b.first, x, 0, room, height); b.detail != "" {
		more := kit.SizeFor(b.below, room).Height
		kit.Place(b.below, x, height-overlap, room, more)
		height += more - overlap
	}
	kit.Place(b.back, left, 0, width-left, height)
	return height
}
