package debugview

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
)

// A Bar lies under the canvas while there is a source: the timeline between its controls, over a line on what the cursor is at.
type Bar struct {
	*fyne.Container
	View
	scrubber   *scrubber
	icon       *kit.Icon
	remark     *kit.Label
	push, fork *kit.Button
	line       *fyne.Container
}

// NewBar makes the bar, with tools for either side of the timeline.
func (v View) NewBar(left, right fyne.CanvasObject) *Bar {
	b := &Bar{View: v, scrubber: newScrubber(v.Debugger), icon: kit.NewIcon("", look.Muted), remark: v.Host.NewLabel()}
	b.push = v.Host.NewButton(kit.Face{Icon: "export", Label: tr.T("Push to the Game"), Ink: theme.ColorNamePrimary}, func() { v.Desk.Report(v.Debugger.Push()) })
	b.fork = v.Host.NewButton(kit.Face{}, b.goToDifference)
	b.line = container.NewBorder(nil, nil, kit.AtLeast(kit.RowHeight, kit.RowHeight, b.icon), kit.Across(2, b.push, b.fork), b.remark)
	rows := kit.Down(0, container.NewBorder(nil, nil, left, right, b.scrubber), b.line)
	b.Container = container.NewStack(kit.NewFill(theme.ColorNameBackground, 0), kit.Inset(1, 3, rows))
	b.Hide()
	return b
}

func (b *Bar) goToDifference() {
	if fork := b.Debugger.Timeline().Fork(); fork != nil && fork.Differs {
		b.Debugger.Seek(fork.At)
		b.Reveal(b.Debugger.Node(fork.Is.Place))
	}
}

// Update follows the debugger, and reports whether the bar has come or gone.
func (b *Bar) Update() (moved bool) {
	d := b.Debugger
	moved = b.Hidden != (d.Source() == nil)
	if b.Hidden = d.Source() == nil; b.Hidden {
		return moved
	}
	b.scrubber.Refresh()
	icon, ink, text := b.say()
	b.icon.Set(icon, ink)
	b.remark.Set(text, ink)
	fork := d.Timeline().Fork()
	before := b.line.MinSize()
	if b.push.Hidden, b.fork.Hidden = !d.CanPush(), fork == nil || !fork.Differs; !b.fork.Hidden {
		b.fork.Set(kit.Face{
			Icon: "branch", Ink: look.Tone(graph.Pink), Label: tr.T("First difference: tick %d", fork.At.Tick),
			Tip: tr.T("Before: %s\nNow: %s", d.Describe(fork.Was), d.Describe(fork.Is)),
		})
	}
	if b.line.MinSize() != before {
		b.line.Refresh()
	}
	return moved
}

func (b *Bar) say() (icon string, ink fyne.ThemeColorName, text string) {
	d := b.Debugger
	first, last := d.Timeline().Span()
	switch s, mismatch := d.State(), d.Mismatch(); {
	case mismatch != nil:
		return "warning", theme.ColorNameWarning, tr.Error(mismatch)
	case !s.IsEnd() && !d.Timeline().Empty():
		return "right", theme.ColorNameForeground, tr.T("Tick %d: %s", s.Tick, d.Describe(s.Latest))
	case d.InPast():
		return "clock", theme.ColorNameForeground, tr.T("Looking back at tick %d of %d–%d", s.Tick, first, last)
	case d.Ended() != nil:
		return "warning", theme.ColorNameWarning, tr.Error(d.Ended())
	case d.Timeline().Empty():
		return "hourglass", look.Muted, tr.T("%s · waiting for a tick", tr.Text(d.Source().Title()))
	}
	return "agent", look.Muted, tr.T("%s · %s · ticks %d–%d", tr.Text(d.Source().Title()), d.AgentName(), first, last)
}
