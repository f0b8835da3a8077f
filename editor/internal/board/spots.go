package board

import (
	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/export/graph"
)

// Spots names the cards, strips and transitions, and the results shown on the cards.
func (b *Board) Spots() (spots []kit.Spot) {
	add := func(name string, r graph.Rect) {
		r = b.camera.view.ToViewport(r)
		spots = append(spots, kit.Spot{Name: name, At: fyne.NewPos(r.X, r.Y), Size: fyne.NewSize(r.W, r.H)})
	}
	for _, box := range b.scene.Boxes {
		add("card:"+box.Card.Title, box.Head())
		for pin, name := range map[graph.Pin]string{graph.Inlet: "inlet:", graph.Outlet: "outlet:"} {
			if r, has := box.PinRect(pin); has {
				add(name+box.Card.Title, r)
			}
		}
		for _, strip := range box.Card.Strips {
			hit, _ := b.scene.Find(strip.ID)
			add("strip:"+strip.Text, hit.Rect)
			for _, mark := range b.marksOf(strip.ID) {
				add(mark+":"+strip.Text, hit.Rect)
			}
		}
		for _, mark := range b.marksOf(box.Card.ID) {
			if !box.Card.Vacant {
				add(mark+":"+box.Card.Title, box.Head())
			}
		}
	}
	if m, shown := b.minimap(); shown {
		spots = append(spots, kit.Spot{Name: "minimap", At: fyne.NewPos(m.Frame.X, m.Frame.Y), Size: fyne.NewSize(m.Frame.W, m.Frame.H)})
	}
	return append(spots, b.machineSpots()...)
}

// marksOf names what is painted on an item.
func (b *Board) marksOf(id int) (names []string) {
	if b.marks.Selected[id] {
		names = append(names, "selected")
	}
	if h, lit := b.marks.Highlights[id]; lit {
		names = append(names, h.Name)
	}
	outcome := b.marks.Outcomes[id]
	if outcome.Result != graph.Idle {
		names = append(names, outcome.Result.String())
	}
	if outcome.Interrupts {
		names = append(names, "interrupts")
	}
	for name, marked := range map[string]bool{
		"cursor": outcome.Cursor, "breakpoint": outcome.Breakpoint == graph.Armed, "forced": outcome.Forced != graph.Idle,
		"planned": outcome.Step > 0, "heat": outcome.Cost != "",
	} {
		if marked {
			names = append(names, name)
		}
	}
	if outcome.Score != "" {
		names = append(names, "scores "+outcome.Score)
	}
	if shade := b.marks.Shades[id]; shade == graph.SelfShade {
		names = append(names, "self")
	} else if shade == graph.LowerPriorityShade {
		names = append(names, "lower")
	}
	return names
}
