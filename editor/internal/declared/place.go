package declared

import (
	"slices"

	"github.com/espalier-bt/espalier/meta"
)

// A Place is where a declaration stands in a meta.
type Place struct {
	Declaration
	// Owner is nil at the top.
	Owner Declaration
	// Shift moves it past its neighbour of the same kind, if it has one: -1 is up and 1 down.
	Shift  func(by int)
	Remove func()
}

// places lists every declaration, in an order that a copy of the meta shares.
func places(m *meta.Meta) []Place {
	all := slices.Concat(placesIn(nil, &m.Agents), placesIn(nil, &m.Enums), placesIn(nil, &m.Structs),
		placesIn(nil, &m.Instances), placesIn(nil, &m.Nodes), placesIn(nil, &m.Blackboards))
	for i := 0; i < len(all); i++ {
		switch d := all[i].Declaration.(type) {
		case *meta.Agent:
			all = append(append(all, placesIn(d, &d.Members)...), placesIn(d, &d.Methods)...)
		case *meta.Enum:
			all = append(all, placesIn(d, &d.Items)...)
		case *meta.Struct:
			all = append(all, placesIn(d, &d.Fields)...)
		case *meta.Node:
			all = append(all, placesIn(d, &d.Params)...)
		case *meta.Method:
			all = append(all, placesIn(d, &d.Params)...)
		case *meta.Blackboard:
			all = append(all, placesIn(d, &d.Keys)...)
		}
	}
	return all
}

func placesIn[D Declaration](owner Declaration, list *[]D) []Place {
	all := make([]Place, len(*list))
	for i, d := range *list {
		all[i] = Place{
			Declaration: d, Owner: owner,
			Shift:  func(by int) { shift(*list, i, by) },
			Remove: func() { *list = slices.Delete(*list, i, i+1) },
		}
	}
	return all
}

func shift[D Declaration](list []D, from, by int) {
	for to := from + by; to >= 0 && to < len(list); to += by {
		if KindOf(list[to]) == KindOf(list[from]) && Name(list[to]) != meta.RootAgent {
			list[from], list[to] = list[to], list[from]
			return
		}
	}
}

// Find returns the place of one of a meta's declarations.
func Find(m *meta.Meta, d Declaration) (Place, bool) { return Twin(m, m, d) }

// Twin returns the place in a copy of a meta of what d is in the original.
func Twin(original, copied *meta.Meta, d Declaration) (Place, bool) {
	at, twins := slices.IndexFunc(places(original), func(p Place) bool { return p.Info() == d.Info() }), places(copied)
	if at < 0 || at >= len(twins) || Name(twins[at]) != Name(d) {
		return Place{}, false
	}
	return twins[at], true
}

// Named finds a declaration by its name after those of its owners, such as "Guard::Shout::words".
func Named(m *meta.Meta, fullName string) (Place, bool) {
	names := map[Declaration]string{}
	for _, p := range places(m) {
		if names[p.Declaration] = Name(p); p.Owner != nil {
			names[p.Declaration] = names[p.Owner] + "::" + Name(p)
		}
		if names[p.Declaration] == fullName {
			return p, true
		}
	}
	return Place{}, false
}

// OnLine finds the declaration that starts on a line of the meta's file, or returns nil.
func OnLine(m *meta.Meta, line int) Declaration {
	for _, p := range places(m) {
		if line > 0 && p.Info().Line() == line {
			return p.Declaration
		}
	}
	return nil
}
