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
	Lifted      []int // the cards that it takes away, unless it copies them
}

// A Target is what the pointer aims at.
type Target struct {
	Box   *graph.Box // nil in empty space
	Zone  graph.Zone
	At    graph.Point
	From  graph.Point // where a drag that began on the board did so
	Strip *graph.Hit  // the strip under the pointer, if any
	Copy  bool        // the key that copies is held
}

// A Verdict says what a drop would do, or why it is refused.
type Verdict struct {
	Text     string
	Zone     graph.Zone // where it would land, which may be a better zone than the one aimed at
	Apply    func()     // nil refuses
	Unmarked bool       // it is about the empty space, though a card may be near
	AtStrip  bool       // the zone is of the target's strip
}

// A carry is a drag in progress: of a cargo, of the rubber band, or of a state to a new place.
type carry struct {
	board     *Board
	cargo     *Cargo
	apply     func()
	move      *move
	pin       graph.Hit // the pin that it began at, if any
	pointer   fyne.Position
	cancelled bool
}

// Carry returns the drag that brings a cargo onto the board from a list.
func (b *Board) Carry(cargo Cargo) kit.Drag { return &carry{board: b, cargo: &cargo} }

// MoveTo implements [kit.Drag], for a drag from a list. Only on the board does it pan.
func (c *carry) MoveTo(inWindow fyne.Position) {
	if b := c.board; c.aim(inWindow) {
		b.panAtEdge(inWindow.Subtract(kit.Origin(b)), func() { c.aim(inWindow) })
	} else {
		b.stopEdgePan()
	}
}

// aim shows what a drop at a point of the window would do, and reports whether that is on the board.
func (c *carry) aim(inWindow fyne.Position) (onBoard bool) {
	b := c.board
	if c.cancelled {
		return false
	}
	if b.carried != c {
		b.host.Focus(b) // so that Escape cancels
		b.carried, b.camera.held = c, true
	}
	at := inWindow.Subtract(kit.Origin(b))
	target := b.targetAt(b.toScene(at))
	var verdict Verdict
	if onBoard = (graph.Rect{W: b.Size().Width, H: b.Size().Height}).Contains(point(at)); onBoard && !b.onMinimap(at) {
		verdict = c.cargo.Judge(target)
	}
	c.apply, c.pointer = verdict.Apply, inWindow
	c.mark(target, verdict)
	b.host.Ghost(c.cargo.Icon, look.Tone(c.cargo.Tone), c.cargo.Label, verdict.Text, verdict.Apply == nil, inWindow)
	b.raster.Refresh()
	return onBoard
}

func (b *Board) targetAt(at graph.Point) Target {
	target := Target{At: at, From: b.press.anchor, Copy: modifiers()&(fyne.KeyModifierShortcutDefault|fyne.KeyModifierAlt) != 0}
	target.Box, target.Zone = b.scene.ZoneAt(at)
	if hit, ok := b.scene.At(at); ok && hit.Strip() && !hit.Ghost() {
		target.Strip = &hit
	}
	return target
}

func (c *carry) mark(target Target, verdict Verdict) {
	marks := &c.board.marks
	marks.Drop, marks.Lifted = nil, nil
	if !target.Copy {
		marks.Lifted = setOf(c.cargo.Lifted)
	}
	if target.Box != nil && verdict.Text != "" && !verdict.Unmarked {
		marks.Drop = &graph.DropMark{Box: target.Box, Zone: verdict.Zone, Refused: verdict.Apply == nil}
		if verdict.AtStrip {
			marks.Drop.Strip = &target.Strip.Rect
		}
	}
	switch c.pin.Pin {
	case graph.Inlet:
		marks.Tether = &graph.Tether{From: target.At, To: c.pin.Box.Inlet()}
	case graph.Outlet:
		marks.Tether = &graph.Tether{From: c.pin.Box.Outlet(), To: target.At}
	case graph.NoPin:
	}
}

// Drop implements [kit.Drag].
func (c *carry) Drop() {
	c.cancelled = false
	c.board.drop()
}

func (b *Board) drop() {
	c := b.carried
	if c != nil && c.cargo != nil {
		c.aim(c.pointer) // the key that copies may have changed since the last move
	}
	b.abandonDrag()
	if c != nil && c.apply != nil {
		c.apply()
	}
}

func (b *Board) abandonDrag() {
	if b.carried != nil {
		b.carried, b.marks.Drop, b.marks.Lifted, b.marks.Tether, b.marks.Band = nil, nil, nil, nil, nil
		b.marks.Selected = setOf(b.selection)
		b.marks.Machine = graph.MachineMarks{}
		b.stopEdgePan()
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
		b.carried.aim(e.AbsolutePosition)
	} else if cargo := b.delegate.Lift(hit); cargo != nil {
		c := &carry{board: b, cargo: cargo, pin: hit}
		c.aim(e.AbsolutePosition)
	}
}
