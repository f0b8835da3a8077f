// Package runlog is the panel that lists what the run has called, logged and aborted, beside its command queue.
package runlog

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/player"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/workspace"
)

// maxLines bounds the work of each tick, in which the lines are made anew.
const maxLines = 300

// A Panel is the log.
type Panel struct {
	*fyne.Container
	desk   *desk.Desk
	player *player.Player
	list   *kit.List
	queue  queue

	run   *preview.Session
	ticks int
}

// New makes the panel.
func New(host *kit.Host, d *desk.Desk, p *player.Player) *Panel {
	list := host.NewList(tr.T("The methods that a playing tree calls are listed here, the latest first."))
	queue := newQueue(host)
	return &Panel{Container: container.NewBorder(nil, nil, nil, queue.Container, list.Container), desk: d, player: p, list: list, queue: queue}
}

// Update follows the run.
func (p *Panel) Update() {
	switch run := p.player.Run(); {
	case run == nil:
		p.run = nil
		p.list.SetItems(nil)
		p.showQueue(nil, false)
	case run != p.run || run.Ticks() != p.ticks:
		p.showQueue(run.Commands(), run == p.run)
		p.run, p.ticks = run, run.Ticks()
		p.list.SetItems(items(p.desk, run.Log()))
	}
}

// A span is an entry, and the last of the unbroken run of ticks that repeated it.
type span struct {
	preview.Entry
	until int
}

// spans folds the calls that a node repeats tick after tick with the same result.
func spans(log []preview.Entry) (spans []span) {
	type caller struct {
		place runtime.Place
		call  string
	}
	latest := map[caller]int{}
	for _, entry := range log {
		who := caller{entry.Place, entry.Call}
		if i, ok := latest[who]; ok && entry.Kind == preview.Called && spans[i].until == entry.Tick-1 && spans[i].Result.Equal(entry.Result) {
			spans[i].until++
			continue
		}
		latest[who], spans = len(spans), append(spans, span{entry, entry.Tick})
	}
	return spans
}

// items lists the latest lines first.
func items(d *desk.Desk, log []preview.Entry) (items []kit.Item) {
	all := spans(log)
	for _, s := range slices.Backward(all[max(0, len(all)-maxLines):]) {
		item := itemOf(d, s.Entry)
		if item.Note = tr.T("tick %d", s.Tick); s.until != s.Tick {
			item.Note = tr.T("ticks %d–%d", s.Tick, s.until)
		}
		items = append(items, item)
	}
	return items
}

func itemOf(d *desk.Desk, entry preview.Entry) kit.Item {
	item := kit.Item{Icon: "call", IconInk: look.Tone(graph.Violet), Text: tr.Text(entry.Text)}
	switch {
	case entry.Kind == preview.Logged:
		item.Icon, item.IconInk = "log", look.Muted
	case entry.Kind == preview.Faulted:
		item.Icon, item.IconInk, item.Ink = "error", look.Problem(graph.Error), look.Problem(graph.Error)
	case entry.Kind == preview.Interrupted:
		item.Icon, item.IconInk, item.Text = "bolt", look.Problem(graph.Warning), tr.T("“%s” was aborted", titleAt(d, entry.Place))
		if entry.Cause != (runtime.Place{}) {
			item.Text = tr.T("“%s” was aborted by “%s”", titleAt(d, entry.Place), titleAt(d, entry.Cause))
			entry.Place = entry.Cause
		}
	case entry.Result.Type() != nil:
		item.Text += " → " + tr.Value(entry.Result)
	}
	item.OnTap = func() {
		if n := nodeAt(d, entry.Place); n != nil {
			d.Open(n.Document())
			d.Select(n)
		}
	}
	return item
}

// nodeAt is nil for a queued method, which is in no document.
func nodeAt(d *desk.Desk, place runtime.Place) *workspace.Node {
	if doc, err := d.Workspace().Tree(place.Tree); err == nil {
		return doc.Node(place.Node)
	}
	return nil
}

func titleAt(d *desk.Desk, place runtime.Place) string {
	if n := nodeAt(d, place); n != nil {
		return cards.Title(n, tr.Key)
	}
	return place.Tree
}
