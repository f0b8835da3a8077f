package meta

import (
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
)

// Candidates lists every variable and call that an operand could be, for a
// picker to filter: first the keys, then those of Self, of the instances and of the
// variables that hold agents. Calls have default arguments.
func (s Scope) Candidates() []Operand {
	if s.Agent == nil {
		return nil
	}
	owners := []string{Self}
	for _, instance := range s.Meta.Instances {
		owners = append(owners, instance.Name)
	}
	for _, v := range s.variablesOf(Self, s.Agent) {
		if v.Type.Kind == KindAgent {
			owners = append(owners, v.Name)
		}
	}
	var all []Operand
	for _, key := range s.Blackboard.AllKeys() {
		all = append(all, s.withVariable(Operand{}, &key.Member))
	}
	for i, name := range owners {
		o, owner, err := s.owner(name)
		if err != nil || slices.Contains(owners[:i], name) {
			continue
		}
		for _, v := range s.variablesOf(name, owner) {
			if v.Key == nil {
				all = append(all, s.withVariable(o, v))
			}
		}
		methods := owner.AllMethods()
		for _, builtin := range []bool{false, true} {
			for _, method := range methods {
				if method.IsBuiltin() == builtin && (!builtin || name == Self) {
					all = append(all, withMethod(o, method))
				}
			}
		}
	}
	return all
}

func (s Scope) variablesOf(ownerName string, owner *Agent) []*Member {
	if ownerName != Self {
		return owner.AllMembers()
	}
	all := slices.Concat(owner.AllMembers(), s.Locals)
	for _, key := range s.Blackboard.AllKeys() {
		all = append(all, &key.Member)
	}
	return slices.DeleteFunc(all, func(v *Member) bool { return s.Variable(v.Name) != v })
}

// maxSuggested bounds the names among which the nearest is sought, since that is done for every wrong operand.
const maxSuggested = 2000

// crowd is at least the number of names that an operand of an owner can have.
func (s Scope) crowd(owner *Agent) int {
	count := len(s.Locals)
	for ; owner != nil; owner = owner.Parent {
		count += max(len(owner.Members), len(owner.Methods))
	}
	for b := s.Blackboard; b != nil; b = b.Parent {
		count += len(b.Keys)
	}
	return count
}

// unknownName adds the nearest name to the message, if one is near.
func unknownName[T hasAbout](message diag.Text, name string, crowd int, list func() []T) error {
	if crowd > maxSuggested {
		return message
	}
	known := list()
	names := make([]string, len(known))
	for i, d := range known {
		names[i] = d.about().Name
	}
	return diag.Suggest(message, name, names)
}
