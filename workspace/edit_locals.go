package workspace

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// AddLocal adds a local after the others. An empty Default is the type's zero value.
func (d *Document) AddLocal(l Local) error {
	return d.do(diag.Say("Add local %s", l.Name), func() error {
		added, err := d.revised(local{}, l)
		if err == nil {
			d.setLocals(append(slices.Clone(d.declared), added))
		}
		return err
	})
}

// EditLocal replaces the local of the given name. The operands that use it follow its new name and type.
func (d *Document) EditLocal(name string, l Local) error {
	return d.do(diag.Say("Change local %s", name), func() error {
		at := d.localIndex(name)
		if at < 0 {
			return diag.Say("the tree has no local %s", name)
		}
		locals := slices.Clone(d.allLocals())
		old := locals[at]
		edited, err := d.revised(old, l)
		if err != nil || edited == old {
			return err
		}
		if edited.name != old.name {
			for _, s := range d.scenariosNaming(at, edited.name) {
				s.apply()
			}
		}
		if edited.name != old.name || edited.spelling != old.spelling {
			if err := d.replaceVariable(d.Scope().Locals[at], edited.member(d.workspace.meta)); err != nil {
				return err
			}
		}
		locals[at] = edited
		d.setLocals(locals[:max(at+1, len(d.declared))])
		return nil
	})
}

// RemoveLocal removes a local. Operands that use it keep their text, for the checks to report.
func (d *Document) RemoveLocal(name string) error {
	return d.do(diag.Say("Remove local %s", name), func() error {
		at := d.localIndex(name)
		switch {
		case at < 0:
			return diag.Say("the tree has no local %s", name)
		case d.isParameter(name):
			return diag.Say("%s is a parameter of the tree's task; change the task instead", d.allLocals()[at].displayName)
		case at >= len(d.declared):
			return diag.Say("a prefab in this tree uses the local %s", name)
		}
		d.setLocals(slices.Delete(slices.Clone(d.declared), at, at+1))
		return nil
	})
}

func (d *Document) isParameter(name string) bool {
	return slices.ContainsFunc(d.parameters(), func(p local) bool { return p.name == name })
}

// revised returns old with the settings of l, or says why it cannot have them.
func (d *Document) revised(old local, l Local) (local, error) {
	if l.Type == nil || l.Type.Kind == meta.KindVoid {
		return local{}, diag.Say("a local needs a type")
	}
	retyped := old.name == "" || !d.workspace.meta.Type(old.spelling).Same(l.Type)
	if (l.Name != old.name || retyped) && d.isParameter(old.name) {
		return local{}, diag.Say("%s is a parameter of the tree's task; change the task instead", old.displayName)
	}
	if l.Name != old.name || l.Name == "" {
		if err := d.checkLocalName(l.Name); err != nil {
			return local{}, err
		}
		if l.DisplayName == old.name {
			l.DisplayName = ""
		}
		l.DisplayName = cmp.Or(l.DisplayName, l.Name)
	}
	if retyped || l.Default != old.value {
		value, err := meta.ParseBare(l.Type, l.Default)
		if err != nil {
			return local{}, err
		}
		old.value = value.Bare()
	}
	if retyped {
		old.spelling = l.Type.DotNet()
	}
	old.name, old.displayName, old.description, old.hidden = l.Name, l.DisplayName, l.Description, l.Hidden
	return old, nil
}

func (d *Document) checkLocalName(name string) error {
	foreign := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	switch scope := d.Scope(); {
	case name == "" || strings.ContainsFunc(name, foreign) || strings.IndexFunc(name, unicode.IsDigit) == 0:
		return diag.Say("a name is made of letters, digits and _, and does not start with a digit")
	case name == meta.Self || scope.Variable(name) != nil || scope.Meta.Instance(name) != nil:
		return diag.Say("the name %s is taken", name)
	}
	return nil
}

func (d *Document) setLocals(locals []local) {
	if !slices.Equal(locals, d.declared) {
		remember(d, &d.documentState)
		d.declared, d.scope = locals, nil
	}
}

// followPrototype keeps the hidden locals in step with the Task, unless that does not resolve.
func (d *Document) followPrototype() {
	if d.Task().written().Text(prototypeField) == "" || d.Prototype().Form == meta.Call {
		d.setParameters(d.parameters())
	}
}

func (d *Document) setParameters(parameters []local) {
	var locals []local
	for _, l := range d.declared {
		if at := slices.IndexFunc(parameters, func(p local) bool { return p.name == l.name }); at >= 0 {
			parameters[at].source = l.source
			locals, parameters = append(locals, parameters[at]), slices.Delete(parameters, at, at+1)
		} else if !l.member(d.workspace.meta).IsTaskParam() {
			locals = append(locals, l)
		}
	}
	d.setLocals(append(locals, parameters...))
}
