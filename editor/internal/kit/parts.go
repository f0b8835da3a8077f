package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/espalier-bt/espalier/editor/internal/look"
)

// Parts is what a widget's renderer consists of.
type Parts struct {
	Objects []fyne.CanvasObject
	MinSize func() fyne.Size
	Update  func() // copies the widget's state and the theme into the objects
	Layout  func(fyne.Size)
}

type renderer struct {
	parts Parts
	size  fyne.Size
	theme fyne.Theme // the one that the parts were last refreshed in
}

// Render makes a renderer that lays its parts out again after each update.
func Render(parts Parts) fyne.WidgetRenderer {
	parts.Update()
	return &renderer{parts: parts, theme: theme.Current()}
}

func (r *renderer) Destroy()                     {}
func (r *renderer) MinSize() fyne.Size           { return r.parts.MinSize() }
func (r *renderer) Objects() []fyne.CanvasObject { return r.parts.Objects }

func (r *renderer) Layout(size fyne.Size) {
	r.size = size
	r.parts.Layout(size)
}

func (r *renderer) Refresh() {
	r.parts.Update()
	if current := theme.Current(); current != r.theme { // Fyne only refreshes what was on show when it changed
		r.theme = current
		for _, part := range r.parts.Objects {
			part.Refresh()
		}
	}
	r.parts.Layout(r.size)
}

// Place moves and resizes an object.
func Place(o fyne.CanvasObject, x, y, width, height float32) {
	o.Move(fyne.NewPos(x, y))
	o.Resize(fyne.NewSize(max(width, 0), height))
}

// Inset puts space around an object.
func Inset(vertical, horizontal float32, o fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(vertical, vertical, horizontal, horizontal), o)
}

// Across lines objects up from left to right.
func Across(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedHBoxLayout(gap), objects...)
}

// Down stacks objects from top to bottom.
func Down(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedVBoxLayout(gap), objects...)
}

// A Fill is a rectangle in colours of the theme. An empty name is transparent.
type Fill struct {
	widget.BaseWidget
	Ink, Border fyne.ThemeColorName
	Radius      float32
	Least       fyne.Size
}

// NewFill makes a rectangle.
func NewFill(ink fyne.ThemeColorName, radius float32) *Fill {
	f := &Fill{Ink: ink, Radius: radius}
	f.ExtendBaseWidget(f)
	return f
}

// Set changes the colours.
func (f *Fill) Set(ink, border fyne.ThemeColorName) {
	if f.Ink != ink || f.Border != border {
		f.Ink, f.Border = ink, border
		f.Refresh()
	}
}

// CreateRenderer implements [fyne.Widget].
func (f *Fill) CreateRenderer() fyne.WidgetRenderer {
	rect := &canvas.Rectangle{}
	return Render(Parts{
		Objects: []fyne.CanvasObject{rect},
		MinSize: func() fyne.Size { return f.Least },
		Layout:  rect.Resize,
		Update: func() {
			rect.FillColor, rect.StrokeColor, rect.StrokeWidth, rect.CornerRadius = nil, nil, 0, f.Radius
			if f.Ink != "" {
				rect.FillColor = theme.Color(f.Ink)
			}
			if f.Border != "" {
				rect.StrokeColor, rect.StrokeWidth = theme.Color(f.Border), 1
			}
			rect.Refresh()
		},
	})
}

// AtLeast gives an object a least size.
func AtLeast(width, height float32, o fyne.CanvasObject) *fyne.Container {
	strut := NewFill("", 0)
	strut.Least = fyne.NewSize(width, height)
	return container.NewStack(strut, o)
}

// IconSize is the width and height of an icon.
const IconSize = 16

// An Icon is one of the embedded icons, centred. With no name it is blank.
type Icon struct {
	widget.BaseWidget
	name string
	ink  fyne.ThemeColorName
}

// NewIcon makes an icon in the given colour.
func NewIcon(name string, ink fyne.ThemeColorName) *Icon {
	i := &Icon{name: name, ink: ink}
	i.ExtendBaseWidget(i)
	return i
}

// Set changes the icon and its colour.
func (i *Icon) Set(name string, ink fyne.ThemeColorName) {
	if i.name != name || i.ink != ink {
		i.name, i.ink = name, ink
		i.Refresh()
	}
}

// CreateRenderer implements [fyne.Widget].
func (i *Icon) CreateRenderer() fyne.WidgetRenderer {
	picture := &canvas.Image{}
	return Render(Parts{
		Objects: []fyne.CanvasObject{picture},
		MinSize: func() fyne.Size { return fyne.NewSquareSize(IconSize) },
		Layout: func(size fyne.Size) {
			Place(picture, (size.Width-IconSize)/2, (size.Height-IconSize)/2, IconSize, IconSize)
		},
		Update: func() {
			if picture.Hidden = i.name == ""; !picture.Hidden {
				picture.Image = look.Icon(i.name, i.ink)
			}
			picture.Refresh()
		},
	})
}

// Panel puts a titled bar, with tools at its right, over a body.
func Panel(title string, body fyne.CanvasObject, tools ...fyne.CanvasObject) *fyne.Container {
	caption := NewText(title, theme.ColorNameForeground)
	caption.Bold, caption.Small = true, true
	return Headed(container.NewBorder(nil, nil, nil, Across(0, tools...), Inset(0, 6, caption)), body)
}

// Headed puts a bar over a body.
func Headed(bar, body fyne.CanvasObject) *fyne.Container {
	fill := NewFill(theme.ColorNameHeaderBackground, 0)
	fill.Least.Height = RowHeight + 2
	return container.NewBorder(container.NewStack(fill, Inset(1, 3, bar)), nil, nil, nil, body)
}
