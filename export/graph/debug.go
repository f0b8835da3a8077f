package graph

import "strconv"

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

// debugMarks takes the left end of the bottom edge, and the right end of each strip.
func (f *frame) debugMarks(b *Box) {
	outcome := f.outcome(b)
	at := f.settings(Point{b.Rect.X + 1, b.Rect.Y + b.Rect.H - 1}, badgeSize+2, outcome)
	if outcome.Step > 0 {
		text := "→ " + strconv.Itoa(outcome.Step)
		width := f.fonts.width(text, smallStyle) + 2*labelPadding
		f.pill(Rect{at.X - badgeSize/2, at.Y - labelHeight/2 + 2, width, labelHeight - 2}, text, f.bright.Text, f.bright.Running)
	}
	for i, strip := range b.Card.Strips {
		f.settings(Point{b.Rect.right() - badgeSize, b.stripRect(i).Center().Y}, -badgeSize-2, f.marks.Outcomes[strip.ID])
	}
}

// settings draws what the designer has put on an item, in a row, and returns the next free place.
func (f *frame) settings(at Point, stride float32, outcome Outcome) Point {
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
		at.X += stride
	}
	return at
}

// cost takes the right end of the bottom edge.
func (f *frame) cost(b *Box) {
	if cost := f.outcome(b).Cost; cost != "" {
		width := f.fonts.width(cost, smallStyle) + 2*labelPadding
		f.pill(Rect{b.Rect.right() - width - 4, b.Rect.Y + b.Rect.H - labelHeight/2 + 1, width, labelHeight - 2}, cost, f.bright.Text, f.bright.Border)
	}
}
