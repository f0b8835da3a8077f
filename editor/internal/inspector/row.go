package inspector

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/espalier-bt/espalier/editor/internal/form"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
)

const (
	// Labels get what the longest needs, between these shares of the width.
	leastLabelShare = 0.35
	mostLabelShare  = 0.5
	labelMargin     = 4
	indentStep      = 10
)

// A shape is what must stay the same for a row's widgets to be kept. Keeping
// them matters: a click commits the entry it leaves before it reaches its own widget.
type shape struct {
	key     string
	kind    form.Kind
	buttons int
}

func shapeOf(row form.Row) shape { return shape{row.Key, row.Kind, len(buttonsOf(row))} }

// buttonsOf adds the button by which a constant becomes a variable or call.
func buttonsOf(row form.Row) []form.Button {
	if row.Options == nil || row.Kind == form.Pick {
		return row.Buttons
	}
	other := form.Button{Icon: "variable", Tip: tr.T("Use a variable or method instead"), Options: row.Options}
	return slices.Insert(slices.Clone(row.Buttons), 0, other)
}

// A rowView is the widgets of one row.
type rowView struct {
	*fyne.Container
	host *kit.Host
	row  form.Row

	label   *kit.Label
	editor  fyne.CanvasObject
	display func() // copies the row into the editor
	buttons []*kit.Button
	problem *kit.Paragraph
	// resized tells the panel that the row's height may have changed.
	resized func()
}

func newRowView(host *kit.Host, row form.Row, column *labelColumn, resized func()) *rowView {
	v := &rowView{host: host, row: row, resized: resized, label: host.NewLabel(), problem: kit.NewParagraph("", look.Muted).Small()}
	v.buildEditor()
	tools := kit.Across(0)
	for i := range buttonsOf(row) {
		v.buttons = append(v.buttons, host.NewButton(kit.Face{}, func() { v.press(i) }))
		tools.Add(v.buttons[i])
	}
	line := fyne.CanvasObject(container.NewBorder(nil, nil, nil, tools, v.editor))
	switch row.Kind {
	case form.Entry, form.Toggle, form.Pick:
		line = container.New(labelled{row.Depth, column}, v.label, line)
	case form.Heading:
		line = kit.Down(2, kit.AtLeast(0, 4, kit.Down(0)), widget.NewSeparator(), line)
	}
	v.Container = kit.Down(0, line, v.problem)
	return v
}

func (v *rowView) buildEditor() {
	switch v.row.Kind {
	case form.Title:
		v.buildTitle()
	case form.Heading:
		v.label.Bold, v.label.Small = true, true
		v.editor, v.display = kit.AtLeast(0, kit.RowHeight, kit.Inset(0, 4, v.label)), func() {}
	case form.Note:
		note := kit.NewParagraph("", look.Muted)
		v.editor, v.display = note, func() { note.Set(v.row.Text, look.Muted) }
	case form.Entry, form.Lines:
		v.buildEntry()
	case form.Toggle:
		check := v.host.NewButton(kit.Face{}, func() { v.act(func() error { return v.row.Set(strconv.FormatBool(v.row.Text != "true")) }) })
		v.editor, v.display = kit.Across(0, check), func() { check.Set(toggleFace(v.row.Text == "true")) }
	default:
		button := v.host.NewButton(kit.Face{}, v.tap)
		v.editor, v.display = button, func() { button.Set(v.valueFace()) }
	}
}

func (v *rowView) buildTitle() {
	icon, name := kit.NewIcon("", ""), kit.NewText("", look.Muted)
	name.Bold, v.label.Whole = true, true
	v.editor = kit.AtLeast(0, kit.RowHeight, kit.Inset(0, 4, container.NewBorder(nil, nil, icon, v.label, kit.Inset(0, 4, name))))
	v.display = func() {
		icon.Set(v.row.Icon, look.Tone(v.row.Tone))
		name.Set(v.row.Text, theme.ColorNameForeground)
	}
}

func toggleFace(on bool) kit.Face {
	if on {
		return kit.Face{Icon: "checked", IconInk: theme.ColorNamePrimary, Label: tr.T("Yes")}
	}
	return kit.Face{Icon: "unchecked", IconInk: look.Muted, Label: tr.T("No")}
}

