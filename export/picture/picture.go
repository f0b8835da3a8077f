// Package picture draws a graph as a file, with the painter of the editor's canvas.
package picture

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"path/filepath"
	"strings"

	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/meta/atomicfile"
	"github.com/espalier-bt/espalier/meta/diag"
)

const (
	margin = 24
	// DefaultScale keeps a PNG sharp on a dense screen.
	DefaultScale = 2
	maxScale     = 8
	// A PNG of more pixels than this is drawn smaller, as far as its text stays readable.
	maxPixels     = 64 << 20
	readableScale = 0.5
)

// A Style says how a picture looks.
type Style struct {
	Palette graph.Palette
	// Scale is a PNG's pixels to a unit of the canvas.
	Scale float64
}

// CheckPath says why no picture can have the given file name, or returns nil.
func CheckPath(path string) error {
	if format := formatOf(path); format != ".svg" && format != ".png" {
		return diag.Say("the name of a picture must end in .svg or .png, and %q does not", filepath.Base(path))
	}
	return nil
}

func formatOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

// Save draws the whole of a model, in the format that the path's ending names. It may run on any goroutine.
func Save(path string, model graph.Model, style Style) error {
	if err := CheckPath(path); err != nil {
		return err
	}
	painter, err := graph.NewPainter()
	if err != nil {
		return err
	}
	scene := painter.Layout(model)
	part := graph.Rect{X: scene.Bounds.X - margin, Y: scene.Bounds.Y - margin, W: scene.Bounds.W + 2*margin, H: scene.Bounds.H + 2*margin}
	if formatOf(path) == ".svg" {
		return atomicfile.Write(path, painter.SVG(scene, part, style.Palette))
	}
	scale, err := scaleFor(part, style.Scale)
	if err != nil {
		return err
	}
	img := image.NewRGBA(image.Rect(0, 0, int(part.W*scale), int(part.H*scale)))
	style.Palette.Grid = style.Palette.Canvas
	painter.Paint(img, scene, graph.View{Offset: part.Corner().Mul(-scale), Zoom: scale}, style.Palette, graph.Marks{})
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, img); err != nil {
		return err
	}
	return atomicfile.Write(path, encoded.Bytes())
}

func scaleFor(part graph.Rect, wanted float64) (float32, error) {
	if allowed := wanted >= readableScale && wanted <= maxScale; !allowed {
		return 0, diag.Say("the scale must be from %v to %v", readableScale, maxScale)
	}
	largest := math.Sqrt(maxPixels / (float64(part.W) * float64(part.H)))
	if largest < readableScale {
		return 0, diag.Say("the tree is too large for a readable PNG; save it as .svg")
	}
	return float32(min(wanted, largest)), nil
}
