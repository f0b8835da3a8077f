// Package board is the canvas: a widget that paints a graph and turns mouse
// and keys into requests. It knows nothing of documents.
package board

import (
	"image"
	"maps"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/export/graph"
)

// A tree opens whole if that takes no less than leastWholeZoom. A larger one opens at its root, at readableZoom.
const leastWholeZoom, readableZoom = 0.5, 0.65

// leastMachineZoom is lower, because a machine has no root from which the rest can be guessed.
const leastMachineZoom = 0.4

// A Delegate does what the user asks of the board.
type Delegate interface {
	// Select is given no ids to select nothing.
	Select(ids ...int)
	// Open is called for a double click or Enter, and for a click on a vacancy, an outlet or a ghost.
	Open(hit graph.Hit, inWindow fyne.Position)
	// Menu is given nil for empty space.
	Menu(hit *graph.Hit, inWindow fyne.Position, inScene graph.Point)
	Tip(hit graph.Hit) string
	// Lift returns what dragging an item carries, or nil if it cannot be dragged.
	Lift(hit graph.Hit) *Cargo
	PlaceStates(corners map[int]graph.Point)
	Zoomed(zoom float32)
}

// A Camera is how one tree is looked at. The zero value fits the tree in the window.
type Camera struct {
	view graph.View
	held bool // the user has worked in this view, so it no longer follows the window's size
}

// A Board shows one model at a time.
type Board struct {
	widget.BaseWidget
	host     *kit.Host
	delegate Delegate
	painter  *graph.Painter
	raster   *canvas.Raster
	pixels   *image.RGBA
	seenIn   fyne.Size // the window's size when this graph was last painted

	model     graph.Model
	scene     *graph.Scene
	camera    *Camera
	marks     graph.Marks
	selection []int // the arrow keys start from the last
	noMinimap bool

	press   press
	clicks  kit.Clicks
	hovered graph.Hit
	carried *carry
	edge    edgePan
}

// New makes an empty board.
func New(host *kit.Host, delegate Delegate) (*Board, error) {
	painter, err := graph.NewPainter()
	if err != nil {
		return nil, err
	}
	b := &Board{host: host, delegate: delegate, painter: painter, scene: &graph.Scene{}, pixels: &image.RGBA{}}
	b.camera = &Camera{view: graph.View{Zoom: 1}}
	b.raster = canvas.NewRaster(b.paint)
	b.raster.ScaleMode = canvas.ImageScalePixels
	b.ExtendBaseWidget(b)
	return b, nil
}

// CreateRenderer implements [fyne.Widget].
func (b *Board) CreateRenderer() fyne.WidgetRenderer {
	return kit.Render(kit.Parts{
		Objects: []fyne.CanvasObject{b.raster},
		MinSize: func() fyne.Size { return fyne.NewSize(200, 120) },
		Update:  b.raster.Refresh,
		Layout: func(size fyne.Size) {
			if size != b.raster.Size() {
				b.resize(size)
			}
		},
	})
}

// resize keeps a graph that the user has seen whole in view, if it is another panel that takes the room.
func (b *Board) resize(size fyne.Size) {
	old, window := b.raster.Size(), b.host.Window.Canvas().Size()
	wasWhole := window == b.seenIn && len(b.scene.Boxes) > 0 && b.camera.view.Shows(b.scene.Bounds, graph.Point{X: old.Width, Y: old.Height})
	b.raster.Resize(size)
	b.frame()
	if bounds := b.scene.Bounds; wasWhole && !b.camera.view.Shows(bounds, b.extent()) {
		if view := b.camera.view.Keeping(bounds, b.extent()); view.Shows(bounds, b.extent()) {
			b.steer(view)
		} else {
			b.Fit()
		}
	}
}

func (b *Board) paint(width, height int) image.Image {
	b.seenIn = b.host.Window.Canvas().Size()
	if bounds := image.Rect(0, 0, width, height); b.pixels.Rect != bounds {
		b.pixels = image.NewRGBA(bounds)
	}
	density := float32(max(width, 1)) / max(b.Size().Width, 1)
	b.painter.Paint(b.pixels, b.scene, b.camera.view.Scaled(density), look.Palette(), b.marks)
	if m, shown := b.minimap(); shown {
		b.painter.PaintMinimap(b.pixels, b.scene, m, b.camera.view, density, look.Palette())
	}
	return b.pixels
}

