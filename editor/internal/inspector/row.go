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

// A shape is what must stay the same for a row's widgets to be kept. Keeping
// them matters: a click commits the entry it leaves before it reaches its own widget.
type shape struct {
	key     string
	kind    form.Kind
	buttons int
	slides  bool
}

func shapeOf(row form.Row) shape {
	return shape{row.Key, row.Kind, len(buttonsOf(row)), row.Slider != nil}
}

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
	host  *kit.Host
	panel *Panel
	row   form.Row

	label   *kit.Label
	editor  fyne.CanvasObject
	display func() // copies the row into the editor
	buttons []*kit.Button
	problem *kit.Paragraph
	stops   []fyne.Focusable // what takes the keyboard, the editor first
}

func (p *Panel) newRowView(row form.Row) *rowView {
	v := &rowView{host: p.host, panel: p, row: row, label: p.host.NewLabel(), problem: kit.NewParagraph("", look.Muted).Small()}
	v.buildEditor()
	tools := kit.Across(0)
	for i := range buttonsOf(row) {
		v.buttons = append(v.buttons, v.host.NewButton(kit.Face{}, func() { v.press(i) }))
		tools.Add(v.stop(v.buttons[i]))
	}
	line := container.NewBorder(nil, nil, nil, tools, v.editor)
	if row.Slider != nil {
		line = kit.Down(0, line, v.newSlider())
	}
	switch {
	case row.Kind.IsLabelled():
		line = container.New(labelled{v, &p.labels}, v.label, v.host.NewLabel(), line)
	case row.Kind == form.Heading:
		line = kit.Down(2, kit.AtLeast(0, 4, kit.Down(0)), widget.NewSeparator(), line)
	}
	v.Container = kit.Down(0, line, v.problem)
	return v
}

func (v *rowView) stop(button *kit.Button) *kit.Stop {
	stop := kit.NewStop(button)
	stop.OnFocus, v.stops = v.reveal, append(v.stops, stop)
	return stop
}

func (v *rowView) reveal() { v.panel.reveal(v) }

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
		v.editor, v.display = kit.Across(0, v.stop(check)), func() { check.Set(toggleFace(v.row.Text == "true")) }
	default:
		button := v.host.NewButton(kit.Face{}, v.tap)
		v.editor, v.display = v.stop(button), func() { button.Set(v.valueFace()) }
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
	if v.row.Kind == form.Fold {
		if face.Icon, face.IconInk, face.Ink = "right", look.Muted, look.Muted; v.panel.unfolded[v.row.Key] {
			face.Icon = "down"
		}
	}
	if v.row.Faint {
		face.Ink = look.Muted
	}
	return face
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
		v.panel.relayout()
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
	switch v.row.Kind {
	case form.Link:
		v.row.Follow()
	case form.Fold:
		v.panel.toggle(v.row.Key)
	default:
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
