package debugview

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
)

// Profile is the page that lists the costliest nodes, and chooses the heat map.
type Profile struct {
	*fyne.Container
	View
	list    *kit.List
	choices [debugger.AllAgents + 1]*kit.Button
}

// NewProfile makes the page.
func (v View) NewProfile() *Profile {
	p := &Profile{View: v, list: v.Host.NewList(tr.T("How often each node has run, and its own time, are listed here."))}
	column := kit.Down(0)
	for m := range p.choices {
		p.choices[m] = v.Host.NewButton(kit.Face{}, func() { v.Desk.Report(v.Debugger.SetMeasure(debugger.Measure(m))) })
		column.Add(p.choices[m])
	}
	p.Container = container.NewBorder(nil, nil, kit.AtLeast(170, 0, container.NewVScroll(kit.Inset(1, 3, column))), nil, p.list.Container)
	return p
}

// Update follows the cursor.
func (p *Profile) Update() {
	d := p.Debugger
	for m, label := range []string{tr.T("No heat map"), tr.T("Heat of this agent"), tr.T("Heat of all agents")} {
		face := kit.Face{Label: label, Active: d.Measure() == debugger.Measure(m)}
		if err := d.Lacks(debugger.ProfileAll); err != nil && debugger.Measure(m) == debugger.AllAgents {
			face.Disabled, face.Tip = true, tr.Error(err)
		}
		p.choices[m].Set(face)
	}
	shares := d.Profile()
	var items []kit.Item
	for _, share := range shares[:min(len(shares), maxRows)] {
		item := kit.Item{
			Icon: "heat", Text: d.Title(share.Place), Note: share.String(), NoteInk: theme.ColorNameForeground,
			Tip: share.Place.Tree, OnTap: func() { p.goTo(d.Node(share.Place)) },
		}
		if share.Heat > 0.6 {
			item.IconInk = theme.ColorNameError
		} else if share.Heat > 0.2 {
			item.IconInk = look.Running
		}
		items = append(items, item)
	}
	p.list.SetItems(items)
}
