package graph

import (
	"image"
	"image/color"
)

const (
	gridStep   = 24
	detailZoom = 0.3 // below it text is unreadable, and cards are plain boxes
	cullMargin = 12  // room for badges and glows around a card
	arrowHead  = 9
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
	r := &raster{img: img, clip: img.Rect, view: view, fonts: p.fonts}
	f := frame{
		surface: r, fonts: p.fonts, view: view,
		marks: marks, bright: palette, dim: palette.faded(),
		seen:     Rect{corner.X, corner.Y, size.X, size.Y}.grown(cullMargin),
		detailed: view.Zoom >= detailZoom,
	}
	f.scene(s)
	if marks.Band != nil {
		r.band(*marks.Band, palette.Accent)
	}
}

func (f *frame) scene(s *Scene) {
	f.background(&f.bright)
	boxes := s.touching(f.seen)
	f.edges(boxes)
	for _, a := range s.Arrows {
		f.arrow(a)
	}
	for _, b := range boxes {
		if b.Rect.grown(max(b.roleWidth+roleGap, b.foldWidth)).Overlaps(f.seen) {
			f.card(b)
		}
	}
	f.machine(s)
	f.gestures(s.Flow)
}

func (f *frame) palette(faded bool) *Palette {
	if faded {
		return &f.dim
	}
	return &f.bright
}

func (f *frame) outcome(b *Box) Outcome {
	if b.Card.Vacant {
		return Outcome{}
	}
	return f.marks.Outcomes[b.Card.ID]
}

func (f *frame) pill(r Rect, text string, ink, border color.NRGBA) {
	f.fill(r, r.H/2, f.bright.Canvas)
	f.outline(r, r.H/2, 1, false, border)
	f.text(text, Point{r.X + labelPadding, r.Center().Y}, smallStyle, ink)
}
