// Package welcome is the start page, which the window shows in place of a tab.
package welcome

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
)

const (
	maxWidth = 860
	gap      = 6
)

// A Section is some links under a heading.
type Section struct {
	Title string
	Links []Link
}

// New makes a page that has sections side by side, each column's one below the other.
func New(host *kit.Host, columns ...[]Section) *fyne.Container {
	grid := container.NewGridWithColumns(len(columns))
	for _, sections := range columns {
		column := kit.Down(gap)
		for _, section := range sections {
			if len(section.Links) > 0 {
				column.Add(kit.AtLeast(0, kit.RowHeight, kit.Heading(section.Title)))
			}
			for _, link := range section.Links {
				column.Add(newTile(host, link))
			}
		}
		grid.Add(kit.Inset(0, 10, column))
	}
	name := kit.NewText("Espalier", theme.ColorNameForeground)
	name.Bold, name.Whole, name.Large = true, true, true
	motto := kit.NewText(tr.T("Behavior trees and state machines for games"), look.Muted)
	head := container.NewBorder(nil, nil, kit.Across(8, kit.NewIcon("root", theme.ColorNameSuccess), name), nil, kit.Inset(0, 10, motto))
	page := container.New(centred{}, kit.Inset(14, 10, kit.Down(gap, kit.Inset(0, 10, head), grid)))
	return container.NewStack(kit.NewFill(look.Canvas, 0), container.NewVScroll(page))
}

// centred keeps the page from growing too wide to take in.
type centred struct{}

func (centred) MinSize(objects []fyne.CanvasObject) fyne.Size { return objects[0].MinSize() }

func (centred) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	width, height := min(size.Width, maxWidth), objects[0].MinSize().Height
	kit.Place(objects[0], (size.Width-width)/2, max(0, size.Height-height)/3, width, height)
}

// Examples lists the examples. A click passes the name of one's main tree to open.
func Examples(open func(tree string)) []Link {
	example := func(tree, icon string, tone graph.Tone, title, note string) Link {
		return Link{Icon: icon, Ink: look.Tone(tone), Title: title, Note: note, Do: func() { open(tree) }}
	}
	return []Link{
		example("sentry/observers", "guard", graph.Orange, tr.T("A sentry with a blackboard"), tr.T("Patrols and chases in the arena. Start here.")),
		example("guard", "tree", graph.Blue, tr.T("A castle guard"), tr.T("Patrols, rests and investigates")),
		example("gatekeeper", "machine", graph.Teal, tr.T("A gatekeeper"), tr.T("A state machine that lets visitors in")),
		example("sentry/conditional_aborts", "condition", graph.Orange, tr.T("A sentry with conditional aborts"), tr.T("Conditions that are tested on every tick")),
		example("boss/boss", "bolt", graph.Pink, tr.T("A boss with two phases"), tr.T("Trees as states, weighted attacks and cooldowns")),
		example("tank/tank", "prefab", graph.Green, tr.T("A tank"), tr.T("Subtrees, a prefab and an event")),
		example("dog/dog", "score", graph.Violet, tr.T("A dog with whims"), tr.T("Choice by score, and a queue of commands")),
		example("traveller/traveller", "task", graph.Indigo, tr.T("A traveller who plans"), tr.T("Hierarchical task planning")),
	}
}
