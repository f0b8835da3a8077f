package workspace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// classNamed finds a class in the catalog or the meta, or makes a stand-in with the given connectors.
func (w *Workspace) classNamed(name string, attachment bool, connectors func() []string) *meta.Class {
	name = strings.TrimSpace(name)
	if class := w.meta.Class(name); class != nil && class.IsAttachment() == attachment &&
		(!class.Hidden || class == rootClass || class == startClass) {
		return class
	}
	short := cmp.Or(name[strings.LastIndexByte(name, '.')+1:], "?")
	class := &meta.Class{Name: short, Title: short, Hidden: true}
	if declared, own, custom := meta.CustomName(name); custom {
		class.Name, class.Title = own, declared
	}
	if attachment {
		class.Family = meta.Attachments
	}
	for _, name := range connectors() {
		if class.Connector(name) == nil {
			class.Connectors = append(class.Connectors, &meta.Connector{Name: name, Many: true})
		}
	}
	return class
}

// reclassify gives each custom node the class that the meta now has for it.
func (d *Document) reclassify() {
	for n := range d.root.All() {
		if _, _, custom := meta.CustomName(n.className); !custom {
			continue
		}
		n.class = d.workspace.classNamed(n.className, n.IsAttachment(), func() (names []string) {
			for _, connector := range n.class.Connectors {
				names = append(names, connector.Name)
			}
			for _, child := range n.children {
				names = append(names, child.connector)
			}
			return names
		})
	}
}

// current returns the class that the meta now has for one that a menu may have held since before a reload.
func (d *Document) current(class *meta.Class) *meta.Class {
	if class != nil && class.Custom != nil {
		return d.workspace.meta.Class(class.Name)
	}
	return class
}

// suitsAgent says why the tree's agent cannot run a custom node. A tree with no agent type has an error of its own.
func (d *Document) suitsAgent(class *meta.Class) error {
	if class.Custom == nil || class.Custom.Agent == "" {
		return nil
	}
	ours, needed := d.Scope().Agent, d.workspace.meta.Agent(class.Custom.Agent)
	if ours == nil || needed != nil && ours.Is(needed) {
		return nil
	}
	return diag.Say("the node is for the type %s, but this tree is for %s", class.Custom.Agent, ours.Name)
}

// Leftover is an argument that a custom node holds for a parameter which the
// meta does not declare. It is saved, but not exported.
type Leftover struct{ Field, Param, Text string }

// Leftovers lists the node's arguments that have no parameter.
func (n *Node) Leftovers() (all []Leftover) {
	if _, _, custom := meta.CustomName(n.className); !custom {
		return nil
	}
	for _, f := range n.fields {
		if param, ok := meta.ParamName(f.name); ok && n.class.Field(f.name) == nil {
			all = append(all, Leftover{f.name, param, f.text})
		}
	}
	return all
}

// RemoveLeftover removes one of a node's [Node.Leftovers].
func (d *Document) RemoveLeftover(n *Node, leftover Leftover) error {
	return d.do(diag.Say("Remove the argument %s", leftover.Param), func() error {
		if !slices.Contains(n.Leftovers(), leftover) {
			return diag.Say("%s has no field %s", n.class.Title, leftover.Field)
		}
		if err := d.override(n); err != nil {
			return err
		}
		n.fields = n.fields.without(leftover.Field)
		return nil
	}, n)
}

// custom checks a node against its declaration in the meta.
func (c *checker) custom(n *Node) {
	if err := c.document.suitsAgent(n.class); err != nil {
		c.fail(n, "agent-mismatch", "", diag.Because(err))
	}
	for _, leftover := range n.Leftovers() {
		c.warn(n, "stale-argument", leftover.Field, diag.Say("the node has no parameter %s, so this argument is ignored", leftover.Param))
	}
}

func (c *checker) unknownClass(n *Node) {
	why := diag.Say("the class %q is unknown; it is kept, but cannot be exported", n.className)
	if declared, _, custom := meta.CustomName(n.className); custom {
		why = diag.Say("the meta declares no node %s; it is kept, but cannot be exported", declared)
	}
	if strings.HasSuffix(n.className, ".Predicate") {
		why = diag.Say("this predicate, from an old version of behaviac, could not be converted; use a precondition")
	}
	c.fail(n, "unknown-class", "", why)
}
