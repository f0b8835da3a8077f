package preview

import "github.com/espalier-bt/espalier/meta"

// Variable is a property of the agent, or a local of its current tree.
type Variable struct {
	// Member gives the name and type, and says whether it is custom, static or local.
	*meta.Member
	Value meta.Value
	// Changed is set if the value is not what it was before the last step.
	Changed bool
}

// Variables lists the properties, then the locals.
func (s *Session) Variables() []Variable {
	var all []Variable
	for _, member := range s.agent.Variables() {
		if value, err := s.agent.Get(member.Name); err == nil {
			before, known := s.before[member]
			all = append(all, Variable{member, value, known && before.Exact() != value.Exact()})
		}
	}
	return all
}

// SetVariable changes a variable between steps.
func (s *Session) SetVariable(name string, value meta.Value) error { return s.agent.Set(name, value) }

func (s *Session) values() map[*meta.Member]meta.Value {
	values := map[*meta.Member]meta.Value{}
	for _, v := range s.Variables() {
		values[v.Member] = v.Value
	}
	return values
}
