package workspace

import (
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// The rules here are those that the catalog cannot state.

const (
	functorField = "ResultFunctor"
	countField   = "Count"
	// hugeCount is where an unsigned count is more likely a negative number gone wrong.
	hugeCount = 100_000_000
)

// operandRules checks the value of an operand whose type is right.
func (c *checker) operandRules(n *Node, s meta.Settings, field *meta.Field, o meta.Operand) {
	switch {
	case field.Need == meta.NeedTreeName && o.Form == meta.Constant:
		if o.Value.Text() == "" {
			c.fail(n, "unset-field", field.Name, diag.Say("%s is not set", diag.Term(field.Title)))
		} else {
			c.references = append(c.references, n)
		}
	case field.Name == "RandomGenerator" && o.Form == meta.Unset && !c.document.workspace.settings.Extended():
		// Espalier's runtime gives each agent a seeded stream; behaviac's share one.
		c.warn(n, "no-random-source", field.Name, diag.Say("there is no random source, so the runtime's own is used"))
	case field.Name == countField && o.Form == meta.Constant:
		c.count(n, o)
	case n.is("QueueAction") && field.Name == "Method":
		if !o.CanBeQueued() {
			c.fail(n, "bad-command", field.Name, diag.Say("only a method of the agent's own type can be queued"))
		}
	case field.Name == functorField:
		c.functor(n, s, o.Method)
	case field.Name == leftField:
		c.operator(n, s, o)
	}
}

func (c *checker) count(n *Node, o meta.Operand) {
	switch count := o.Value.Float(); {
	case o.Type.Kind.IsUnsigned():
		if count >= hugeCount {
			c.warn(n, "huge-count", countField, diag.Say("the count %s is very large", o.Phrase()))
		}
	case count == 0 || count < -1:
		c.fail(n, "bad-count", countField, diag.Say("the count must be above 0, or -1 for no end"))
	case count == -1 && n.loopsWithinTick():
		c.fail(n, endlessLoop, countField, diag.Say("a loop with no end cannot be done within one tick"))
	}
}

// functor checks that the method which judges an Action takes just that Action's result.
func (c *checker) functor(n *Node, s meta.Settings, judge *meta.Method) {
	call, err := s.Operand("Method")
	switch {
	case err != nil || call.Form != meta.Call:
	case call.Type.Kind == meta.KindVoid:
		if len(judge.Params) > 0 {
			c.fail(n, "bad-functor", functorField, diag.Say("%s returns nothing, so %s must take no arguments", call.Method.Name, judge.Name))
		}
	case len(judge.Params) != 1 || !judge.Params[0].Type.Accepts(call.Type):
		c.fail(n, "bad-functor", functorField, diag.Say("%s must take one argument, of the type %s", judge.Name, call.Type.Name))
	}
}

// operator checks that a node's operator can work on its left side.
func (c *checker) operator(n *Node, s meta.Settings, left meta.Operand) {
	if s.Class.Field(operatorField) == nil {
		return
	}
	switch operator := s.Text(operatorField); {
	case operator == "And" || operator == "Or":
		if left.Type.Kind != meta.KindBool {
			c.fail(n, "bad-operator", operatorField, diag.Say("a bool is needed, but %s has the type %s", left.Phrase(), left.Type.Name))
		}
	case meta.OperationOf(operator) == meta.Computes && !left.Type.Kind.IsNumber():
		c.fail(n, "bad-operator", operatorField, diag.Say("a number is needed, but %s has the type %s", left.Phrase(), left.Type.Name))
	case meta.OperationOf(operator) == meta.Compares && left.Type.Kind == meta.KindVoid:
		c.fail(n, "bad-operator", operatorField, diag.Say("%s returns nothing", left.Phrase()))
	case orders(operator) && left.Type.Kind.Bits() == 0 && left.Type.Kind != meta.KindBool && left.Type.Kind != meta.KindString:
		c.fail(n, "bad-operator", operatorField, diag.Say("values of the type %s can only be equal or not", left.Type.Name))
	}
}

func orders(operator string) bool {
	return meta.OperationOf(operator) == meta.Compares && operator != "Equal" && operator != "NotEqual"
}

// combinations checks an attachment's settings against the state that carries it.
func (c *checker) combinations(n *Node, s meta.Settings) {
	if !n.IsAttachment() || !n.parent.IsState() {
		return
	}
	runsTree := treeField(n.parent.class) != nil
	if n.IsPrecondition() && !runsTree && meta.OperationOf(s.Text(operatorField)) == meta.Compares {
		c.fail(n, "state-precondition", operatorField, diag.Say("a state's precondition cannot compare; put the test on a transition"))
	}
	if phase := n.class.Field(transitionPhaseField); phase != nil && !runsTree && s.Text(phase.Name) != phase.Default {
		c.fail(n, "transition-phase", phase.Name, diag.Say("only a subtree state has a result to wait for"))
	}
}