// Display shows a model through a camera, which the board then moves as the user pans and zooms.
// A tree that is all in view stays so as it grows, while there is room.
func (b *Board) Display(model graph.Model, camera *Camera) {
	if camera != b.camera {
		b.press, b.selection, b.seenIn = press{}, nil, fyne.Size{} // they were about another graph
	}
	wasWhole := camera == b.camera && !model.Machine && camera.view.Shows(b.scene.Bounds, b.extent())
	b.model, b.camera, b.scene = model, camera, b.painter.Layout(model)
	if wasWhole {
		camera.view = camera.view.Keeping(b.scene.Bounds, b.extent())
	}
	b.hovered, b.marks.Hovered = graph.Hit{}, nil
	b.abandonDrag()
	b.frame()
}

// SetShades tints cards, by id.
func (b *Board) SetShades(shades map[int]graph.Tone) {
	b.marks.Shades = shades
	b.raster.Refresh()
}

// SetHighlights sets items apart, by id.
func (b *Board) SetHighlights(highlights map[int]graph.Highlight) {
	b.marks.Highlights = highlights
	b.raster.Refresh()
}

// SetOutcomes shows the results of a run, by id.
func (b *Board) SetOutcomes(outcomes map[int]graph.Outcome) {
	if !maps.Equal(b.marks.Outcomes, outcomes) {
		b.marks.Outcomes = outcomes
		b.raster.Refresh()
	}
}

// Reveal pans until an item is in view.
func (b *Board) Reveal(id int) {
	if hit, ok := b.scene.Find(id); ok {
		if view := b.clearOfMinimap(b.camera.view.Revealing(hit.Rect, b.extent()), hit.Rect); view != b.camera.view {
			b.steer(view)
		}
	}
}

// Locate returns where an item is in the scene, if it is shown.
func (b *Board) Locate(id int) (graph.Hit, bool) { return b.scene.Find(id) }

// InWindow converts a rectangle of the scene.
func (b *Board) InWindow(r graph.Rect) (fyne.Position, fyne.Size) {
	r = b.camera.view.ToViewport(r)
	return kit.Origin(b).AddXY(r.X, r.Y), fyne.NewSize(r.W, r.H)
}

// Steady keeps a card where it is on the screen through a change that lays the graph out anew.
func (b *Board) Steady(id int, change func()) {
	before, was := b.scene.Find(id)
	view := b.camera.view
	b.camera.held = true
	change()
	if after, is := b.scene.Find(id); was && is {
		b.steer(view.Panned(before.Rect.Corner().Sub(after.Rect.Corner()).Mul(b.Zoom())))
	}
}

// Fit shows the whole graph.
func (b *Board) Fit() { b.steer(graph.Fit(b.scene.Bounds, b.extent())) }

// ZoomBy zooms about the middle of the board.
func (b *Board) ZoomBy(factor float32) { b.steer(b.camera.view.ZoomedAt(b.extent().Mul(0.5), factor)) }

// Zoom returns the scale, where 1 is the natural size.
func (b *Board) Zoom() float32 { return b.camera.view.Zoom }

// Middle returns the point of the scene at the middle of the board.
func (b *Board) Middle() graph.Point { return b.camera.view.ToScene(b.extent().Mul(0.5)) }

func (b *Board) steer(view graph.View) {
	b.camera.held = true
	b.look(view)
}

func (b *Board) look(view graph.View) {
	b.camera.view = view
	b.raster.Refresh()
	b.delegate.Zoomed(view.Zoom)
}

// frame chooses the view, unless the user has.
func (b *Board) frame() {
	view := b.camera.view
	if !b.camera.held {
		view = graph.Fit(b.scene.Bounds, b.extent())
		least := float32(leastWholeZoom)
		if b.model.Machine {
			least = leastMachineZoom
		}
		if view.Zoom < least && len(b.scene.Boxes) > 0 {
			root := b.scene.Boxes[0].Rect
			view = view.ZoomedAt(b.extent().Mul(0.5), readableZoom/view.Zoom).Revealing(root, b.extent())
		}
	}
	b.look(view)
}

func (b *Board) extent() graph.Point { return graph.Point{X: b.Size().Width, Y: b.Size().Height} }

func point(p fyne.Position) graph.Point { return graph.Point{X: p.X, Y: p.Y} }

func (b *Board) toScene(p fyne.Position) graph.Point { return b.camera.view.ToScene(point(p)) }
