package export

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// placeholderUse is a node that needs a method or custom node that the game does not have yet.
type placeholderUse struct {
	node  *workspace.Node
	field string
	name  string
	// via is the tree that the node leads to, if the use lies there or beyond.
	via *workspace.Document
}

// treeUses is what one tree's exported nodes need.
type treeUses struct {
	own []placeholderUse
	// references lead to the trees without which a game cannot load this one.
	references []treeReference
	// clean is set once it is known that neither the tree nor any that it leads to needs a placeholder.
	clean bool
}

type treeReference struct {
	node   *workspace.Node
	target *workspace.Document
}

// placeholderFinder looks at each tree once. It is nil for a meta with no placeholders.
type placeholderFinder struct {
	trees map[*workspace.Document]*treeUses
}

func newPlaceholderFinder(m *meta.Meta) *placeholderFinder {
	if len(m.Placeholders()) == 0 {
		return nil
	}
	return &placeholderFinder{map[*workspace.Document]*treeUses{}}
}

// usesFrom lists a tree's own uses, and then each other placeholder that its references lead to.
func (f *placeholderFinder) usesFrom(d *workspace.Document) []placeholderUse {
	if f == nil {
		return nil
	}
	uses, seen := slices.Clone(f.of(d).own), map[*workspace.Document]bool{d: true}
	for _, start := range f.of(d).references {
		for queue := []treeReference{start}; len(queue) > 0; queue = queue[1:] {
			target := f.of(queue[0].target)
			if target.clean || seen[queue[0].target] {
				continue
			}
			seen[queue[0].target], queue = true, append(queue, target.references...)
			for _, use := range target.own {
				if !slices.ContainsFunc(uses, func(known placeholderUse) bool { return known.name == use.name }) {
					uses = append(uses, placeholderUse{node: start.node, name: use.name, via: start.target})
				}
			}
		}
	}
	if len(uses) == 0 {
		for reached := range seen {
			f.of(reached).clean = true
		}
	}
	return uses
}

func (f *placeholderFinder) of(d *workspace.Document) *treeUses {
	if f.trees[d] == nil {
		f.trees[d] = &treeUses{}
		f.trees[d].visit(d.Root())
	}
	return f.trees[d]
}

func (t *treeUses) visit(n *workspace.Node) {
	if custom := n.Class().Custom; custom != nil && custom.Placeholder {
		t.own = append(t.own, placeholderUse{node: n, name: custom.Name})
	}
	if n.Reference() != "" && referenced(n) != nil {
		t.references = append(t.references, treeReference{n, referenced(n)})
	}
	for _, s := range append(n.Effects(), n.Settings()) {
		for _, field := range s.Class.Fields {
			if field.Kind == meta.OperandField && strings.Contains(s.Text(field.Name), "(") && s.Exports(field) && s.Applies(field) {
				o, _ := s.Operand(field.Name) // the checks report one that is malformed
				o.Walk(func(part meta.Operand) { t.note(n, field, part) })
			}
		}
	}
	for _, below := range slices.Concat(n.Attachments(), n.Children()) {
		if below.Enabled() {
			t.visit(below)
		}
	}
}

func (t *treeUses) note(n *workspace.Node, field *meta.Field, o meta.Operand) {
	if o.Form != meta.Call || !o.Method.Placeholder || o.Method.Task {
		return
	}
	if use := (placeholderUse{node: n, field: field.Name, name: o.Method.FullName()}); !slices.Contains(t.own, use) {
		t.own = append(t.own, use)
	}
}

// refusals returns an error for each use, or, if they are allowed, only takes notice of them.
func (j *Job) refusals(d *workspace.Document, uses []placeholderUse, allowed bool) (problems diag.List) {
	if len(uses) > 0 && !allowed {
		j.heldBack = append(j.heldBack, d.Name())
	}
	for _, use := range uses {
		n := use.node
		problem := diag.Diagnostic{
			Code: "placeholder", File: d.Path(), Line: n.Line(), Node: diag.Node{ID: n.ID(), Class: n.Class().Name}, Field: use.field,
			Message: diag.Say("%s is a placeholder, which the game does not have yet", use.name),
		}
		if use.via != nil {
			problem.Message = diag.Say("the tree %s needs the placeholder %s", use.via.Name(), use.name)
		}
		if allowed {
			problem.Severity = diag.Warning
			j.notices = append(j.notices, problem)
		} else {
			problems, j.placeholders = append(problems, problem), append(j.placeholders, use.name)
		}
	}
	return problems
}

// HeldBack names the trees that are left out only because they need placeholders.
// [Options].AllowPlaceholders would export them.
func (j *Job) HeldBack() []string { return slices.Clone(j.heldBack) }

// HasTrees reports whether any tree is left to export.
func (j *Job) HasTrees() bool { return len(j.trees) > 0 }

// Placeholders names the methods and nodes that those trees need, sorted.
func (j *Job) Placeholders() []string {
	return slices.Compact(slices.Sorted(slices.Values(j.placeholders)))
}
