package workspace

import (
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace/internal/revision"
)

// fields checks what a node's fields say.
func (c *checker) fields(n *Node) {
	s := n.Settings()
	for _, field := range n.class.Fields {
		if field.Stage == meta.ExportOnly || !s.Applies(field) {
			continue
		}
		text := s.Text(field.Name)
		if settings := c.document.workspace.settings; field.Extension && text != field.Default && !settings.Extended() {
			c.fail(n, "needs-go", field.Name, beyondBehaviac(field.Title, settings.Language))
		}
		switch err := validText(field, text); {
		case err != nil && field.Hidden:
			c.warn(n, "bad-value", field.Name, diag.Because(err))
		case err != nil:
			c.fail(n, "bad-value", field.Name, diag.Because(err))
		case text == "" && field.Name == functorField && !callsKnownMethod(s):
		case text == "" && field.Required:
			c.fail(n, "unset-field", field.Name, diag.Say("%s is not set", diag.Term(field.Title)))
		default:
			c.field(n, s, field)
		}
	}
	c.combinations(n, s)
}

func (c *checker) field(n *Node, s meta.Settings, field *meta.Field) {
	switch text := s.Text(field.Name); field.Kind {
	case meta.OperandField:
		if o, ok := c.operand(n, s, field, field.Name); ok {
			c.operandRules(n, s, field, o)
		}
	case meta.TreeField:
		c.references = append(c.references, n)
	case meta.AgentField:
		if s.Scope.Agent == nil {
			c.fail(n, "unknown-type", field.Name, diag.Say("the agent type %s is not declared", text))
		}
	case meta.BlackboardField:
		c.blackboard(n, text)
	case meta.StateField:
		if target := n.Target(); target != nil {
			c.reached[target] = true
		} else if n.class != startClass {
			c.warn(n, "no-target", field.Name, diag.Say("the transition leads to no state"))
		}
	case meta.EffectsField:
		for _, effect := range n.Effects() {
			c.effect(n, effect, field.Name)
		}
	}
}

// effect checks one effect of a transition. behaviac's designer leaves empty ones behind, which do nothing.
func (c *checker) effect(n *Node, s meta.Settings, reportAs string) {
	if s.Text(leftField) == "" {
		return
	}
	for _, field := range s.Class.Fields {
		switch text := s.Text(field.Name); {
		case !s.Applies(field):
		case validText(field, text) != nil:
			c.fail(n, "bad-value", reportAs, diag.Because(validText(field, text)))
		case text == "" && field.Required:
			c.fail(n, "unset-field", reportAs, diag.Say("%s is not set", diag.Term(field.Title)))
		case field.Kind == meta.OperandField:
			c.operand(n, s, field, reportAs)
		}
	}
}

// operand resolves and types an operand, and reports whether it is sound.
func (c *checker) operand(n *Node, s meta.Settings, field *meta.Field, reportAs string) (meta.Operand, bool) {
	o, err := s.Operand(field.Name)
	if err != nil {
		if s.Scope.Agent != nil { // otherwise the root's error says it all
			c.fail(n, "bad-operand", reportAs, diag.Because(err))
		}
		return o, false
	}
	o.Walk(func(part meta.Operand) {
		for _, v := range [...]*meta.Member{part.Variable, part.Via} {
			if v != nil && v.Local {
				c.usedLocals[v.Name] = true
			} else if v != nil && v.Key != nil && !revision.IsValueType(v.Type) {
				c.fail(n, "unknown-type", reportAs, diag.Say("the type %s of %s is not declared", v.Spelling, v.Name))
			}
		}
		if !part.Stale.IsZero() {
			c.warn(n, "stale-operand", reportAs, part.Stale)
		}
	})
	c.noteAccesses(n, s, field, o, reportAs)
	if err := s.Fits(field, o); err != nil {
		c.misfit(n, s, field, o, reportAs, diag.Because(err))
		return o, false
	}
	if field.Name == prototypeField || field.Name == functorField {
		return o, true // these only name a method
	}
	if o.Form == meta.Call {
		c.arguments(n, o, reportAs)
	}
	c.ranges(n, reportAs, o, s.Range(field))
	return o, true
}

// misfit reports an operand that does not suit its field. behaviac exports and
// runs a write to a read-only property, so that is only a warning.
func (c *checker) misfit(n *Node, s meta.Settings, field *meta.Field, o meta.Operand, reportAs string, why diag.Text) {
	if o.Form == meta.Variable && o.Variable.Readonly && field.Param == nil && field.Assigned != nil && field.Assigned(s) {
		c.warn(n, "read-only", reportAs, why)
	} else {
		c.fail(n, "type-mismatch", reportAs, why)
	}
}

func (c *checker) arguments(n *Node, call meta.Operand, field string) {
	for i, arg := range call.Args {
		c.argument(n, field, call.Method.Name, call.Method.Params[i].Name, call.ParamType(i), arg)
	}
}

func (c *checker) argument(n *Node, field, method, name string, want *meta.Type, arg meta.Operand) {
	switch {
	case arg.Form == meta.Unset:
		c.fail(n, "unset-argument", field, diag.Say("the argument %s of %s is not set", name, method))
	case arg.Form == meta.Record:
		for i, part := range arg.Args {
			member := arg.Type.Struct.Fields[i]
			c.argument(n, field, method, name+"."+member.Name, member.Type, part)
		}
	case !want.Accepts(arg.Type):
		c.fail(n, "type-mismatch", field,
			diag.Say("the argument %s of %s needs the type %s, but %s has the type %s", name, method, want.Name, arg.Phrase(), arg.Type.Name))
	}
}
