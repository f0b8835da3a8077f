package graph

import (
	"fmt"
	"image"
	"strings"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"github.com/espalier-bt/espalier/assets"
)

const (
	subpixels     = 3 // horizontal positions per pixel that a glyph is drawn for
	maxMaskBytes  = 16 << 20
	measuringSize = 1000
	ellipsis      = "…"
	// middleToBaseline is a share of the text's size.
	middleToBaseline = 0.36
)

type textStyle struct {
	size float32
	bold bool
}

type glyphKey struct {
	char rune
	bold bool
}

type glyph struct {
	font    *sfnt.Font
	index   sfnt.GlyphIndex
	advance float32 // for size 1
}

// A maskKey names a glyph or an icon at one size.
type maskKey struct {
	glyphKey
	icon  string
	size  int // in quarter pixels for a glyph, in pixels for an icon
	shift int
}

// fonts measures text, and caches the masks of glyphs and icons.
type fonts struct {
	regular, bold, chinese *sfnt.Font

	buffer    sfnt.Buffer
	glyphs    map[glyphKey]glyph
	masks     map[maskKey]*image.Alpha
	maskBytes int
}

func loadFonts() (*fonts, error) {
	var parsed [3]*sfnt.Font
	for i, data := range [...][]byte{assets.RegularFont, assets.BoldFont, assets.ChineseFont} {
		var err error
		if parsed[i], err = sfnt.Parse(data); err != nil {
			return nil, fmt.Errorf("embedded font: %w", err)
		}
	}
	return &fonts{
		regular: parsed[0], bold: parsed[1], chinese: parsed[2],
		glyphs: map[glyphKey]glyph{}, masks: map[maskKey]*image.Alpha{},
	}, nil
}

// glyph finds a character in the Latin font, then the Chinese one. Index 0 is a font's box for what it lacks.
func (f *fonts) glyph(key glyphKey) glyph {
	if g, ok := f.glyphs[key]; ok {
		return g
	}
	g := glyph{font: f.regular}
	if key.bold {
		g.font = f.bold
	}
	for _, candidate := range [...]*sfnt.Font{g.font, f.chinese} {
		if index, err := candidate.GlyphIndex(&f.buffer, key.char); err == nil && index != 0 {
			g.font, g.index = candidate, index
			break
		}
	}
	if advance, err := g.font.GlyphAdvance(&f.buffer, g.index, fixed.I(measuringSize), font.HintingNone); err == nil {
		g.advance = float32(advance) / 64 / measuringSize
	}
	f.glyphs[key] = g
	return g
}

func (f *fonts) width(text string, style textStyle) (width float32) {
	for _, char := range text {
		width += f.glyph(glyphKey{char, style.bold}).advance * style.size
	}
	return width
}

// fitting returns how many bytes of text fit in a width.
func (f *fonts) fitting(text string, style textStyle, width float32) int {
	for i, char := range text {
		if width -= f.glyph(glyphKey{char, style.bold}).advance * style.size; width < 0 {
			return i
		}
	}
	return len(text)
}

// cut makes one line of text, ending in an ellipsis if it is too wide.
func (f *fonts) cut(text string, style textStyle, width float32) string {
	text = strings.Map(spaceForControl, text)
	if f.fitting(text, style, width) == len(text) {
		return text
	}
	return strings.TrimSpace(text[:f.fitting(text, style, width-f.width(ellipsis, style))]) + ellipsis
}

func spaceForControl(char rune) rune {
	if unicode.IsControl(char) {
		return ' '
	}
	return char
}

// wrap breaks text into at most limit lines: at line ends, else at spaces, else anywhere.
func (f *fonts) wrap(text string, style textStyle, width float32, limit int) (lines []string) {
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		if len(lines) == limit-1 {
			return append(lines, f.cut(text, style, width))
		}
		line, _, _ := strings.Cut(text, "\n")
		end := f.fitting(line, style, width)
		if space := strings.LastIndexByte(line[:end], ' '); end < len(line) && space > end/2 {
			end = space
		}
		lines = append(lines, strings.TrimSpace(strings.Map(spaceForControl, line[:end])))
		text = text[end:]
	}
	return lines
}

// mask returns a glyph, placed relative to its origin, or an icon. What cannot be drawn is empty.
func (f *fonts) mask(key maskKey) *image.Alpha {
	if mask, ok := f.masks[key]; ok {
		return mask
	}
	var mask *image.Alpha
	var err error
	if key.icon != "" {
		mask, err = assets.Icon(key.icon, key.size)
	} else {
		mask, err = f.drawGlyph(key)
	}
	if err != nil {
		mask = &image.Alpha{}
	}
	if f.maskBytes += len(mask.Pix); f.maskBytes > maxMaskBytes {
		clear(f.masks)
		f.maskBytes = 0
	}
	f.masks[key] = mask
	return mask
}

func (f *fonts) drawGlyph(key maskKey) (*image.Alpha, error) {
	g := f.glyph(key.glyphKey)
	outline, err := g.font.LoadGlyph(&f.buffer, g.index, fixed.Int26_6(key.size*16), nil)
	if err != nil {
		return nil, err
	}
	extent := outline.Bounds()
	bounds := image.Rect(extent.Min.X.Floor(), extent.Min.Y.Floor(), extent.Max.X.Ceil()+1, extent.Max.Y.Ceil())
	origin := Point{float32(key.shift)/subpixels - float32(bounds.Min.X), -float32(bounds.Min.Y)}
	pen := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	for _, segment := range outline {
		var p [3]Point
		for i, arg := range segment.Args {
			p[i] = origin.Add(Point{float32(arg.X) / 64, float32(arg.Y) / 64})
		}
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			pen.MoveTo(p[0].X, p[0].Y)
		case sfnt.SegmentOpLineTo:
			pen.LineTo(p[0].X, p[0].Y)
		case sfnt.SegmentOpQuadTo:
			pen.QuadTo(p[0].X, p[0].Y, p[1].X, p[1].Y)
		case sfnt.SegmentOpCubeTo:
			pen.CubeTo(p[0].X, p[0].Y, p[1].X, p[1].Y, p[2].X, p[2].Y)
		}
	}
	mask := image.NewAlpha(bounds)
	if !bounds.Empty() {
		pen.Draw(mask, bounds, image.Opaque, image.Point{})
	}
	if key.bold && g.font == f.chinese {
		embolden(mask)
	}
	return mask, nil
}

// embolden stands in for the bold weight that the Chinese font lacks, by strengthening partly covered pixels.
func embolden(mask *image.Alpha) {
	for i, alpha := range mask.Pix {
		rest := 255 - int(alpha)
		mask.Pix[i] = uint8(255 - rest*rest/255)
	}
}
