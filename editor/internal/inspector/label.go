package inspector

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
)

const (
	// Labels get what the longest needs, between these shares of the width. One that needs more takes a second line.
	leastLabelShare = 0.35
	mostLabelShare  = 0.48
	labelMargin     = 4
	indentStep      = 10
)

// A labelColumn knows the room that the longest label of a form needs.
type labelColumn struct{ needed float32 }

func (c *labelColumn) fit(v *rowView) {
	if v.row.Kind.IsLabelled() {
		c.needed = max(c.needed, textWidth(v.row.Label)+float32(v.row.Depth)*indentStep+3*labelMargin)
	}
}

func textWidth(text string) float32 {
	return fyne.MeasureText(text, theme.TextSize(), fyne.TextStyle{}).Width
}

// labelled lays out the two lines of a label and then its editor, so that the editors of all rows line up.
type labelled struct {
	view   *rowView
	column *labelColumn
}

func (l labelled) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, objects[2].MinSize().Height)
}

func (l labelled) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	first, second, text := objects[0].(*kit.Label), objects[1].(*kit.Label), l.view.row.Label
	indent := labelMargin + float32(l.view.row.Depth)*indentStep
	split := float32(int(min(max(l.column.needed, size.Width*leastLabelShare), size.Width*mostLabelShare)))
	room, height := split-indent-labelMargin, min(size.Height, kit.RowHeight)
	rest := ""
	if first.Small = textWidth(text) > room; first.Small {
		text, rest = wrap(text, room*theme.TextSize()/theme.CaptionTextSize())
	}
	if rest != "" {
		height /= 2
	}
	first.Text.Text, second.Small, second.Hidden, second.Tip = text, true, rest == "", first.Tip
	second.Set(rest, look.Muted)
	kit.Place(first, indent, 0, room, height)
	kit.Place(second, indent, height, room, height)
	kit.Place(objects[2], split, 0, size.Width-split, size.Height)
	first.Refresh()
}

// wrap takes from a text what fits a width, in whole words if it can.
func wrap(text string, width float32) (first, rest string) {
	for at := range text {
		if at == 0 || textWidth(text[:at]+"m") <= width {
			continue
		}
		if space := strings.LastIndexAny(text[:at+1], " _"); space > 0 {
			at = space
		}
		return text[:at], strings.TrimSpace(text[at:])
	}
	return text, ""
}
