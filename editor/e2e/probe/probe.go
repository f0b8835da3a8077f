//go:build e2e

// Package probe lets a test see what the editor's window shows, so that it can
// aim the mouse and wait for results. It is linked into the editor under the
// build tag e2e, and answers each line on standard input with a line of JSON on
// standard output. It only reads, unless the line asks for one of the faults.
package probe

import (
	"bufio"
	"encoding/json"
	"image"
	"io"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"github.com/espalier-bt/espalier/editor/internal/crash"
	"github.com/espalier-bt/espalier/editor/internal/kit"
)

// A Thing is a piece of text or a named picture, and the pixels of the window that it covers.
type Thing struct {
	Name string
	Area image.Rectangle
}

// A View is what the window shows. With a dialog, picker or menu open, that is all it holds.
type View struct {
	Title  string
	Things []Thing
}

// The lines that make the editor panic.
const (
	PanicInWindow  = "panic in the window"
	PanicInWorker  = "panic in a goroutine of the editor's"
	PanicInLibrary = "panic in a library's goroutine"
)

func inject(fault string) {
	switch fault {
	case PanicInWindow:
		fyne.Do(func() { panic(fault) })
	case PanicInWorker:
		defer crash.Guard()
		panic(fault)
	case PanicInLibrary:
		panic(fault)
	}
}

// Serve answers until the input ends.
func Serve(in io.Reader, out io.Writer) {
	for lines := bufio.NewScanner(in); lines.Scan(); {
		inject(lines.Text())
		if json.NewEncoder(out).Encode(<-settledView()) != nil {
			return
		}
	}
}

// settledView looks after a few frames, by when earlier input has been handled, laid out and drawn.
func settledView() <-chan View {
	const settle = 3
	view := make(chan View, 1)
	frames := 0
	var counter *fyne.Animation
	counter = fyne.NewAnimation(time.Hour, func(float32) {
		if frames++; frames == settle {
			view <- look()
			go fyne.Do(counter.Stop)
		}
	})
	fyne.Do(counter.Start)
	return view
}

func look() View {
	windows := fyne.CurrentApp().Driver().AllWindows()
	if len(windows) == 0 {
		return View{}
	}
	c := windows[0].Canvas()
	w := walker{View: View{Title: windows[0].Title()}, scale: c.Scale()}
	root := c.Content()
	if top := c.Overlays().Top(); top != nil {
		root = top
	}
	w.walk(root, root.Position(), w.pixels(fyne.Position{}, c.Size()))
	return w.View
}

type walker struct {
	View
	scale float32
}

func (w *walker) pixels(at fyne.Position, size fyne.Size) image.Rectangle {
	return image.Rect(int(at.X*w.scale), int(at.Y*w.scale), int((at.X+size.Width)*w.scale), int((at.Y+size.Height)*w.scale))
}

func (w *walker) add(name string, area, clip image.Rectangle) {
	if area = area.Intersect(clip); name != "" && !area.Empty() {
		w.Things = append(w.Things, Thing{name, area})
	}
}

func (w *walker) walk(o fyne.CanvasObject, at fyne.Position, clip image.Rectangle) {
	if !o.Visible() {
		return
	}
	if _, clips := o.(fyne.Scrollable); clips {
		clip = clip.Intersect(w.pixels(at, o.Size()))
	}
	if described, ok := o.(kit.Described); ok {
		for _, spot := range described.Spots() {
			w.add(spot.Name, w.pixels(at.Add(spot.At), spot.Size), clip)
		}
	}
	var children []fyne.CanvasObject
	switch o := o.(type) {
	case *canvas.Text:
		w.add(strings.TrimSpace(o.Text), w.pixels(at, fyne.NewSize(o.MinSize().Width, max(o.Size().Height, o.MinSize().Height))), clip)
	case *fyne.Container:
		children = o.Objects
	case fyne.Widget:
		children = test.WidgetRenderer(o).Objects()
	}
	for _, child := range children {
		w.walk(child, at.Add(child.Position()), clip)
	}
}
