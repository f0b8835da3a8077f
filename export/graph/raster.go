package graph

import (
	"image"
	"image/color"
)

// A raster draws shapes, given in scene units, into an opaque image.
// It fills by copying rows and computes coverage only along outlines.
type raster struct {
	img   *image.RGBA
	clip  image.Rectangle
	view  View
	fonts *fonts
}

// pixels snaps a rectangle of the scene to whole pixels, which keeps outlines sharp.
func (r *raster) pixels(rect Rect) image.Rectangle {
	const far = 1 << 24
	v := r.view.ToViewport(rect)
	snap := func(f float32) int { return round(clamp(f, -far, far)) }
	return image.Rect(snap(v.X), snap(v.Y), snap(v.right()), snap(v.bottom()))
}

func (r *raster) background(p *Palette) {
	r.fillPixels(r.clip, p.Canvas)
	step := gridStep * r.view.Zoom
	for step < gridStep*0.7 {
		step *= 2
	}
	start := func(offset float32) float32 { return clamp(offset-float32(floor(offset/step))*step, 0, step) }
	dot := max(1, round(r.view.Zoom))
	for y := start(r.view.Offset.Y); y < float32(r.clip.Max.Y); y += step {
		for x := start(r.view.Offset.X); x < float32(r.clip.Max.X); x += step {
			r.fillPixels(image.Rect(int(x), int(y), int(x)+dot, int(y)+dot), p.Grid)
		}
	}
}

func (r *raster) within(rect Rect) surface {
	inner := *r
	inner.clip = r.clip.Intersect(r.pixels(rect))
	return &inner
}

func (r *raster) blend(x, y int, c color.NRGBA, coverage float32) {
	if coverage <= 0 || !image.Pt(x, y).In(r.clip) {
		return
	}
	blendPixel(r.img.Pix[r.img.PixOffset(x, y):], c, uint32(min(coverage, 1)*255))
}

func blendPixel(pix []uint8, c color.NRGBA, alpha uint32) {
	rest := 255 - alpha
	pix[0] = uint8((uint32(c.R)*alpha + uint32(pix[0])*rest) / 255)
	pix[1] = uint8((uint32(c.G)*alpha + uint32(pix[1])*rest) / 255)
	pix[2] = uint8((uint32(c.B)*alpha + uint32(pix[2])*rest) / 255)
}

func (r *raster) fillPixels(area image.Rectangle, c color.NRGBA) {
	if area = area.Intersect(r.clip); area.Empty() {
		return
	}
	first := r.img.Pix[r.img.PixOffset(area.Min.X, area.Min.Y):][:4*area.Dx()]
	first[0], first[1], first[2], first[3] = c.R, c.G, c.B, 0xff
	for done := 4; done < len(first); done *= 2 {
		copy(first[done:], first[:done])
	}
	for y := area.Min.Y + 1; y < area.Max.Y; y++ {
		copy(r.img.Pix[r.img.PixOffset(area.Min.X, y):], first)
	}
}

// band frames a rectangle and tints it, leaving what lies there showing.
func (r *raster) band(rect Rect, c color.NRGBA) {
	const alpha = 0x20
	area := r.pixels(rect).Intersect(r.clip)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			blendPixel(r.img.Pix[r.img.PixOffset(x, y):], c, alpha)
		}
	}
	r.outline(rect, 0, 1/r.view.Zoom, false, c)
}

// fill draws a rounded rectangle.
func (r *raster) fill(rect Rect, radius float32, c color.NRGBA) {
	area := r.pixels(rect)
	corner := r.cornerSize(area, radius)
	r.fillPixels(image.Rect(area.Min.X, area.Min.Y+corner, area.Max.X, area.Max.Y-corner), c)
	r.fillPixels(image.Rect(area.Min.X+corner, area.Min.Y, area.Max.X-corner, area.Min.Y+corner), c)
	r.fillPixels(image.Rect(area.Min.X+corner, area.Max.Y-corner, area.Max.X-corner, area.Max.Y), c)
	r.corners(area, corner, corner+1, c)
}

// outline draws the border of a rounded rectangle, on its inside.
func (r *raster) outline(rect Rect, radius, width float32, dashed bool, c color.NRGBA) {
	area, thick := r.pixels(rect), max(1, round(width*r.view.Zoom))
	corner := r.cornerSize(area, radius)
	across, down := area.Dx()-2*corner, area.Dy()-2*corner
	dash := max(across, down, 1)
	if dashed {
		dash = max(2, round(4*r.view.Zoom))
	}
	for at := 0; at < across; at += 2 * dash {
		piece := image.Rect(at, 0, min(at+dash, across), thick).Add(area.Min).Add(image.Pt(corner, 0))
		r.fillPixels(piece, c)
		r.fillPixels(piece.Add(image.Pt(0, area.Dy()-thick)), c)
	}
	for at := 0; at < down; at += 2 * dash {
		piece := image.Rect(0, at, thick, min(at+dash, down)).Add(area.Min).Add(image.Pt(0, corner))
		r.fillPixels(piece, c)
		r.fillPixels(piece.Add(image.Pt(area.Dx()-thick, 0)), c)
	}
	r.corners(area, corner, thick, c)
}

