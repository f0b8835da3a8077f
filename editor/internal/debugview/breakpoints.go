package debugview

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/runtime/record"
)

// Breakpoints is the page that lists them.
type Breakpoints struct {
	*fyne.Container
	View
	list   *kit.List
	aborts *kit.Button
}

func anyAbort(b record.Breakpoint) bool { return b.On == record.OnAbort && b.Tree == "" }

// ToggleAborts adds or removes the breakpoint on every abort.
func (v View) ToggleAborts() {
	if !v.Debugger.Remove(anyAbort) {
		v.Debugger.Put(record.Breakpoint{On: record.OnAbort})
	}
}

// RemoveBreakpoints removes them all.
func (v View) RemoveBreakpoints() { v.Debugger.Remove(func(record.Breakpoint) bool { return true }) }

// NewBreakpoints makes the page.
func (v View) NewBreakpoints() *Breakpoints {
	p := &Breakpoints{View: v, list: v.Host.NewList(tr.T("Select a node and press F9, or right-click a node or a variable."))}
	p.aborts = v.Host.NewButton(kit.Face{}, v.ToggleAborts)
	tools := kit.Down(0, p.aborts, kit.Across(0,
		v.Host.NewButton(kit.Face{Icon: "plus", Label: tr.T("Add Breakpoint…")}, v.AskBreakpoint),
		v.Host.NewButton(kit.Face{Icon: "trash", Label: tr.T("Remove All")}, v.RemoveBreakpoints)))
	p.Container = container.NewBorder(nil, nil, kit.AtLeast(170, 0, container.NewVScroll(kit.Inset(1, 3, tools))), nil, p.list.Container)
	return p
}

// Update follows the debugger.
func (p *Breakpoints) Update() {
	face := kit.Face{Icon: "unchecked", IconInk: look.Muted, Label: tr.T("Stop on Any Abort")}
	var items []kit.Item
	for _, b := range p.Debugger.Breakpoints() {
		if items = append(items, p.item(b)); anyAbort(b) {
			face.Icon, face.IconInk = "checked", theme.ColorNamePrimary
		}
	}
	p.aborts.Set(face)
	p.list.SetItems(items)
}

func (p *Breakpoints) item(b record.Breakpoint) kit.Item {
	d := p.Debugger
	item := kit.Item{
		Icon: "breakpoint", IconInk: theme.ColorNameError, Text: d.DescribeBreakpoint(b), Note: b.Tree,
		Tip:   tr.T("Double-click to edit it, or right-click to switch it off or remove it."),
		OnTap: func() { p.goTo(d.Target(b)) }, OnDoubleTap: func() { p.editBreakpoint(b) },
	}
	switched, label := b, tr.T("Disable")
	if switched.Disabled = !b.Disabled; b.Disabled {
		item.Icon, item.IconInk, item.Ink, label = "unchecked", look.Muted, look.Muted, tr.T("Enable")
	} else if err := d.Lacks(debugger.Breaking); err != nil && d.Lacks(debugger.Running) == nil {
		item.IconInk, item.Note = look.Muted, tr.Error(err)
	}
	item.OnMenu = func(at fyne.Position) {
		p.Host.ShowMenu(at, kit.Action(tr.T("Edit…"), item.OnDoubleTap), kit.Action(label, func() { d.Put(switched) }),
			kit.Action(tr.T("Remove"), func() { d.Remove(func(other record.Breakpoint) bool { return other.ID == b.ID }) }))
	}
	return item
}
