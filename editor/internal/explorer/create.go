package explorer

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta"
)

// AskNew asks for the name, kind and agent type of a new tree, then makes and opens it.
func (p *Panel) AskNew() {
	const behaviorTree, stateMachine = 0, 1
	w, agents := p.desk.Workspace(), p.agentTypes()
	name := p.host.NewEntry(tr.T("patrol, or guards/patrol for a folder"))
	kind, agent := behaviorTree, 0
	body := kit.Down(6,
		labelled(tr.T("Name"), name),
		labelled(tr.T("Kind"), p.chooser([]string{behaviorTree: tr.T("Behavior tree"), stateMachine: tr.T("State machine")}, &kind)),
		labelled(tr.T("Agent type"), p.chooser(agents, &agent)),
	)
	create := func() error {
		create := w.CreateTree
		if kind == stateMachine {
			create = w.CreateMachine
		}
		doc, err := create(strings.TrimSpace(name.Text), agents[agent])
		if err == nil {
			p.desk.Recheck()
			p.desk.Open(doc)
		}
		return err
	}
	p.host.Ask(kit.Dialog{Title: tr.T("New tree"), Body: body, Entry: name, Answers: []kit.Answer{{Label: tr.T("Create"), Do: create}, kit.Cancel()}})
}

// agentTypes lists the types that can run a tree: that of the open tree first, and the base of all agents last.
func (p *Panel) agentTypes() (names []string) {
	for _, agent := range p.desk.Workspace().Meta().Agents {
		switch doc := p.desk.Active(); {
		case agent.Static || agent.Name == meta.RootAgent:
		case doc != nil && doc.AgentType() == agent.Name:
			names = append([]string{agent.Name}, names...)
		default:
			names = append(names, agent.Name)
		}
	}
	return append(names, meta.RootAgent)
}

func (p *Panel) chooser(choices []string, chosen *int) *kit.Button {
	face := func() kit.Face { return kit.Face{Label: choices[*chosen], Field: true, Narrow: true} }
	button := p.host.NewButton(face(), nil)
	var items []kit.Item
	for i, choice := range choices {
		items = append(items, kit.Item{Key: choice, Text: choice, OnTap: func() {
			*chosen = i
			button.Set(face())
		}})
	}
	button.OnTap = func() { p.host.PickBelow(button, items, choices[*chosen]) }
	return button
}

func labelled(label string, editor fyne.CanvasObject) *fyne.Container {
	return container.NewBorder(nil, nil, kit.AtLeast(90, 0, kit.NewText(label, look.Muted)), nil, editor)
}
