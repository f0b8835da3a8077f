package graph

import "image/color"

// A surface is what a frame is drawn on: pixels, or the shapes of an SVG file. Places and sizes are in scene units.
type surface interface {
	// background covers the surface with the canvas's colour.
	background(p *Palette)
	// within returns a surface that draws only inside rect.
	within(rect Rect) surface
	fill(rect Rect, radius float32, c color.NRGBA)
	outline(rect Rect, radius, width float32, dashed bool, c color.NRGBA)
	curve(path curve, width float32, c color.NRGBA)
	line(from, to Point, width float32, c color.NRGBA)
	triangle(corners [3]Point, c color.NRGBA)
	text(text string, at Point, style textStyle, c color.NRGBA)
	icon(name string, rect Rect, margin float32, c color.NRGBA)
}
