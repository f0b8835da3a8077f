package scenario

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// decodeValue reads a JSON value as a value of a type.
func decodeValue(t *meta.Type, raw json.RawMessage) (meta.Value, error) {
	mismatch := diag.Say("the type %s is needed, not %s", t.Name, string(raw))
	switch kind := t.Kind; {
	case kind.IsReference():
		return meta.ParseValue(t, string(raw))
	case string(raw) == "null":
		return meta.Value{}, mismatch
	case kind == meta.KindVector:
		var items []json.RawMessage
		if json.Unmarshal(raw, &items) != nil {
			return meta.Value{}, mismatch
		}
		values, err := decodeValues(t.Item, items)
		return meta.ListValue(t, values...), err
	case kind == meta.KindStruct:
		var fields map[string]json.RawMessage
		if json.Unmarshal(raw, &fields) != nil {
			return meta.Value{}, mismatch
		}
		return decodeStruct(t, fields)
	case kind == meta.KindString, kind == meta.KindEnum, kind == meta.KindChar:
		var text string
		if json.Unmarshal(raw, &text) != nil || kind == meta.KindEnum && text == "" {
			return meta.Value{}, mismatch
		}
		return meta.ParseBare(t, text)
	}
	return meta.ParseValue(t, string(raw))
}

func decodeValues(t *meta.Type, raw []json.RawMessage) ([]meta.Value, error) {
	values := make([]meta.Value, len(raw))
	for i := range raw {
		var err error
		if values[i], err = decodeValue(t, raw[i]); err != nil {
			return nil, diag.Say("item %d: %s", i, diag.Because(err))
		}
	}
	return values, nil
}

func decodeStruct(t *meta.Type, given map[string]json.RawMessage) (meta.Value, error) {
	values := slices.Clone(meta.Zero(t).Items())
	for _, name := range slices.Sorted(maps.Keys(given)) {
		i := slices.IndexFunc(t.Struct.Fields, func(f *meta.Member) bool { return f.Name == name })
		if i < 0 {
			return meta.Value{}, diag.Say("%s has no field %s", t.Name, name)
		}
		var err error
		if values[i], err = decodeValue(t.Struct.Fields[i].Type, given[name]); err != nil {
			return meta.Value{}, diag.Say("field %s: %s", name, diag.Because(err))
		}
	}
	return meta.ListValue(t, values...), nil
}
