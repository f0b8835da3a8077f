package graph

import (
	"image/color"
	"strconv"
)

const (
	portSize = 9
	endRing  = 3 // how far outside an end state its second border runs
)

// arrowColor says whether the arrow stands out, which its label then does too.
func (f *frame) arrowColor(a *Arrow) (c color.NRGBA, marked bool) {
	highlight, lit := f.highlight(a.Transition.ID)
	switch t, outcome := a.Transition, f.marks.Outcomes[a.Transition.ID]; {
	case outcome.Cursor:
		return f.bright.Text, true
	case f.marks.Selected[t.ID]:
		return f.bright.Accent, true
	case outcome.Result == Success && !outcome.Stale:
		return f.bright.Running, true
	case lit:
		return highlight, true
	case t.Problem != Fine:
		return f.bright.problem(t.Problem), true
	case outcome.Result == Success:
		return mix(f.bright.Edge, f.bright.Success, 0.6), false
	default:
		return mix(f.palette(t.Disabled).Edge, f.palette(t.Disabled).Muted, 0.4), false
	}
}

func (f *frame) arrow(a *Arrow) {
	if !a.trail.bounds.union(a.Label).grown(arrowHead).Overlaps(f.seen) {
		return
	}
	c, marked := f.arrowColor(a)
	if _, on := a.trail.nearest(a.Label.Center()); f.detailed && !a.Label.Contains(on) {
		f.line(on, a.Label.Center(), 1, mix(c, f.bright.Canvas, 0.4))
		f.fill(rectAround(on, 5, 5), 5, c)
	}
	if marked {
		f.headed(a.path, activeWidth, c)
	} else {
		f.headed(a.path, edgeWidth, c)
	}
}

// headed draws a path with an arrowhead at its end.
func (f *frame) headed(path curve, width float32, c color.NRGBA) {
	tip := path[3]
	along := tip.Sub(path.at(0.95)).unit()
	base, side := tip.Sub(along.Mul(arrowHead)), along.left().Mul(arrowHead/2)
	path[3] = tip.Sub(along.Mul(arrowHead * 2 / 3))
	f.curve(path, width, c)
	f.triangle([3]Point{tip, base.Sub(side), base.Add(side)}, c)
}

func (f *frame) arrowLabel(a *Arrow) {
	if !f.detailed || !a.Label.Overlaps(f.seen) {
		return
	}
	p, r := f.palette(a.Transition.Disabled), a.Label
	border, marked := f.arrowColor(a)
	fill := mix(p.Canvas, border, 0.15)
	if !marked {
		border, fill = p.Border, p.Canvas
	}
	f.fill(r, r.H/2, fill)
	if number := (Rect{r.X, r.Y, a.numberWidth() + 3, r.H}); a.Transition.Order > 0 {
		f.within(number).fill(r, r.H/2, mix(p.Canvas, border, 0.6))
		f.text(strconv.Itoa(a.Transition.Order), Point{r.X + labelPadding, r.Center().Y}, smallStyle, p.Text)
	}
	f.outline(r, r.H/2, 1, false, border)
	f.text(a.text, Point{r.X + a.numberWidth() + labelPadding, r.Center().Y}, smallStyle, p.Text)
	if a.Transition.HasEffects {
		f.icon("effector", rectAround(Point{r.right() - effectsWidth + 2, r.Center().Y}, 12, 12), 0, p.Tones[Green])
	}
	f.highlightAt(Point{r.right() + badgeSize/8, r.bottom()}, a.Transition.ID)
	f.settings(Point{r.right() + badgeSize/4, r.Y}, badgeSize+2, f.marks.Outcomes[a.Transition.ID])
}

// machine draws what lies over the cards of a state machine.
func (f *frame) machine(s *Scene) {
	if !s.Machine {
		return
	}
	marks := f.marks.Machine
	for _, b := range s.Boxes {
		if b.Card.End {
			f.outline(b.Rect.grown(endRing), cardRadius+endRing, 1, false, f.palette(b.faded).Muted)
		}
		if (b == f.marks.Hovered || f.marks.Selected[b.Card.ID] && len(f.marks.Selected) == 1) && marks.Wire == nil {
			for _, port := range b.Ports() {
				f.handle(port)
			}
		}
	}
	for _, a := range s.Arrows {
		if f.arrowLabel(a); f.marks.Selected[a.Transition.ID] && marks.Wire == nil {
			tail, _ := a.Ends()
			f.handle(tail)
		}
	}
	for _, guide := range marks.Guides {
		f.line(guide.From, guide.To, 1/f.view.Zoom, f.bright.Tones[Pink])
	}
	if marks.Wire != nil {
		f.looseArrow(*marks.Wire)
	}
}

func (f *frame) handle(at Point) {
	r := rectAround(at, portSize, portSize)
	f.fill(r, portSize, f.bright.Canvas)
	f.outline(r, portSize, 2, false, f.bright.Accent)
}

func (f *frame) looseArrow(w Wire) {
	c, path := f.bright.Accent, straightPath(w.From.grown(arrowGap), w.To.grown(arrowGap))
	if w.Refused {
		c = f.bright.Error
	}
	if w.From == w.To {
		for path = range loops(w.From) {
			break
		}
	}
	f.headed(path, activeWidth, c)
}
