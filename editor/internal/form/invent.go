package form

import (
	"slices"

	"github.com/espalier-bt/espalier/editor/internal/declared"
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// An inventor declares what a tree lacks, without leaving the node that needs it.
type inventor struct {
	desk *desk.Desk
	doc  *workspace.Document
}

// agent returns the tree's agent type, or nil if it has none that can be given members.
func (v inventor) agent() *meta.Agent {
	if agent := v.doc.Scope().Agent; agent != nil && agent.Name != meta.RootAgent {
		return agent
	}
	return nil
}

// together makes one undo step of a declaration and its first use.
func (v inventor) together(name string, declare, use func() error) (err error) {
	v.desk.Batch(func() {
		err = v.doc.Workspace().Group(diag.Say("Add %s", name), func() error {
			if err := declare(); err != nil {
				return err
			}
			return use()
		})
		v.desk.Recheck()
	})
	return err
}

// rootOption makes an agent type or blackboard, and chooses it in a field of the root.
func (v inventor) rootOption(kind declared.Kind, field string) Option {
	return Option{Group: tr.T("New"), Icon: "plus", Text: sortOf(kind).add + "…", Create: func(typed string) {
		askTop(v.desk, kind, typed, func(name string, add func() error) error {
			return v.together(name, add, func() error { return v.doc.Set(v.doc.Root(), field, name) })
		})
	}}
}

func (v inventor) agentOption() Option { return v.rootOption(declared.Agent, "AgentType") }

// untypedRows lead a designer from an empty workspace to the first type.
func (it *item) untypedRows() []Row {
	v := inventor{it.desk, it.doc}
	if v.agent() != nil || it.node != it.doc.Root() && it.doc.Scope().Agent != nil {
		return nil
	}
	return []Row{
		{Key: "untyped", Kind: Note, Text: tr.T("This tree has no agent type of its own yet, which would give it properties and methods.")},
		{Key: "make agent", Kind: Link, Icon: "plus", Tone: graph.Green, Text: tr.T("Make an Agent Type…"), Follow: func() { v.agentOption().Create("") }},
	}
}

// An invention is a kind of thing that a picker can declare.
type invention struct {
	kind        declared.Kind
	title, help string
	stem        string
	declare     func(name string, t *meta.Type) error
}

func (v inventor) inventions() []invention {
	member := func(kind declared.Kind, title string, owner declared.Declaration) invention {
		return invention{kind, title, sortOf(kind).help, sortOf(kind).stem, func(name string, t *meta.Type) error {
			return addMember(v.desk, owner, kind, name, t)
		}}
	}
	var all []invention
	if agent := v.agent(); agent != nil {
		all = append(all,
			member(declared.Property, tr.T("New property"), agent), member(declared.Method, tr.T("New method"), agent), member(declared.Task, tr.T("New task"), agent))
		if v.doc.Workspace().Settings().Extended() && v.doc.Root().Settings().Flag("TidyExits") {
			all = append(all, invention{declared.Key, tr.T("New key"), v.keyHelp(), "key", v.addKey})
		}
	}
	if v.doc.Scope().Agent == nil {
		return all
	}
	// A local is no part of the meta, but can have the types that a field can.
	return append(all, invention{declared.Field, tr.T("New local"), tr.T("Each running copy of the tree has its own."), "local", func(name string, t *meta.Type) error {
		return v.doc.AddLocal(workspace.Local{Name: name, Type: t})
	}})
}

// blackboardName is that of the tree's blackboard, or of the one that its first key gives it.
func (v inventor) blackboardName() string {
	if b := v.doc.Scope().Blackboard; b != nil {
		return b.Name
	}
	return (&meta.About{Name: v.agent().Name}).Phrase() + "Memory"
}

func (v inventor) keyHelp() string {
	return tr.T("A variable on the blackboard %s, which this tree will share with the agent's others.", v.blackboardName())
}

func (v inventor) addKey(name string, t *meta.Type) error {
	blackboard := v.blackboardName()
	err := v.desk.Change(diag.Say("Add %s", name), func(m *meta.Meta) error {
		if m.Blackboard(blackboard) == nil {
			addTop(m, declared.Blackboard, blackboard, "")
		}
		appendMember(v.doc.Workspace(), m.Blackboard(blackboard), declared.Key, name, t)
		return nil
	})
	if err != nil {
		return err
	}
	return v.doc.Set(v.doc.Root(), "Blackboard", blackboard)
}

func (i invention) calls() bool { return i.kind == declared.Method || i.kind == declared.Task }

// sample is what the slot would hold if the invention had a type.
func (i invention) sample(t *meta.Type) meta.Operand {
	if i.calls() {
		return meta.Operand{Form: meta.Call, Type: t, Owner: meta.Self, Method: &meta.Method{Result: t, Task: i.kind == declared.Task}}
	}
	return meta.Operand{Form: meta.Variable, Type: t, Owner: meta.Self, Variable: &meta.Member{Type: t}}
}

// fittingTypes lists the types that a new member could have to fit the slot, the likeliest first.
func (s slot) fittingTypes(i invention) []*meta.Type {
	types := typesFor(s.inventor.doc.Workspace(), i.kind)
	if i.kind == declared.Task {
		types = []*meta.Type{meta.Void}
	}
	types = slices.DeleteFunc(types, func(t *meta.Type) bool { return !s.fits(i.sample(t)) })
	likeliest := s.constant
	if likeliest == nil && !s.acts {
		likeliest = meta.Bool
	}
	if at := slices.IndexFunc(types, func(t *meta.Type) bool { return likeliest != nil && t.Same(likeliest) }); at > 0 {
		types = slices.Insert(without(types, at), 0, types[at])
	}
	return types
}

// newOptions offer to declare something that fits the slot.
func (s slot) newOptions() (options []Option) {
	v := s.inventor
	if v.doc == nil {
		return nil
	}
	if v.agent() == nil {
		options = append(options, v.agentOption())
	}
	for _, i := range v.inventions() {
		if types := s.fittingTypes(i); len(types) > 0 {
			options = append(options, Option{Group: tr.T("New"), Icon: "plus", Text: i.title + "…", Tip: i.help, Create: func(typed string) { s.ask(i, types, typed) }})
		}
	}
	if method := s.value.Method; s.value.Form == meta.Call && !s.bareCall && declared.OriginOf(method, nil) != declared.FromGame {
		options = append(options, v.parameterOption(method))
	}
	return options
}

func typeQuestion(title, help, name string, types []*meta.Type, do func(name string, t *meta.Type) error) desk.Question {
	q := desk.Question{Title: title, Text: help, Name: name, ChoiceLabel: tr.T("Type"), Verb: tr.T("Create")}
	for _, t := range types {
		q.Choices = append(q.Choices, TypeName(t))
	}
	q.Do = func(name string, choice int) error { return do(name, types[choice]) }
	return q
}

func (s slot) ask(i invention, types []*meta.Type, typed string) {
	v := s.inventor
	operand := func(name string) (meta.Operand, bool) {
		for _, o := range v.doc.Scope().Candidates() {
			own := o.Owner == meta.Self || o.Owner == meta.KeyOwner
			if own && (i.calls() && o.Form == meta.Call && o.Method.Name == name || !i.calls() && o.Form == meta.Variable && o.Variable.Name == name) {
				return o, true
			}
		}
		return meta.Operand{}, false
	}
	isTaken := func(name string) bool {
		_, taken := operand(name)
		return taken
	}
	q := typeQuestion(i.title, i.help, suggest(typed, freeName(i.stem, isTaken)), types, func(name string, t *meta.Type) error {
		if isTaken(name) {
			return diag.Say("the name %s is taken", name)
		}
		return v.together(name, func() error { return i.declare(name, t) }, func() error {
			o, _ := operand(name)
			return s.set(o)
		})
	})
	if i.kind == declared.Task {
		q.ChoiceLabel = ""
	} else if i.calls() {
		q.ChoiceLabel = tr.T("Returns")
	}
	v.desk.OnQuestion(q)
}

func (v inventor) parameterOption(method *meta.Method) Option {
	w, title := v.doc.Workspace(), tr.T("New parameter of %s", method.Phrase())
	return Option{Group: tr.T("New"), Icon: "plus", Text: title + "…", Create: func(typed string) {
		name := suggest(typed, freeMemberName(w.Meta(), method, declared.Parameter))
		v.desk.OnQuestion(typeQuestion(title, "", name, typesFor(w, declared.Parameter), func(name string, t *meta.Type) error {
			return addMember(v.desk, method, declared.Parameter, name, t)
		}))
	}}
}