func (v *rowView) valueFace() kit.Face {
	face := kit.Face{Icon: v.row.Icon, IconInk: look.Tone(v.row.Tone), Label: v.row.Text, Field: v.row.Kind == form.Pick, Narrow: true}
	if v.row.Faint {
		face.Ink = look.Muted
	}
	return face
}

func (v *rowView) buildEntry() {
	entry := v.host.NewEntry("")
	if v.row.Kind == form.Lines {
		entry.MultiLine, entry.Wrapping, entry.PlaceHolder = true, fyne.TextWrapWord, v.row.Help
		entry.SetMinRowsVisible(2)
	}
	entry.OnCommit = func(text string) bool { return v.report(v.row.Set(text)) }
	entry.OnChanged = func(string) {
		if !entry.Edited() {
			v.report(nil)
		}
	}
	v.editor, v.display = entry, func() { entry.Display(v.row.Text) }
}

func (v *rowView) update(row form.Row) {
	v.row = row
	v.label.Tip = row.Help
	if row.Kind == form.Heading {
		v.label.Set(row.Label, theme.ColorNameForeground)
	} else {
		v.label.Set(row.Label, look.Muted)
	}
	v.display()
	for i, button := range buttonsOf(row) {
		v.buttons[i].Set(kit.Face{Icon: button.Icon, IconInk: look.Muted, Tip: button.Tip})
	}
	v.showProblem(row.Problem, row.Level)
}

func (v *rowView) showProblem(text string, level graph.Problem) {
	v.problem.Set(text, look.Problem(level))
}

// report shows why an edit was refused, or else the row's own problem, and tells whether the edit was made.
func (v *rowView) report(err error) bool {
	wasShown := v.problem.Visible()
	if err != nil {
		v.showProblem(tr.Error(err), graph.Error)
	} else {
		v.showProblem(v.row.Problem, v.row.Level)
	}
	if wasShown || v.problem.Visible() {
		v.resized()
	}
	return err == nil
}

// act commits any typing first, so that the edit starts from what the user sees.
func (v *rowView) act(edit func() error) {
	v.host.Settle()
	v.report(edit())
}

func (v *rowView) tap() {
	v.host.Settle()
	if v.row.Kind == form.Link {
		v.row.Follow()
	} else {
		v.offer(v.editor, v.row.Options())
	}
}

func (v *rowView) press(i int) {
	v.host.Settle()
	if button := buttonsOf(v.row)[i]; button.Options != nil {
		v.offer(v.buttons[i], button.Options())
	} else {
		v.report(button.Do())
	}
}

func (v *rowView) offer(anchor fyne.CanvasObject, options []form.Option) {
	Offer(v.host, anchor, options, func(err error) { v.report(err) })
}

// Offer opens a picker under a widget. chosen is given the result of the option that is taken.
func Offer(host *kit.Host, anchor fyne.CanvasObject, options []form.Option, chosen func(error)) {
	var items []kit.Item
	var current string
	for i, option := range options {
		item := kit.Item{
			Key: strconv.Itoa(i), Icon: option.Icon, IconInk: look.Tone(option.Tone), Text: option.Text, Note: option.Note, Tip: option.Tip,
			OnTap: func() { chosen(option.Choose()) },
		}
		if option.Current {
			current = item.Key
		}
		items = kit.Grouped(items, option.Group, item)
	}
	host.PickBelow(anchor, items, current)
}

// labelled lays out a label and its editor, so that the editors of all rows line up.
type labelled struct {
	depth  int
	column *labelColumn
}

// A labelColumn knows the room that the longest label of a form needs.
type labelColumn struct{ needed float32 }

func (c *labelColumn) fit(v *rowView) {
	if v.row.Kind == form.Entry || v.row.Kind == form.Toggle || v.row.Kind == form.Pick {
		c.needed = max(c.needed, v.label.Width()+float32(v.row.Depth)*indentStep+3*labelMargin)
	}
}

func (l labelled) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, objects[1].MinSize().Height)
}

func (l labelled) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	indent := labelMargin + float32(l.depth)*indentStep
	split := float32(int(min(max(l.column.needed, size.Width*leastLabelShare), size.Width*mostLabelShare)))
	kit.Place(objects[0], indent, 0, split-indent-labelMargin, size.Height)
	kit.Place(objects[1], split, 0, size.Width-split, size.Height)
}
