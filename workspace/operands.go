package workspace

import (
	"slices"

	"github.com/espalier-bt/espalier/meta"
)

var effectClass = meta.ClassNamed(meta.EffectClass)

// Effects gives the settings of each effect that a transition runs when it
// fires. It is empty for other nodes, and for effects that cannot be read.
func (n *Node) Effects() []meta.Settings {
	var all []meta.Settings
	for _, field := range n.class.Fields {
		if field.Kind != meta.EffectsField {
			continue
		}
		effects, _ := meta.ParseEffects(n.written().Text(field.Name)) // the checks report it
		for _, effect := range effects {
			written := meta.Settings{Class: effectClass, Scope: n.document.Scope(), Lookup: effect.Lookup}
			all = append(all, loadedEffect(written))
		}
	}
	return all
}

// replaceVariable rewrites every operand that uses one variable to use another.
func (d *Document) replaceVariable(old, replacement *meta.Member) error {
	for _, n := range slices.Collect(d.root.All()) {
		for name, text := range replacedTexts(n.written(), replacing(old, replacement)) {
			if err := d.setField(n, name, text); err != nil {
				return err
			}
		}
	}
	return nil
}

// A substitution gives the variable that takes the place of another, or nil if that is left alone.
type substitution func(*meta.Member) *meta.Member

func replacing(old, replacement *meta.Member) substitution {
	return func(v *meta.Member) *meta.Member {
		if v == old {
			return replacement
		}
		return nil
	}
}

// replacedTexts returns the new text of each field that uses a variable which is replaced.
func replacedTexts(s meta.Settings, replace substitution) map[string]string {
	texts := map[string]string{}
	for _, field := range s.Class.Fields {
		switch field.Kind {
		case meta.OperandField:
			if o, err := s.Operand(field.Name); err == nil && replaceIn(&o, replace) {
				texts[field.Name] = o.String()
			}
		case meta.EffectsField:
			effects, _ := meta.ParseEffects(s.Text(field.Name)) // what cannot be read is left alone
			for _, effect := range effects {
				for name, text := range replacedTexts(meta.Settings{Class: effectClass, Scope: s.Scope, Lookup: effect.Lookup}, replace) {
					effect[name] = text
					texts[field.Name] = meta.FormatEffects(effects)
				}
			}
		}
	}
	return texts
}

func replaceIn(o *meta.Operand, replace substitution) (replaced bool) {
	if replacement := replace(o.Via); replacement != nil {
		o.Via, o.Owner, replaced = replacement, replacement.Name, true
	}
	if replacement := replace(o.Variable); replacement != nil {
		if o.Variable, replaced = replacement, true; o.Index == nil {
			o.Type = replacement.Type
		}
	}
	if o.Index != nil {
		replaced = replaceIn(o.Index, replace) || replaced
	}
	for i := range o.Args {
		replaced = replaceIn(&o.Args[i], replace) || replaced
	}
	return replaced
}
