// Package inspector is the panel that shows and edits the current item.
package inspector

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/form"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/workspace"
)

const minWidth = 250

// A Panel is the inspector.
type Panel struct {
	*fyne.Container
	host   *kit.Host
	desk   *desk.Desk
	scroll *container.Scroll
	rows   *fyne.Container
	views  map[shape]*rowView
	labels labelColumn

	shown   subject
	version int
}

// A subject is what the inspector is about: a node, or a line of a sheet.
type subject struct {
	node  *workspace.Node
	sheet *desk.Sheet
	line  int
}

func subjectOf(d *desk.Desk) subject {
	if sheet := d.Sheet(); sheet != nil {
		return subject{sheet: sheet, line: sheet.Line()}
	}
	return subject{node: d.Current()}
}

// New makes the panel.
func New(host *kit.Host, d *desk.Desk) *Panel {
	p := &Panel{host: host, desk: d, rows: kit.Down(3)}
	p.scroll = container.NewVScroll(kit.Inset(6, 6, p.rows))
	p.Container = kit.Panel(tr.T("INSPECTOR"), kit.AtLeast(minWidth, 0, p.scroll))
	return p
}

// Update follows the desk.
func (p *Panel) Update() {
	if subjectOf(p.desk) != p.shown {
		p.host.Settle()
	}
	current := subjectOf(p.desk)
	if current == p.shown && p.desk.Version() == p.version {
		return
	}
	if current != p.shown {
		p.views = nil
		p.scroll.ScrollToTop()
	}
	p.shown, p.version = current, p.desk.Version()
	var rows []form.Row
	if current.sheet != nil {
		rows = form.SheetRows(p.desk)
	} else if current.node != nil {
		rows = form.Rows(p.desk, current.node)
	}
	p.show(rows)
}

// EditName gives the keyboard to the name of a declaration, ready to be typed over.
func (p *Panel) EditName() {
	if view := p.views[shape{key: form.NameKey, kind: form.Entry}]; view != nil {
		entry := view.editor.(*kit.Entry)
		p.host.Focus(entry)
		entry.TypedShortcut(&fyne.ShortcutSelectAll{})
	}
}

func (p *Panel) show(rows []form.Row) {
	kept := map[shape]*rowView{}
	p.rows.Objects, p.labels = nil, labelColumn{}
	for _, row := range rows {
		view := p.views[shapeOf(row)]
		if view == nil || kept[shapeOf(row)] != nil {
			view = newRowView(p.host, row, &p.labels, p.relayout)
		}
		view.update(row)
		p.labels.fit(view)
		kept[shapeOf(row)] = view
		p.rows.Objects = append(p.rows.Objects, view.Container)
	}
	p.views = kept
	p.releaseKeyboard()
	p.relayout()
}

// releaseKeyboard takes the keyboard from an entry whose row has gone, which Fyne would leave it with.
func (p *Panel) releaseKeyboard() {
	entry, ok := p.host.Window.Canvas().Focused().(*kit.Entry)
	if !ok || entry.OnCommit == nil {
		return
	}
	for _, view := range p.views {
		if view.editor == fyne.CanvasObject(entry) {
			return
		}
	}
	entry.OnCommit = nil
	p.host.Window.Canvas().Unfocus()
}

func (p *Panel) relayout() {
	p.rows.Refresh()
	p.scroll.Refresh()
}
