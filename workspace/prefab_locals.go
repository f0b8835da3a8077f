package workspace

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// localsIn lists the document's locals that some nodes name, which need not be its own nodes.
func (d *Document) localsIn(nodes iter.Seq[*Node], wanted func(local) bool) (used []local) {
	scope := d.Scope()
	if !slices.ContainsFunc(d.locals, wanted) {
		return nil
	}
	named := map[*meta.Member]bool{}
	for n := range nodes {
		replacedTexts(meta.Settings{Class: n.class, Scope: scope, Lookup: n.fields.lookup}, func(v *meta.Member) *meta.Member {
			named[v] = true
			return nil
		})
	}
	for i, l := range d.locals {
		if named[scope.Locals[i]] && wanted(l) {
			l.source = nil
			used = append(used, l)
		}
	}
	return used
}

// usedLocals lists the locals that a branch names.
func (n *Node) usedLocals() []local {
	return n.document.localsIn(n.All(), func(local) bool { return true })
}

// lacking returns those of some locals that the document has yet to declare, or says which of them it cannot have.
func (d *Document) lacking(locals []local) (lacked []local, err error) {
	scope, declared := d.Scope(), map[string]bool{}
	for _, l := range d.declared {
		declared[l.name] = true
	}
	for _, l := range locals {
		own, wanted := scope.Variable(l.name), scope.Meta.Type(l.spelling)
		switch {
		case own != nil && !own.Local:
			return nil, diag.Say("%s cannot have a local %s: the name is taken", d.name, l.name)
		case own != nil && !own.Type.Same(wanted):
			return nil, diag.Say("the local %s has the type %s in %s, not %s", l.name, own.Type.Name, d.name, wanted.Name)
		case !declared[l.name]:
			lacked = append(lacked, l)
		}
	}
	return lacked, nil
}

// adoptLocals declares the locals that a branch of another document names.
func (d *Document) adoptLocals(branch *Node) error {
	lacked, err := d.lacking(branch.usedLocals())
	d.setLocals(slices.Concat(d.declared, lacked))
	return err
}

// borrowLocals brings into scope the locals that prefabs have come to use since their instances were made.
func (d *Document) borrowLocals() {
	following := func(yield func(*Node) bool) {
		for n := range d.root.All() {
			if (n.follows || n.IsAttachment() && n.parent.follows) && !yield(n) {
				return
			}
		}
	}
	for _, prefab := range slices.SortedFunc(maps.Keys(d.uses), func(a, b *Document) int { return cmp.Compare(a.path, b.path) }) {
		borrowed := prefab.localsIn(following, func(l local) bool { return !l.hidden && d.scope.Variable(l.name) == nil })
		d.borrowed = append(d.borrowed, borrowed...)
		d.addToScope(borrowed)
	}
}

// savedLocals lists the locals for the file. Once that changes anyway it gets the borrowed ones, which behaviac would miss.
func (d *Document) savedLocals() []local {
	if len(d.done) == 0 {
		return d.declared
	}
	d.Scope()
	return slices.Concat(d.declared, d.borrowed)
}

// keepBorrowed declares the borrowed locals, because the nodes that use them are about to stop following.
func (d *Document) keepBorrowed() {
	if d.Scope(); len(d.borrowed) > 0 {
		d.setLocals(slices.Concat(d.declared, d.borrowed))
	}
}
