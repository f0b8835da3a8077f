package arenaview

import (
	"image"
	"image/color"
	"math"

	"github.com/espalier-bt/espalier/export/graph"
)

const (
	textSize     = 11
	widestText   = 150
	captionDepth = 18
)

// A brush paints smooth shapes. Places and sizes are in the widget's units.
type brush struct {
	img     *image.RGBA
	density float32
	letters *graph.Painter
}

func pt(x, y float32) graph.Point { return graph.Point{X: x, Y: y} }

func dot(p, q graph.Point) float32 { return p.X*q.X + p.Y*q.Y }

func abs(v float32) float32 { return max(v, -v) }

// direction returns the step of length 1 on the screen for a heading on the ground.
func direction(heading float64) graph.Point {
	sin, cos := math.Sincos(heading * math.Pi / 180)
	return pt(float32(cos), float32(-sin))
}

// shape tints the pixels near a centre by their distance from an outline, which is negative inside it.
func (b brush) shape(centre, reach graph.Point, c color.NRGBA, opacity float32, distance func(graph.Point) float32) {
	const far = 1 << 20
	pixel := func(v float32) int { return int(max(-far, min(v*b.density, far))) }
	area := image.Rect(pixel(centre.X-reach.X), pixel(centre.Y-reach.Y), pixel(centre.X+reach.X), pixel(centre.Y+reach.Y)).Inset(-2).Intersect(b.img.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			offset := pt(float32(x)+0.5, float32(y)+0.5).Mul(1 / b.density).Sub(centre)
			if cover := min(0.5-distance(offset)*b.density, 1) * opacity; cover > 0 {
				pix := b.img.Pix[b.img.PixOffset(x, y):]
				for i, part := range [...]uint8{c.R, c.G, c.B} {
					pix[i] = uint8(float32(pix[i]) + (float32(part)-float32(pix[i]))*cover + 0.5)
				}
			}
		}
	}
}

func (b brush) disc(centre graph.Point, radius float32, c color.NRGBA, opacity float32) {
	b.shape(centre, pt(radius, radius), c, opacity, func(p graph.Point) float32 { return p.Length() - radius })
}

// arc draws a share of a ring, clockwise from the top.
func (b brush) arc(centre graph.Point, radius, width, share float32, c color.NRGBA, opacity float32) {
	b.shape(centre, pt(radius+width, radius+width), c, opacity, func(p graph.Point) float32 {
		if share < 1 && 0.5-float32(math.Atan2(float64(p.X), float64(p.Y)))/(2*math.Pi) > share {
			return 1
		}
		return abs(p.Length()-radius) - width/2
	})
}

func (b brush) diamond(centre graph.Point, radius float32, c color.NRGBA) {
	b.shape(centre, pt(radius, radius), c, 1, func(p graph.Point) float32 { return (abs(p.X) + abs(p.Y) - radius) / math.Sqrt2 })
}

// sector returns the distance from a slice of a disc, which points along a direction.
func sector(along graph.Point, radius float32, degrees float64) func(graph.Point) float32 {
	side, across := direction(-min(degrees, 360)/2), pt(-along.Y, along.X)
	return func(p graph.Point) float32 {
		p = pt(dot(p, along), abs(dot(p, across)))
		flank := p.Sub(side.Mul(max(dot(p, side), 0))).Length()
		if degrees >= 360 {
			return p.Length() - radius
		} else if p.Y*side.X < p.X*side.Y {
			flank = -flank
		}
		return max(p.Length()-radius, flank)
	}
}

func (b brush) cone(apex, along graph.Point, radius float32, degrees float64, c color.NRGBA) {
	distance := sector(along, radius, degrees)
	b.shape(apex, pt(radius, radius), c, 0.12, distance)
	b.shape(apex, pt(radius, radius), c, 0.45, func(p graph.Point) float32 { return abs(distance(p)) - 0.5 })
}

// pointer draws an arrowhead with its tip at a point.
func (b brush) pointer(tip, along graph.Point, length float32, c color.NRGBA) {
	b.shape(tip, pt(length, length), c, 1, sector(along.Mul(-1), length, 70))
}

// dashes joins two points. They are counted from the second, so that they stand still while the first moves.
func (b brush) dashes(from, to graph.Point, c color.NRGBA) {
	const period, dash = 9, 4
	way := from.Sub(to)
	length := max(way.Length(), 1)
	along := way.Mul(1 / length)
	b.shape(to.Add(way.Mul(0.5)), pt(abs(way.X)/2, abs(way.Y)/2), c, 0.8, func(p graph.Point) float32 {
		gone, aside := dot(p, along)+length/2, abs(dot(p, pt(-along.Y, along.X)))-0.7
		return max(aside, -gone, gone-length, abs(gone-period*float32(int(gone/period))-period/2)-dash/2)
	})
}

// box fills a rectangle with round corners.
func (b brush) box(centre, half graph.Point, radius float32, c color.NRGBA, opacity float32) {
	b.shape(centre, half, c, opacity, func(p graph.Point) float32 {
		q := pt(abs(p.X)-half.X+radius, abs(p.Y)-half.Y+radius)
		return pt(max(q.X, 0), max(q.Y, 0)).Length() + min(max(q.X, q.Y), 0) - radius
	})
}

// label writes text about a point.
func (b brush) label(text string, centre graph.Point, bold bool, c color.NRGBA) {
	line, width := b.letters.Measure(text, textSize, bold, widestText)
	b.letters.Write(b.img, line, centre.Sub(pt(width/2, 0)).Mul(b.density), textSize*b.density, bold, c)
}

// caption is a label on a pill.
func (b brush) caption(text string, centre graph.Point, ink, border, back color.NRGBA) {
	_, width := b.letters.Measure(text, textSize, false, widestText)
	half := pt(width/2+8, captionDepth/2)
	b.box(centre, half, half.Y, border, 1)
	b.box(centre, half.Sub(pt(1, 1)), half.Y-1, back, 1)
	b.label(text, centre, false, ink)
}
