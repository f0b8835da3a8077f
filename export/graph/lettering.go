package graph

import (
	"image"
	"image/color"
)

// Write draws a line of text, for a picture that is no graph. It starts at a pixel and is centred on its height.
func (p *Painter) Write(img *image.RGBA, text string, at Point, size float32, bold bool, c color.NRGBA) {
	r := raster{img: img, clip: img.Rect, view: View{Zoom: 1}, fonts: p.fonts}
	r.text(text, at, textStyle{size, bold}, c)
}

// Measure cuts a line of text to a width, and says how wide it then is.
func (p *Painter) Measure(text string, size float32, bold bool, most float32) (line string, width float32) {
	line = p.fonts.cut(text, textStyle{size, bold}, most)
	return line, p.fonts.width(line, textStyle{size, bold})
}
