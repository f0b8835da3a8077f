package engine

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// Variables lists the agent's properties that can be read, then the locals and keys of its current tree.
func (a *Agent) Variables() []*meta.Member {
	var all []*meta.Member
	for _, p := range a.class.Properties {
		if p.Problem == nil {
			all = append(all, p.Member)
		}
	}
	for _, l := range a.current.program.locals {
		all = append(all, l.Member)
	}
	for _, key := range a.current.program.blackboard.AllKeys() {
		all = append(all, &key.Member)
	}
	return slices.DeleteFunc(all, func(v *meta.Member) bool { return a.variable(v.Name) != v })
}

// variable looks a name up as an operand of the current tree would.
// Any key can be given as "Blackboard::key".
func (a *Agent) variable(name string) *meta.Member {
	if i := strings.LastIndex(name, "::"); i >= 0 {
		if key := a.world.edition.Meta().Blackboard(name[:i]).Key(name[i+2:]); key != nil {
			return &key.Member
		}
	}
	scope := meta.Scope{Agent: a.class.Agent, Blackboard: a.current.program.blackboard}
	if l := a.current.program.local(name); l != nil {
		scope.Locals = []*meta.Member{l.Member}
	}
	return scope.Variable(name)
}

// localIn finds "tree:local" in the innermost running instance of that tree. The Cell is zero if there is none.
func (a *Agent) localIn(name string) (found host.Cell) {
	tree, local, _ := strings.Cut(name, ":")
	look := func(inst *instance, _ *node) {
		if l := inst.program.local(local); !found.OK() && l != nil && inst.program.name == tree {
			found = inst.cell(l)
		}
	}
	for _, inst := range a.instances() {
		inst.eachLive(inst.root(), look)
		look(inst, nil)
	}
	return found
}

// locate returns a variable's value in place, or, with the setter if there is one, a copy from its getter.
func (a *Agent) locate(name string, how access) (host.Cell, *host.Property, error) {
	v := a.variable(name)
	if v == nil {
		if cell := a.localIn(name); cell.OK() {
			return cell, nil, nil
		}
		return host.Cell{}, nil, a.misuse(diag.Say("%s has no variable %s", a.class.Agent.Name, name))
	}
	if how == writes && a.world.together && (v.Static || v.Key != nil && v.Key.Synced) {
		return host.Cell{}, nil, a.misuse(errTogether)
	}
	if v.Key != nil {
		return a.key(a.world.edition.types.Key(v.Key), how), nil, nil
	}
	if v.Local {
		return a.current.cell(a.current.program.local(name)), nil, nil
	}
	use := propertyUse{member: v, index: v.Place()}
	p, err := use.in(a.class)
	if err != nil {
		return host.Cell{}, nil, a.misuse(err)
	}
	cell, err := use.locate(&run{world: a.world, agent: a}, a.ref(), p)
	return cell, p, err
}

// Get returns the value of a property, or of a local of the current tree.
func (a *Agent) Get(name string) (meta.Value, error) {
	cell, _, err := a.locate(name, reads)
	if err != nil {
		return meta.Value{}, err
	}
	return cell.Value(), nil
}

// Set writes a property, even one that is read-only to trees, or a local of the current tree.
func (a *Agent) Set(name string, given any) error {
	cell, p, err := a.locate(name, writes)
	if err != nil {
		return err
	}
	value, err := a.world.adopt(cell.Shape.Type, given)
	switch accessors := p != nil && p.Home == host.InAccessors; {
	case err != nil:
	case accessors && p.Setter == nil:
		err = diag.Say("it has no setter")
	case !cell.Set(value):
		err = diag.Say("the object is not a %s", cell.Shape.Go.String())
	case accessors:
		err = p.Setter.Invoke(a.self, []host.Pointer{cell.At}, nil)
	}
	if err != nil {
		return a.misuse(diag.Say("property %s: %s", name, diag.Because(err)))
	}
	return nil
}
