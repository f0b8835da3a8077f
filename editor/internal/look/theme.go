// Package look is the editor's theme: colours, compact sizes, fonts and icons.
package look

import (
	"image/color"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/export/graph"
)

// Colours that Fyne has no name for.
const (
	Muted   fyne.ThemeColorName = "muted"
	Running fyne.ThemeColorName = "running"
	Canvas  fyne.ThemeColorName = "canvas"
)

// Tone names the colour of a family of nodes.
func Tone(t graph.Tone) fyne.ThemeColorName {
	return fyne.ThemeColorName("tone" + strconv.Itoa(int(t)))
}

// Problem names the colour of a problem.
func Problem(level graph.Problem) fyne.ThemeColorName {
	if level == graph.Error {
		return theme.ColorNameError
	}
	return theme.ColorNameWarning
}

type editorTheme struct {
	variant fyne.ThemeVariant
	palette graph.Palette
	colors  map[fyne.ThemeColorName]color.Color
	font    fyne.Resource
}

// Dark returns the dark theme.
func Dark() fyne.Theme {
	return newTheme(theme.VariantDark, graph.Dark(), color.NRGBA{R: 0x1e, G: 0x21, B: 0x28, A: 0xff})
}

// Light returns the light theme.
func Light() fyne.Theme {
	p := graph.Light()
	t := newTheme(theme.VariantLight, p, color.NRGBA{R: 0xfb, G: 0xfb, B: 0xfd, A: 0xff})
	// Cards are white here, so bars and buttons stand out by being darker than their panel, not lighter.
	t.colors[theme.ColorNameHeaderBackground] = color.NRGBA{R: 0xe6, G: 0xe9, B: 0xee, A: 0xff}
	t.colors[theme.ColorNameButton] = color.NRGBA{R: 0xdf, G: 0xe3, B: 0xea, A: 0xff}
	t.colors[theme.ColorNameMenuBackground], t.colors[theme.ColorNameInputBackground] = p.Card, p.Card
	t.colors[theme.ColorNameShadow] = color.NRGBA{R: p.Text.R, G: p.Text.G, B: p.Text.B, A: 0x30}
	return t
}

// newTheme derives the colours of the panels from the canvas's, so that the two always agree.
func newTheme(variant fyne.ThemeVariant, p graph.Palette, panel color.NRGBA) *editorTheme {
	colors := map[fyne.ThemeColorName]color.Color{
		Muted: p.Muted, Running: p.Running, Canvas: p.Canvas,

		theme.ColorNameBackground:          panel,
		theme.ColorNameHeaderBackground:    p.Card,
		theme.ColorNameMenuBackground:      p.Border,
		theme.ColorNameOverlayBackground:   p.Card,
		theme.ColorNameButton:              p.Border,
		theme.ColorNameDisabledButton:      p.Grid,
		theme.ColorNameInputBackground:     p.Canvas,
		theme.ColorNameInputBorder:         p.Border,
		theme.ColorNameSeparator:           translucent(p.Muted, 0x48),
		theme.ColorNameForeground:          nearlyOpaque(p.Text),
		theme.ColorNameForegroundOnPrimary: p.Canvas,
		theme.ColorNamePlaceHolder:         p.Muted,
		theme.ColorNameDisabled:            translucent(p.Muted, 0xa0),
		theme.ColorNamePrimary:             p.Accent,
		theme.ColorNameHyperlink:           p.Accent,
		theme.ColorNameSuccess:             p.Success,
		theme.ColorNameWarning:             p.Warning,
		theme.ColorNameError:               p.Error,
		theme.ColorNameFocus:               translucent(p.Accent, 0x50),
		theme.ColorNameSelection:           translucent(p.Accent, 0x40),
		theme.ColorNameHover:               translucent(p.Text, 0x14),
		theme.ColorNameScrollBar:           translucent(p.Muted, 0x80),
		theme.ColorNameScrollBarBackground: color.Transparent,
		theme.ColorNameShadow:              color.NRGBA{A: 0x66},
	}
	for tone, c := range p.Tones {
		colors[Tone(graph.Tone(tone))] = c
	}
	return &editorTheme{variant, p, colors, fyne.NewStaticResource("chinese.otf", assets.ChineseFont)}
}

func translucent(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

// nearlyOpaque avoids an overflow in Fyne that makes the shortcuts in menus invisible when the text is opaque.
func nearlyOpaque(c color.NRGBA) color.Color {
	r, g, b, _ := c.RGBA()
	return color.RGBA64{R: uint16(r), G: uint16(g), B: uint16(b), A: 0xffc9}
}

// Palette returns the canvas colours of the theme in use.
func Palette() graph.Palette {
	if t, ok := theme.Current().(*editorTheme); ok {
		return t.palette
	}
	return graph.Dark()
}

func (t *editorTheme) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	if c, ok := t.colors[name]; ok {
		return c
	}
	return theme.DefaultTheme().Color(name, t.variant)
}

// Font gives the Chinese font. Fyne takes Latin letters, which it lacks, from its own fonts in the right style.
func (t *editorTheme) Font(style fyne.TextStyle) fyne.Resource {
	if style.Symbol {
		return theme.DefaultTheme().Font(style)
	}
	return t.font
}

func (t *editorTheme) Icon(name fyne.ThemeIconName) fyne.Resource {
	return theme.DefaultTheme().Icon(name)
}

func (t *editorTheme) Size(name fyne.ThemeSizeName) float32 {
	switch name {
	case theme.SizeNameText:
		return 13
	case theme.SizeNameCaptionText:
		return 11
	case theme.SizeNameSubHeadingText:
		return 15
	case theme.SizeNamePadding, theme.SizeNameLineSpacing:
		return 2
	case theme.SizeNameInnerPadding, theme.SizeNameInputRadius, theme.SizeNameSelectionRadius:
		return 4
	case theme.SizeNameInlineIcon:
		return 16
	case theme.SizeNameScrollBar:
		return 10
	}
	return theme.DefaultTheme().Size(name)
}
