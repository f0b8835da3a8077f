package debugger

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/editor/internal/timeline"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

// A Variable is a key, a property or a local, as it is at the cursor.
type Variable struct {
	// Name is the trace's.
	Name string
	// Member is nil if the workspace does not declare it.
	Member *meta.Member
	timeline.Value
	// Fresh is set if it has changed in the cursor's tick, or has been set since.
	Fresh bool
}

// Title is its name for a designer.
func (v Variable) Title() string {
	if v.Member == nil {
		return v.Name
	}
	return v.Member.Phrase()
}

// Phrase words one of its literals.
func (v Variable) Phrase(literal string) string {
	if v.Member != nil {
		return phrase(v.Member.Type, literal)
	}
	return literal
}

func phrase(t *meta.Type, literal string) string {
	if t != nil && t.Kind.IsReference() && literal == meta.Object.Name {
		return tr.Value(meta.ReferenceValue(t, literal))
	}
	if t != nil {
		if value, err := meta.ParseValue(t, literal); err == nil && t.Kind == meta.KindString {
			return tr.Value(value)
		} else if err == nil {
			return Rounded(tr.Value(value))
		}
	}
	return literal
}

var longNumber = regexp.MustCompile(`\d+\.\d{8,}`)

// Rounded cuts the long numbers in some words to the digits of a float, so that 0.699999988079071 reads 0.7.
func Rounded(words string) string {
	return longNumber.ReplaceAllStringFunc(words, func(number string) string {
		f, err := strconv.ParseFloat(number, 32)
		if err != nil {
			return number
		}
		return strconv.FormatFloat(f, 'f', -1, 32)
	})
}

// Parse turns what a designer has typed into a literal.
func (v Variable) Parse(typed string) (string, error) {
	if v.Member == nil || v.Member.Type.Kind.IsReference() {
		return strings.TrimSpace(typed), nil
	}
	value, err := meta.ParseBare(v.Member.Type, withFieldNames(v.Member.Type, typed))
	if err == nil {
		err = v.Member.Range().Check(value)
	}
	return value.Exact(), err
}

// withFieldNames lets a struct be typed as it is shown: {1, 2, 0}.
func withFieldNames(t *meta.Type, typed string) string {
	items := strings.Split(strings.Trim(typed, "{} "), ",")
	if t.Kind != meta.KindStruct || strings.Contains(typed, "=") || len(items) != len(t.Struct.Fields) {
		return typed
	}
	for i, field := range t.Struct.Fields {
		items[i] = field.Name + "=" + strings.TrimSpace(items[i]) + ";"
	}
	return "{" + strings.Join(items, "") + "}"
}

// Bare turns a literal into what a designer would type.
func (v Variable) Bare(literal string) string {
	if v.Member != nil && v.Member.Type.Kind == meta.KindString {
		if value, err := meta.ParseValue(v.Member.Type, literal); err == nil {
			return value.Bare()
		}
	}
	return literal
}

// Variable returns the one that has a name in the trace.
func (d *Debugger) Variable(name string) Variable {
	s := d.State()
	v := Variable{Name: name, Member: d.member(name)}
	v.Value, _ = s.Value(name)
	v.Fresh = v.Changed && v.At.Tick == s.Tick
	if literal, set := d.edits[name]; set && !d.InPast() {
		v.Literal, v.Fresh = literal, true
	}
	return v
}

// Variables lists those that the run has shown, keys first. With no run it lists those of the active tree.
func (d *Debugger) Variables() []Variable {
	names := d.State().Names()
	if doc := d.desk.Active(); d.timeline.Empty() && doc != nil {
		names = d.declaredNames(doc)
	}
	var keys, others []Variable
	for _, name := range names {
		if v := d.Variable(name); v.Member != nil && v.Member.Key != nil {
			keys = append(keys, v)
		} else {
			others = append(others, v)
		}
	}
	return append(keys, others...)
}

func (d *Debugger) declaredNames(doc *workspace.Document) (names []string) {
	scope := doc.Scope()
	members := slices.Clone(scope.Locals)
	if scope.Agent != nil {
		members = append(scope.Agent.AllMembers(), members...)
	}
	for _, b := range d.desk.Workspace().Meta().Blackboards {
		for _, key := range b.Keys {
			if scope.Blackboard.Is(b) {
				members = append(members, &key.Member)
			}
		}
	}
	for _, member := range members {
		names = append(names, nameOf(member, doc))
	}
	return names
}

// nameOf is how a trace names a variable that a tree uses.
func nameOf(member *meta.Member, doc *workspace.Document) string {
	switch {
	case member.Key != nil:
		return member.Key.Blackboard.Name + "::" + member.Name
	case member.Local:
		return doc.Name() + ":" + member.Name
	}
	return member.Name
}

func (d *Debugger) member(name string) *meta.Member {
	if board, key, isKey := strings.Cut(name, "::"); isKey {
		if b := d.desk.Workspace().Meta().Blackboard(board); b != nil && b.Key(key) != nil {
			return &b.Key(key).Member
		}
	} else if tree, local, isLocal := strings.Cut(name, ":"); isLocal {
		if doc := d.exportOf(tree).doc; doc != nil {
			return doc.Scope().Variable(local)
		}
	} else if agent := d.agentType(); agent != nil {
		return agent.Member(name)
	}
	return nil
}

func (d *Debugger) agentType() *meta.Agent {
	if agent := d.desk.Workspace().Meta().Agent(d.Watched().Type); agent != nil {
		return agent
	}
	doc := d.desk.Active()
	if tree := d.State().Tree; tree != "" {
		doc = d.exportOf(tree).doc
	}
	if doc == nil {
		return nil
	}
	return doc.Scope().Agent
}

// Events lists the tasks that can be fired at the watched agent.
func (d *Debugger) Events() []*meta.Method {
	if d.agentType() == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(d.agentType().AllMethods()), func(m *meta.Method) bool { return !m.Task })
}

// Mentioned names the agent's own variables that a node's fields use, as a trace does.
func Mentioned(n *workspace.Node) (names []string) {
	for _, field := range n.Class().Fields {
		if field.Kind != meta.OperandField || !n.Settings().Applies(field) {
			continue
		}
		operand, _ := n.Settings().Operand(field.Name) // one that does not resolve names nothing
		operand.Walk(func(o meta.Operand) {
			if o.Form != meta.Variable || o.Owner != meta.Self && o.Variable.Key == nil {
				return
			}
			if name := nameOf(o.Variable, n.Document()); !slices.Contains(names, name) {
				names = append(names, name)
			}
		})
	}
	return names
}
