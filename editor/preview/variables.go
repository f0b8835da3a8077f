package preview

import (
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/meta"
)

// Variable is a key, a property of the agent, or a local of its current tree.
type Variable struct {
	// Member gives the name and type, and says whether it is a key, custom, static or local.
	*meta.Member
	// Path is the name by which it is set. That of a key includes its blackboard.
	Path  string
	Value meta.Value
	// Changed is set if the value is not what it was before the last step.
	Changed bool
}

// reach takes note of a tree's blackboard.
func (s *Session) reach(tree string) {
	if _, known := s.blackboards[tree]; known {
		return
	}
	s.blackboards[tree] = nil
	if doc, err := s.workspace.Tree(tree); err == nil && doc.Scope().Blackboard != nil { // a queued method has no document
		s.blackboards[tree] = s.types.Blackboard(doc.Scope().Blackboard.Name)
	}
}

// Variables lists the keys of the trees that have been entered, then the properties, then the locals.
func (s *Session) Variables() []Variable {
	var all []Variable
	add := func(member *meta.Member, path string) {
		if value, err := s.agent.Get(path); err == nil {
			before, known := s.before[member]
			all = append(all, Variable{member, path, value, known && before.Exact() != value.Exact()})
		}
	}
	reached := slices.Collect(maps.Values(s.blackboards))
	for _, b := range s.types.Blackboards {
		if slices.ContainsFunc(reached, func(heir *meta.Blackboard) bool { return heir.Is(b) }) {
			for _, key := range b.Keys {
				add(&key.Member, b.Name+"::"+key.Name)
			}
		}
	}
	for _, member := range s.agent.Variables() {
		if member.Key == nil {
			add(member, member.Name)
		}
	}
	return all
}

// SetVariable changes a variable between steps.
func (s *Session) SetVariable(path string, value meta.Value) error { return s.agent.Set(path, value) }

// Flip switches a bool, or a reference between null and a stand-in, for which there is no literal.
func (s *Session) Flip(v Variable) error {
	switch {
	case v.Type.Kind == meta.KindBool:
		return s.agent.Set(v.Path, !v.Value.Bool())
	case v.Value.Bool():
		return s.agent.Set(v.Path, meta.Zero(v.Type))
	case v.Type.Kind != meta.KindAgent:
		return s.agent.Set(v.Path, meta.ReferenceValue(v.Type, v.Type.Name))
	}
	other, err := s.world.SpawnStub(v.Type.Name, "")
	if err != nil {
		return err
	}
	return s.agent.Set(v.Path, other)
}

func (s *Session) values() map[*meta.Member]meta.Value {
	values := map[*meta.Member]meta.Value{}
	for _, v := range s.Variables() {
		values[v.Member] = v.Value
	}
	return values
}
