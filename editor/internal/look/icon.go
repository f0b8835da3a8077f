package look

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/assets"
)

// iconPixels is enough for an inline icon on a screen of three times the usual density.
const iconPixels = 48

type iconKey struct {
	name string
	ink  color.Color
}

var pictures sync.Map // iconKey to image.Image

// Icon returns an icon in a colour of the current theme. Fyne cannot be given
// the SVG, because it neither colours nor scales strokes.
func Icon(name string, ink fyne.ThemeColorName) image.Image {
	key := iconKey{name, theme.Color(ink)}
	if cached, ok := pictures.Load(key); ok {
		return cached.(image.Image)
	}
	picture := tinted(name, iconPixels, key.ink)
	pictures.Store(key, picture)
	return picture
}

func tinted(name string, size int, ink color.Color) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, size, size))
	if mask, err := assets.Icon(name, size); err != nil {
		fyne.LogError("drawing an icon", err)
	} else {
		draw.DrawMask(picture, picture.Rect, image.NewUniform(ink), image.Point{}, mask, image.Point{}, draw.Src)
	}
	return picture
}

// Logo returns the window's icon.
func Logo() fyne.Resource {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, tinted("root", 128, Palette().Success)); err != nil {
		fyne.LogError("encoding the logo", err)
	}
	return fyne.NewStaticResource("espalier.png", encoded.Bytes())
}
