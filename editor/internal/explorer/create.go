package explorer

import (
	"strings"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

// AskNew asks for the name, kind and agent type of a new tree, then makes and opens it.
func (p *Panel) AskNew() { p.askNewIn(workspace.Entry{}) }

func (p *Panel) askNewIn(folder workspace.Entry) {
	w, agents := p.desk.Workspace(), p.agentTypes()
	kinds := []string{tr.T("Behavior tree"), tr.T("State machine"), tr.T("Prefab")}
	makers := []func(name, agentType string) (*workspace.Document, error){w.CreateTree, w.CreateMachine, w.CreatePrefab}
	name, title, kind, agent := p.nameEntry(prefix(folder)), tr.T("New tree"), 0, 0
	if folder.Prefab {
		title, kind = tr.T("New prefab"), len(kinds)-1
	}
	body := kit.Down(6,
		kit.Labelled(tr.T("Name"), name),
		kit.Labelled(tr.T("Kind"), p.host.NewChooser(kinds, kind, func(i int) { kind = i })),
		kit.Labelled(tr.T("Agent type"), p.host.NewChooser(agents, agent, func(i int) { agent = i })),
	)
	create := func() error { return p.show(makers[kind](strings.TrimSpace(name.Text), agents[agent])) }
	p.host.Ask(kit.Dialog{Title: title, Body: body, Entry: name, Answers: []kit.Answer{{Label: tr.T("Create"), Do: create}, kit.Cancel()}})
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
