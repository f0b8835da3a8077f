package workspace

import (
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace/internal/revision"
)

// Key is what a designer says of a blackboard's key.
type Key struct {
	Name, Description, Category string
	Type                        *meta.Type
	// Default is a literal; a string has no quotes here. Empty is the type's zero value.
	Default string
	// Synced gives the key one value for all agents of a world.
	Synced bool
}

// KeyOf returns the settings of a declared key.
func KeyOf(k *meta.Key) Key {
	return Key{k.Name, k.Description, k.Category, k.Type, k.Default, k.Synced}
}

// AddKey gives a blackboard a key, after its others.
func (t *Types) AddKey(blackboard string, settings Key) error {
	return t.editBlackboard(diag.Say("Add %s", settings.Name), blackboard, func(m *meta.Meta, b *meta.Blackboard) error {
		added := &meta.Key{Blackboard: b}
		err := settings.applyTo(m, added)
		b.Keys = append(b.Keys, added)
		return err
	})
}

// EditKey replaces the settings of one of a blackboard's own keys. All trees follow a new name.
func (t *Types) EditKey(blackboard, name string, settings Key) error {
	return t.editKey(diag.Say("Change %s", name), blackboard, name, settings.applyTo)
}

// MoveKey makes a key the index-th of its blackboard's own.
func (t *Types) MoveKey(blackboard, name string, index int) error {
	return t.editKey(diag.Say("Move %s", name), blackboard, name, func(_ *meta.Meta, k *meta.Key) error {
		k.Blackboard.Keys = moved(k.Blackboard.Keys, k, index)
		return nil
	})
}

// RemoveKey removes a key. Operands that use it keep their text, for the checks to report.
func (t *Types) RemoveKey(blackboard, name string) error {
	return t.editKey(diag.Say("Delete %s", name), blackboard, name, func(_ *meta.Meta, k *meta.Key) error {
		k.Blackboard.Keys = without(k.Blackboard.Keys, k)
		return nil
	})
}

func (t *Types) editKey(title diag.Text, blackboard, name string, change func(*meta.Meta, *meta.Key) error) error {
	return t.editBlackboard(title, blackboard, func(m *meta.Meta, b *meta.Blackboard) error {
		if at := slices.IndexFunc(b.Keys, func(k *meta.Key) bool { return k.Name == name }); at >= 0 {
			return change(m, b.Keys[at])
		}
		return diag.Say("the blackboard %s has no key %s", blackboard, name)
	})
}

func (s Key) applyTo(m *meta.Meta, k *meta.Key) error {
	if s.Type == nil {
		return diag.Say("a key needs a type")
	}
	if k.Type == nil || k.Type.Name != s.Type.Name {
		if !revision.IsValueType(m.Type(s.Type.Name)) {
			return diag.Say("the type %s of %s is not declared", s.Type.Name, s.Name)
		}
		k.Spelling, k.Default, k.Min, k.Max = s.Type.Name, "", "", ""
	}
	if s.Default != k.Default {
		if _, err := meta.ParseBare(m.Type(k.Spelling), s.Default); err != nil {
			return err
		}
	}
	if k.Default, k.Description, k.Category, k.Synced = s.Default, s.Description, s.Category, s.Synced; s.Name == k.Name && s.Name != "" {
		return nil
	}
	for _, heir := range m.Blackboards {
		if taken := heir.Key(s.Name); taken != nil && heir.Is(k.Blackboard) {
			return diag.Say("%s has a key %s already", taken.Blackboard.Name, s.Name)
		}
	}
	return rename(&k.About, s.Name)
}
