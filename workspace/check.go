package workspace

import (
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
)

// findings is what a document's checks can tell without looking at other trees.
type findings struct {
	problems diag.List
	// references are the enabled nodes that name another tree.
	references []*Node
	// unlessSubtree holds the warnings that are void if another tree runs this one.
	unlessSubtree diag.List
	// accesses are the uses of variables that the game does not own.
	accesses []access
	// reached holds the states that something leads to.
	reached     map[*Node]bool
	hasSilences bool
}

// Check lists the problems of the workspace, its meta, and all its trees and prefabs.
func (w *Workspace) Check() diag.List {
	across := w.CheckAcross()
	problems := w.Problems()
	for _, shelf := range []*shelf{&w.trees, &w.prefabs} {
		for _, name := range shelf.names {
			if d, err := w.load(shelf.paths[name], name, shelf == &w.prefabs); err != nil {
				problems = append(problems, diag.From(err, shelf.paths[name])...)
			} else {
				problems = append(problems, d.Check()...)
			}
		}
	}
	return append(problems, across.Problems...)
}

// Check lists the document's problems, in file order. A tree with an error is
// not exported. Only what changed is checked again, so it can run on every edit.
func (d *Document) Check() diag.List { return slices.DeleteFunc(d.allProblems(), d.isSilenced) }

func (d *Document) allProblems() diag.List {
	if !d.excess().IsZero() {
		return slices.Clone(d.ownFindings().problems)
	}
	problems, subtrees := d.checkReferences()
	faulty := problems.HasErrors() || d.ownFindings().problems.HasErrors()
	for _, subtree := range subtrees {
		// An error of this tree's own that comes back through a circle is no news.
		if d.workspace.isBroken(subtree.target) && (!faulty || subtree.target.leadsToError(map[*Document]bool{d: true})) {
			problems = append(problems, subtree.node.problem(diag.Error, "broken-subtree", treeField(subtree.node.class).Name,
				diag.Say("the tree %s has errors", subtree.target.name)))
		}
	}
	problems = slices.Concat(d.checkVersion(), d.ownFindings().problems, problems, d.checkRepairs(), d.checkLogic(), d.checkAlone())
	problems = append(problems, markerProblems(d.path, d.disk, len(d.heldConflicts()))...)
	problems.Sort()
	return problems
}

func (d *Document) ownFindings() *findings {
	if d.findings == nil {
		c := checker{document: d, usedLocals: map[string]bool{}}
		c.tree()
		c.files()
		c.dropEchoes()
		c.mergeConflicts()
		d.findings = &c.findings
	}
	return d.findings
}

// inspect reports whether the tree itself has an error, and lists its subtrees.
func (d *Document) inspect() (faulty bool, subtrees []subtree) {
	problems, subtrees := d.checkReferences()
	return problems.HasErrors() || d.ownFindings().problems.HasErrors(), subtrees
}

// leadsToError is like isBroken, but does not go through the trees in seen.
func (d *Document) leadsToError(seen map[*Document]bool) bool {
	if seen[d] {
		return false
	}
	seen[d] = true
	faulty, subtrees := d.inspect()
	return faulty || slices.ContainsFunc(subtrees, func(s subtree) bool { return s.target.leadsToError(seen) })
}

// isBroken reports whether a tree, or any subtree that it runs, has an error.
// Trees may run each other in circles, so it first finds all those within reach,
// then passes each error up to the callers. Every tree is looked at once.
func (w *Workspace) isBroken(start *Document) bool {
	if broken, known := w.overview.broken[start]; known {
		return broken
	}
	if w.overview.broken == nil {
		w.overview.broken = map[*Document]bool{}
	}
	w.overview.broken[start] = false
	var failed []*Document
	callers := map[*Document][]*Document{}
	for queue := []*Document{start}; len(queue) > 0; queue = queue[1:] {
		d := queue[0]
		faulty, subtrees := d.inspect()
		if faulty {
			failed = append(failed, d)
		}
		for _, subtree := range subtrees {
			callers[subtree.target] = append(callers[subtree.target], d)
			if broken, seen := w.overview.broken[subtree.target]; broken {
				failed = append(failed, d)
			} else if !seen {
				w.overview.broken[subtree.target], queue = false, append(queue, subtree.target)
			}
		}
	}
	for ; len(failed) > 0; failed = failed[1:] {
		if d := failed[0]; !w.overview.broken[d] {
			w.overview.broken[d], failed = true, append(failed, callers[d]...)
		}
	}
	return w.overview.broken[start]
}

func (n *Node) problem(severity diag.Severity, code, field string, message diag.Text) diag.Diagnostic {
	return diag.Diagnostic{
		Severity: severity, Code: code, File: n.document.path, Line: n.Line(),
		Node: diag.Node{ID: n.id, Class: n.class.Name}, Field: field, Message: message,
	}
}
