package export

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/workspace"
)

// Tree converts a document as it stands. If its checks find errors, the error
// is a diag.List of all its problems.
func Tree(d *workspace.Document) (*exported.Tree, error) {
	if w := d.Workspace(); !w.HasMeta() || len(w.Types().MergeConflicts()) > 0 {
		return nil, w.Problems()
	}
	if err := d.Check().Err(); err != nil {
		return nil, err
	}
	return convert(d), nil
}

// convert expects a document with no errors.
func convert(d *workspace.Document) *exported.Tree {
	root := node(d.Root())
	t := &exported.Tree{
		Name: d.Name(), AgentType: d.Scope().Agent.Name, FSM: d.IsMachine(), File: d.Path(), Properties: root.Properties,
	}
	for _, local := range d.Scope().Locals {
		t.Locals = append(t.Locals, exported.Local{Name: local.Name, Type: localType(local.Type), Value: defaultText(local)})
	}
	if !t.FSM {
		t.Node, t.Attachments = root.Children[0], root.Attachments
		return t
	}
	first := -1
	if start := d.Start(); start != nil && start.Target() != nil {
		first = start.Target().ID()
	}
	t.Node = &exported.Node{
		Class: "FSM", ID: workspace.RootID, Line: root.Line, Children: root.Children,
		Properties: exported.Properties{{Name: "initialid", Value: strconv.Itoa(first)}},
	}
	return t
}

// localType spells a local's type: a reference has a star, but not inside a vector.
func localType(t *meta.Type) string {
	if t.Kind == meta.KindVector {
		return t.Name
	}
	return t.Spelling()
}

// defaultText normalises a variable's first value, and keeps one that cannot be read.
func defaultText(v *meta.Member) string {
	value, err := v.DefaultValue()
	if err != nil {
		return v.Default
	}
	return value.Bare()
}

func node(n *workspace.Node) *exported.Node {
	out := &exported.Node{Class: n.Class().ExportName(), ID: n.ID(), Line: n.Line(), Properties: properties(n, n.Settings())}
	for _, effect := range n.Effects() {
		out.Attachments = append(out.Attachments, &exported.Node{Line: out.Line, Properties: properties(n, effect)})
	}
	for _, preconditions := range []bool{true, false} {
		for _, a := range n.Attachments() {
			if a.Enabled() && a.IsPrecondition() == preconditions && a.Class().Flag != "" {
				out.Attachments = append(out.Attachments, node(a))
			}
		}
	}
	for _, child := range n.Children() {
		switch {
		case !child.Enabled():
		case child.Connector() == meta.CustomCondition:
			out.Custom = node(child)
		default:
			out.Children = append(out.Children, node(child))
		}
	}
	return out
}

func properties(n *workspace.Node, s meta.Settings) exported.Properties {
	all := make(exported.Properties, 0, 16) // on the stack
	for _, field := range s.Class.Fields {
		if s.Exports(field) {
			if text := fieldText(n, s, field); text != "" && text != meta.UnsetText {
				all = append(all, exported.Property{Name: field.Name, Value: text})
			}
		}
	}
	return append(exported.Properties(nil), all...)
}

// fieldText prints a field anew, as the meta now has it.
func fieldText(n *workspace.Node, s meta.Settings, field *meta.Field) string {
	switch text := s.Text(field.Name); {
	case field.Stage == meta.ExportOnly && field.Need == meta.NeedTask:
		return referenced(n).Prototype().String()
	case field.Stage == meta.ExportOnly:
		return strconv.FormatBool(n.Plans())
	case field.Kind == meta.TreeField:
		return referenced(n).Name()
	case field.Need == meta.NeedTreeName && n.Reference() != "":
		return meta.ConstantOf(meta.StringValue(referenced(n).Name())).String()
	case field.Kind == meta.OperandField:
		// Only a field that does not apply can fail here, and it is left out as unset.
		o, _ := s.Operand(field.Name)
		return o.String()
	case field.Kind == meta.FlagField:
		return strings.ToLower(strings.TrimSpace(text))
	case field.Kind == meta.TextField:
		return strings.Trim(text, `"`)
	default:
		return cmp.Or(text, field.Default)
	}
}

// referenced returns the tree that a node names, which the checks have found.
// Its own name is exported, since a game's file system may mind the case.
func referenced(n *workspace.Node) *workspace.Document {
	target, _ := n.Document().Workspace().Tree(n.Reference())
	return target
}
