package form

import (
	"go/token"
	"slices"

	"github.com/espalier-bt/espalier/editor/internal/declared"
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

func named(name string) meta.About { return meta.About{Name: name, DisplayName: name} }

// addTop declares a type, instance, node or blackboard. choice is its base, its agent type or its kind.
func addTop(m *meta.Meta, kind declared.Kind, name, choice string) {
	about, origin := named(name), meta.Origin{Customized: true}
	switch kind {
	case declared.Agent:
		m.Agents = append(m.Agents, &meta.Agent{About: about, Origin: origin, Base: choice})
	case declared.Enum: // a variable needs an item to start as
		m.Enums = append(m.Enums, &meta.Enum{About: about, Origin: origin, Items: []*meta.Item{{About: named("None")}}})
	case declared.Struct:
		m.Structs = append(m.Structs, &meta.Struct{About: about, Origin: origin})
	case declared.Instance:
		m.Instances = append(m.Instances, &meta.Instance{About: about, Class: choice})
	case declared.Node:
		m.Nodes = append(m.Nodes, &meta.Node{About: about, Kind: meta.NodeKind(choice), Placeholder: true})
	case declared.Blackboard:
		m.Blackboards = append(m.Blackboards, &meta.Blackboard{About: about, Base: choice})
	}
}

// appendMember gives an owner a member. t is nil for an item or task. A property is custom, so that it works before the game knows of it.
func appendMember(w *workspace.Workspace, owner declared.Declaration, kind declared.Kind, name string, t *meta.Type) {
	about, spelling := named(name), meta.Void.Name
	if t != nil {
		spelling = t.Spelling()
	}
	member, param := &meta.Member{About: about, Spelling: spelling, Public: true}, &meta.Param{About: about, Spelling: spelling}
	switch owner := owner.(type) {
	case *meta.Agent:
		if member.Custom = true; kind == declared.Property {
			owner.Members = append(owner.Members, member)
			return
		}
		owner.Methods = append(owner.Methods, &meta.Method{
			About: about, Spelling: spelling, Public: true, Task: kind == declared.Task, Placeholder: kind == declared.Method && w.Settings().Extended(),
		})
	case *meta.Enum:
		owner.Items = append(owner.Items, &meta.Item{About: about})
	case *meta.Struct:
		owner.Fields = append(owner.Fields, member)
	case *meta.Node:
		owner.Params = append(owner.Params, param)
	case *meta.Method:
		owner.Params = append(owner.Params, param)
	case *meta.Blackboard:
		owner.Keys = append(owner.Keys, &meta.Key{Member: *member})
	}
}

func addMember(d *desk.Desk, owner declared.Declaration, kind declared.Kind, name string, t *meta.Type) error {
	return d.Edit(diag.Say("Add %s", name), owner, func(p declared.Place) { appendMember(d.Workspace(), p.Declaration, kind, name, t) })
}

// freeMemberName avoids the names of heirs too, whose own member a new one would hide.
func freeMemberName(m *meta.Meta, owner declared.Declaration, kind declared.Kind) string {
	taken := map[string]bool{}
	for _, top := range declared.Tops(m) {
		if top == owner || inherits(top, owner) {
			for _, member := range declared.Members(m, top) {
				taken[declared.Name(member)] = true
			}
		}
	}
	if method, ok := owner.(*meta.Method); ok {
		for _, p := range method.Params {
			taken[p.Name] = true
		}
	}
	return freeName(sortOf(kind).stem, func(name string) bool { return taken[name] })
}

func inherits(heir, ancestor declared.Declaration) bool {
	switch ancestor := ancestor.(type) {
	case *meta.Agent:
		agent, _ := heir.(*meta.Agent)
		return agent != nil && agent.Is(ancestor)
	case *meta.Blackboard:
		blackboard, _ := heir.(*meta.Blackboard)
		return blackboard.Is(ancestor)
	}
	return false
}

// addButton adds a member to the subject of the sheet, and has its name typed. What has a type asks for that first.
func addButton(d *desk.Desk, owner declared.Declaration, kind declared.Kind) Button {
	add := func(t *meta.Type) error {
		name := freeMemberName(d.Workspace().Meta(), owner, kind)
		if err := addMember(d, owner, kind, name, t); err != nil {
			return err
		}
		d.SelectMember(find(declared.Members(d.Workspace().Meta(), d.Sheet().Subject()), kind, name))
		d.OnEditField(NameKey)
		return nil
	}
	button := Button{Icon: "plus", Tip: sortOf(kind).add}
	switch kind {
	case declared.Item, declared.Task:
		button.Do = func() error { return add(nil) }
	case declared.Method:
		button.Do = func() error { return add(meta.Status) }
	default:
		button.Options = func() []Option { return typeOptions(typesFor(d.Workspace(), kind), nil, add) }
	}
	return button
}

func find(list []declared.Declaration, kind declared.Kind, name string) declared.Declaration {
	if at := slices.IndexFunc(list, func(it declared.Declaration) bool { return declared.KindOf(it) == kind && declared.Name(it) == name }); at >= 0 {
		return list[at]
	}
	return nil
}

// NewOptions offers the kinds of declaration that the workspace can be given.
func NewOptions(d *desk.Desk) (options []Option) {
	w := d.Workspace()
	for kind := declared.Agent; kind <= declared.Blackboard; kind++ {
		if kind >= declared.Node && !w.Settings().Extended() || kind == declared.Instance && len(agentChoices(w.Meta(), nil)) == 0 {
			continue
		}
		s := sortOf(kind)
		options = append(options, Option{Icon: s.icon, Tone: s.tone, Text: s.one, Tip: s.help, Choose: func() error {
			AskNew(d, kind)
			return nil
		}})
	}
	return options
}

// AskNew asks what a new type, instance, node or blackboard is to be called, then makes and shows it.
func AskNew(d *desk.Desk, kind declared.Kind) {
	askTop(d, kind, "", func(name string, add func() error) error {
		err := add()
		if err == nil {
			d.Show(find(declared.Tops(d.Workspace().Meta()), kind, name))
		}
		return err
	})
}

// askTop hands the answer to do, with the edit that declares it.
func askTop(d *desk.Desk, kind declared.Kind, typed string, do func(name string, add func() error) error) {
	m, s := d.Workspace().Meta(), sortOf(kind)
	q := desk.Question{Title: s.add, Text: s.help, Verb: tr.T("Create")}
	q.Name = suggest(typed, freeName(s.stem, func(name string) bool { return find(declared.Tops(m), kind, name) != nil }))
	choices := []choice{{}}
	switch kind {
	case declared.Agent:
		q.ChoiceLabel, choices = tr.T("Inherits from"), baseChoices(m, nil)
	case declared.Instance:
		q.ChoiceLabel, choices = tr.T("Agent type"), agentChoices(m, nil)
	case declared.Node:
		q.ChoiceLabel, choices = tr.T("Kind"), nodeKindChoices()
	case declared.Blackboard:
		q.ChoiceLabel, choices = tr.T("Parent"), blackboardChoices(m, nil)
	}
	for _, c := range choices {
		q.Choices = append(q.Choices, c.Text)
	}
	q.Do = func(name string, choice int) error {
		return do(name, func() error {
			return d.Change(diag.Say("Add %s", name), func(m *meta.Meta) error {
				addTop(m, kind, name, choices[choice].value)
				return nil
			})
		})
	}
	d.OnQuestion(q)
}

// suggest returns what the user searched for in vain, if that can be a name.
func suggest(typed, otherwise string) string {
	if token.IsIdentifier(typed) {
		return typed
	}
	return otherwise
}
