package gosource

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	model "github.com/espalier-bt/espalier/runtime/exported"
)

// A description goes on in another function past these bounds, for readers and for the compiler.
const (
	deepestNode = 12
	mostNodes   = 200
)

// describer writes a tree as calls of package gen, with its operands parsed.
type describer struct {
	*source
	gen, name string
	scope     meta.Scope
	// later holds the nodes that get functions of their own, and written counts those of the present one.
	later   []*model.Node
	written int
}

func scopeOf(m *meta.Meta, tree *model.Tree) meta.Scope {
	blackboard, _ := tree.Properties.Lookup("Blackboard")
	s := meta.Scope{Meta: m, Agent: m.Agent(tree.AgentType), Blackboard: m.Blackboard(blackboard)}
	for _, local := range tree.Locals {
		s.Locals = append(s.Locals, &meta.Member{About: meta.About{Name: local.Name}, Local: true, Type: m.Type(local.Type)})
	}
	return s.Indexed()
}

// describeTree writes the function called name, which gives a gen.Tree.
func describeTree(s *source, m *meta.Meta, name string, tree *model.Tree) {
	d := describer{source: s, gen: s.use(genPackage), name: name, scope: scopeOf(m, tree)}
	machine := ""
	if tree.FSM {
		machine = " Machine: true,"
	}
	s.line("func %s() %s.Tree {\nreturn %[2]s.Tree{", name, d.gen)
	s.line("Name: %q, Hash: %q, Agent: %q,%s", tree.Name, tree.Hash(), tree.AgentType, machine)
	s.line("Root: %s_Root, Codes: %[1]s%s,\n}\n}\n", name, codesSuffix)
	s.line("func %s_Root() []%s.Part {\nreturn []%[2]s.Part{", name, d.gen)
	for _, local := range tree.Locals {
		s.line("%s.Local(%q, %q, %q),", d.gen, local.Name, local.Type, local.Value)
	}
	root := tree.Root()
	for _, field := range d.fields(root) {
		s.line("%s,", field)
	}
	d.below(root, 0)
	s.line("}\n}\n")
	for i := 0; i < len(d.later); i++ {
		d.written = 0
		s.line("func %s_Branch%d() %s.Part {", name, i+1, d.gen)
		d.node("return "+d.gen+".Node", d.later[i], 0, "")
		s.line("}\n")
	}
}

func (d *describer) node(maker string, n *model.Node, depth int, end string) {
	const width = 120
	d.written++
	text, used := fmt.Sprintf("%s(%q, %d", maker, n.Class, n.ID), 0
	for _, field := range d.fields(n) {
		if len(text)-used+len(field) > width {
			used = len(text)
			text += ",\n" + field
		} else {
			text += ", " + field
		}
	}
	if len(n.Attachments)+len(n.Children) == 0 && n.Custom == nil {
		d.line("%s)%s", text, end)
		return
	}
	d.line("%s,", text)
	d.below(n, depth+1)
	d.line(")%s", end)
}

func (d *describer) below(n *model.Node, depth int) {
	for _, attachment := range n.Attachments {
		d.node(d.gen+".Attach", attachment, depth, ",")
	}
	if n.Custom != nil {
		d.node(d.gen+".When", n.Custom, depth, ",")
	}
	for _, child := range n.Children {
		if len(child.Children) > 0 && (depth >= deepestNode || d.written >= mostNodes) {
			d.later = append(d.later, child)
			d.line("%s_Branch%d(),", d.name, len(d.later))
		} else {
			d.node(d.gen+".Node", child, depth, ",")
		}
	}
}

func (d *describer) fields(n *model.Node) (all []string) {
	settings := meta.Settings{Class: d.scope.Meta.Class(cmp.Or(n.Class, meta.EffectClass)), Scope: d.scope, Lookup: n.Properties.Lookup}
	for _, p := range n.Properties {
		if term := termOf(settings, p.Name); term != nil {
			all = append(all, fmt.Sprintf("%s.Set(%q, %s)", d.gen, p.Name, d.term(term)))
		} else {
			all = append(all, fmt.Sprintf("%s.Text(%q, %q)", d.gen, p.Name, p.Value))
		}
	}
	return all
}

// termOf returns nil unless a field is a sound operand. One that is not stays text, for the runtime to report.
func termOf(s meta.Settings, name string) *meta.Term {
	if s.Class == nil || s.Class.Field(name) == nil || s.Class.Field(name).Kind != meta.OperandField {
		return nil
	}
	o, err := s.Operand(name)
	sound := err == nil
	o.Walk(func(part meta.Operand) { sound = sound && part.Stale.IsZero() })
	if !sound {
		return nil
	}
	return o.Term()
}

func (d *describer) term(t *meta.Term) string {
	if t == nil {
		return "nil"
	}
	parts := make([]string, len(t.Parts))
	for i, part := range t.Parts {
		parts[i] = d.term(part)
	}
	text, name := d.gen+".", strconv.Quote(t.Name)
	switch {
	case t.Form == meta.Unset:
		text = "new(" + text + "Operand)"
	case t.Owner == meta.KeyOwner:
		text += "Key(" + name + ")"
	case t.Form == meta.Variable:
		text += "Var(" + name + ")"
	case t.Form == meta.Call:
		text += "Do(" + strings.Join(append([]string{name}, parts...), ", ") + ")"
	case t.Form == meta.Record:
		text += "Struct(" + strings.Join(parts, ", ") + ")"
	case t.IsWord:
		text += "Word(" + constant(t.Literal) + ")"
	case t.Literal.Type() == nil:
		text += "List(" + strings.Join(parts, ", ") + ")"
	default:
		text += "Const(" + constant(t.Literal) + ")"
	}
	if t.Class != "" {
		text += fmt.Sprintf(".Of(%q, %q)", t.Owner, t.Class)
	}
	if t.Form == meta.Variable && len(parts) > 0 {
		text += ".At(" + parts[0] + ")"
	}
	if t.Type != "" {
		text += fmt.Sprintf(".As(%q)", t.Type)
	}
	if t.Field != "" {
		text += fmt.Sprintf(".In(%q)", t.Field)
	}
	return text
}

// constant spells a term's literal so that it compiles where an int has 32 bits.
func constant(v meta.Value) string {
	switch kind := v.Type().Kind; {
	case kind == meta.KindString:
		return strconv.Quote(v.Text())
	case kind.IsFloat():
		return floatConstant(v)
	case kind == meta.KindBool, v.Float() >= math.MinInt32 && v.Float() <= math.MaxInt32:
		return v.Exact()
	case kind.IsUnsigned():
		return "uint64(" + v.Exact() + ")"
	}
	return "int64(" + v.Exact() + ")"
}

func floatConstant(v meta.Value) string {
	text := strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Kind.Bits())
	// A float reaches the runtime as a double, and rounding twice spoils a few short forms.
	if double, _ := strconv.ParseFloat(text, 64); meta.FloatValue(v.Type(), double).Float() != v.Float() {
		return strconv.FormatFloat(v.Float(), 'g', -1, 64)
	}
	return text
}
