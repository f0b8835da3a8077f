package board

import (
	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/export/graph"
)

// A Cargo is what a drag carries.
type Cargo struct {
	Icon, Label string
	Tone        graph.Tone
	Judge       func(Target) Verdict
}

// A Target is what the pointer aims at.
type Target struct {
	Box  *graph.Box // nil in empty space
	Zone graph.Zone
	At   graph.Point
}

// A Verdict says what a drop would do, or why it is refused.
type Verdict struct {
	Text  string
	Zone  graph.Zone // where it would land, which may be a better zone than the one aimed at
	Apply func()     // nil refuses
}

// A carry is a drag in progress: of a cargo, or of a state to a new place.
type carry struct {
	board     *Board
	cargo     *Cargo
	apply     func()
	move      *move
	cancelled bool
}

// Carry returns the drag that brings a cargo onto the board from a list.
func (b *Board) Carry(cargo Cargo) kit.Drag { return &carry{board: b, cargo: &cargo} }

// MoveTo implements [kit.Drag].
func (c *carry) MoveTo(inWindow fyne.Position) {
	b := c.board
	if c.cancelled {
		return
	}
	if b.carried != c {
		b.host.Focus(b) // so that Escape cancels
		b.carried, b.camera.held = c, true
	}
	var verdict Verdict
	b.marks.Drop = nil
	at := inWindow.Subtract(kit.Origin(b))
	if (graph.Rect{W: b.Size().Width, H: b.Size().Height}).Contains(point(at)) {
		target := Target{At: b.toScene(at)}
		target.Box, target.Zone = b.scene.ZoneAt(target.At)
		if verdict = c.cargo.Judge(target); target.Box != nil && verdict.Text != "" {
			b.marks.Drop = &graph.DropMark{Box: target.Box, Zone: verdict.Zone, Refused: verdict.Apply == nil}
		}
	}
	c.apply = verdict.Apply
	b.host.Ghost(c.cargo.Icon, look.Tone(c.cargo.Tone), c.cargo.Label, verdict.Text, verdict.Apply == nil, inWindow)
	b.raster.Refresh()
}

// Drop implements [kit.Drag].
func (c *carry) Drop() {
	c.cancelled = false
	c.board.drop()
}

func (b *Board) drop() {
	c := b.carried
	b.abandonDrag()
	if c != nil && c.apply != nil {
		c.apply()
	}
}

func (b *Board) abandonDrag() {
	if b.carried != nil {
		b.carried, b.marks.Drop, b.marks.Lifted = nil, nil, nil
		b.marks.Machine = graph.MachineMarks{}
		b.host.Clear()
		b.raster.Refresh()
	}
}

func (b *Board) cancelDrag() {
	c := b.carried
	c.cancelled, b.press = true, press{}
	if c.move != nil {
		b.putBack(c.move)
	}
	b.abandonDrag()
}

func (b *Board) dragItem(hit graph.Hit, e *fyne.DragEvent) {
	if b.dragInMachine(hit, e) {
		return
	}
	if b.carried != nil {
		b.carried.MoveTo(e.AbsolutePosition)
	} else if cargo := b.delegate.Lift(hit); cargo != nil {
		if hit.Box != nil && hit.ID == hit.Box.Card.ID {
			b.marks.Lifted = hit.Box
		}
		b.Carry(*cargo).MoveTo(e.AbsolutePosition)
	}
}