func (r *raster) cornerSize(area image.Rectangle, radius float32) int {
	return min(round(radius*r.view.Zoom), area.Dx()/2, area.Dy()/2)
}

// corners draws the four quarter rings of a rounded rectangle.
func (r *raster) corners(area image.Rectangle, radius, thick int, c color.NRGBA) {
	for y := range radius {
		for x := range radius {
			depth := float32(radius) - Point{float32(radius-x) - 0.5, float32(radius-y) - 0.5}.Length()
			coverage := min(depth, float32(thick)-depth) + 0.5
			r.blend(area.Min.X+x, area.Min.Y+y, c, coverage)
			r.blend(area.Max.X-1-x, area.Min.Y+y, c, coverage)
			r.blend(area.Min.X+x, area.Max.Y-1-y, c, coverage)
			r.blend(area.Max.X-1-x, area.Max.Y-1-y, c, coverage)
		}
	}
}

func (r *raster) curve(path curve, width float32, c color.NRGBA) {
	steps := int(clamp((path.bounds().W+path.bounds().H)*r.view.Zoom/4, 2, 40))
	from := path[0]
	for i := 1; i <= steps; i++ {
		to := path.at(float32(i) / float32(steps))
		r.line(from, to, width, c)
		from = to
	}
}

// line walks the longer axis, and leaves out the last step so that joined lines do not darken where they meet.
func (r *raster) line(from, to Point, width float32, c color.NRGBA) {
	a, b := r.view.point(from), r.view.point(to)
	lo, hi := r.clip.Min.X, r.clip.Max.X
	steep := abs(b.Y-a.Y) > abs(b.X-a.X)
	if steep {
		a, b, lo, hi = Point{a.Y, a.X}, Point{b.Y, b.X}, r.clip.Min.Y, r.clip.Max.Y
	}
	if a.X > b.X {
		a, b = b, a
	}
	slope := (b.Y - a.Y) / max(b.X-a.X, 1e-6)
	reach := max(width*r.view.Zoom, 1) / 2 * Point{1, slope}.Length()
	for x, end := round(max(a.X, float32(lo))), round(min(b.X, float32(hi))); x < end; x++ {
		middle := a.Y + (float32(x)+0.5-a.X)*slope
		for y := floor(middle - reach); y <= floor(middle+reach); y++ {
			coverage := min(float32(y+1), middle+reach) - max(float32(y), middle-reach)
			if steep {
				r.blend(y, x, c, coverage)
			} else {
				r.blend(x, y, c, coverage)
			}
		}
	}
}

// triangle fills a small triangle whose corners are given clockwise.
func (r *raster) triangle(corners [3]Point, c color.NRGBA) {
	area := r.pixels(curve{corners[0], corners[1], corners[2], corners[0]}.bounds()).Inset(-1).Intersect(r.clip)
	var outward [3]Point
	for i := range corners {
		outward[i] = corners[(i+1)%3].Sub(corners[i]).unit().left()
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			coverage := float32(1)
			for i, corner := range corners {
				d := Point{float32(x) + 0.5, float32(y) + 0.5}.Sub(r.view.point(corner))
				coverage = min(coverage, 0.5-d.X*outward[i].X-d.Y*outward[i].Y)
			}
			r.blend(x, y, c, coverage)
		}
	}
}

func (r *raster) stamp(mask *image.Alpha, at image.Point, c color.NRGBA) {
	area := mask.Rect.Add(at).Intersect(r.clip)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := r.img.Pix[r.img.PixOffset(area.Min.X, y):]
		for i, alpha := range mask.Pix[mask.PixOffset(area.Min.X-at.X, y-at.Y):][:area.Dx()] {
			if alpha != 0 {
				blendPixel(row[4*i:], c, uint32(alpha))
			}
		}
	}
}

// text draws one line that starts at the point and is centred on its height.
func (r *raster) text(text string, at Point, style textStyle, c color.NRGBA) {
	size, pen := style.size*r.view.Zoom, r.view.point(at)
	baseline := round(pen.Y + size*middleToBaseline)
	for _, char := range text {
		key, x := glyphKey{char, style.bold}, floor(pen.X)
		shift := int((pen.X - float32(x)) * subpixels)
		r.stamp(r.fonts.mask(maskKey{glyphKey: key, size: round(size * 4), shift: shift}), image.Pt(x, baseline), c)
		pen.X += r.fonts.glyph(key).advance * size
	}
}

// icon draws an icon in the middle of a rectangle, leaving a margin around it.
func (r *raster) icon(name string, rect Rect, margin float32, c color.NRGBA) {
	area := r.pixels(rect)
	size := min(area.Dx(), area.Dy()) - 2*round(margin*r.view.Zoom)
	if name != "" && size > 2 {
		at := area.Min.Add(area.Size().Sub(image.Pt(size, size)).Div(2))
		r.stamp(r.fonts.mask(maskKey{icon: name, size: size}), at, c)
	}
}
