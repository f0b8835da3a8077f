package troupe

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
)

// commonTypes come up more often than the rest, so that operands meet on the same variables.
var commonTypes = []*meta.Type{meta.Int, meta.Int, meta.Bool, meta.Bool, meta.Float}

// typeWhere draws the type of one of the tree's variables.
func (g *grower) typeWhere(fits func(*meta.Type) bool) *meta.Type {
	for {
		t := pick(g.dice, commonTypes...)
		if g.drilling || g.oneIn(2) {
			t = pick(g.dice, g.variables()...).Type
		}
		if fits(t) {
			return t
		}
	}
}

func (g *grower) variables() []*meta.Member {
	all := slices.Concat(g.scope.Agent.AllMembers(), g.scope.Locals)
	for _, key := range g.scope.Blackboard.AllKeys() {
		all = append(all, &key.Member)
	}
	return all
}

// owner is sometimes another agent, which may be null.
func (g *grower) owner(declarer *meta.Agent) string {
	if declarer != nil && declarer.Name == "Actor" && g.oneIn(12) {
		return pick(g.dice, "Buddy", instance) + ".Actor::"
	}
	return ""
}

// operand draws one of a type in one of the forms, or returns "" if there is none.
func (g *grower) operand(t *meta.Type, forms meta.Form, assigned bool) string {
	for range 20 {
		text := ""
		switch pick(g.dice, meta.Constant, meta.Variable, meta.Variable, meta.Call) & forms {
		case meta.Constant:
			text = "const " + t.Name + " " + g.literal(t)
		case meta.Variable:
			text = g.variable(t, assigned)
		case meta.Call:
			if !assigned {
				text = g.call(func(m *meta.Method) bool { return !hasLifeCycle(m) && m.Result.Same(t) })
			}
		}
		if text != "" {
			return text
		}
	}
	return ""
}

func (g *grower) literal(t *meta.Type) string {
	if t.Kind.IsFloat() && g.oneIn(30) {
		return "-0"
	}
	for {
		text := g.value(t).Exact()
		if _, err := meta.ParseValue(t, text); err == nil {
			return text
		}
	}
}

func (g *grower) variable(t *meta.Type, assigned bool) string {
	indexed := g.oneIn(10)
	fitting := slices.DeleteFunc(g.variables(), func(v *meta.Member) bool {
		holds := v.Type.Same(t) || indexed && v.Type.Same(meta.VectorOf(t))
		return !holds || assigned && v.Readonly
	})
	if len(fitting) == 0 {
		return ""
	}
	v := pick(g.dice, fitting...)
	if lists := slices.DeleteFunc(fitting, func(v *meta.Member) bool { return v.Type.Same(t) }); len(lists) > 0 {
		return t.Name + " " + pick(g.dice, lists...).Name + "[" + pick(g.dice, "0", "1", "int Count", "int Wide", "int "+fewLocal) + "]"
	}
	return t.Name + " " + g.owner(v.Owner) + v.Name
}

func hasLifeCycle(m *meta.Method) bool { return m.Go.Name != "" }

// call draws one of a method that fits, or returns "" if there is none.
func (g *grower) call(fits func(*meta.Method) bool) string {
	fitting := slices.DeleteFunc(slices.Clone(g.scope.Agent.AllMethods()), func(m *meta.Method) bool { return m.Task || !fits(m) })
	if len(fitting) == 0 {
		return ""
	}
	m := pick(g.dice, fitting...)
	if hasLifeCycle(m) {
		return g.callOf(m)
	}
	return g.owner(m.Owner) + g.callOf(m)
}

func (g *grower) callOf(m *meta.Method) string {
	args, list := make([]string, len(m.Params)), g.typeWhere(func(t *meta.Type) bool { return t.Kind == meta.KindVector })
	for i, p := range m.Params {
		switch {
		case p.Type.Kind == meta.KindAnyVector:
			args[i] = g.variable(list, true)
		case p.Type.Kind == meta.KindAnyItem:
			args[i] = g.argument(list.Item)
		case p.Writes:
			args[i] = g.variable(p.Type, true)
		default:
			args[i] = g.argument(p.Type)
		}
	}
	return m.Name + "(" + strings.Join(args, ",") + ")"
}

func (g *grower) argument(t *meta.Type) string {
	if variable := g.variable(t, false); variable != "" && g.oneIn(2) {
		return variable
	}
	if t.Kind != meta.KindStruct {
		return g.literal(t)
	}
	record := ""
	for _, field := range t.Struct.Fields {
		record += field.Name + "=" + g.argument(field.Type) + ";"
	}
	return "{" + record + "}"
}
