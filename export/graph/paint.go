package graph

import (
	"image"
	"image/color"
)

const (
	gridStep    = 24
	detailZoom  = 0.3 // below it text is unreadable, and cards are plain boxes
	cullMargin  = 12  // room for badges and glows around a card
	edgeWidth   = 1.4
	activeWidth = 2.4
	arrowHead   = 9
)

// A Painter lays out and paints scenes. It caches glyphs, so keep one and use it from one goroutine.
type Painter struct {
	fonts *fonts
}

// NewPainter loads the embedded fonts.
func NewPainter() (*Painter, error) {
	f, err := loadFonts()
	if err != nil {
		return nil, err
	}
	return &Painter{fonts: f}, nil
}

// A frame is one paint in progress.
type frame struct {
	surface
	fonts       *fonts
	view        View
	marks       Marks
	bright, dim Palette
	seen        Rect
	detailed    bool
}

// Paint covers img with the part of the scene that the view shows.
func (p *Painter) Paint(img *image.RGBA, s *Scene, view View, palette Palette, marks Marks) {
	corner, size := view.ToScene(Point{}), Point{float32(img.Rect.Dx()), float32(img.Rect.Dy())}.Mul(1/view.Zoom)
	f := frame{
		surface: &raster{img: img, clip: img.Rect, view: view, fonts: p.fonts}, fonts: p.fonts, view: view,
		marks: marks, bright: palette, dim: palette.faded(),
		seen:     Rect{corner.X, corner.Y, size.X, size.Y}.grown(cullMargin),
		detailed: view.Zoom >= detailZoom,
	}
	f.scene(s)
}

func (f *frame) scene(s *Scene) {
	f.background(&f.bright)
	f.edges(s)
	for _, a := range s.Arrows {
		f.arrow(a)
	}
	for _, b := range s.Boxes {
		if b.Rect.grown(b.roleWidth + roleGap).Overlaps(f.seen) {
			f.card(b)
		}
	}
	f.machine(s)
	if f.marks.Drop != nil {
		f.dropMark(*f.marks.Drop)
	}
}

func (f *frame) palette(faded bool) *Palette {
	if faded {
		return &f.dim
	}
	return &f.bright
}

// edges draws the path of the latest tick last, so that it lies on top.
func (f *frame) edges(s *Scene) {
	var taken, running []*Box
	for _, b := range s.Boxes {
		if b.Parent == nil || !b.edge().bounds().union(b.Rect).Overlaps(f.seen) {
			continue
		}
		switch outcome := f.outcome(b); {
		case outcome.Result == Running:
			running = append(running, b)
		case outcome.Result != Idle && !outcome.Stale:
			taken = append(taken, b)
		default:
			f.edge(b, edgeWidth, f.palette(b.faded || b.Card.Vacant).Edge)
		}
	}
	for _, b := range taken {
		c := f.bright.result(f.outcome(b).Result)
		f.edge(b, edgeWidth, mix(f.bright.Edge, c, 0.6))
	}
	for _, b := range running {
		f.edge(b, activeWidth, f.bright.Running)
	}
}

func (f *frame) outcome(b *Box) Outcome {
	if b.Card.Vacant {
		return Outcome{}
	}
	return f.marks.Outcomes[b.Card.ID]
}

func (f *frame) edge(b *Box, width float32, c color.NRGBA) {
	path := b.edge()
	f.curve(path, width, c)
	f.line(path[3], b.inlet(), width, c)
}

func (f *frame) pill(r Rect, text string, ink, border color.NRGBA) {
	f.fill(r, r.H/2, f.bright.Canvas)
	f.outline(r, r.H/2, 1, false, border)
	f.text(text, Point{r.X + labelPadding, r.Center().Y}, smallStyle, ink)
}

func (f *frame) dropMark(d DropMark) {
	const bar, away = 4, siblingGap / 2
	c, r := f.bright.Accent, d.Box.Rect
	if d.Refused {
		c = f.bright.Error
	}
	switch d.Zone {
	case Onto:
		f.outline(r.grown(away), cardRadius+away, 2, false, c)
	case Before:
		f.fill(rectAround(Point{r.Center().X, r.Y - away}, r.W+2*away, bar), bar/2, c)
	case After:
		f.fill(rectAround(Point{r.Center().X, r.bottom() + away}, r.W+2*away, bar), bar/2, c)
	case Around:
		f.fill(rectAround(Point{r.X - away, r.Center().Y}, bar, r.H+2*away), bar/2, c)
	}
}
