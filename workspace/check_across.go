package workspace

import (
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

const unusedVariable = "unused-variable"

// Across is what only a look at all the trees can tell.
type Across struct {
	// Problems belong to no one tree: unused variables and orphaned exports.
	Problems, Silenced diag.List
	// Changed is set if documents may now have other problems than when they were last checked.
	Changed bool
}

// CheckAcross takes stock of what all trees read and write. [Document.Check] goes by
// that until the next call, so that an edit never has to wait for the other trees.
func (w *Workspace) CheckAcross() (a Across) {
	documents, used := w.readable(), map[*meta.Member]writers{}
	complete := len(documents) == len(w.trees.names)+len(w.prefabs.names)
	for _, d := range documents {
		complete = complete && (d.Scope().Agent != nil || len(d.root.children) == 0)
		for _, use := range d.ownFindings().accesses {
			if !use.variable.Local {
				used[use.variable] = used[use.variable].with(use)
			}
		}
	}
	unwritten := map[string]writers{}
	if complete && len(w.trees.names) > 0 { // a tree that cannot be read or typed may use anything
		for _, v := range storedVariables(w.meta) {
			by, isUsed := used[v]
			switch {
			case !isUsed && v.Silenced == unusedVariable:
				a.Silenced = append(a.Silenced, w.unused(v))
			case !isUsed:
				a.Problems = append(a.Problems, w.unused(v))
			}
			if !by.tree {
				unwritten[sharedName(v)] = by
			}
		}
	}
	a.Problems = append(a.Problems, w.orphans()...)
	a.Changed, w.unwritten = !maps.Equal(unwritten, w.unwritten), unwritten
	return a
}

func (w *Workspace) unused(v *meta.Member) diag.Diagnostic {
	return diag.Diagnostic{
		Severity: diag.Warning, Code: unusedVariable, File: w.MetaPath(), Line: v.Line(), Field: sharedName(v),
		Message: diag.Say("no tree uses %s", sharedName(v)),
	}
}

func storedVariables(m *meta.Meta) (all []*meta.Member) {
	for _, agent := range m.Agents {
		all = append(all, agent.Members...)
	}
	for _, board := range m.Blackboards {
		for _, key := range board.Keys {
			all = append(all, &key.Member)
		}
	}
	return slices.DeleteFunc(all, func(v *meta.Member) bool { return !isStored(v) || v.Owner == nil && v.Key == nil })
}
