package graph

import (
	"image/color"
	"strconv"
)

const badgeSize = 16

// overlays draw over a finished card, in order. Each has a place of its own on the
// card's rim and needs no room in the layout, so a new mark is a field of [Marks] and a line here.
var overlays = []func(*frame, *Box){
	(*frame).pins, (*frame).order, (*frame).problemBadge, (*frame).score, (*frame).results, (*frame).debugMarks, (*frame).highlightBadge,
}

// order takes the left end of the top edge, where it cannot be read as part of the title.
func (f *frame) order(b *Box) {
	const height, padding = 12, 3.5
	if b.Card.Order == 0 {
		return
	}
	text, style, p := strconv.Itoa(b.Card.Order), textStyle{size: 9.5}, f.palette(f.marks.Lifted[b.Card.ID])
	r := Rect{b.Rect.X + badgeSize/2 + 2, b.Rect.Y - height/2 - 1.5, f.fonts.width(text, style) + 2*padding, height}
	f.fill(r, height/3, mix(p.Card, p.Muted, 0.2))
	f.text(text, Point{r.X + padding, r.Center().Y}, style, mix(p.Muted, p.Text, 0.5))
}

// problemBadge takes the top left corner.
func (f *frame) problemBadge(b *Box) {
	if b.Card.Problem != Fine {
		f.badge(Point{b.Rect.X + 1, b.Rect.Y + 1}, "alert", f.bright.problem(b.Card.Problem))
	}
}

// score takes the right end of the top edge.
func (f *frame) score(b *Box) {
	if score := f.outcome(b).Score; score != "" {
		width := f.fonts.width(score, smallStyle) + 2*labelPadding
		f.pill(Rect{b.Rect.right() - badgeSize - width, b.Rect.Y - labelHeight/2 - 1, width, labelHeight - 2}, score, f.bright.Text, f.bright.Tones[Violet])
	}
}

// results takes the top right corner, and the left end of each strip.
func (f *frame) results(b *Box) {
	f.outcomeBadge(Point{b.Rect.right() - 1, b.Rect.Y + 1}, f.outcome(b))
	for i, strip := range b.Card.Strips {
		f.outcomeBadge(Point{b.Rect.X - 1, b.stripRect(i).Center().Y}, f.marks.Outcomes[strip.ID])
	}
}

func (f *frame) outcomeBadge(center Point, outcome Outcome) {
	switch p := &f.bright; {
	case outcome.Interrupts:
		f.badge(center, "bolt", p.Warning)
	case outcome.Result == Idle:
	case outcome.Stale && outcome.Result != Running:
		f.badge(center, outcome.Result.String(), mix(p.result(outcome.Result), p.Canvas, 0.45))
	default:
		f.badge(center, outcome.Result.String(), p.result(outcome.Result))
	}
}

func (f *frame) badge(center Point, glyph string, c color.NRGBA) {
	r := rectAround(center, badgeSize, badgeSize)
	f.fill(r.grown(1), badgeSize, f.bright.Canvas)
	f.fill(r, badgeSize, c)
	f.icon(glyph, r, 2.4, f.bright.Canvas)
}
