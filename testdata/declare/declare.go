// Package declare adds declarations to a workspace's meta, as the type browser would.
package declare

import (
	"cmp"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// Change makes one command of an edit that cannot fail by itself.
func Change(w *workspace.Workspace, edit func(*meta.Meta)) error {
	_, err := w.Types().Change(diag.Term("Change"), func(m *meta.Meta) error {
		edit(m)
		return nil
	})
	return err
}

// Method adds a placeholder to an agent type. An empty result is void.
func Method(w *workspace.Workspace, agentType, name, result string, params ...*meta.Param) error {
	return Change(w, func(m *meta.Meta) {
		added := &meta.Method{About: meta.About{Name: name}, Spelling: cmp.Or(result, meta.Void.Name), Params: params, Public: true, Placeholder: true}
		m.Agent(agentType).Methods = append(m.Agent(agentType).Methods, added)
	})
}

// Param makes a parameter.
func Param(name, spelling string) *meta.Param {
	return &meta.Param{About: meta.About{Name: name}, Spelling: spelling}
}

// Blackboard adds a blackboard, whose parent may be empty.
func Blackboard(w *workspace.Workspace, name, parent string, keys ...*meta.Key) error {
	return Change(w, func(m *meta.Meta) {
		m.Blackboards = append(m.Blackboards, &meta.Blackboard{About: meta.About{Name: name}, Base: parent, Keys: keys})
	})
}

// Key makes a key.
func Key(name, spelling, initial string) *meta.Key {
	return &meta.Key{Member: meta.Member{About: meta.About{Name: name}, Spelling: spelling, Default: initial}}
}
