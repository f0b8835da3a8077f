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
	order  []*rowView
	labels labelColumn
	// unfolded holds the keys of the Fold rows that are open.
	unfolded map[string]bool

	shown   subject
	version int
}

// A subject is what the inspector is about: a node, or a line of a sheet.
type subject struct {
	node  *workspace.Node
	sheet *desk.Sheet
	turn  int
	// among is how many nodes are selected.
	among int
}

func subjectOf(d *desk.Desk) subject {
	if sheet := d.Sheet(); sheet != nil {
		return subject{sheet: sheet, turn: sheet.Turn()}
	}
	return subject{node: d.Current(), among: max(1, len(d.Selection()))}
}

// New makes the panel.
func New(host *kit.Host, d *desk.Desk) *Panel {
	p := &Panel{host: host, desk: d, rows: kit.Down(3)}
	p.scroll = container.NewVScroll(kit.Inset(6, 6, p.rows))
	p.Container = kit.Panel(tr.T("INSPECTOR"), kit.AtLeast(minWidth, 0, p.scroll))
	p.show()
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
	sameSubject := current == p.shown
	if !sameSubject {
		p.views, p.unfolded = nil, map[string]bool{}
		p.scroll.ScrollToTop()
	}
	p.shown, p.version = current, p.desk.Version()
	before, focused := p.order, p.focusedRow()
	if p.show(); focused >= 0 {
		p.passKeyboard(before[focused], focused, sameSubject)
	}
}

func (p *Panel) form() []form.Row {
	switch {
	case p.shown.sheet != nil:
		return form.SheetRows(p.desk)
	case p.shown.node != nil:
		return form.Rows(p.desk, p.shown.node)
	}
	return []form.Row{{Key: "nothing", Kind: form.Note, Text: tr.T("What you select is edited here.")}}
}

func (p *Panel) show() {
	kept := map[shape]*rowView{}
	p.rows.Objects, p.order, p.labels = nil, nil, labelColumn{}
	for _, row := range p.form() {
		if row.Under != "" && !p.unfolded[row.Under] {
			continue
		}
		view := p.views[shapeOf(row)]
		if view == nil || kept[shapeOf(row)] != nil {
			view = p.newRowView(row)
		}
		view.update(row)
		p.labels.fit(view)
		kept[shapeOf(row)] = view
		p.rows.Objects, p.order = append(p.rows.Objects, view.Container), append(p.order, view)
	}
	p.views = kept
	p.relayout()
}

func (p *Panel) toggle(fold string) {
	p.unfolded[fold] = !p.unfolded[fold]
	p.show()
}

func (p *Panel) relayout() {
	p.rows.Refresh()
	p.scroll.Refresh()
}
