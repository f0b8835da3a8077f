package stage

import (
	"maps"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
)

// A legend says, in a corner of the board, what the shades on the cards mean.
type legend struct {
	*fyne.Container
	entries map[graph.Tone]*fyne.Container
}

func newLegend() legend {
	l, row := legend{entries: map[graph.Tone]*fyne.Container{}}, kit.Across(4)
	add := func(shade graph.Tone, meaning string) {
		text := kit.NewText(meaning, look.Tone(shade))
		text.Small, text.Whole = true, true
		back := kit.NewFill(look.Canvas, 4)
		back.Border = look.Tone(shade)
		l.entries[shade] = container.NewStack(back, kit.Inset(2, 6, text))
		row.Add(l.entries[shade])
	}
	add(graph.SelfShade, tr.T("Can abort: Self"))
	add(graph.LowerPriorityShade, tr.T("Can abort: Lower Priority"))
	l.Container = container.NewBorder(nil, kit.Inset(6, 6, row), nil, nil)
	return l
}

func (l legend) explain(shades map[int]graph.Tone) {
	used, changed := slices.Collect(maps.Values(shades)), false
	for shade, entry := range l.entries {
		if hidden := !slices.Contains(used, shade); hidden != entry.Hidden {
			entry.Hidden, changed = hidden, true
		}
	}
	if changed {
		l.Refresh()
	}
}
