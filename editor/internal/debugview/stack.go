package debugview

import (
	"path"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/timeline"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/workspace"
)

// maxRows bounds the work of a list that is made anew at each tick.
const maxRows = 200

// Stack is the page of the running nodes, innermost first, and of an HTN's plan.
type Stack struct {
	*fyne.Container
	View
	list *kit.List
}

// NewStack makes the page.
func (v View) NewStack() *Stack {
	list := v.Host.NewList(tr.T("No node is running."))
	return &Stack{list.Container, v, list}
}

// Update follows the cursor.
func (p *Stack) Update() {
	s := p.Debugger.State()
	var running, plan []kit.Item
	for _, place := range slices.Backward(s.Stack[max(0, len(s.Stack)-maxRows):]) {
		if place.Node != workspace.RootID {
			running = append(running, p.item(place, timeline.Running))
		}
	}
	for _, step := range s.Plan[:min(len(s.Plan), maxRows)] {
		plan = append(plan, p.item(step.Place, step.Result))
	}
	if len(plan) > 0 {
		running = []kit.Item{
			{Key: "plan", Text: tr.T("Plan of “%s”", p.Debugger.Title(s.Task)), Ink: look.Muted, Children: plan},
			{Key: "running", Text: tr.T("Running"), Ink: look.Muted, Folder: true, Children: running},
		}
	}
	p.list.SetItems(running)
}

func (p *Stack) item(place runtime.Place, result timeline.Result) kit.Item {
	item := kit.Item{Text: p.Debugger.Title(place), Note: path.Base(place.Tree), OnTap: func() { p.goTo(p.Debugger.Node(place)) }}
	item.Icon, item.IconInk = glyph(result)
	return item
}
