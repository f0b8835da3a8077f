package workspace

import (
	"fmt"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace/internal/revision"
)

// Usage is a place where something is named.
type Usage struct {
	// Document is nil for a usage in the meta or a scenario. Node is nil for those, and for a local.
	Document *Document
	Node     *Node
	// Field is the node's field, if it is one, or the local's name.
	Field string
	// Declaration is set for a usage in the meta.
	Declaration *meta.About
	// Place names the file or declaration, and the node.
	Place string
}

func (d *Document) usage(n *Node, field string) Usage {
	u := Usage{Document: d, Node: n, Field: field, Place: d.name}
	if n == nil {
		u.Place += ": " + field
	} else if n != d.root {
		u.Place += fmt.Sprintf(" #%d", n.id)
	}
	return u
}

// Usages lists what names one of the meta's declarations: other declarations, then
// trees and prefabs, open or closed, then scenarios. It is what a rename would change.
func (w *Workspace) Usages(declared *meta.About) (all []Usage) {
	for _, step := range w.UsageSearch(declared) {
		all = append(all, step()...)
	}
	return all
}

// UsageSearch is [Workspace.Usages] as short steps, between which the meta must not change.
func (w *Workspace) UsageSearch(declared *meta.About) (steps []func() []Usage) {
	r, err := revision.Probe(w.meta, w.metaPath, declared)
	if err != nil {
		return nil // the meta has been read once, so it can be again
	}
	steps = append(steps, func() (all []Usage) {
		for _, follower := range r.Followers {
			if len(all) == 0 || all[len(all)-1].Declaration != follower.About {
				all = append(all, Usage{Declaration: follower.About, Place: follower.FullName()})
			}
		}
		return all
	})
	for _, d := range w.readable() {
		steps = append(steps, func() []Usage { return d.restate(r).usages })
	}
	return append(steps, func() []Usage { return scenarioUsages(scenarioTrees{workspace: w}.restate(r)) })
}

func scenarioUsages(changed []restatedScenario) (all []Usage) {
	for _, s := range changed {
		all = append(all, Usage{Place: s.name})
	}
	return all
}

// Usages lists the nodes and scenarios that name a tree, or the tops of a prefab's instances.
func (d *Document) Usages() (all []Usage) {
	w := d.workspace
	for _, user := range w.readable() {
		for n := range user.root.All() {
			if field, tree := n.treeMention(); tree == d.Entry() {
				all = append(all, user.usage(n, field.Name))
			} else if n.origin() == d && n.parent.origin() != d {
				all = append(all, user.usage(n, ""))
			}
		}
	}
	return append(all, scenarioUsages(scenarioTrees{workspace: w, renamed: newNames{d.Entry(): d.name + "?"}}.restate(revision.Unchanged(w.meta)))...)
}

// LocalUsages lists the fields that use one of the document's locals.
func (d *Document) LocalUsages(name string) (all []Usage) {
	at := d.localIndex(name)
	if at < 0 {
		return nil
	}
	local := d.Scope().Locals[at]
	for n := range d.root.All() {
		texts := replacedTexts(n.written(), replacing(local, local))
		for _, field := range n.class.Fields {
			if _, uses := texts[field.Name]; uses {
				all = append(all, d.usage(n, field.Name))
			}
		}
	}
	return append(all, scenarioUsages(d.scenariosNaming(at, name+"?"))...)
}

// Unreadable says why trees and prefabs cannot be read. Renames and searches for usages pass over those.
func (w *Workspace) Unreadable() (problems diag.List) {
	for _, shelf := range []*shelf{&w.trees, &w.prefabs} {
		for _, name := range shelf.names {
			_, err := w.load(shelf.paths[name], name, shelf == &w.prefabs)
			problems = append(problems, diag.From(err, shelf.paths[name])...)
		}
	}
	return problems
}

// Users lists the trees and prefabs whose root names a blackboard.
func (w *Workspace) Users(blackboard string) []*Document {
	return slices.DeleteFunc(w.readable(), func(d *Document) bool { return d.rootText(blackboardField) != blackboard })
}
