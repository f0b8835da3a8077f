package workspace

import (
	"path"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// A Remedy is an edit that ends a problem. It is offered only where there is one candidate, and leaves what a sound tree does as it is.
type Remedy struct {
	Title diag.Text
	// Apply makes the edit as one command.
	Apply func() error
}

// Remedy returns the safe fix for one of the document's problems, if there is one.
func (d *Document) Remedy(problem diag.Diagnostic) (Remedy, bool) {
	n := d.NodeOf(problem)
	// A node that follows a prefab is fixed there, or else it would stop following.
	if n == nil || n.bearer().follows {
		return Remedy{}, false
	}
	var r Remedy
	switch problem.Code {
	case "stale-operand":
		r = n.restateOperand(problem.Field)
	case "unknown-type":
		r = n.findAgentType(problem.Field)
	case "missing-tree":
		r = n.findMovedTree()
	case "task-mismatch":
		r = n.renameTask(problem.Severity)
	case wrongArguments:
		if n.written().Text(argumentsField) != "" {
			r = n.setting(diag.Say("Remove the arguments"), argumentsField, "")
		}
	case "stale-argument":
		r = n.dropLeftover(problem.Field)
	case unusedLocal:
		r = d.dropLocal(problem.Message)
	case needsTidyExits:
		r = Remedy{diag.Say("Switch on tidy exits"), d.UseTidyExits}
	}
	return r, r.Apply != nil
}

// setting changes one field, and none that depend on it.
func (n *Node) setting(title diag.Text, field, text string) Remedy {
	d := n.document
	return Remedy{title, func() error { return d.do(title, func() error { return d.setField(n, field, text) }, n) }}
}

// restateOperand writes a stale operand as it is read and exported.
func (n *Node) restateOperand(name string) Remedy {
	field, s := n.class.Field(name), n.written()
	if field == nil {
		return Remedy{}
	}
	if field.Kind == meta.EffectsField {
		return n.setting(diag.Say("Update the effects"), name, restatedEffects(s, name))
	}
	o, err := s.Operand(name)
	if err != nil {
		return Remedy{}
	}
	reading := o.Phrase()
	if o.Form == meta.Call && !o.Stale.IsZero() {
		reading = o.Class.Name + "::" + reading
	}
	return n.setting(diag.Say("Change to %s", reading), name, o.String())
}

func restatedEffects(s meta.Settings, name string) string {
	effects, _ := meta.ParseEffects(s.Text(name)) // they have been read, or none would be stale
	for _, effect := range effects {
		own := meta.Settings{Class: effectClass, Scope: s.Scope, Lookup: effect.Lookup}
		for _, field := range effectClass.Fields {
			if o, err := own.Operand(field.Name); field.Kind == meta.OperandField && err == nil {
				effect[field.Name] = o.String()
			}
		}
	}
	return meta.FormatEffects(effects)
}

// findAgentType offers the one type that differs from a root's only in its namespace.
func (n *Node) findAgentType(field string) Remedy {
	if f := n.class.Field(field); f == nil || f.Kind != meta.AgentField {
		return Remedy{}
	}
	bare := func(name string) string { return name[strings.LastIndex(name, ":")+1:] }
	alike := slices.DeleteFunc(slices.Clone(n.document.workspace.meta.Agents), func(a *meta.Agent) bool {
		return bare(a.Name) != bare(n.document.AgentType())
	})
	if len(alike) != 1 {
		return Remedy{}
	}
	return n.setting(diag.Say("Change to %s", alike[0].Name), field, alike[0].Name)
}

// findMovedTree offers the one other tree that differs from a missing one only in its folder, if the agent can run it.
func (n *Node) findMovedTree() Remedy {
	lost := path.Base(slashed(n.Reference()))
	alike := slices.DeleteFunc(n.document.workspace.Trees(), func(name string) bool { return !strings.EqualFold(path.Base(name), lost) })
	if len(alike) != 1 || alike[0] == n.document.name {
		return Remedy{}
	}
	found, err := n.document.workspace.Tree(alike[0])
	if ours := n.document.Scope().Agent; err != nil || found.Scope().Agent == nil || ours == nil || !ours.Is(found.Scope().Agent) {
		return Remedy{}
	}
	field, text := treeField(n.class), alike[0]
	if field.Kind == meta.OperandField {
		text = meta.ConstantOf(meta.StringValue(text)).String()
	}
	return n.setting(diag.Say("Change to %s", alike[0]), field.Name, text)
}

// renameTask keeps the arguments, which suit the subtree's task unless the mismatch is an error.
func (n *Node) renameTask(severity diag.Severity) Remedy {
	given, err := n.written().Operand(argumentsField)
	if err != nil || severity == diag.Error || n.namedTree() == nil {
		return Remedy{}
	}
	wanted := n.namedTree().Prototype()
	wanted.Args = given.Args
	return n.setting(diag.Say("Change to %s", wanted.Phrase()), argumentsField, wanted.String())
}

func (n *Node) dropLeftover(field string) Remedy {
	for _, leftover := range n.Leftovers() {
		if leftover.Field == field {
			return Remedy{diag.Say("Remove the argument %s", leftover.Param), func() error { return n.document.RemoveLeftover(n, leftover) }}
		}
	}
	return Remedy{}
}

const unusedLocal = "unused-local"

func neverUsed(local string) diag.Text { return diag.Say("the local %s is never used", local) }

// dropLocal spares a local that a disabled node names.
func (d *Document) dropLocal(message diag.Text) Remedy {
	at := slices.IndexFunc(d.declared, func(l local) bool { return neverUsed(l.name).String() == message.String() })
	if at < 0 || d.prefab {
		return Remedy{}
	}
	name := d.declared[at].name
	for n := range d.root.All() {
		if slices.ContainsFunc(n.fields, func(f field) bool { return namesVariable(f.text, name) }) {
			return Remedy{}
		}
	}
	return Remedy{diag.Say("Remove local %s", name), func() error { return d.RemoveLocal(name) }}
}

// namesVariable goes by the text, so that it also finds a name in an operand that does not resolve.
func namesVariable(text, name string) bool {
	return strings.Contains(text, "::"+name) || strings.Contains(text, name+".")
}

// Mend applies, as one command, the remedies of the document's wanted problems, and of those that they bring to light.
func (d *Document) Mend(wanted func(diag.Diagnostic) bool) (mended []Mended, err error) {
	type attempt struct {
		node         diag.Node
		field, title string
	}
	tried := map[attempt]bool{}
	err = d.workspace.Group(diag.Say("Fix problems"), func() error {
		for done := -1; done < len(mended); {
			done = len(mended)
			for _, problem := range d.Check() {
				r, ok := d.Remedy(problem)
				if key := (attempt{problem.Node, problem.Field, r.Title.String()}); ok && !tried[key] && wanted(problem) {
					if err := r.Apply(); err != nil {
						return err
					}
					tried[key], mended = true, append(mended, Mended{problem, r.Title})
				}
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return mended, nil
}

// Mended is a problem and what was done about it.
type Mended struct {
	Problem diag.Diagnostic `json:"problem"`
	Remedy  diag.Text       `json:"remedy"`
}
