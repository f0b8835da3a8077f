// Package runlog is the panel that lists what the run has called, logged and aborted, beside its command queue.
package runlog

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/timeline"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
)

// maxLines bounds the work of each update, in which the lines are made anew.
const maxLines = 300

// statuses are the only results that have a translation.
var statuses = []string{"Running", "Success", "Failure"}

// A Panel is the log.
type Panel struct {
	*fyne.Container
	desk     *desk.Desk
	debugger *debugger.Debugger
	list     *kit.List
	queue    queue
	run      *timeline.Timeline
}

// New makes the panel.
func New(host *kit.Host, d *desk.Desk, dbg *debugger.Debugger) *Panel {
	list := host.NewList(tr.T("The methods that a playing tree calls are listed here, the latest first."))
	queue := newQueue(host)
	return &Panel{Container: container.NewBorder(nil, nil, nil, queue.Container, list.Container), desk: d, debugger: dbg, list: list, queue: queue}
}

// Update follows the debugger's cursor.
func (p *Panel) Update() {
	p.showQueue(p.debugger.State().Queue, p.run == p.debugger.Timeline())
	p.run = p.debugger.Timeline()
	var items []kit.Item
	for _, line := range latest(p.debugger.Log()) {
		items = append(items, p.item(line))
	}
	p.list.SetItems(items)
}

func (p *Panel) item(line debugger.Line) kit.Item {
	item := kit.Item{Icon: "log", Text: line.Event.Name, Note: tr.T("tick %d", line.At.Tick), Tip: tr.T("Double-click to go back to that moment.")}
	if line.Until != line.At.Tick {
		item.Note = tr.T("ticks %d–%d", line.At.Tick, line.Until)
	}
	place := line.Event.Place
	switch line.Kind {
	case debugger.Called:
		if item.Text = debugger.Rounded(item.Text); isService(line) {
			item.Text = strings.TrimSuffix(item.Text, " → null")
		}
		if item.Icon, item.IconInk = "call", look.Tone(graph.Violet); slices.Contains(statuses, line.Event.Right) {
			item.Text = strings.TrimSuffix(item.Text, line.Event.Right) + tr.Key(line.Event.Right)
		}
	case debugger.Faulted:
		item.Icon, item.IconInk, item.Ink = "error", look.Problem(graph.Error), look.Problem(graph.Error)
	case debugger.Notice:
		item.Icon, item.IconInk, item.Text = "warning", look.Problem(graph.Warning), tr.Text(line.Notice)
	case debugger.Interrupted:
		item.Icon, item.IconInk, item.Text = "bolt", look.Problem(graph.Warning), p.debugger.Describe(line.Event)
		if line.Event.Cause.Tree != "" {
			place = line.Event.Cause
		}
	}
	item.OnTap = func() {
		if n := p.debugger.Node(place); n != nil {
			p.desk.GoTo(n, "")
		}
	}
	item.OnDoubleTap = func() { p.debugger.Seek(line.At) }
	return item
}
