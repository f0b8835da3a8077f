package graph

// The measures of a card, in scene units.
const (
	headHeight    = 32
	detailHeight  = 10 // what a second line adds
	stripHeight   = 20
	noteLine      = 15
	notePadding   = 4
	maxNoteLines  = 3
	cardRadius    = 6
	cardPadding   = 10
	tileSize      = 22
	titleIndent   = 35
	stripIndent   = 26
	linkWidth     = 17
	maxTextWidth  = 320
	minNoteWidth  = 150
	labelHeight   = 18
	labelPadding  = 7
	maxLabelWidth = 190
)

var (
	titleStyle = textStyle{size: 13, bold: true}
	smallStyle = textStyle{size: 11}
)

// A face is a card's text, cut to fit, and where its parts lie from the top.
type face struct {
	title, detail string
	strips        []string
	stripTops     []float32
	note          []string
	headTop       float32
	headHeight    float32
	roleWidth     float32
	fold          string // counts the cards that a folded one hides
	foldWidth     float32
	foldProblem   Problem
}

// newBox measures a card. The box is still at the origin.
func newBox(c *Card, f *fonts) *Box {
	b := &Box{Card: c, faded: c.Disabled}
	if c.Role != "" {
		b.roleWidth = f.width(c.Role, smallStyle) + 2*labelPadding
	}
	b.measureHead(f)
	b.measureStrips(f)
	b.measureNote(f)
	return b
}

func (b *Box) measureHead(f *fonts) {
	c := b.Card
	style := titleStyle
	if c.Vacant {
		style = smallStyle
	}
	b.title, b.detail = f.cut(c.Title, style, maxTextWidth), f.cut(c.Detail, smallStyle, maxTextWidth)
	b.Rect.W = titleIndent + max(f.width(b.title, style), f.width(b.detail, smallStyle)) + cardPadding + 2
	if c.Link != Unlinked {
		b.Rect.W += linkWidth
	}
	b.headHeight = headHeight
	if b.detail != "" {
		b.headHeight += detailHeight
	}
}

func (b *Box) measureStrips(f *fonts) {
	b.strips, b.stripTops = make([]string, len(b.Card.Strips)), make([]float32, len(b.Card.Strips))
	stack := func(above bool) {
		for i, strip := range b.Card.Strips {
			if strip.Above == above {
				b.strips[i], b.stripTops[i] = f.cut(strip.Text, smallStyle, maxTextWidth), b.Rect.H
				b.Rect.W = max(b.Rect.W, stripIndent+f.width(b.strips[i], smallStyle)+cardPadding)
				b.Rect.H += stripHeight
			}
		}
	}
	stack(true)
	b.headTop = b.Rect.H
	b.Rect.H += b.headHeight
	stack(false)
}

func (b *Box) measureNote(f *fonts) {
	b.note = f.wrap(b.Card.Comment, smallStyle, max(b.Rect.W-2*cardPadding, minNoteWidth), maxNoteLines)
	for _, line := range b.note {
		b.Rect.W = max(b.Rect.W, f.width(line, smallStyle)+2*cardPadding)
	}
	b.Rect.H += b.noteHeight()
}

func (b *Box) noteHeight() float32 {
	if len(b.note) == 0 {
		return 0
	}
	return float32(len(b.note))*noteLine + 2*notePadding
}

// Head returns the part of the card that holds its icon and title.
func (b *Box) Head() Rect { return Rect{b.Rect.X, b.Rect.Y + b.headTop, b.Rect.W, b.headHeight} }

func (b *Box) stripRect(i int) Rect {
	return Rect{b.Rect.X, b.Rect.Y + b.stripTops[i], b.Rect.W, stripHeight}
}

func (b *Box) noteRect() Rect {
	return Rect{b.Rect.X, b.Rect.bottom() - b.noteHeight(), b.Rect.W, b.noteHeight()}
}
