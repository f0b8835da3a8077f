package workspace

import (
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// Blackboard is what a designer says of a blackboard, apart from its keys.
type Blackboard struct {
	Name, Description string
	// Parent names the blackboard whose keys it inherits, if any.
	Parent string
}

// BlackboardOf returns the settings of a declared blackboard.
func BlackboardOf(b *meta.Blackboard) Blackboard { return Blackboard{b.Name, b.Description, b.Base} }

// AddBlackboard declares a blackboard with no keys of its own, after the others.
func (t *Types) AddBlackboard(settings Blackboard) error {
	if s := t.workspace.settings; !s.Extended() {
		return beyondBehaviac(rootClass.Field(blackboardField).Title, s.Language)
	}
	return t.edit(diag.Say("Add %s", settings.Name), func(m *meta.Meta) error {
		added := &meta.Blackboard{}
		err := settings.applyTo(m, added)
		m.Blackboards = append(m.Blackboards, added)
		return err
	})
}

// EditBlackboard replaces a blackboard's settings. Its children and all trees follow a new name.
func (t *Types) EditBlackboard(name string, settings Blackboard) error {
	return t.editBlackboard(diag.Say("Change %s", name), name, settings.applyTo)
}

// MoveBlackboard makes a blackboard the index-th.
func (t *Types) MoveBlackboard(name string, index int) error {
	return t.editBlackboard(diag.Say("Move %s", name), name, func(m *meta.Meta, b *meta.Blackboard) error {
		m.Blackboards = moved(m.Blackboards, b, index)
		return nil
	})
}

// RemoveBlackboard removes a blackboard that is no parent. Trees that use it keep their text, for the checks to report.
func (t *Types) RemoveBlackboard(name string) error {
	return t.editBlackboard(diag.Say("Delete %s", name), name, func(m *meta.Meta, b *meta.Blackboard) error {
		if at := slices.IndexFunc(m.Blackboards, func(other *meta.Blackboard) bool { return other.Parent == b }); at >= 0 {
			return diag.Say("%s is the parent of %s", name, m.Blackboards[at].Name)
		}
		m.Blackboards = without(m.Blackboards, b)
		return nil
	})
}

func (t *Types) editBlackboard(title diag.Text, name string, change func(*meta.Meta, *meta.Blackboard) error) error {
	return t.edit(title, func(m *meta.Meta) error {
		if b := m.Blackboard(name); b != nil {
			return change(m, b)
		}
		return diag.Say("the blackboard %s is not declared", name)
	})
}

func (s Blackboard) applyTo(m *meta.Meta, b *meta.Blackboard) error {
	if s.Parent != b.Base && s.Parent != "" {
		if err := checkParent(m, b, s.Parent); err != nil {
			return err
		}
	}
	if b.Base, b.Description = s.Parent, s.Description; s.Name == b.Name && s.Name != "" {
		return nil
	}
	if m.Blackboard(s.Name) != nil {
		return diag.Say("the name %s is taken", s.Name)
	}
	return rename(&b.About, s.Name)
}

// checkParent refuses a parent whose keys would hide those of b or its descendants.
func checkParent(m *meta.Meta, b *meta.Blackboard, name string) error {
	parent := m.Blackboard(name)
	switch {
	case parent == nil:
		return diag.Say("the blackboard %s is not declared", name)
	case parent.Is(b):
		return diag.Say("%s derives from itself", b.Name)
	}
	for _, heir := range m.Blackboards {
		for _, key := range heir.Keys {
			if heir.Is(b) && parent.Key(key.Name) != nil {
				return diag.Say("%s and %s both have a key %s", heir.Name, name, key.Name)
			}
		}
	}
	return nil
}

// Users lists the trees and prefabs whose root names a blackboard.
func (w *Workspace) Users(blackboard string) (users []*Document) {
	for _, d := range w.readable() {
		if d.rootText(blackboardField) == blackboard {
			users = append(users, d)
		}
	}
	return users
}
