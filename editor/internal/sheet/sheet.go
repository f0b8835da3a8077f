// Package sheet takes the canvas's place while a declaration is open, and lists its members in a table.
package sheet

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/form"
	"github.com/espalier-bt/espalier/editor/internal/inspector"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
)

// A Panel shows the desk's sheet.
type Panel struct {
	*fyne.Container
	// OnAdded is called once a new member is selected.
	OnAdded func()

	host   *kit.Host
	desk   *desk.Desk
	table  form.Table
	head   *kit.Button
	add    *kit.Button
	remark *kit.Text
	titles *lineView
	views  []*lineView
	lines  *fyne.Container
	scroll *container.Scroll
	empty  *kit.Paragraph
}

// New makes the panel.
func New(host *kit.Host, d *desk.Desk) *Panel {
	p := &Panel{
		host: host, desk: d, OnAdded: func() {}, lines: kit.Down(0),
		remark: kit.NewText("", look.Muted), empty: kit.NewParagraph("", look.Muted), titles: newLineView(nil),
	}
	p.head = host.NewButton(kit.Face{}, func() { p.table.Head.Select() })
	p.add = host.NewButton(kit.Face{}, p.offerAdd)
	p.scroll = container.NewVScroll(kit.Down(4, p.lines, p.empty))
	top := kit.Down(2, container.NewBorder(nil, nil, p.head, p.add, kit.Inset(0, 6, p.remark)), p.titles.Container, widget.NewSeparator())
	p.Container = container.NewStack(kit.NewFill(look.Canvas, 0), kit.Inset(8, 10, container.NewBorder(top, nil, nil, nil, p.scroll)))
	return p
}

func (p *Panel) offerAdd() {
	p.host.Settle()
	inspector.Offer(p.host, p.add, p.table.Add, func(err error) {
		if p.desk.Report(err) {
			p.scroll.ScrollToBottom()
			p.OnAdded()
		}
	})
}

// Update follows the desk, which must show a sheet.
func (p *Panel) Update() {
	p.table = form.SheetTable(p.desk)
	head := p.table.Head
	p.head.Set(kit.Face{Icon: head.Icon, IconInk: look.Tone(head.Tone), Label: head.Cells[0], Active: head.Current})
	p.remark.Set(strings.Join(head.Cells[1:], " · "), look.Muted)
	p.add.Set(kit.Face{Icon: "plus", Label: p.table.AddLabel, Disabled: len(p.table.Add) == 0})
	titles := form.Line{Faint: true}
	for _, column := range p.table.Columns {
		titles.Cells = append(titles.Cells, column.Title)
	}
	p.titles.show(titles, p.table.Columns)
	p.showLines()
	if p.empty.Set("", look.Muted); len(p.table.Lines) == 0 {
		p.empty.Set(p.table.Empty, look.Muted)
	}
	p.Refresh()
}

// showLines reuses the widgets, so that a click survives the commit that it causes.
func (p *Panel) showLines() {
	p.lines.Objects = nil
	for i, line := range p.table.Lines {
		if i == len(p.views) {
			p.views = append(p.views, newLineView(p.host.NewButton(kit.Face{}, func() { p.table.Lines[i].Select() })))
		}
		p.views[i].show(line, p.table.Columns)
		p.lines.Objects = append(p.lines.Objects, p.views[i].Container)
	}
}
