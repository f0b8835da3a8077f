// Package variables is the panel that lists the variables of the run as they change.
package variables

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/form"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/record"
	"github.com/espalier-bt/espalier/workspace"
)

// A Panel is the list of variables.
type Panel struct {
	*fyne.Container
	host     *kit.Host
	desk     *desk.Desk
	debugger *debugger.Debugger
	list     *kit.List

	doc     *workspace.Document
	version int
	used    map[string]bool // the names that doc mentions
}

// New makes the panel.
func New(host *kit.Host, d *desk.Desk, dbg *debugger.Debugger) *Panel {
	list := host.NewList(tr.T("Press Play to watch the tree's variables."))
	return &Panel{Container: list.Container, host: host, desk: d, debugger: dbg, list: list}
}

// Update follows the debugger's cursor. An agent can have dozens of variables, so keys and those that the open tree uses come first.
func (p *Panel) Update() {
	if p.debugger.Timeline().Empty() {
		p.list.SetItems(nil)
		return
	}
	if doc := p.desk.Active(); doc != nil && (doc != p.doc || p.version != p.desk.Version()) {
		p.doc, p.version, p.used = doc, p.desk.Version(), map[string]bool{}
		for n := range doc.Root().All() {
			for _, name := range debugger.Mentioned(n) {
				p.used[name] = true
			}
		}
	}
	var used, others []kit.Item
	for _, v := range p.debugger.Variables() {
		if v.Member != nil && v.Member.Key != nil || p.used[v.Name] {
			used = append(used, p.item(v))
		} else {
			others = append(others, p.item(v))
		}
	}
	p.list.SetItems(append(used, others...))
}

func (p *Panel) item(v debugger.Variable) kit.Item {
	item := kit.Item{
		Icon: "variable", Text: v.Title(), Note: v.Phrase(v.Literal), NoteInk: theme.ColorNameForeground,
		OnTap: func() { p.change(v) }, OnMenu: func(at fyne.Position) { p.menu(v, at) },
	}
	var tips []string
	if v.Member != nil {
		icon, tone := form.VariableStyle(v.Member)
		kind := form.TypeName(v.Member.Type)
		if v.Member.Local {
			tone, kind = graph.Teal, tr.T("local %s", kind)
		}
		item.Icon, item.IconInk, tips = icon, look.Tone(tone), append(tips, kind)
	}
	if v.Fresh {
		item.Icon, item.IconInk, item.Ink, item.NoteInk = "assign", look.Running, look.Running, look.Running
	}
	if v.Changed {
		tips = append(tips, tr.T("It was %s until tick %d.", v.Phrase(v.Before), v.At.Tick))
	}
	switch err := p.debugger.Lacks(debugger.Editing); {
	case err != nil:
		tips = append(tips, tr.Error(err))
	case v.Member != nil && v.Member.Type.Kind.IsReference():
		tips = append(tips, tr.T("Click to switch between null and a stand-in in this run."))
	default:
		tips = append(tips, tr.T("Click to change it in this run."))
	}
	item.Tip = strings.Join(tips, "\n")
	return item
}

func (p *Panel) menu(v debugger.Variable, at fyne.Position) {
	watches := func(b record.Breakpoint) bool { return b.On == record.OnChange && b.Variable == v.Name }
	stop := kit.Action(tr.T("Stop When It Changes"), func() {
		if !p.debugger.Remove(watches) {
			p.debugger.Put(record.Breakpoint{On: record.OnChange, Variable: v.Name})
		}
	})
	stop.Checked = slices.ContainsFunc(p.debugger.Breakpoints(), watches)
	p.host.ShowMenu(at, kit.Action(tr.T("Change…"), func() { p.change(v) }), stop, kit.Action(tr.T("Go to Its Last Change"), func() {
		if m, found := p.debugger.LastChange(v.Name); found {
			p.debugger.Seek(m)
		} else {
			p.desk.Report(diag.Say("the timeline has no earlier change of %s", v.Title()))
		}
	}))
}

// change flips a bool, or a reference between null and a stand-in, and asks for any other value.
func (p *Panel) change(v debugger.Variable) {
	if !p.desk.Report(p.debugger.Lacks(debugger.Editing)) {
		return
	}
	var flipped string
	switch {
	case v.Member == nil || v.Member.Type.Kind != meta.KindBool && !v.Member.Type.Kind.IsReference():
		p.edit(v)
		return
	case v.Member.Type.Kind == meta.KindBool:
		flipped = meta.BoolValue(v.Literal != meta.BoolValue(true).Exact()).Exact()
	case v.Literal == meta.Zero(v.Member.Type).Exact():
		flipped = v.Member.Type.Name
	default:
		flipped = meta.Zero(v.Member.Type).Exact()
	}
	if err := p.debugger.Set(v.Name, flipped); err != nil {
		p.host.Tell(tr.T("Change %s", v.Title()), tr.Error(err))
	}
}

func (p *Panel) edit(v debugger.Variable) {
	entry := p.host.NewEntry("")
	entry.SetText(v.Bare(v.Literal))
	set := func() error {
		literal, err := v.Parse(entry.Text)
		if err != nil {
			return err
		}
		return p.debugger.Set(v.Name, literal)
	}
	dialog := kit.Dialog{Title: tr.T("Change %s", v.Title()), Body: entry, Entry: entry, Answers: []kit.Answer{{Label: tr.T("OK"), Do: set}, kit.Cancel()}}
	if v.Member != nil {
		dialog.Text = hint(v.Member.Type)
	}
	p.host.Ask(dialog)
	entry.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// hint says what can be typed for a type.
func hint(t *meta.Type) string {
	if t.Kind == meta.KindEnum {
		names := make([]string, len(t.Enum.Items))
		for i, item := range t.Enum.Items {
			names[i] = item.Name
		}
		return strings.Join(names, ", ")
	}
	return form.TypeName(t)
}
