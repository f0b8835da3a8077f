package graph

import (
	"image"
	"image/draw"
)

const (
	minimapWidth, minimapHeight = 168, 116
	minimapMargin               = 8
	minimapPadding              = 6
)

// A Minimap is a small picture of a whole scene, in a corner of a viewport.
type Minimap struct {
	Frame Rect // in the viewport
	View  View // from the scene to the viewport
}

// Minimap places a minimap at the bottom right of a viewport. There is none if it would crowd the viewport,
// or while the view shows everything.
func (s *Scene) Minimap(view View, size Point) (Minimap, bool) {
	whole, viewport := view.ToViewport(s.Bounds), Rect{W: size.X, H: size.Y}
	if len(s.Boxes) == 0 || whole.union(viewport).W < size.X+1 && whole.union(viewport).H < size.Y+1 ||
		size.X < 2*minimapWidth || size.Y < 2*minimapHeight {
		return Minimap{}, false
	}
	frame := Rect{size.X - minimapWidth - minimapMargin, size.Y - minimapHeight - minimapMargin, minimapWidth, minimapHeight}
	inner := frame.grown(-minimapPadding)
	zoom := min(inner.W/s.Bounds.W, inner.H/s.Bounds.H, 0.25)
	return Minimap{frame, View{inner.Center().Sub(s.Bounds.Center().Mul(zoom)), zoom}}, true
}

// A thumbnail is a minimap's cards, which are drawn once for a scene so that panning does not cost its size.
type thumbnail struct {
	img     *image.RGBA
	palette Palette
}

// PaintMinimap draws a minimap over a painted image, with a frame around what the view shows.
// The map and the view are in units of which each takes density pixels.
func (p *Painter) PaintMinimap(img *image.RGBA, s *Scene, m Minimap, view View, density float32, palette Palette) {
	r := &raster{img: img, clip: img.Rect, view: View{Zoom: density}}
	area := r.pixels(m.Frame)
	r.clip = r.clip.Intersect(area)
	if t := s.thumbnail; t.img == nil || t.img.Rect != area || t.palette != palette {
		s.thumbnail = thumbnail{s.drawThumbnail(area, m.View.Scaled(density), &palette), palette}
	}
	draw.Draw(img, area, s.thumbnail.img, area.Min, draw.Src)
	size := Point{float32(img.Rect.Dx()), float32(img.Rect.Dy())}.Mul(1 / density)
	seen := m.View.ToViewport(Spanning(view.ToScene(Point{}), view.ToScene(size))).grown(1)
	r.band(seen, palette.Accent)
	r.outline(m.Frame, 0, 1, false, palette.Border)
}

func (s *Scene) drawThumbnail(area image.Rectangle, view View, p *Palette) *image.RGBA {
	r := &raster{img: image.NewRGBA(area), clip: area, view: view}
	r.fillPixels(area, mix(p.Canvas, p.Card, 0.6))
	for _, b := range s.Boxes {
		if b.Parent != nil {
			r.line(b.Parent.Outlet(), b.Inlet(), 1, p.Border)
		}
	}
	for _, a := range s.Arrows {
		r.line(a.From.Rect.Center(), a.To.Rect.Center(), 1, p.Border)
	}
	for _, b := range s.Boxes {
		c, spot := mix(p.Card, p.Tones[b.Card.Tone], 0.7), r.pixels(b.Rect)
		if b.Card.Problem == Error {
			c = p.Error
		} else if b.faded || b.Card.Vacant {
			c = p.Border
		}
		r.fillPixels(spot.Union(image.Rectangle{spot.Min, spot.Min.Add(image.Pt(1, 1))}), c)
	}
	return r.img
}
