package meta

import (
	"cmp"
	"slices"
	"strings"
)

// Family groups classes in the palette, and gives them a colour and an icon.
type Family string

// The families. Each value is also the family's English title.
const (
	Roots       Family = "Root"
	Composites  Family = "Composites"
	Conditions  Family = "Conditions"
	Actions     Family = "Actions"
	GameTasks   Family = "Game tasks"
	Commands    Family = "Commands"
	Decorators  Family = "Decorators"
	Subtrees    Family = "Subtrees and tasks"
	States      Family = "States"
	Attachments Family = "Attachments"
	Guards      Family = "Guards"
	Services    Family = "Services"
	Transitions Family = "Transitions"
)

// Class describes one kind of node or attachment. Its Title, Help and labels,
// and those of its parts, are English text that an interface may translate.
type Class struct {
	// Name is the short name, unique in the catalog.
	Name        string
	Family      Family
	Title, Help string
	// Labels word a node from its fields; the first that applies is used. With none, the title is.
	Labels []Label
	// Fields are in the order in which exports list them.
	Fields []*Field
	// Connectors are in the order in which files list them.
	Connectors []*Connector

	// Parent, if set, is the only class that may hold this one.
	Parent string
	// Takes lists the classes of attachment that a node of this class can carry.
	Takes []string
	// Hidden classes are made by the editor or the exporter, not picked from the palette.
	Hidden bool
	// Extension is set on a class that behaviac's runtimes cannot run.
	Extension bool
	// Reactive is set on a class that works only in a tree with tidy exits.
	Reactive bool
	// Flag is an attachment's role in an export: precondition, effector, event, guard, service or transition.
	Flag string
	// Custom is the declaration of a class that a game has added. Its texts are the game's own.
	Custom *Node

	namespace, exportName string
}

// Label is a template in which {Name} stands for the phrase of a field.
type Label struct {
	Text string
	// When, if set, limits the label to some settings.
	When func(Settings) bool
}

// Connector is a place where a node holds children.
type Connector struct {
	Name string
	// Title is empty where the connector needs no label.
	Title string
	// Min is the least number of children. A connector that is not Many takes at most one.
	Min  int
	Many bool
	// Accepts, if set, lists the only classes that fit, by their [Class.Role].
	Accepts []string
	// Wrapper, if set, is the class that every child must have; an editor adds it around others.
	Wrapper string
}

// The connectors that many classes share.
const (
	// Children is the connector of ordinary children.
	Children = "GenericChildren"
	// CustomCondition holds an expression, not live nodes. Exports wrap it in <custom>.
	CustomCondition = "_custom_condition"
)

var (
	catalog = slices.Concat(compositeClasses, scoredClasses, conditionClasses, queryClasses, actionClasses, gameTaskClasses, commandClasses,
		decoratorClasses, reactiveDecorators, treeClasses, stateClasses, attachmentClasses, guardClasses, serviceClasses, transitionClasses)

	classByName = func() map[string]*Class {
		index := map[string]*Class{}
		for _, class := range catalog {
			index[class.Name], index[class.SourceName()] = class, class
		}
		for _, class := range catalog {
			index[class.ExportName()] = cmp.Or(index[class.ExportName()], class)
		}
		return index
	}()
)

// Classes lists the catalog, family by family. The caller must not change it.
func Classes() []*Class { return catalog }

// ClassNamed returns the class with the given short, source or export name, or nil.
func ClassNamed(name string) *Class { return classByName[name] }

// IsAttachment reports whether things of this class hang on a node rather than being one.
func (c *Class) IsAttachment() bool {
	return c.Family == Attachments || c.Family == Guards || c.Family == Services || c.Family == Transitions
}

// SourceName returns the name that a source tree uses.
func (c *Class) SourceName() string {
	if c.IsAttachment() {
		return cmp.Or(c.namespace, "PluginBehaviac.Events.") + c.Name
	}
	return cmp.Or(c.namespace, "PluginBehaviac.Nodes.") + c.Name
}

// ExportName returns the name that an exported tree uses.
func (c *Class) ExportName() string { return cmp.Or(c.exportName, c.Name) }

// Field returns the field with the given name, or nil.
func (c *Class) Field(name string) *Field {
	for _, field := range c.Fields {
		if field.Name == name {
			return field
		}
	}
	return nil
}

// Connector returns the connector with the given name, or nil.
func (c *Class) Connector(name string) *Connector {
	for _, connector := range c.Connectors {
		if connector.Name == name {
			return connector
		}
	}
	return nil
}

// Texts lists every piece of English in the catalog, for translators.
func Texts() []string {
	texts := []string{secondsLabel, millisecondsLabel}
	for _, class := range catalog {
		texts = append(texts, string(class.Family), class.Title, class.Help)
		for _, label := range class.Labels {
			texts = append(texts, label.Text)
		}
		for _, connector := range class.Connectors {
			texts = append(texts, connector.Title)
		}
		for _, field := range class.Fields {
			texts = append(texts, field.Title, field.Help)
			for _, choice := range field.Choices {
				texts = append(texts, choice.Title)
			}
		}
	}
	slices.Sort(texts)
	return slices.DeleteFunc(slices.Compact(texts), func(text string) bool {
		return !strings.ContainsFunc(placeholder.ReplaceAllString(text, ""), func(r rune) bool { return r >= 'a' && r <= 'z' })
	})
}

func label(text string) []Label { return []Label{{Text: text}} }

// What ordinary nodes, states and subtree states can carry.
var (
	guardNames   = []string{"BlackboardGuard", "CompareKeysGuard", "LocationGuard", "CooldownGuard"}
	serviceNames = []string{"Service", "GameService"}

	// behaviacAttachments are all that a branch of a Monitoring Selector can carry, since it is never entered as other nodes are.
	behaviacAttachments = []string{"Precondition", "Effector", "Event"}
	nodeAttachments     = slices.Concat(behaviacAttachments, guardNames, serviceNames)
	stateAttachments    = slices.Concat(behaviacAttachments, serviceNames, []string{"TransitionCondition", "AlwaysTransition"})
	waitingAttachments  = slices.Concat(behaviacAttachments, serviceNames, []string{"WaitTransition"})
)
