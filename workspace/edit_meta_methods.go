package workspace

import (
	"cmp"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace/internal/revision"
)

// AddMethod gives an agent type a copy of a method or task, whose types are given
// by their spellings. In a Go workspace a method starts as a placeholder.
func (t *Types) AddMethod(agentType string, method meta.Method) error {
	return t.edit(diag.Say("Add %s", method.Name), func(m *meta.Meta) error {
		a := m.Agent(agentType)
		if !slices.Contains(m.Agents, a) {
			return diag.Say("the agent type %s is not declared", agentType)
		}
		if err := checkMethodName(m, a, method.Name); err != nil {
			return err
		}
		added := &meta.Method{
			About: freshAbout(method.About), Spelling: cmp.Or(method.Spelling, meta.Void.Name), Static: method.Static, Public: true,
			Task: method.Task, Placeholder: t.workspace.settings.Language == LanguageGo && !method.Task,
		}
		for _, p := range method.Params {
			if err := checkParam(m, added.Params, p); err != nil {
				return err
			}
			copied := *p
			copied.About = freshAbout(p.About)
			added.Params = append(added.Params, &copied)
		}
		if result := m.Type(added.Spelling); result != meta.Void && !revision.IsValueType(result) {
			return diag.Say("the type %s of %s is not declared", added.Spelling, method.Name)
		}
		a.Methods = append(a.Methods, added)
		return nil
	})
}

// freshAbout leaves behind the file and the Go code that a declaration may have come with.
func freshAbout(from meta.About) meta.About {
	return meta.About{Name: from.Name, DisplayName: from.Title(), Description: from.Description}
}

// checkMethodName looks at subtypes too, whose own method a new one would hide.
func checkMethodName(m *meta.Meta, a *meta.Agent, name string) error {
	for _, other := range m.Agents {
		if taken := other.Method(name); taken != nil && other.Is(a) {
			return diag.Say("there is a method %s already", taken.FullName())
		}
	}
	return revision.CheckName(name)
}

func checkParam(m *meta.Meta, earlier []*meta.Param, p *meta.Param) error {
	switch t := m.Type(p.Spelling); {
	case slices.ContainsFunc(earlier, func(other *meta.Param) bool { return other.Name == p.Name }):
		return diag.Say("there is a parameter %s already", p.Name)
	case !revision.IsValueType(t):
		return diag.Say("the type %s of %s is not declared", p.Spelling, p.Name)
	default:
		_, err := meta.ParseBare(t, p.Default)
		return cmp.Or(revision.CheckName(p.Name), err)
	}
}

// MarkImplemented says that the game now has methods, given as "Guard::Shout", or
// custom nodes, so that they are placeholders no longer.
func (t *Types) MarkImplemented(names ...string) error {
	return t.edit(diag.Say("Mark as implemented"), func(m *meta.Meta) error {
		flags := placeholderFlags(m)
		for _, name := range names {
			if flags[name] == nil {
				return diag.Say("there is no method or custom node %s", name)
			}
			for _, flag := range flags[name] {
				*flag = false
			}
		}
		return nil
	})
}

// placeholderFlags lists a method under each type that has it. A name that is declared twice has several flags.
func placeholderFlags(m *meta.Meta) map[string][]*bool {
	flags := map[string][]*bool{}
	for _, a := range m.Agents {
		for _, method := range append(a.AllMethods(), a.Methods...) {
			if name := a.Name + "::" + method.Name; !method.IsBuiltin() {
				flags[name] = append(flags[name], &method.Placeholder)
			}
		}
	}
	for _, n := range m.Nodes {
		flags[n.Name] = append(flags[n.Name], &n.Placeholder)
	}
	return flags
}
