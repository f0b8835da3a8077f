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
		for name, text := range replacedTexts(n.written(), old, replacement) {
			if err := d.setField(n, name, text); err != nil {
				return err
			}
		}
	}
	return nil
}

// replacedTexts returns the new text of each field that uses the old variable.
func replacedTexts(s meta.Settings, old, replacement *meta.Member) map[string]string {
	texts := map[string]string{}
	for _, field := range s.Class.Fields {
		switch field.Kind {
		case meta.OperandField:
			if o, err := s.Operand(field.Name); err == nil && replaceIn(&o, old, replacement) {
				texts[field.Name] = o.String()
			}
		case meta.EffectsField:
			effects, _ := meta.ParseEffects(s.Text(field.Name)) // what cannot be read is left alone
			for _, effect := range effects {
				for name, text := range replacedTexts(meta.Settings{Class: effectClass, Scope: s.Scope, Lookup: effect.Lookup}, old, replacement) {
					effect[name] = text
					texts[field.Name] = meta.FormatEffects(effects)
				}
			}
		}
	}
	return texts
}

func replaceIn(o *meta.Operand, old, replacement *meta.Member) (replaced bool) {
	if o.Via == old {
		o.Via, o.Owner, replaced = replacement, replacement.Name, true
	}
	if o.Variable == old {
		if o.Variable, replaced = replacement, true; o.Index == nil {
			o.Type = replacement.Type
		}
	}
	if o.Index != nil {
		replaced = replaceIn(o.Index, old, replacement) || replaced
	}
	for i := range o.Args {
		replaced = replaceIn(&o.Args[i], old, replacement) || replaced
	}
	return replaced
}
