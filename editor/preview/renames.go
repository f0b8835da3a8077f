package preview

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/workspace"
)

// Renames keeps a tree's starting values and arena with it when it is renamed.
// It holds the names that each tree has had since it was saved, the newest last.
type Renames map[*workspace.Document][]string

// Follow is called after each edit. An old name keeps its part of the set-up
// until the tree is saved, since the rename may yet be thrown away.
func (r Renames) Follow(w *workspace.Workspace) error {
	type rename struct{ old, name string }
	var renames []rename
	var dropped []string
	maps.DeleteFunc(r, func(doc *workspace.Document, _ []string) bool { return doc.Workspace() != w })
	for _, doc := range w.Documents() {
		names := r[doc]
		switch {
		case doc.IsPrefab():
			continue
		case len(names) == 0:
			names = []string{doc.Name()}
		case names[len(names)-1] != doc.Name():
			renames, names = append(renames, rename{names[len(names)-1], doc.Name()}), append(names, doc.Name())
		}
		if last := len(names) - 1; last > 0 && !doc.Modified() {
			dropped, names = append(dropped, names[:last]...), names[last:]
		}
		r[doc] = names
	}
	if len(renames)+len(dropped) == 0 {
		return nil
	}
	dropped = slices.DeleteFunc(dropped, func(name string) bool { return slices.Contains(w.Trees(), name) })
	return EditSetup(w, func(s *Setup) {
		var arenas map[string]json.RawMessage
		_ = json.Unmarshal(s.Arena, &arenas) // it stays as it is unless it is by tree
		for _, each := range renames {
			duplicate(s.Values, each.old, each.name)
			duplicate(arenas, each.old, each.name)
		}
		for _, name := range dropped {
			delete(s.Values, name)
			delete(arenas, name)
		}
		if arenas != nil {
			s.Arena, _ = json.Marshal(arenas) // it has just been read as JSON
		}
	})
}

func duplicate[V any](m map[string]V, from, to string) {
	if v, found := m[from]; found {
		m[to] = v
	}
}
