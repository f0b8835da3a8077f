// Package kit holds the small widgets that the panels share. Each reads its
// colours from the theme when it refreshes, and none widens the window to fit its text.
package kit

import (
	"cmp"
	"sort"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// RowHeight is the height of a line in a list or a form.
const RowHeight = 26

// Text is one line, cut with an ellipsis where it does not fit.
type Text struct {
	widget.BaseWidget
	Text  string
	Ink   fyne.ThemeColorName
	Bold  bool
	Small bool
	Large bool
	Whole bool // ask for the room that the whole text needs
}

// NewText makes a line of text in the given colour.
func NewText(text string, ink fyne.ThemeColorName) *Text {
	t := &Text{Text: text, Ink: ink}
	t.ExtendBaseWidget(t)
	return t
}

// Set changes the text and its colour.
func (t *Text) Set(text string, ink fyne.ThemeColorName) {
	if t.Text != text || t.Ink != ink {
		t.Text, t.Ink = text, ink
		t.Refresh()
	}
}

func (t *Text) textSize() float32 {
	if t.Large {
		return theme.TextHeadingSize()
	}
	if t.Small {
		return theme.CaptionTextSize()
	}
	return theme.TextSize()
}

func (t *Text) measure(text string) fyne.Size {
	return fyne.MeasureText(text, t.textSize(), fyne.TextStyle{Bold: t.Bold})
}

// Width returns the room that the whole text needs.
func (t *Text) Width() float32 { return t.measure(t.Text).Width }

// IsCut reports whether part of the text is hidden.
func (t *Text) IsCut() bool { return t.Width() > t.Size().Width+0.5 }

func (t *Text) fitted() string {
	const longestLine = 400
	line := strings.ReplaceAll(t.Text, "\n", " ")
	if !t.IsCut() {
		return line
	}
	chars := []rune(line)
	fit := sort.Search(min(len(chars), longestLine), func(n int) bool {
		return t.measure(string(chars[:n+1])+"…").Width > t.Size().Width
	})
	return string(chars[:fit]) + "…"
}

// CreateRenderer implements [fyne.Widget].
func (t *Text) CreateRenderer() fyne.WidgetRenderer {
	line := canvas.NewText("", nil)
	return Render(Parts{
		Objects: []fyne.CanvasObject{line},
		MinSize: func() fyne.Size {
			size := t.measure("Ag")
			if size.Width = 0; t.Whole {
				size.Width = t.Width()
			}
			return size
		},
		Update: func() {
			line.Color, line.TextSize, line.TextStyle.Bold = theme.Color(t.Ink), t.textSize(), t.Bold
			line.Refresh()
		},
		Layout: func(size fyne.Size) {
			line.Text = t.fitted()
			line.Resize(size)
		},
	})
}

// A Paragraph is text that wraps.
type Paragraph struct {
	widget.RichText
	text    string
	segment widget.TextSegment
}

// NewParagraph makes a paragraph in the given colour. An empty one is hidden.
func NewParagraph(text string, ink fyne.ThemeColorName) *Paragraph {
	p := &Paragraph{text: text, segment: widget.TextSegment{Text: text, Style: widget.RichTextStyle{ColorName: ink}}}
	p.Segments, p.Wrapping, p.Scroll = []widget.RichTextSegment{&p.segment}, fyne.TextWrapWord, fyne.ScrollNone
	p.Hidden = text == ""
	p.ExtendBaseWidget(p)
	return p
}

// Small sets the paragraph in the caption size and returns it.
func (p *Paragraph) Small() *Paragraph {
	p.segment.Style.SizeName = theme.SizeNameCaptionText
	return p
}

// Set changes the text and its colour.
func (p *Paragraph) Set(text string, ink fyne.ThemeColorName) {
	p.text, p.segment.Style.ColorName, p.Hidden = text, ink, text == ""
	p.segment.Text = p.broken(p.Size().Width)
	p.Refresh()
}

// Resize implements [fyne.CanvasObject].
func (p *Paragraph) Resize(size fyne.Size) {
	before := p.segment.Text
	if size.Width != p.Size().Width {
		p.segment.Text = p.broken(size.Width)
	}
	if p.RichText.Resize(size); p.segment.Text != before {
		p.Refresh()
	}
}

func (p *Paragraph) broken(width float32) string {
	room, size := width-2*theme.InnerPadding()-1, theme.Size(cmp.Or(p.segment.Style.SizeName, theme.SizeNameText))
	return breakChinese(p.text, func(line string) bool {
		return room <= 0 || fyne.MeasureText(line, size, fyne.TextStyle{}).Width <= room
	})
}

// A Label is a line of text with a tooltip, which also gives the whole text when it is cut.
type Label struct {
	Text
	Tip  string
	host *Host
}

// NewLabel makes an empty label.
func (h *Host) NewLabel() *Label {
	l := &Label{host: h, Text: Text{Ink: theme.ColorNameForeground}}
	l.ExtendBaseWidget(l)
	return l
}

// MouseIn implements [desktop.Hoverable].
func (l *Label) MouseIn(e *desktop.MouseEvent) {
	tip := l.Tip
	if l.IsCut() {
		tip = strings.TrimSpace(l.Text.Text + "\n" + tip)
	}
	l.host.Tip(tip, e.AbsolutePosition)
}

// MouseMoved implements [desktop.Hoverable].
func (l *Label) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements [desktop.Hoverable].
func (l *Label) MouseOut() { l.host.Clear() }
