package debugview

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/timeline"
	"github.com/espalier-bt/espalier/export/graph"
)

// margin leaves room for the cursor at either end of the track.
const margin = 6

// A scrubber draws the timeline, and moves the cursor to where it is clicked or dragged.
type scrubber struct {
	widget.BaseWidget
	debugger *debugger.Debugger
	raster   *canvas.Raster
}

func newScrubber(d *debugger.Debugger) *scrubber {
	s := &scrubber{debugger: d}
	s.raster = canvas.NewRaster(s.paint)
	s.ExtendBaseWidget(s)
	return s
}

func (s *scrubber) CreateRenderer() fyne.WidgetRenderer {
	return kit.Render(kit.Parts{
		Objects: []fyne.CanvasObject{s.raster}, Update: s.raster.Refresh, Layout: s.raster.Resize,
		MinSize: func() fyne.Size { return fyne.NewSize(60, kit.RowHeight) },
	})
}

func (s *scrubber) Spots() []kit.Spot { return []kit.Spot{{Name: "timeline", Size: s.Size()}} }

func (s *scrubber) Tapped(e *fyne.PointEvent) { s.seek(e.Position.X) }
func (s *scrubber) Dragged(e *fyne.DragEvent) { s.seek(e.Position.X) }
func (s *scrubber) DragEnd()                  {}

func (s *scrubber) seek(x float32) {
	first, last := s.debugger.Timeline().Span()
	share := max(0, min(1, (x-margin)/(s.Size().Width-2*margin)))
	s.debugger.Seek(timeline.End(first + int64(math.Round(float64(share)*float64(last-first)))))
}

func (s *scrubber) paint(width, height int) image.Image {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	scale := float64(height) / kit.RowHeight
	inset := int(margin * scale)
	columns := width - 2*inset
	if columns < 2 {
		return img
	}
	// bar fills some columns, widened by a reach, between two heights of a row.
	bar := func(from, to int, reach, top, bottom float64, c color.Color) {
		r := image.Rect(inset+from-int(reach*scale), int(top*scale), inset+to+1+int(reach*scale), int(bottom*scale))
		draw.Draw(img, r, image.NewUniform(c), image.Point{}, draw.Over)
	}
	t, p := s.debugger.Timeline(), look.Palette()
	first, last := t.Span()
	column := func(tick int64) int {
		return int(float64(columns-1) * max(0, float64(tick)-float64(first)) / max(float64(last)-float64(first), 1))
	}
	cursor := column(s.debugger.State().Tick)
	bar(0, columns-1, 1, 9, 17, p.Border)
	bar(0, cursor, 1, 9, 17, theme.Color(theme.ColorNameSelection))
	overview := t.Overview(columns)
	for x, flags := range overview {
		if flags&timeline.HasEntry != 0 {
			bar(x, x, 0, 11, 15, p.Muted)
		}
	}
	for x, flags := range overview {
		if flags&timeline.HasError != 0 {
			bar(x, x, 1, 13, 21, p.Error)
		}
		if flags&timeline.HasAbort != 0 {
			bar(x, x, 1, 5, 13, p.Warning)
		}
	}
	if fork := t.Fork(); fork != nil {
		bar(column(fork.From), column(fork.From), 0, 3, 23, p.Muted)
		if x := column(fork.At.Tick); fork.Differs {
			bar(x, x, 1, 1, 25, p.Tones[graph.Pink])
			bar(x, x, 4, 0, 5, p.Tones[graph.Pink])
		}
	}
	bar(cursor, cursor, 2, 4, 22, p.Accent)
	return img
}
