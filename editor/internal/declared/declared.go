// Package declared treats all that a meta declares alike, so that one browser lists,
// moves and deletes every kind. It needs no window.
package declared

import (
	"slices"

	"github.com/espalier-bt/espalier/meta"
)

// A Declaration points to a type, instance, custom node or blackboard, or to a member or parameter of one.
type Declaration interface{ Info() *meta.About }

// Name returns what a declaration is called in files.
func Name(d Declaration) string { return d.Info().Name }

// A Kind is a sort of declaration.
type Kind uint8

// The kinds. Those up to Blackboard stand at the top of a meta.
const (
	Agent Kind = iota
	Enum
	Struct
	Instance
	Node
	Blackboard
	Property
	Method
	Task
	Item
	Field
	Parameter
	Key
)

// KindOf tells what sort a linked declaration is.
func KindOf(d Declaration) Kind {
	switch d := d.(type) {
	case *meta.Agent:
		return Agent
	case *meta.Enum:
		return Enum
	case *meta.Struct:
		return Struct
	case *meta.Instance:
		return Instance
	case *meta.Node:
		return Node
	case *meta.Blackboard:
		return Blackboard
	case *meta.Member:
		if d.Owner == nil {
			return Field
		}
		return Property
	case *meta.Method:
		if d.Task {
			return Task
		}
		return Method
	case *meta.Item:
		return Item
	case *meta.Key:
		return Key
	}
	return Parameter
}

func widen[D Declaration](list []D) []Declaration {
	all := make([]Declaration, len(list))
	for i, d := range list {
		all[i] = d
	}
	return all
}

// Tops lists what stands at the top of a meta, kind by kind. It leaves out what is built in, though files repeat it.
func Tops(m *meta.Meta) []Declaration {
	all := slices.Concat(widen(m.Agents), widen(m.Enums), widen(m.Structs), widen(m.Instances), widen(m.Nodes), widen(m.Blackboards))
	return slices.DeleteFunc(all, func(d Declaration) bool {
		switch d := d.(type) {
		case *meta.Agent:
			return d.Name == meta.RootAgent && len(Members(m, d)) == 0
		case *meta.Enum:
			return m.Type(d.Name).Enum != d
		case *meta.Struct:
			return m.Type(d.Name).Struct != d
		}
		return false
	})
}

// Members lists what one of [Tops] has, inherited or its own, kind by kind. An instance has those of its type.
func Members(m *meta.Meta, top Declaration) []Declaration {
	switch d := top.(type) {
	case *meta.Agent:
		all := slices.Concat(widen(d.AllMembers()), widen(slices.DeleteFunc(d.AllMethods(), (*meta.Method).IsBuiltin)))
		slices.SortStableFunc(all, func(a, b Declaration) int { return int(KindOf(a)) - int(KindOf(b)) })
		return all
	case *meta.Instance:
		if class := m.Agent(d.Class); class != nil {
			return Members(m, class)
		}
	case *meta.Enum:
		return widen(d.Items)
	case *meta.Struct:
		return widen(d.Fields)
	case *meta.Node:
		return widen(d.Params)
	case *meta.Blackboard:
		return widen(d.AllKeys())
	}
	return nil
}

// Source returns the agent type or blackboard from which top inherits a member, or nil if it is its own.
func Source(top, member Declaration) Declaration {
	owner := top
	switch d := member.(type) {
	case *meta.Member:
		if d.Owner != nil {
			owner = d.Owner
		}
	case *meta.Method:
		owner = d.Owner
	case *meta.Key:
		owner = d.Blackboard
	}
	if owner == top {
		return nil
	}
	return owner
}
