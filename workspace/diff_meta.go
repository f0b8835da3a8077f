package workspace

import (
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

func outlineOfLocals(d *Document) []outlined {
	parameters := map[string]int{}
	for i := range d.declared {
		parameters[meta.TaskParam(i)] = i + 1
	}
	return outlineEach(d.declared, func(l local) outlined {
		member := l.member(d.workspace.meta)
		o := outlineOfVariable(diag.Say("local"), member, flagFact(diag.Say("Hidden"), l.hidden))
		if number := parameters[o.name]; number > 0 {
			o.kind, o.name = diag.Say("task parameter"), strconv.Itoa(number)
		}
		return o
	})
}

func outlineOfMeta(m *meta.Meta) []outlined {
	return slices.Concat(outlineEach(m.Enums, outlineOfEnum), outlineEach(m.Structs, outlineOfStruct), outlineEach(m.Agents, outlineOfAgent),
		outlineEach(m.Instances, outlineOfInstance), outlineEach(m.Nodes, outlineOfNode), outlineEach(m.Blackboards, outlineOfBlackboard))
}

func outlineEach[T any](list []T, outline func(T) outlined) []outlined {
	all := make([]outlined, len(list))
	for i, item := range list {
		all[i] = outline(item)
	}
	return all
}

// outlineOf adds the facts that every declaration has.
func outlineOf(kind diag.Text, a *meta.About, parts []outlined, facts ...outlinedFact) outlined {
	binding := strings.Fields(strings.Join([]string{a.Go.Package, a.Go.Name, a.Go.Field, a.Go.Getter, a.Go.Setter, a.Go.Method, a.Go.Type}, " "))
	own := func(text string) string { // behaviac fills these in with the name
		if text == a.Name {
			return ""
		}
		return text
	}
	return outlined{kind: kind, name: a.Name, parts: parts, facts: slices.Concat(facts, []outlinedFact{
		{diag.Say("Display name"), own(a.DisplayName)}, {diag.Say("Description"), own(a.Description)}, {diag.Say("Go code"), strings.Join(binding, " ")},
	})}
}

// outlineOfTyped spells a type as the editor does, since files have several spellings for each.
func outlineOfTyped(kind diag.Text, a *meta.About, t *meta.Type, spelling string, parts []outlined, facts ...outlinedFact) outlined {
	if t != nil && t.Kind != meta.KindUnknown {
		spelling = t.Name
	}
	o := outlineOf(kind, a, parts, append([]outlinedFact{{diag.Say("Type"), spelling}}, facts...)...)
	o.typed = true
	return o
}

func valueFacts(initial, least, most string) []outlinedFact {
	return []outlinedFact{{diag.Say("Default"), initial}, {diag.Say("Minimum"), least}, {diag.Say("Maximum"), most}}
}

func originFacts(o meta.Origin, facts ...outlinedFact) []outlinedFact {
	return append(facts, flagFact(diag.Say("Made in the editor"), o.Customized), flagFact(diag.Say("Written by hand"), o.Implemented))
}

func outlineOfVariable(kind diag.Text, v *meta.Member, facts ...outlinedFact) outlined {
	return outlineOfTyped(kind, &v.About, v.Type, v.Spelling, nil, append(valueFacts(v.Default, v.Min, v.Max), facts...)...)
}

func outlineOfMembers(kind diag.Text, members []*meta.Member) []outlined {
	return outlineEach(members, func(v *meta.Member) outlined {
		return outlineOfVariable(kind, v, flagFact(diag.Say("Static"), v.Static), flagFact(diag.Say("Public"), v.Public),
			flagFact(diag.Say("Read-only"), v.Readonly), flagFact(diag.Say("Stored by the runtime"), v.Custom))
	})
}

func outlineOfEnum(e *meta.Enum) outlined {
	items := outlineEach(e.Items, func(i *meta.Item) outlined {
		return outlineOf(diag.Say("item"), &i.About, nil, outlinedFact{diag.Say("Number"), i.Declared}, outlinedFact{diag.Say("Name in code"), i.NativeName})
	})
	return outlineOf(diag.Say("enum"), &e.About, items, originFacts(e.Origin, outlinedFact{diag.Say("Namespace"), e.Namespace})...)
}

func outlineOfStruct(s *meta.Struct) outlined {
	return outlineOf(diag.Say("struct"), &s.About, outlineOfMembers(diag.Say("field"), s.Fields), originFacts(s.Origin,
		outlinedFact{diag.Say("Base"), s.Base}, outlinedFact{diag.Say("Namespace"), s.Namespace}, flagFact(diag.Say("By reference"), s.ByReference))...)
}

func outlineOfAgent(a *meta.Agent) outlined {
	parts := append(outlineOfMembers(diag.Say("property"), a.Members), outlineEach(a.Methods, outlineOfMethod)...)
	return outlineOf(diag.Say("agent type"), &a.About, parts,
		originFacts(a.Origin, outlinedFact{diag.Say("Base"), a.Base}, flagFact(diag.Say("Static"), a.Static))...)
}

func outlineOfMethod(m *meta.Method) outlined {
	return outlineOfTyped(diag.Say("method"), &m.About, m.Result, m.Spelling, outlineEach(m.Params, outlineOfParam),
		flagFact(diag.Say("Static"), m.Static), flagFact(diag.Say("Public"), m.Public),
		flagFact(diag.Say("Task"), m.Task), flagFact(diag.Say("Placeholder"), m.Placeholder))
}

func outlineOfParam(p *meta.Param) outlined {
	return outlineOfTyped(diag.Say("parameter"), &p.About, p.Type, p.Spelling, nil, append(valueFacts(p.Default, p.Min, p.Max),
		flagFact(diag.Say("Output"), p.Out), flagFact(diag.Say("By reference"), p.Ref || strings.HasSuffix(p.Spelling, "&")), flagFact(diag.Say("Read-only"), p.Const))...)
}

func outlineOfInstance(i *meta.Instance) outlined {
	return outlineOfTyped(diag.Say("instance"), &i.About, nil, i.Class, nil)
}

func outlineOfNode(n *meta.Node) outlined {
	return outlineOf(diag.Say("custom node"), &n.About, outlineEach(n.Params, outlineOfParam),
		outlinedFact{diag.Say("Kind"), string(n.Kind)}, outlinedFact{diag.Say("Agent type"), n.Agent}, flagFact(diag.Say("Placeholder"), n.Placeholder))
}

func outlineOfBlackboard(b *meta.Blackboard) outlined {
	keys := outlineEach(b.Keys, func(k *meta.Key) outlined {
		return outlineOfVariable(diag.Say("key"), &k.Member, outlinedFact{diag.Say("Category"), k.Category}, flagFact(diag.Say("Synced"), k.Synced))
	})
	return outlineOf(diag.Say("blackboard"), &b.About, keys, outlinedFact{diag.Say("Parent"), b.Base})
}
