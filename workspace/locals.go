package workspace

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/xmlfile"
)

// Local is a variable that each running copy of a tree has.
type Local struct {
	Name, DisplayName, Description string
	Type                           *meta.Type
	// Default is a literal; a string has no quotes here.
	Default string
	// Hidden locals, such as a task's parameters, are not listed for the designer to edit.
	Hidden bool
}

// local is a Local as a document keeps it: with its type by name, which outlives changes to the meta.
type local struct {
	name, displayName, description, spelling, value string
	hidden                                          bool
	source                                          *xmlfile.Element
}

// Locals lists the document's locals in order.
func (d *Document) Locals() []Local {
	all := make([]Local, len(d.allLocals()))
	for i, l := range d.allLocals() {
		all[i] = Local{l.name, l.displayName, l.description, d.workspace.meta.Type(l.spelling), l.value, l.hidden}
	}
	return all
}

// allLocals lists the declared locals, then the task's parameters that the file lacks.
func (d *Document) allLocals() []local {
	d.Scope()
	return d.locals
}

func (d *Document) localIndex(name string) int {
	return slices.IndexFunc(d.allLocals(), func(l local) bool { return l.name == name })
}

func (l local) member(m *meta.Meta) *meta.Member {
	return &meta.Member{
		About:    meta.About{Name: l.name, DisplayName: l.displayName, Description: l.description},
		Spelling: l.spelling, Default: l.value, Local: true, Public: true, Type: m.Type(l.spelling),
	}
}

func readLocal(e *xmlfile.Element) local {
	return local{
		name: e.Get("Name"), displayName: e.Get("DisplayName"), description: e.Get("Desc"),
		spelling: e.Get("Type"), value: e.Get("DefaultValue"), hidden: isFalse(e.Get("Display")), source: e,
	}
}

func (l local) element() *xmlfile.Element {
	e, old := xmlfile.Derive(l.source, localElement), readLocal(l.source)
	set := func(name, value, was string) {
		if l.source == nil || value != was {
			e.Set(name, value)
		}
	}
	set("Name", l.name, old.name)
	set("Type", l.spelling, old.spelling)
	set("DefaultValue", l.value, old.value)
	set("DisplayName", l.displayName, old.displayName)
	set("Desc", l.description, old.description)
	set("Display", strconv.FormatBool(!l.hidden), strconv.FormatBool(!old.hidden))
	return e
}

// parameters returns the hidden locals that the tree's Task calls for.
func (d *Document) parameters() []local {
	prototype := d.Prototype()
	if prototype.Form == meta.Unset {
		return nil
	}
	all := make([]local, len(prototype.Method.Params))
	for i, p := range prototype.Method.Params {
		all[i] = local{
			name: meta.TaskParam(i), displayName: cmp.Or(p.DisplayName, p.Name), description: p.Description,
			spelling: p.Type.DotNet(), value: meta.Zero(p.Type).Bare(), hidden: true,
		}
	}
	return all
}

func (d *Document) missingParameters() []local {
	return slices.DeleteFunc(d.parameters(), func(p local) bool { return d.localIndex(p.name) >= 0 })
}
