// Package sheet takes the canvas's place while a declaration is open, and lists its members in a table.
// As the type browser it has all declarations in a list beside that.
package sheet

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/form"
	"github.com/espalier-bt/espalier/editor/internal/inspector"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
)

const mostAdds = 3

// A Panel shows the desk's sheet.
type Panel struct {
	*fyne.Container
	host    *kit.Host
	desk    *desk.Desk
	shelves *shelves
	table   form.Table
	shown   *desk.Sheet
	turn    int

	head   *kit.Button
	remark *kit.Text
	adds   [mostAdds]*kit.Button
	stops  *fyne.Container
	titles *lineView
	lines  *lineList
	empty  *kit.Paragraph
}

// New makes the panel.
func New(host *kit.Host, d *desk.Desk) *Panel {
	p := &Panel{
		host: host, desk: d, stops: kit.Across(4),
		remark: kit.NewText("", look.Muted), empty: kit.NewParagraph("", look.Muted), titles: newLineView(host, nil, nil),
	}
	p.head, p.lines, p.shelves = host.NewButton(kit.Face{}, func() { d.SelectMember(nil) }), newLineList(p), newShelves(p)
	for i := range p.adds {
		p.adds[i] = host.NewButton(kit.Face{}, func() { p.add(i) })
		p.stops.Add(kit.NewStop(p.adds[i]))
	}
	// The head scrolls, so that a long name or a narrow window widens nothing.
	head := container.NewHScroll(container.NewBorder(nil, nil, p.head, p.stops, kit.Inset(0, 6, p.remark)))
	body := container.NewBorder(kit.Down(2, head, p.titles, widget.NewSeparator(), p.empty), nil, nil, nil, p.lines)
	p.Container = container.NewStack(kit.NewFill(look.Canvas, 0), container.NewBorder(nil, nil, p.shelves.Container, nil, kit.Inset(6, 8, body)))
	return p
}

func (p *Panel) add(i int) {
	p.host.Settle()
	if button := p.table.Adds[i]; button.Options != nil {
		inspector.Offer(p.host, p.adds[i], button.Options(), func(err error) { p.desk.Report(err) })
	} else {
		p.desk.Report(button.Do())
	}
}

// Update follows the desk, which must show a sheet.
func (p *Panel) Update() {
	sheet, query := p.desk.Sheet(), ""
	turned := sheet != p.shown || sheet.Turn() != p.turn
	p.shown, p.turn = sheet, sheet.Turn()
	if p.shelves.Hidden = !sheet.IsBrowser(); sheet.IsBrowser() {
		p.shelves.update(turned)
		query = p.shelves.search.Text
	}
	p.table = form.SheetTable(p.desk, query)
	p.showHead()
	if p.empty.Set("", look.Muted); len(p.table.Lines) == 0 {
		p.empty.Set(p.table.Empty, look.Muted)
	}
	p.Refresh()
	if turned {
		p.lines.ScrollTo(max(p.currentLine(), 0))
	}
}

func (p *Panel) showHead() {
	head, remark := p.table.Head, ""
	if p.head.Hidden = head.Declaration == nil; !p.head.Hidden {
		p.head.Set(kit.Face{Icon: head.Icon, IconInk: look.Tone(head.Tone), Label: head.Cells[0], Active: head.Current})
		remark = head.Cells[1]
	}
	p.remark.Set(remark, look.Muted)
	for i, button := range p.adds {
		stop := p.stops.Objects[i].(*kit.Stop)
		if stop.Hidden = i >= len(p.table.Adds); !stop.Hidden {
			button.Set(kit.Face{Icon: p.table.Adds[i].Icon, Label: p.table.Adds[i].Tip})
		}
	}
	titles := form.Line{Faint: true}
	for _, column := range p.table.Columns {
		titles.Cells = append(titles.Cells, column.Title)
	}
	p.titles.show(titles, p.table.Columns)
}
