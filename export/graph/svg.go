package graph

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"strings"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/espalier-bt/espalier/assets"
)

// SVG draws a part of the scene as an SVG file, with the same strokes as [Painter.Paint].
// Letters are outlines, so that no font is needed to view it; under them lies text to search and copy.
func (p *Painter) SVG(s *Scene, part Rect, palette Palette) []byte {
	file := &svgFile{fonts: p.fonts, part: part, defined: map[string]bool{}}
	f := frame{surface: svgSurface{svgFile: file}, fonts: p.fonts, view: View{Zoom: 1}, bright: palette, dim: palette.faded(), seen: part, detailed: true}
	f.scene(s)
	return fmt.Appendf(nil, `<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="%.0f" height="%.0f" viewBox="%.2f %.2f %.2f %.2f" font-family="Noto Sans, Noto Sans CJK SC, sans-serif">
<defs>
%s</defs>
%s</svg>
`, part.W, part.H, part.X, part.Y, part.W, part.H, file.definitions.Bytes(), file.shapes.Bytes())
}

type svgFile struct {
	fonts               *fonts
	part                Rect
	definitions, shapes bytes.Buffer
	defined             map[string]bool
}

// define writes what an id stands for, on its first use.
func (f *svgFile) define(id string, element func() string) string {
	if !f.defined[id] {
		f.defined[id] = true
		f.definitions.WriteString(element() + "\n")
	}
	return id
}

type svgSurface struct {
	*svgFile
	clip string // the id of a clip path, if any
}

func (s svgSurface) add(format string, args ...any) {
	shape := fmt.Sprintf(format, args...)
	if s.clip != "" {
		shape = fmt.Sprintf(`<g clip-path="url(#%s)">%s</g>`, s.clip, shape)
	}
	s.shapes.WriteString(shape + "\n")
}

func hex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func svgRect(r Rect, radius float32) string {
	return fmt.Sprintf(`rect x="%.2f" y="%.2f" width="%.2f" height="%.2f" rx="%.2f"`, r.X, r.Y, max(r.W, 0), max(r.H, 0), max(0, min(radius, r.W/2, r.H/2)))
}

func (s svgSurface) background(p *Palette) { s.fill(s.part, 0, p.Canvas) }

func (s svgSurface) within(rect Rect) surface {
	id := fmt.Sprintf("clip%d", len(s.defined))
	s.clip = s.define(id, func() string { return fmt.Sprintf(`<clipPath id="%s"><%s/></clipPath>`, id, svgRect(rect, 0)) })
	return s
}

func (s svgSurface) fill(rect Rect, radius float32, c color.NRGBA) {
	s.add(`<%s fill="%s"/>`, svgRect(rect, radius), hex(c))
}

func (s svgSurface) outline(rect Rect, radius, width float32, dashed bool, c color.NRGBA) {
	dashes := ""
	if dashed {
		dashes = ` stroke-dasharray="4"`
	}
	s.add(`<%s fill="none" stroke="%s" stroke-width="%g"%s/>`, svgRect(rect.grown(-width/2), radius-width/2), hex(c), width, dashes)
}

func svgPoints(points ...Point) string {
	pairs := make([]string, len(points))
	for i, p := range points {
		pairs[i] = fmt.Sprintf("%.2f %.2f", p.X, p.Y)
	}
	return strings.Join(pairs, " ")
}

func (s svgSurface) curve(path curve, width float32, c color.NRGBA) {
	s.add(`<path d="M%sC%s" fill="none" stroke="%s" stroke-width="%g"/>`, svgPoints(path[0]), svgPoints(path[1:]...), hex(c), width)
}

func (s svgSurface) line(from, to Point, width float32, c color.NRGBA) {
	if from != to {
		s.add(`<path d="M%s" stroke="%s" stroke-width="%g"/>`, svgPoints(from, to), hex(c), width)
	}
}

func (s svgSurface) triangle(corners [3]Point, c color.NRGBA) {
	s.add(`<path d="M%sZ" fill="%s"/>`, svgPoints(corners[:]...), hex(c))
}

func (s svgSurface) text(text string, at Point, style textStyle, c color.NRGBA) {
	if text == "" {
		return
	}
	var letters, escaped strings.Builder
	var pen float32
	for _, char := range text {
		key := glyphKey{char, style.bold}
		if char != ' ' {
			id := fmt.Sprintf("%t%x", style.bold, char)
			fmt.Fprintf(&letters, `<use xlink:href="#%s" x="%.0f"/>`, s.define(id, func() string { return s.glyphPath(id, key) }), pen)
		}
		pen += s.fonts.glyph(key).advance * measuringSize
	}
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder takes all
	scale, baseline := style.size/measuringSize, at.Y+style.size*middleToBaseline
	s.add(`<g transform="translate(%.2f %.2f) scale(%g)" color="%s" fill="currentColor">%s</g>`, at.X, baseline, scale, hex(c), &letters)
	s.add(`<text x="%.2f" y="%.2f" font-size="%g" textLength="%.2f" fill-opacity="0">%s</text>`, at.X, baseline, style.size, pen*scale, &escaped)
}

func (s svgSurface) glyphPath(id string, key glyphKey) string {
	commands := map[sfnt.SegmentOp]struct {
		letter string
		points int
	}{sfnt.SegmentOpMoveTo: {"M", 1}, sfnt.SegmentOpLineTo: {"L", 1}, sfnt.SegmentOpQuadTo: {"Q", 2}, sfnt.SegmentOpCubeTo: {"C", 3}}
	g := s.fonts.glyph(key)
	outline, _ := g.font.LoadGlyph(&s.fonts.buffer, g.index, fixed.I(measuringSize), nil) // what cannot be drawn is empty
	var path strings.Builder
	for _, segment := range outline {
		path.WriteString(commands[segment.Op].letter)
		for _, p := range segment.Args[:commands[segment.Op].points] {
			fmt.Fprintf(&path, "%d %d ", p.X.Round(), p.Y.Round())
		}
	}
	weight := ""
	if key.bold && g.font == s.fonts.chinese { // which has no bold
		weight = ` stroke="currentColor" stroke-width="20"`
	}
	return fmt.Sprintf(`<path id="%s" d="%s"%s/>`, id, &path, weight)
}

func (s svgSurface) icon(name string, rect Rect, margin float32, c color.NRGBA) {
	source, err := assets.IconSVG(name)
	if err != nil { // as on the canvas, it stays blank
		return
	}
	id := s.define("icon-"+name, func() string {
		return strings.NewReplacer(`<svg `, `<symbol id="icon-`+name+`" `, `</svg>`, `</symbol>`, `"#000"`, `"currentColor"`).Replace(strings.TrimSpace(string(source)))
	})
	size := max(0, min(rect.W, rect.H)-2*margin)
	r := rectAround(rect.Center(), size, size)
	s.add(`<use xlink:href="#%s" x="%.2f" y="%.2f" width="%.2f" height="%.2f" color="%s"/>`, id, r.X, r.Y, size, size, hex(c))
}
