package arenaview

import (
	"image"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/espalier-bt/espalier/editor/arena"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/export/graph"
)

const (
	reach      = bodyRadius + 5
	dragSlack  = 4
	wheelNotch = 25
	notchZoom  = 1.15
)

// A press is a mouse button that is down, on the named thing or on the ground.
type press struct {
	button      desktop.MouseButton
	name        string
	start, last graph.Point
	grip        graph.Point // from the pointer to the thing's middle
	moved       bool
	double      bool
}

// A field is the widget that paints the scene, and turns the mouse into requests to its panel.
type field struct {
	widget.BaseWidget
	panel   *Panel
	letters *graph.Painter
	raster  *canvas.Raster
	pixels  *image.RGBA

	picture picture
	camera  camera
	// framed is what the camera keeps in view as the widget's size changes, until the user steers it.
	framed  arena.Scene
	hovered string
	press   press
	clicks  kit.Clicks
}

func newField(panel *Panel) (*field, error) {
	letters, err := graph.NewPainter()
	if err != nil {
		return nil, err
	}
	f := &field{panel: panel, letters: letters, pixels: &image.RGBA{}, camera: camera{scale: 1}}
	f.raster = canvas.NewRaster(f.paint)
	f.raster.ScaleMode = canvas.ImageScalePixels
	f.ExtendBaseWidget(f)
	return f, nil
}

// CreateRenderer implements [fyne.Widget].
func (f *field) CreateRenderer() fyne.WidgetRenderer {
	return kit.Render(kit.Parts{
		Objects: []fyne.CanvasObject{f.raster},
		MinSize: func() fyne.Size { return fyne.NewSize(160, 120) },
		Update:  f.raster.Refresh,
		Layout: func(size fyne.Size) {
			f.raster.Resize(size)
			f.resize(pt(size.Width, size.Height))
		},
	})
}

func (f *field) paint(width, height int) image.Image {
	if bounds := image.Rect(0, 0, width, height); f.pixels.Rect != bounds {
		f.pixels = image.NewRGBA(bounds)
	}
	density := float32(max(width, 1)) / max(f.Size().Width, 1)
	painting{brush{f.pixels, density, f.letters}, f.picture, f.camera, look.Palette(), f.hovered}.paint()
	return f.pixels
}

func (f *field) show(p picture) {
	f.picture = p
	f.raster.Refresh()
}

// frame keeps a scene in view from now on, or with nil leaves the camera to the user.
func (f *field) frame(scene arena.Scene) {
	if f.framed = scene; scene != nil {
		f.camera.fit(scene)
	}
	f.raster.Refresh()
}

// resize leaves the picture where it is when only the height changes, as when the timeline appears, unless that hides something.
func (f *field) resize(size graph.Point) {
	was := f.camera.size
	if f.camera.size = size; size.X == was.X {
		if f.camera.pan(pt(0, (was.Y-size.Y)/2)); f.camera.shows(f.framed) {
			return
		}
	}
	f.frame(f.framed)
}

func point(p fyne.Position) graph.Point { return pt(p.X, p.Y) }

// at returns the nearest body within reach of a point, or nil.
func (f *field) at(p graph.Point) (found *arena.Body) {
	best := float32(reach)
	for i, b := range f.picture.scene {
		if distance := f.camera.toScreen(b.Point).Sub(p).Length(); distance <= best {
			found, best = &f.picture.scene[i], distance
		}
	}
	return found
}

// MouseDown implements [desktop.Mouseable].
func (f *field) MouseDown(e *desktop.MouseEvent) {
	f.panel.host.Clear()
	f.panel.host.Settle()
	at := point(e.Position)
	f.press = press{button: e.Button, start: at, last: at, double: f.clicks.Double(e.Position)}
	if b := f.at(at); b != nil && e.Button != desktop.MouseButtonTertiary {
		f.press.name, f.press.grip = b.Thing.Name, f.camera.toScreen(b.Point).Sub(at)
	}
}

// MouseUp implements [desktop.Mouseable].
func (f *field) MouseUp(e *desktop.MouseEvent) {
	p := f.press
	if p.moved {
		return
	}
	f.press = press{}
	switch {
	case p.button == desktop.MouseButtonSecondary:
		f.panel.menu(p.name, f.camera.toGround(point(e.Position)), e.AbsolutePosition)
	case p.name != "" && p.double:
		f.panel.askSettings(p.name)
	case p.name != "":
		f.panel.watch(p.name)
	}
}

// Dragged implements [fyne.Draggable].
func (f *field) Dragged(e *fyne.DragEvent) {
	p, at := &f.press, point(e.Position)
	if p.moved = p.moved || at.Sub(p.start).Length() > dragSlack; !p.moved || p.button == 0 {
		return
	}
	if p.name == "" {
		f.camera.pan(at.Sub(p.last))
		f.frame(nil)
	} else { // a thing stays in view, so that it can be picked up again
		to := at.Add(p.grip)
		f.panel.drag(p.name, f.camera.toGround(pt(max(0, min(to.X, f.camera.size.X)), max(0, min(to.Y, f.camera.size.Y)))))
	}
	p.last = at
}

// DragEnd implements [fyne.Draggable].
func (f *field) DragEnd() {
	if p := f.press; p.moved {
		if f.press = (press{}); p.name != "" {
			f.panel.drop()
		}
	}
}

// Scrolled implements [fyne.Scrollable].
func (f *field) Scrolled(e *fyne.ScrollEvent) {
	f.camera.zoom(point(e.Position), math.Pow(notchZoom, float64(e.Scrolled.DY/wheelNotch)))
	f.frame(nil)
}

// MouseIn implements [desktop.Hoverable].
func (f *field) MouseIn(e *desktop.MouseEvent) { f.MouseMoved(e) }

// MouseMoved implements [desktop.Hoverable].
func (f *field) MouseMoved(e *desktop.MouseEvent) {
	name, tip := "", ""
	if b := f.at(point(e.Position)); b != nil {
		name, tip = b.Thing.Name, tipFor(b.Thing.Kind)
	}
	if name != f.hovered {
		f.hovered = name
		f.panel.host.Tip(tip, e.AbsolutePosition)
		f.raster.Refresh()
	}
}

// MouseOut implements [desktop.Hoverable].
func (f *field) MouseOut() {
	f.hovered = ""
	f.panel.host.Clear()
	f.raster.Refresh()
}

// Cursor implements [desktop.Cursorable].
func (f *field) Cursor() desktop.Cursor {
	if f.hovered != "" {
		return desktop.PointerCursor
	}
	return desktop.DefaultCursor
}

// Spots implements [kit.Described].
func (f *field) Spots() (spots []kit.Spot) {
	add := func(name string, at arena.Point) {
		p := f.camera.toScreen(at)
		spots = append(spots, kit.Spot{Name: name, At: fyne.NewPos(p.X-bodyRadius, p.Y-bodyRadius), Size: fyne.NewSquareSize(2 * bodyRadius)})
	}
	for _, b := range f.picture.scene {
		name := b.Thing.Name
		if add("arena:"+name, b.Point); f.picture.actions[name] != "" {
			add("doing:"+name+": "+f.picture.actions[name], b.Point)
		}
		if b.ID != 0 && b.ID == f.picture.watched {
			add("watched:"+name, b.Point)
		}
		for _, sensor := range b.Thing.Sensors {
			if sensor.Sense == arena.InSight {
				add("sight:"+name, b.Ahead(b.Heading, sensor.Range*0.7))
			}
		}
	}
	return spots
}
