package form

import (
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// keyTypes offers what a key can hold. current may be nil.
func (b blackboard) keyTypes(current *meta.Type, set func(*meta.Type) error) (options []Option) {
	for _, t := range b.desk.Workspace().Meta().KeyTypes() {
		option := typeOption(t, current, set)
		switch {
		case t == meta.Vector, t == meta.Object:
		case t.Kind == meta.KindEnum:
			option.Note = tr.T("enum")
		case t.Kind == meta.KindAgent:
			option.Note = tr.T("agent")
		case t.Struct != nil:
			option.Note = tr.T("struct")
		}
		options = append(options, option)
	}
	return options
}

func (b blackboard) addKey(t *meta.Type) error {
	isTaken := func(name string) bool {
		return slices.ContainsFunc(b.desk.Workspace().Meta().Blackboards, func(heir *meta.Blackboard) bool {
			return heir.Is(b.Blackboard) && heir.Key(name) != nil
		})
	}
	name := freeName("key", isTaken)
	err := b.desk.Retyped(b.types.AddKey(b.Name, workspace.Key{Name: name, Type: t}))
	if err == nil {
		b.desk.SelectKey(name)
	}
	return err
}

func keyTitle(key *meta.Key) Row {
	return Row{Key: "title", Kind: Title, Icon: "key", Tone: KeyTone, Text: key.Name}
}

func (b blackboard) inheritedRows(key *meta.Key) []Row {
	return []Row{
		keyTitle(key),
		{Key: "inherited", Kind: Note, Text: tr.Text(diag.Say("the key %s belongs to %s, and can only be changed there", key.Name, key.Blackboard.Name))},
		blackboardLink(b.desk, key.Blackboard.Name),
	}
}

func (b blackboard) keyRows(key *meta.Key) []Row {
	edit := func(change func(*workspace.Key)) error {
		settings := workspace.KeyOf(key)
		change(&settings)
		return b.desk.Retyped(b.types.EditKey(b.Name, key.Name, settings))
	}
	title := keyTitle(key)
	title.Buttons = arrangeButtons(slices.Index(b.Keys, key), func(index int) error {
		defer b.desk.SelectKey(key.Name)
		return b.desk.Retyped(b.types.MoveKey(b.Name, key.Name, index))
	}, func() error { return b.desk.RemoveKey(key) })
	kind := Row{Key: "type", Kind: Pick, Label: tr.T("Type"), Text: TypeName(key.Type), Options: func() []Option {
		return b.keyTypes(key.Type, func(t *meta.Type) error { return edit(func(k *workspace.Key) { k.Type, k.Default = t, "" }) })
	}}
	name := nameRow(key.Name, func(text string) error { return edit(func(k *workspace.Key) { k.Name = strings.TrimSpace(text) }) })
	first := literalRows(Row{Key: "default", Label: tr.T("Default")}, key.Type, key.Default, func(text string) error {
		return edit(func(k *workspace.Key) { k.Default = text })
	})
	return slices.Concat([]Row{title, name, kind}, first, []Row{
		{Key: "category", Kind: Entry, Label: tr.T("Category"), Help: tr.T("Groups keys in the pickers."), Text: key.Category, Set: func(text string) error {
			return edit(func(k *workspace.Key) { k.Category = strings.TrimSpace(text) })
		}},
		{
			Key: "synced", Kind: Toggle, Label: tr.T("Synced"), Help: tr.T("All agents of a world share one value."), Text: strconv.FormatBool(key.Synced),
			Set: func(text string) error { return edit(func(k *workspace.Key) { k.Synced = text == "true" }) },
		},
	}, descriptionRows(key.Description, func(text string) error { return edit(func(k *workspace.Key) { k.Description = text }) }))
}
