package troupe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/exported"
)

// form is a node whose fields are being filled in.
type form struct {
	*grower
	meta.Settings
	node *exported.Node
}

func (f form) set(name, text string) {
	f.node.Properties = append(f.node.Properties, exported.Property{Name: name, Value: text})
}

// fill draws a node's fields. Operands come last, since the rest says which of them apply.
func (g *grower) fill(n *exported.Node, class *meta.Class) {
	f := form{g, meta.Settings{Class: class, Scope: g.scope, Lookup: func(name string) (string, bool) { return n.Properties.Lookup(name) }}, n}
	switch class.ExportName() {
	case "Action":
		f.action()
		return
	case "Event", "ReferencedBehavior", "QueueTree":
		f.reference()
	}
	for _, operands := range []bool{false, true} {
		for _, field := range class.Fields {
			_, done := n.Properties.Lookup(field.Name)
			if done || field.Kind == meta.OperandField != operands || field.Stage != meta.Everywhere || field.Reactive && !g.tidy {
				continue
			}
			if !operands {
				f.set(field.Name, f.plain(field))
			} else if f.Applies(field) && (field.Required || g.oneIn(2)) {
				f.set(field.Name, f.operandFor(field))
			}
		}
	}
}

func (f form) plain(field *meta.Field) string {
	switch {
	case field.Kind == meta.ChoiceField:
		return pick(f.dice, field.Choices...).Value
	case field.Kind == meta.StateField:
		return fmt.Sprint(pick(f.dice, f.states...))
	case field.Kind == meta.FlagField && (f.oneIn(3) || f.drilling && f.oneIn(2)):
		return fmt.Sprint(field.Default != "true")
	case field.Kind == meta.FlagField:
		return field.Default
	case field.Required:
		return pick(f.dice, "a", "b")
	}
	return pick(f.dice, "", "", "Act", partName(0))
}

func (f form) action() {
	isJudge := func(m *meta.Method) bool { return strings.HasPrefix(m.Name, "Judge") }
	switch f.IntN(8) {
	case 0:
		judge := f.call(isJudge)
		parsed, _ := f.scope.Parse(judge, nil) // loading the tree reports what is wrong with it
		f.set("Method", f.operand(parsed.ParamType(0), meta.Call, false))
		f.set("ResultFunctor", pick(f.dice, judge, judge, "Conclude()"))
	case 1, 2:
		f.set("Method", f.call(func(*meta.Method) bool { return true }))
		f.set("ResultOption", pick(f.dice, "BT_SUCCESS", "BT_SUCCESS", "BT_FAILURE", "BT_RUNNING"))
	case 3, 4:
		f.set("Method", f.call(func(m *meta.Method) bool { return m.Result.Same(meta.Status) }))
	default:
		f.set("Method", fmt.Sprintf("Act(%d)", f.node.ID))
	}
}

// reference names a part that was grown earlier, or else leaves the name to a variable or a method.
func (f form) reference() {
	part := f.IntN(f.parts)
	f.set("Task", f.callOf(f.scope.Agent.Method(taskOf(part))))
	switch {
	case f.Class.Name == "Event":
		f.set("ReferenceFilename", partName(part))
	case f.oneIn(6):
		f.set("ReferenceBehavior", f.operand(meta.String, meta.Variable|meta.Call, false))
	default:
		f.set("ReferenceBehavior", fmt.Sprintf("const string %q", partName(part)))
	}
}

func (f form) operandFor(field *meta.Field) string {
	calls := meta.OperationOf(f.Text("Operator")) == meta.Calls
	switch {
	case field.Name == "Count" && (f.Class.Name == "DecoratorRepeat" || f.Flag("DoneWithinFrame")):
		return pick(f.dice, "const int 0", "const int 2", "const int 3", "sbyte Tiny", "int "+fewLocal)
	case field.Name == "Count" && !f.oneIn(3):
		return fmt.Sprint("const int ", f.IntN(5)-1)
	case field.Name == "Count":
		return f.variable(f.typeFor(field), false)
	case f.Class.Name == "QueueAction" && field.Name == "Method":
		return f.callOf(f.scope.Agent.Method(pick(f.dice, "Act", "Try", "Mark", "Walk", "Mix")))
	case field.Need == meta.NeedNothing && calls:
		return f.call(func(m *meta.Method) bool { return !hasLifeCycle(m) || f.Class.Name == "State" })
	case field.Need == meta.NeedDuration && !f.oneIn(3):
		return fmt.Sprint("const float ", 100*f.IntN(6))
	}
	for range 100 {
		if text := f.operand(f.typeFor(field), field.Forms, field.Assigned != nil && field.Assigned(f.Settings)); text != "" {
			return text
		}
	}
	panic("no operand fits " + f.Class.Name + "." + field.Name)
}

func (f form) typeFor(field *meta.Field) *meta.Type {
	operator := f.Text("Operator")
	given := f.ConstantType(field)
	return f.typeWhere(func(t *meta.Type) bool {
		_, isPoint := t.Axes()
		switch need := field.Need; {
		case need == meta.NeedInteger:
			return t.Kind.IsInteger()
		case need == meta.NeedNumber, need == meta.NeedDuration:
			return t.Kind.IsNumber()
		case need == meta.NeedPlace:
			return isPoint || t.Kind.IsReference()
		case need == meta.NeedSame && f.Flag("CastRight"):
			return given.Casts(t)
		case given != nil:
			return given.Same(t)
		case f.Class.Name == "DecoratorIterator":
			return t.Same(meta.Int)
		case operator == "And", operator == "Or":
			return t.Kind == meta.KindBool
		case meta.OperationOf(operator) == meta.Computes:
			return t.Kind.IsNumber()
		case slices.Contains([]string{"Less", "LessEqual", "Greater", "GreaterEqual"}, operator):
			return cmp.Or(t.Kind.Bits() > 0, t.Kind == meta.KindBool, t.Kind == meta.KindString)
		}
		return true
	})
}
