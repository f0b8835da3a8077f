package host

import (
	"maps"
	"reflect"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// Binding ties a Go struct to an agent type, a custom node, or a method with a life cycle.
type Binding struct {
	Name string
	Go   reflect.Type
	// Object turns the struct's address into a pointer of its type.
	Object func(Pointer) any

	// Kind is empty for an agent. Otherwise Go is the node's state, and Receiver
	// is the type as which its methods take the agent.
	Kind     meta.NodeKind
	Receiver reflect.Type

	// Notes are by Go name; that of the type itself is under "".
	Notes  map[string]Note
	Hidden []string
	// Plumbing names the methods that are there for the game tasks, and are not declared unless the meta has them.
	Plumbing []string
	Named    []Named
	Tasks    []Named
	Actions  []*Binding
	Adapters map[string]Adapter
	// Instances are the names of the instances that the game declares for the type.
	Instances []string
	// Problem is what was found wrong while the binding was made.
	Problem error
}

// Note is what tags or options say about a type, field or method.
type Note struct {
	Name, Title, Description string
	Default, Min, Max        string
	Readonly, Out, Ref       bool
	Params                   []string
}

// Named gives a Go type a name in the meta: an enum, a struct, or the parameters of a task.
type Named struct {
	Name string
	Go   reflect.Type
	// Items is set for an enum.
	Items map[string]int64
}

// check catches what would otherwise be ignored in silence, such as a note on a misspelt name.
func (b *Binding) check() error {
	if b.Go.Kind() != reflect.Struct {
		return diag.Say("%s cannot be bound, because it is not a struct", b.Go.String())
	}
	problems := []error{b.Problem}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(b.Notes)), b.Hidden) {
		_, isField := b.Go.FieldByName(name)
		isTask := slices.ContainsFunc(b.Tasks, func(task Named) bool { return task.Name == name })
		if name != "" && !isField && !isTask && !hasMethod(reflect.PointerTo(b.Go), name) {
			problems = append(problems, diag.Say("an option names %s, but the Go type %s has no such field or method", name, b.Go.String()))
		}
	}
	for _, f := range directFields(b.Go) {
		problems = append(problems, checkTag(b.Go, f))
	}
	for _, action := range b.Actions {
		problems = append(problems, action.check())
	}
	for _, task := range b.Tasks {
		problems = append(problems, (&Binding{Go: task.Go}).check())
	}
	return Join(problems...)
}

// withInherited returns the binding with the options of the agents that its
// struct embeds. agent returns the binding of a struct, or nil.
func (b Binding) withInherited(agent func(reflect.Type) *Binding) *Binding {
	b.Notes, b.Hidden, b.Actions = maps.Clone(b.Notes), slices.Clone(b.Hidden), slices.Clone(b.Actions)
	for _, f := range directFields(b.Go) { // a base comes before those that it embeds in its turn
		base := agent(f.Type)
		if base == nil || !f.Anonymous {
			continue
		}
		b.Hidden, b.Actions = append(b.Hidden, base.Hidden...), append(b.Actions, base.Actions...)
		for name, note := range base.Notes {
			if _, own := b.Notes[name]; !own {
				b.Notes[name] = note
			}
		}
	}
	return &b
}

// Join is like errors.Join, but gives one line that can be translated.
func Join(problems ...error) (all error) {
	for _, problem := range problems {
		switch {
		case problem == nil:
		case all == nil:
			all = problem
		default:
			all = diag.Say("%s; %s", diag.Because(all), diag.Because(problem))
		}
	}
	return all
}
