package graph

import (
	"image/color"
	"strconv"
)

// hottest is how far the costliest card is tinted.
const hottest = 0.55

// heated tints a palette's cards by a node's cost.
func (f *frame) heated(p *Palette, outcome Outcome) *Palette {
	if outcome.Heat == 0 {
		return p
	}
	tinted := *p
	tinted.Card = mix(p.Card, mix(f.bright.Running, f.bright.Error, outcome.Heat), 0.08+outcome.Heat*(hottest-0.08))
	return &tinted
}

// debugMarks takes the bottom edge, and the right end of each strip.
func (f *frame) debugMarks(b *Box) {
	outcome := f.outcome(b)
	f.settings(Point{b.Rect.X + 1, b.Rect.Y + b.Rect.H - 1}, badgeSize+2, outcome)
	if outcome.Cost != "" {
		f.tag(b, outcome.Cost, f.bright.Border)
	} else if outcome.Step > 0 {
		f.tag(b, "→ "+strconv.Itoa(outcome.Step), f.bright.Running)
	}
	for i, strip := range b.Card.Strips {
		f.settings(Point{b.Rect.right() - badgeSize, b.stripRect(i).Center().Y}, -badgeSize-2, f.marks.Outcomes[strip.ID])
	}
}

// settings draws what the designer has put on an item, in a row.
func (f *frame) settings(at Point, stride float32, outcome Outcome) {
	if outcome.Breakpoint != NoBreakpoint {
		ink := f.bright.Error
		if outcome.Breakpoint == Disarmed {
			ink = f.bright.Muted
		}
		f.badge(at, "pause", ink)
		at.X += stride
	}
	if outcome.Forced != Idle {
		f.badge(at, "lock", f.bright.result(outcome.Forced))
	}
}

// tag hangs from the right end of the bottom edge, clear of the card's last line.
func (f *frame) tag(b *Box, text string, border color.NRGBA) {
	const height, padding = 12, 4
	style := textStyle{size: 9.5}
	width := f.fonts.width(text, style) + 2*padding
	r := Rect{b.Rect.right() - width - badgeSize/2 - 2, b.Rect.Y + b.Rect.H - 3, width, height}
	f.fill(r, height/3, f.bright.Canvas)
	f.outline(r, height/3, 1, false, border)
	f.text(text, Point{r.X + padding, r.Center().Y}, style, f.bright.Text)
}
