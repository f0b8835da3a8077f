package board

import (
	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/export/graph"
)

// ShowMinimap says whether a minimap appears while part of the graph is out of view.
func (b *Board) ShowMinimap(show bool) {
	b.noMinimap = !show
	b.raster.Refresh()
}

func (b *Board) minimap() (graph.Minimap, bool) {
	m, needed := b.scene.Minimap(b.camera.view, b.extent())
	return m, needed && !b.noMinimap
}

func (b *Board) onMinimap(p fyne.Position) bool {
	m, shown := b.minimap()
	return shown && m.Frame.Contains(point(p))
}

// lookThroughMinimap centres the view on the place that a point of the minimap shows.
func (b *Board) lookThroughMinimap(p fyne.Position) {
	if m, shown := b.minimap(); shown {
		at := graph.Point{X: min(max(p.X, m.Frame.X), m.Frame.X+m.Frame.W), Y: min(max(p.Y, m.Frame.Y), m.Frame.Y+m.Frame.H)}
		b.steer(b.camera.view.Panned(b.Middle().Sub(m.View.ToScene(at)).Mul(b.Zoom())))
	}
}

// clearOfMinimap lifts a view until the minimap does not hide a rectangle of the scene.
func (b *Board) clearOfMinimap(view graph.View, r graph.Rect) graph.View {
	const margin = 6
	seen := view.ToViewport(r)
	if m, needed := b.scene.Minimap(view, b.extent()); needed && !b.noMinimap && seen.Overlaps(m.Frame) {
		return view.Panned(graph.Point{Y: m.Frame.Y - seen.Y - seen.H - margin})
	}
	return view
}
