package meta

import "strings"

// EffectClass is the catalog entry that describes the fields of an [Effect].
const EffectClass = "TransitionEffect"

// Effect is one operation that a transition runs when it fires: the text of each
// field of [EffectClass], by name.
type Effect map[string]string

// Lookup returns the text of a field, for [Settings].
func (e Effect) Lookup(name string) (string, bool) {
	text, ok := e[name]
	return text, ok
}

// ParseEffects reads the text of an EffectsField. The error is a diag.Text.
func ParseEffects(text string) ([]Effect, error) {
	if text == "" {
		return nil, nil
	}
	items, err := splitVector(text)
	if err != nil {
		return nil, err
	}
	effects := make([]Effect, len(items))
	for i, item := range items {
		fields, err := splitStruct(item)
		if err != nil {
			return nil, err
		}
		effects[i] = Effect{}
		for _, field := range fields {
			effects[i][field.name] = field.text
		}
	}
	return effects, nil
}

// FormatEffects returns the text of an EffectsField.
func FormatEffects(effects []Effect) string {
	items := make([]string, len(effects))
	for i, effect := range effects {
		s := Settings{Class: ClassNamed(EffectClass), Lookup: effect.Lookup}
		var b strings.Builder
		for _, field := range s.Class.Fields {
			text := s.Text(field.Name)
			if text == "" {
				text = UnsetText
			}
			b.WriteString(field.Name + "=" + text + ";")
		}
		items[i] = "{" + b.String() + "}"
	}
	return vectorLiteral(items)
}
