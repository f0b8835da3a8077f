package form

import (
	"github.com/espalier-bt/espalier/editor/internal/declared"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/meta"
)

// KeyTone is the hue of blackboards and their keys.
const KeyTone = graph.Indigo

// A sort is how a kind of declaration looks and is spoken of.
type sort struct {
	icon string
	tone graph.Tone
	// add is the command that makes one, and stem the name that it starts with.
	one, many, add, stem string
	help                 string
}

func sortOf(kind declared.Kind) sort {
	switch kind {
	case declared.Agent:
		return sort{
			"agent", graph.Blue, tr.T("Agent type"), tr.T("Agent types"), tr.T("New agent type"), "Agent",
			tr.T("A kind of thing that runs trees. Properties are what it knows, and methods what it can do."),
		}
	case declared.Enum:
		return sort{"enum", graph.Orange, tr.T("Enum"), tr.T("Enums"), tr.T("New enum"), "Enum", tr.T("A fixed list of named choices.")}
	case declared.Struct:
		return sort{"struct", graph.Cyan, tr.T("Struct"), tr.T("Structs"), tr.T("New struct"), "Struct", tr.T("Several values that go together as one.")}
	case declared.Instance:
		return sort{
			"pin", graph.Pink, tr.T("Instance"), tr.T("Instances"), tr.T("New instance"), "Instance",
			tr.T("One agent that every tree can reach by name, such as the world or the player."),
		}
	case declared.Node:
		return sort{
			"game", graph.Green, tr.T("Custom node"), tr.T("Custom nodes"), tr.T("New custom node"), "Node",
			tr.T("A node for the palette, whose behaviour is the game's code."),
		}
	case declared.Blackboard:
		return sort{
			"blackboard", KeyTone, tr.T("Blackboard"), tr.T("Blackboards"), tr.T("New blackboard"), "Blackboard",
			tr.T("Keys that an agent's trees share. Choose it on a tree's root."),
		}
	case declared.Property:
		return sort{"variable", graph.Blue, tr.T("Property"), tr.T("Properties"), tr.T("Add Property"), "property", tr.T("A value that every agent of the type has.")}
	case declared.Method:
		return sort{"call", graph.Violet, tr.T("Method"), tr.T("Methods"), tr.T("Add Method"), "Method", tr.T("Something that the game does or finds out for the agent.")}
	case declared.Task:
		return sort{
			"task", graph.Teal, tr.T("Task"), tr.T("Tasks"), tr.T("Add Task"), "Task",
			tr.T("The name and parameters by which a subtree or an event is started."),
		}
	case declared.Item:
		return sort{"constant", graph.Orange, tr.T("Item"), tr.T("Items"), tr.T("Add Item"), "Item", ""}
	case declared.Field:
		return sort{"variable", graph.Cyan, tr.T("Field"), tr.T("Fields"), tr.T("Add Field"), "field", ""}
	case declared.Parameter:
		return sort{"variable", graph.Green, tr.T("Parameter"), tr.T("Parameters"), tr.T("Add Parameter"), "param", ""}
	}
	return sort{"key", KeyTone, tr.T("Key"), tr.T("Keys"), tr.T("Add Key"), "key", ""}
}

// Style returns the icon and hue of a declaration.
func Style(it declared.Declaration) (icon string, tone graph.Tone) {
	if v, ok := it.(*meta.Member); ok && v.Owner != nil {
		return VariableStyle(v)
	}
	s := sortOf(declared.KindOf(it))
	return s.icon, s.tone
}

// memberKinds lists what a kind of declaration can be given.
var memberKinds = map[declared.Kind][]declared.Kind{
	declared.Agent: {declared.Property, declared.Method, declared.Task}, declared.Enum: {declared.Item},
	declared.Struct: {declared.Field}, declared.Node: {declared.Parameter}, declared.Blackboard: {declared.Key},
}

func originNote(origin declared.Origin) string {
	switch origin {
	case declared.FromGame:
		return tr.T("in the game")
	case declared.Placeholder:
		return tr.T("placeholder")
	}
	return ""
}

func nodeKindChoices() []choice {
	return []choice{
		{Option{Text: tr.T("Action"), Tip: tr.T("A leaf that can run for many ticks.")}, string(meta.ActionNode)},
		{Option{Text: tr.T("Condition"), Tip: tr.T("A leaf that is true or false.")}, string(meta.ConditionNode)},
		{Option{Text: tr.T("Decorator"), Tip: tr.T("Has one child.")}, string(meta.DecoratorNode)},
		{Option{Text: tr.T("Composite"), Tip: tr.T("Has children, and decides when each is ticked.")}, string(meta.CompositeNode)},
		{Option{Text: tr.T("Selector"), Tip: tr.T("Has children, and only chooses which one runs.")}, string(meta.SelectorNode)},
	}
}

// agentChoices lists the agent types that can be a base, apart from except, which may be nil, and its descendants.
func agentChoices(m *meta.Meta, except *meta.Agent) (choices []choice) {
	for _, a := range m.Agents {
		if !a.Static && a.Name != meta.RootAgent && (except == nil || !a.Is(except)) {
			choices = append(choices, choice{Option{Text: a.Name, Icon: "agent", Tone: graph.Blue, Tip: description(a.About)}, a.Name})
		}
	}
	return choices
}

func baseChoices(m *meta.Meta, heir *meta.Agent) []choice {
	return append([]choice{{Option{Text: tr.T("None")}, meta.RootAgent}}, agentChoices(m, heir)...)
}

// blackboardChoices leaves out except, which may be nil, and its descendants.
func blackboardChoices(m *meta.Meta, except *meta.Blackboard) []choice {
	choices := []choice{{Option{Text: tr.T("None")}, ""}}
	for _, b := range m.Blackboards {
		if !b.Is(except) {
			choices = append(choices, choice{Option{Text: b.Name, Icon: "blackboard", Tone: KeyTone, Tip: description(b.About)}, b.Name})
		}
	}
	return choices
}
