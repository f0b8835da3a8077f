package workspace

import (
	"maps"
	"slices"
	"strconv"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace/internal/revision"
)

// Dropped is an argument that no longer fitted when a method's parameters were changed.
type Dropped struct {
	Usage
	Method, Param string
	// Phrase words the argument as it was.
	Phrase string
}

// restatement is what a document must say under a revised meta.
type restatement struct {
	document *Document
	nodes    []restatedNode
	// locals is nil if they stay as they are.
	locals []local
	// usages has one entry for each field or local that changes.
	usages  []Usage
	dropped []Dropped
}

type restatedNode struct {
	node      *Node
	fields    fields
	className string
}

// restate changes nothing yet, since it must read every operand under the old meta.
func (d *Document) restate(r *revision.Revision) *restatement {
	plan, restater := &restatement{document: d}, &revision.Restater{Revision: r}
	plan.restateLocals(restater)
	for n := range d.root.All() {
		follows := n.follows || n.IsAttachment() && n.parent.follows
		plan.restateNode(restater, n, follows)
	}
	return plan
}

func (plan *restatement) restateLocals(r *revision.Restater) {
	d := plan.document
	olds := d.allLocals()
	locals := slices.Clone(olds)
	r.Locals = map[*meta.Member]*meta.Member{}
	for i, old := range d.Scope().Locals {
		l := &locals[i]
		if t := r.Type(old.Type); t != nil && t.Name != old.Type.Name {
			l.spelling = t.DotNet()
		}
		plan.followParameter(r, l)
		l.value = r.Default(old.Type, r.New.Type(l.spelling), l.value)
		if r.Locals[old] = l.member(r.New); *l != olds[i] {
			plan.usages = append(plan.usages, d.usage(nil, old.Title()))
		}
	}
	if !slices.Equal(locals, olds) {
		plan.locals = locals
	}
}

// followParameter keeps a hidden local with its parameter, wherever that has moved. That
// of a deleted parameter becomes an ordinary local, so that the tree's body survives.
func (plan *restatement) followParameter(r *revision.Restater, l *local) {
	task := plan.document.Prototype().Method
	if r.Method(task) == nil {
		return
	}
	for i, old := range task.Params {
		if l.name != meta.TaskParam(i) {
			continue
		}
		now := r.Param(old)
		if at := slices.Index(r.Method(task).Params, now); at >= 0 {
			if l.name = meta.TaskParam(at); now.Title() != old.Title() {
				l.displayName = now.Title()
			}
			if now.Type.Name != old.Type.Name {
				l.spelling = now.Type.DotNet()
			}
			return
		}
		l.name, l.hidden = old.Name, false
		for n := 2; plan.document.checkLocalName(l.name) != nil; n++ {
			l.name = "param" + strconv.Itoa(i) + "_" + strconv.Itoa(n)
		}
		return
	}
}

// restateNode only notes the usages of a node that follows a prefab, through which the change reaches it.
func (plan *restatement) restateNode(r *revision.Restater, n *Node, follows bool) {
	d, s := plan.document, n.written()
	restated := restatedNode{n, n.fields, n.className}
	count := len(plan.usages)
	renamed := map[string]string{}
	for _, field := range n.class.Fields {
		r.Dropped = nil
		text, changed := restatedText(r, s, field)
		if changed {
			restated.fields = restated.fields.with(field.Name, text)
		}
		if now := r.Param(field.Param); now != nil && now.Name != field.Param.Name {
			renamed[field.Name], changed = meta.ParamField(now.Name), true
		}
		if changed {
			plan.usages = append(plan.usages, d.usage(n, field.Name))
		}
		for _, lost := range r.Dropped {
			if !follows && field.Name != prototypeField {
				plan.dropped = append(plan.dropped, Dropped{d.usage(n, field.Name), lost.Method, lost.Param, lost.Phrase})
			}
		}
	}
	if len(renamed) > 0 {
		restated.fields = slices.Clone(restated.fields)
		for i, f := range restated.fields {
			if name, ok := renamed[f.name]; ok {
				restated.fields[i].name = name
			}
		}
	}
	if now := r.Node(n.class.Custom); now != nil && now.Class != nil && now.Name != n.class.Custom.Name {
		restated.className, plan.usages = now.Class.SourceName(), append(plan.usages, d.usage(n, ""))
	}
	if follows {
		restated.fields = n.fields
	}
	if len(plan.usages) > count && (!follows || restated.className != n.className) {
		plan.nodes = append(plan.nodes, restated)
	}
}

// restatedText leaves what does not resolve as it is.
func restatedText(r *revision.Restater, s meta.Settings, field *meta.Field) (text string, changed bool) {
	old := s.Text(field.Name)
	switch {
	case old == "":
		return "", false
	case field.Kind == meta.OperandField:
		if _, written := s.Lookup(field.Name); written {
			o, _ := s.Operand(field.Name)
			return r.Operand(o)
		}
		return "", false
	case field.Kind == meta.EffectsField:
		effects, _ := meta.ParseEffects(old)
		for _, effect := range effects {
			restated := maps.Clone(effect)
			for _, part := range effectClass.Fields {
				if text, differs := restatedText(r, meta.Settings{Class: effectClass, Scope: s.Scope, Lookup: effect.Lookup}, part); differs {
					restated[part.Name], changed = text, true
				}
			}
			maps.Copy(effect, restated)
		}
		return meta.FormatEffects(effects), changed
	case field.Kind == meta.AgentField:
		text = r.TypeName(old)
	case field.Kind == meta.BlackboardField:
		text = r.BlackboardName(old)
	case field.Name == commandField:
		text = r.MethodName(s.Scope.Agent, old)
	default:
		return "", false
	}
	return text, text != old
}

func (plan *restatement) apply() {
	d := plan.document
	for _, restated := range plan.nodes {
		n := restated.node
		d.touch(n)
		remember(d, &n.className)
		n.fields, n.className = restated.fields, restated.className
	}
	if plan.locals != nil {
		d.setLocals(plan.locals)
	}
}
