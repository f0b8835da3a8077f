package graph

import (
	"cmp"
	"image/color"
)

func (f *frame) card(b *Box) {
	c := b.Card
	p := f.palette(b.faded || f.marks.Lifted[c.ID] && !c.Vacant)
	if c.Role != "" && f.detailed {
		caption := f.palette(b.faded && !b.detached)
		f.pill(b.roleRect(), c.Role, caption.Muted, caption.Border)
	}
	if c.Vacant {
		f.vacancy(b, p)
		return
	}
	outcome, selected := f.outcome(b), f.marks.Selected[c.ID]
	border, width := f.border(b, p)
	if shade, shaded := f.marks.Shades[c.ID]; shaded {
		tinted := *p
		tinted.Card = mix(p.Card, f.bright.Tones[shade], 0.14)
		p = &tinted
		f.fill(b.Rect.grown(siblingGap/2-0.5), cardRadius+4, mix(p.Canvas, f.bright.Tones[shade], 0.45))
	} else if selected || outcome.Result == Running {
		f.fill(b.Rect.grown(3), cardRadius+3, mix(p.Canvas, border, 0.25))
	}
	p = f.heated(f.highlighted(p, c.ID), outcome)
	if outcome.Cursor {
		f.outline(b.Rect.grown(4), cardRadius+4, 2, false, p.Text)
	}
	if !f.detailed {
		f.fill(b.Rect, cardRadius, mix(p.Card, p.Tones[c.Tone], 0.45))
		f.outline(b.Rect, cardRadius, width, false, border)
		return
	}
	f.fill(b.Rect, cardRadius, cardFill(c, p))
	f.head(b, p)
	f.note(b, p)
	for i := range c.Strips {
		f.strip(b, i, p)
	}
	f.outline(b.Rect, cardRadius, width, c.Disabled && !selected, border)
	for _, draw := range overlays {
		draw(f, b)
	}
}

// cardFill tints the card with a comment's colour when there is no text to carry it.
func cardFill(c *Card, p *Palette) color.NRGBA {
	if c.CommentFill.A != 0 && c.Comment == "" {
		return mix(p.Card, c.CommentFill, 0.2)
	}
	return p.Card
}

func (f *frame) border(b *Box, p *Palette) (c color.NRGBA, width float32) {
	highlight, lit := f.highlight(b.Card.ID)
	switch outcome := f.outcome(b); {
	case f.marks.Selected[b.Card.ID]:
		return p.Accent, 2
	case outcome.Result == Running:
		return p.Running, 2
	case lit:
		return highlight, 1.5
	case outcome.Result != Idle && !outcome.Stale:
		return mix(p.Border, p.result(outcome.Result), 0.65), 1
	case b.Card.Problem == Error:
		return mix(p.Border, p.Error, 0.6), 1
	case b == f.marks.Hovered || b.Card.Disabled:
		return mix(p.Border, p.Muted, 0.7), 1
	}
	return p.Border, 1
}

func (b *Box) tile() Rect {
	return rectAround(Point{b.Rect.X + headHeight/2 + 1, b.Head().Center().Y}, tileSize, tileSize)
}

func (f *frame) vacancy(b *Box, p *Palette) {
	border := p.Edge
	if b == f.marks.Hovered {
		border = p.Accent
	}
	f.outline(b.Rect, cardRadius, 1, true, border)
	if f.detailed {
		f.icon("plus", b.tile(), 4, p.Muted)
		f.text(b.title, Point{b.Rect.X + titleIndent - 3, b.Rect.Center().Y}, smallStyle, p.Muted)
	}
}

func (f *frame) head(b *Box, p *Palette) {
	head, tone := b.Head(), p.Tones[b.Card.Tone]
	f.fill(b.tile(), 5, mix(p.Card, tone, 0.18))
	f.icon(b.Card.Icon, b.tile(), 3, tone)
	at := Point{head.X + titleIndent, head.Center().Y}
	if b.detail != "" {
		f.text(b.detail, at.Add(Point{Y: 8.5}), smallStyle, p.Muted)
		at.Y -= 7.5
	}
	f.text(b.title, at, titleStyle, p.Text)
	if b.Card.Link == Unlinked {
		return
	}
	ink := p.Tones[Teal]
	if b.Card.Link == Overridden {
		ink = p.Tones[Orange]
	}
	f.icon("prefab", rectAround(Point{head.right() - linkWidth + 2, head.Center().Y}, 13, 13), 0, ink)
}

// band tints a slice of the card, following its rounded corners.
func (f *frame) band(b *Box, slice Rect, c color.NRGBA) {
	f.within(slice).fill(b.Rect, cardRadius, c)
}

func (f *frame) strip(b *Box, i int, p *Palette) {
	strip, r := b.Card.Strips[i], b.stripRect(i)
	if strip.Disabled {
		p = &f.dim
	}
	tone, icon, tint := p.Tones[strip.Tone], strip.Icon, float32(0.12)
	if strip.Problem != Fine {
		tone, icon = p.problem(strip.Problem), "warning"
	}
	if h, lit := f.marks.Highlights[strip.ID]; lit {
		p, tone, icon, tint = &f.bright, f.bright.Tones[h.Tone], cmp.Or(h.Icon, icon), 0.3 // clear of its card's tint
	}
	if outcome := f.marks.Outcomes[strip.ID]; outcome.Interrupts {
		tone, tint = p.Warning, 0.35
	} else if outcome.Result == Failure {
		tone = p.Error
	}
	if outcome := f.marks.Outcomes[strip.ID]; outcome.Cursor {
		tone, tint = p.Text, 0.3
	} else if outcome.Cost != "" {
		tone, tint = p.Error, outcome.Heat*hottest
	}
	if f.marks.Selected[strip.ID] {
		tone, tint = p.Accent, 0.4
	}
	f.band(b, r, mix(p.Card, tone, tint))
	f.icon(icon, rectAround(Point{r.X + 15, r.Center().Y}, 12, 12), 0, tone)
	f.text(b.strips[i], Point{r.X + stripIndent, r.Center().Y}, smallStyle, p.Text)
}

func (f *frame) note(b *Box, p *Palette) {
	if len(b.note) == 0 {
		return
	}
	r, fill, ink := b.noteRect(), mix(p.Card, p.Canvas, 0.5), p.Muted
	if b.Card.CommentFill.A != 0 {
		fill, ink = mix(p.Card, b.Card.CommentFill, 0.3), p.Text
	}
	f.band(b, r, fill)
	for i, line := range b.note {
		f.text(line, Point{r.X + cardPadding, r.Y + notePadding + (float32(i)+0.5)*noteLine}, smallStyle, ink)
	}
}
