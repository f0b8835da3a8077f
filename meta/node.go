package meta

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
)

// NodeKind says what sort of node a game has added.
type NodeKind string

// The kinds of custom node.
const (
	ActionNode    NodeKind = "Action"    // a leaf that can run for many ticks
	ConditionNode NodeKind = "Condition" // a leaf that is true or false
	DecoratorNode NodeKind = "Decorator" // has one child
	CompositeNode NodeKind = "Composite" // has children, and decides when each is ticked
	SelectorNode  NodeKind = "Selector"  // has children, and only chooses which one runs
)

// Node declares a class of node whose behaviour is game code.
type Node struct {
	About
	Kind NodeKind
	// Agent is the type of agent that can run it; empty for any.
	Agent string
	// Params are its fields, each an operand.
	Params []*Param
	// Placeholder is set until the game has such a node.
	Placeholder bool

	// Class is set by Link, unless Kind is unknown.
	Class *Class
}

const (
	// Custom classes and their fields are prefixed, so that no name of a game's can
	// collide with an attribute or with a class that a later version builds in.
	customPrefix = "Custom."
	paramPrefix  = "Arg."

	extensionNamespace = "Espalier."
)

// paramName matches the names that can end the name of an XML attribute.
var paramName = regexp.MustCompile(`^[\pL\d_]+$`)

// CustomName takes apart the name that a source tree gives a custom class, whether
// or not a meta has it. It returns the name of the declaration and of the class.
func CustomName(sourceName string) (declared, class string, ok bool) {
	class = strings.TrimPrefix(strings.TrimSpace(sourceName), extensionNamespace)
	declared, ok = strings.CutPrefix(class, customPrefix)
	return declared, class, ok
}

// ParamField returns the name of the field that a custom node has for a parameter.
func ParamField(param string) string { return paramPrefix + param }

// ParamName returns the name of the parameter that a custom node's field is for.
func ParamName(field string) (name string, ok bool) { return strings.CutPrefix(field, paramPrefix) }

var nodeKinds = map[NodeKind]Class{
	ActionNode:    {Family: Actions, Takes: nodeAttachments},
	ConditionNode: {Family: Conditions},
	DecoratorNode: {Family: Decorators, Takes: nodeAttachments, Connectors: []*Connector{oneChild()}},
	CompositeNode: {Family: Composites, Takes: nodeAttachments, Connectors: []*Connector{children()}},
	SelectorNode:  {Family: Composites, Takes: nodeAttachments, Connectors: []*Connector{children()}},
}

func (l *linker) linkNode(n *Node) {
	n.Class = nil
	class, known := nodeKinds[n.Kind]
	switch {
	case !known:
		l.report(diag.Warning, "unknown-kind", &n.About, diag.Say("the node %s is of the unknown kind %q", n.Name, string(n.Kind)))
		return
	case l.nodes.find(l.Nodes, n.Name) != n:
		l.report(diag.Warning, "duplicate", &n.About, diag.Say("%s is declared twice; the first counts", n.Name))
		return
	case n.Agent != "" && l.Agent(n.Agent) == nil:
		l.report(diag.Warning, "unknown-type", &n.About, diag.Say("the type %s of %s is not declared", n.Agent, n.Name))
	}
	for _, p := range n.Params {
		if !paramName.MatchString(p.Name) || named(n.Params, p.Name) != p {
			l.report(diag.Warning, "bad-parameter", &p.About,
				diag.Say("the node %s is left out: its parameter %q needs a name of its own, of letters, digits and underscores", n.Name, p.Name))
			return
		}
	}
	class.Name, class.Title, class.Help = customPrefix+n.Name, n.Title(), n.Description
	class.Custom, class.Extension, class.namespace = n, true, extensionNamespace
	for _, p := range n.Params {
		l.linkParam(p)
		class.Fields = append(class.Fields, paramField(p))
	}
	n.Class = &class
}

func paramField(p *Param) *Field {
	field := &Field{
		Name: ParamField(p.Name), Title: p.Title(), Help: p.Description,
		Forms: anyForm, Need: NeedType, Type: p.Type, Param: p, Required: true,
	}
	if p.Writes {
		field.Forms, field.Assigned = Variable, always
	} else {
		field.Default = ConstantOf(p.DefaultValue()).String()
	}
	return field
}

// Classes lists the catalog with the meta's custom nodes, family by family.
func (m *Meta) Classes() []*Class {
	classes := slices.Clone(catalog)
	for _, n := range m.Nodes {
		if n.Class == nil {
			continue
		}
		at := len(classes)
		for classes[at-1].Family != n.Class.Family {
			at--
		}
		classes = slices.Insert(classes, at, n.Class)
	}
	return classes
}

// Class is like [ClassNamed], but also finds the meta's custom nodes.
func (m *Meta) Class(name string) *Class { return cmp.Or(ClassNamed(name), m.classes[name]) }

// IsPlaceholder reports whether the class is a custom one that the game does not have.
func (c *Class) IsPlaceholder() bool { return c.Custom != nil && c.Custom.Placeholder }

// Role returns the name by which [Connector].Accepts knows the class: a custom or
// reactive action or condition fits wherever behaviac's does.
func (c *Class) Role() string {
	switch {
	case c.Family == GameTasks, c.Family == Commands:
		return "Action"
	case c.Reactive && c.Family == Conditions:
		return "Condition"
	}
	if c.Custom != nil && (c.Custom.Kind == ActionNode || c.Custom.Kind == ConditionNode) {
		return string(c.Custom.Kind)
	}
	return c.Name
}
