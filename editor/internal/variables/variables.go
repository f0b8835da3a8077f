// Package variables is the panel that lists the variables of the run as they change.
package variables

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/internal/form"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/player"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

// A Panel is the list of variables.
type Panel struct {
	*fyne.Container
	host   *kit.Host
	player *player.Player
	list   *kit.List

	run  *preview.Session
	used map[string]bool // the names that the run's tree mentions
}

// New makes the panel.
func New(host *kit.Host, p *player.Player) *Panel {
	list := host.NewList(tr.T("Press Play to watch the tree's variables."))
	return &Panel{Container: kit.Panel(tr.T("VARIABLES"), list.Container), host: host, player: p, list: list}
}

// Update follows the run. An agent can have dozens of variables, so keys and those that the tree uses come first.
func (p *Panel) Update() {
	run := p.player.Run()
	if run == nil {
		p.run = nil
		p.list.SetItems(nil)
		return
	}
	if run != p.run {
		p.run, p.used = run, namesUsed(p.player.Tree())
	}
	var used, others []kit.Item
	for _, v := range run.Variables() {
		if v.Key != nil || p.used[v.Name] {
			used = append(used, p.item(v))
		} else {
			others = append(others, p.item(v))
		}
	}
	p.list.SetItems(append(used, others...))
}

func namesUsed(doc *workspace.Document) map[string]bool {
	used := map[string]bool{}
	for n := range doc.Root().All() {
		for _, field := range n.Class().Fields {
			if field.Kind != meta.OperandField {
				continue
			}
			operand, _ := n.Settings().Operand(field.Name) // one that does not resolve names nothing
			operand.Walk(func(o meta.Operand) {
				if o.Form == meta.Variable && o.Owner == meta.Self {
					used[o.Variable.Name] = true
				}
			})
		}
	}
	return used
}

func (p *Panel) item(v preview.Variable) kit.Item {
	kind := form.TypeName(v.Type)
	icon, tone := form.VariableStyle(v.Member)
	item := kit.Item{
		Icon: icon, IconInk: look.Tone(tone), Text: v.Phrase(),
		Note: tr.Value(v.Value), NoteInk: theme.ColorNameForeground, OnTap: func() { p.edit(v) },
	}
	if v.Local {
		item.IconInk, kind = look.Tone(graph.Teal), tr.T("local %s", kind)
	}
	if v.Changed {
		item.Ink, item.NoteInk = look.Running, look.Running
	}
	advice := tr.T("Click to change it in this run.")
	if v.Type.Kind.IsReference() {
		advice = tr.T("Click to switch between null and a stand-in in this run.")
	}
	if v.Type.Kind.IsReference() || v.Type.Kind == meta.KindBool {
		item.OnTap = func() { p.flip(v) }
	}
	item.Tip = kind + "\n" + advice
	return item
}

func (p *Panel) flip(v preview.Variable) {
	if err := p.player.Flip(v); err != nil {
		p.host.Tell(tr.T("Change %s", v.Phrase()), tr.Error(err))
	}
}

func (p *Panel) edit(v preview.Variable) {
	entry := p.host.NewEntry(v.Type.Name)
	entry.SetText(v.Value.Bare())
	set := func() error {
		value, err := meta.ParseBare(v.Type, entry.Text)
		if err == nil {
			err = v.Range().Check(value)
		}
		if err != nil {
			return err
		}
		return p.player.SetVariable(v.Path, value)
	}
	p.host.Ask(kit.Dialog{
		Title: tr.T("Change %s", v.Phrase()), Text: hint(v.Type), Body: entry, Entry: entry,
		Answers: []kit.Answer{{Label: tr.T("OK"), Do: set}, kit.Cancel()},
	})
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
