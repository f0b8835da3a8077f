package scenario

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// decodeValue reads a JSON value as a value of a type. An object is given by a label, and an agent by its type.
func decodeValue(t *meta.Type, raw json.RawMessage) (meta.Value, error) {
	mismatch := diag.Say("the type %s is needed, not %s", t.Name, string(raw))
	switch kind := t.Kind; {
	case kind.IsReference() && string(raw) == "null":
		return meta.Zero(t), nil
	case kind.IsReference():
		var label string
		if json.Unmarshal(raw, &label) != nil || label == "" || label == "null" {
			return meta.Value{}, diag.Say("the type %s takes null or a name in quotes, not %s", t.Name, string(raw))
		}
		return meta.ReferenceValue(t, label), nil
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
	case kind.IsFloat() && slices.Contains([]string{`"NaN"`, `"+Inf"`, `"-Inf"`}, string(raw)):
		f, err := strconv.ParseFloat(strings.Trim(string(raw), `"`), 64)
		return meta.FloatValue(t, f), err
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

// ValueOf spells a value as a scenario does.
func ValueOf(v meta.Value) Value {
	var parts []string
	switch t := v.Type(); {
	case t == nil, t.Kind.IsReference() && !v.Bool():
		return Value("null")
	case t.Kind == meta.KindAgent && v.Text() == "":
		return quoted(t.Name)
	case t.Kind.IsReference():
		return quoted(v.Exact())
	case t.Kind == meta.KindVector:
		for _, item := range v.Items() {
			parts = append(parts, string(ValueOf(item)))
		}
		return Value("[" + strings.Join(parts, ",") + "]")
	case t.Kind == meta.KindStruct:
		for i, item := range v.Items() {
			parts = append(parts, string(quoted(t.Struct.Fields[i].Name))+":"+string(ValueOf(item)))
		}
		return Value("{" + strings.Join(parts, ",") + "}")
	case t.Kind == meta.KindString:
		return quoted(v.Text())
	case t.Kind == meta.KindEnum, t.Kind == meta.KindChar, !json.Valid([]byte(v.Exact())): // the last is NaN or infinite
		return quoted(v.Exact())
	}
	return Value(v.Exact())
}

func quoted(text string) Value {
	data, _ := marshal(text) // any string can be written
	return data
}

// holdsAgent reports whether a value is, or contains, an agent. The runtime would store null for it.
func holdsAgent(v meta.Value) bool {
	return v.Type().Kind == meta.KindAgent && v.Bool() || slices.ContainsFunc(v.Items(), holdsAgent)
}

// sameValue compares values as a file writes them, where -0 is 0.
func sameValue(a, b meta.Value) bool { return a.Exact() == b.Exact() }

// input decodes a value for the agent's Set, Fire or Push.
func (p *player) input(t *meta.Type, raw json.RawMessage) (any, error) {
	v, err := decodeValue(t, raw)
	switch {
	case err != nil || !holdsAgent(v):
		return v, err
	case t.Kind != meta.KindAgent:
		return nil, diag.Say("an agent in a list, a struct or a stub can only be null")
	}
	agentType := p.library.Meta().Agent(v.Text())
	if agentType == nil {
		return nil, diag.Say("an agent is given by the name of its type, such as %q, not %q", t.Name, v.Text())
	}
	if p.others[agentType] == nil {
		p.others[agentType], err = p.world.SpawnStub(agentType.Name, "")
	}
	return p.others[agentType], err
}

// arguments decodes those of an event or a command.
func (p *player) arguments(name string, params []*meta.Param, raw []json.RawMessage) ([]any, error) {
	if len(raw) != len(params) {
		return nil, diag.Say("%s takes %d arguments, but is given %d", name, len(params), len(raw))
	}
	args := make([]any, len(raw))
	for i, param := range params {
		var err error
		if args[i], err = p.input(param.Type, raw[i]); err != nil {
			return nil, diag.Say("argument %s of %s: %s", param.Name, name, diag.Because(err))
		}
	}
	return args, nil
}
