package kit

import (
	"slices"

	"fyne.io/fyne/v2"
)

// maxTools is how many buttons a line can have.
const maxTools = 3

// A Tool is a button at the end of a line.
type Tool struct {
	Face
	OnTap func()
}

// showTools makes the buttons on first use, since most lists have none.
func (r *row) showTools() {
	wanted := r.line.Tools[:min(len(r.line.Tools), maxTools)]
	for len(r.tools.Objects) < len(wanted) {
		r.tools.Add(r.list.host.NewButton(Face{}, nil))
	}
	for i, o := range r.tools.Objects {
		button := o.(*Button)
		if button.Hidden = i >= len(wanted); !button.Hidden {
			button.OnTap = wanted[i].OnTap
			button.Set(wanted[i].Face)
		}
	}
}

// placeTools returns the width that the buttons leave.
func (r *row) placeTools(size fyne.Size) float32 {
	r.tools.Resize(size)
	left := size.Width
	for _, button := range slices.Backward(r.tools.Objects) {
		if button.Visible() {
			width := button.MinSize().Width
			left -= width
			Place(button, left-4, 0, width, size.Height)
		}
	}
	return left
}
