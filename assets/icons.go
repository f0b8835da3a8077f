package assets

import (
	"bytes"
	"embed"
	"fmt"
	"image"

	"github.com/srwiley/oksvg"
	"github.com/srwiley/rasterx"
)

//go:embed icons/*.svg
var icons embed.FS

// IconSVG returns the source of the named icon, which is black.
func IconSVG(name string) ([]byte, error) { return icons.ReadFile("icons/" + name + ".svg") }

// Icon draws the named icon as a square mask, size pixels wide, for the caller to colour.
func Icon(name string, size int) (*image.Alpha, error) {
	source, err := IconSVG(name)
	if err != nil {
		return nil, fmt.Errorf("icon %q: %w", name, err)
	}
	icon, err := oksvg.ReadIconStream(bytes.NewReader(source), oksvg.StrictErrorMode)
	if err != nil {
		return nil, fmt.Errorf("icon %q: %w", name, err)
	}
	icon.SetTarget(0, 0, float64(size), float64(size))
	// The library scales paths, but not the width of their strokes.
	for i := range icon.SVGPaths {
		icon.SVGPaths[i].LineWidth *= float64(size) / icon.ViewBox.W
	}
	mask := image.NewAlpha(image.Rect(0, 0, size, size))
	icon.Draw(rasterx.NewDasher(size, size, rasterx.NewScannerGV(size, size, mask, mask.Bounds())), 1)
	return mask, nil
}
