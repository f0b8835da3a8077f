package graph

import "image/color"

// A Highlight sets a card, a strip or a transition apart, for any reason that is not a run's: coverage, a difference, a conflict.
type Highlight struct {
	// Name says what it means in a word, for those who cannot see the picture.
	Name string
	Tone Tone
	// Icon names the glyph of its badge, so that it does not rest on colour alone.
	Icon string
	// Tip is for the item's tooltip.
	Tip string
}

// highlight returns the colour of an item's highlight, if it has one.
func (f *frame) highlight(id int) (c color.NRGBA, lit bool) {
	h, lit := f.marks.Highlights[id]
	return f.bright.Tones[h.Tone], lit
}

// highlighted tints a palette's cards. From afar the tint is all that shows, so it is stronger.
func (f *frame) highlighted(p *Palette, id int) *Palette {
	c, lit := f.highlight(id)
	if !lit {
		return p
	}
	tinted := *p
	if IsGhost(id) { // faded, but still to be read
		tinted.Text, tinted.Muted = mix(f.bright.Text, f.bright.Muted, 0.5), f.bright.Muted
	}
	if tinted.Card = mix(p.Card, c, 0.18); !f.detailed {
		tinted.Card = c
	}
	return &tinted
}

// highlightBadge takes the bottom right corner.
func (f *frame) highlightBadge(b *Box) {
	f.highlightAt(Point{b.Rect.right() - 1, b.Rect.bottom() - 1}, b.Card.ID)
}

func (f *frame) highlightAt(center Point, id int) {
	if h := f.marks.Highlights[id]; h.Icon != "" {
		f.badge(center, h.Icon, f.bright.Tones[h.Tone])
	}
}

// firstGhost lies far below the id of any node.
const firstGhost = -1 << 30

// GhostID numbers the items that are only for show, such as a node that has been removed.
// They can be pointed at, but not selected, dragged or dropped on.
func GhostID(n int) int { return firstGhost - n }

// IsGhost reports whether an id is one that [GhostID] gives.
func IsGhost(id int) bool { return id <= firstGhost }

// real reports whether the card stands for a node.
func (c *Card) real() bool { return !c.Vacant && !IsGhost(c.ID) }
