package inspector

import (
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/espalier-bt/espalier/editor/internal/form"
	"github.com/espalier-bt/espalier/editor/internal/kit"
)

func (v *rowView) buildEntry() {
	entry := v.host.NewEntry("")
	if v.row.Kind == form.Lines {
		entry.MultiLine, entry.Wrapping = true, fyne.TextWrapWord
		entry.SetMinRowsVisible(2)
	}
	entry.OnFocus = v.reveal
	entry.OnCommit = func(text string) bool { return v.report(v.row.Set(text)) }
	entry.OnChanged = func(string) {
		if !entry.Edited() {
			v.report(nil)
		}
	}
	entry.OnKey = func(key fyne.KeyName) bool {
		if key == fyne.KeyEscape && entry.Edited() || key != fyne.KeyEscape && entry.MultiLine {
			return false
		}
		return v.host.Step(key)
	}
	v.editor, v.stops = entry, []fyne.Focusable{entry}
	v.display = func() {
		if entry.PlaceHolder != v.row.Hint {
			entry.SetPlaceHolder(v.row.Hint)
		}
		entry.Display(v.row.Text)
	}
}

// A slider stands under the entry of a bounded number. It shows its value there while it moves, and commits when it is let go.
type slider struct {
	widget.Slider
	host *kit.Host
}

func (v *rowView) newSlider() fyne.CanvasObject {
	s, entry, display := &slider{host: v.host}, v.editor.(*kit.Entry), v.display
	s.ExtendBaseWidget(s)
	s.OnChanged = func(value float64) { entry.SetText(strconv.FormatFloat(value, 'f', v.row.Slider.Decimals, 64)) }
	s.OnChangeEnded = func(float64) { entry.Commit() }
	v.stops = append(v.stops, s)
	v.display = func() {
		display()
		s.Min, s.Max, s.Step, s.Value = v.row.Slider.Min, v.row.Slider.Max, v.row.Slider.Step(), v.row.Slider.Value
		s.Refresh()
	}
	// Fyne draws the track in the colour of an entry, which is hard to see on a panel.
	return container.NewStack(kit.Inset(8, 8, kit.NewFill(theme.ColorNameInputBorder, 2)), s)
}

func (s *slider) TypedKey(key *fyne.KeyEvent) {
	if !s.host.Step(key.Name) {
		s.Slider.TypedKey(key)
	}
}

// Spots names it for the tests that drive the window.
func (s *slider) Spots() []kit.Spot { return []kit.Spot{{Name: "slider", Size: s.Size()}} }
