package revision

import (
	"strings"

	"github.com/tailscale/hujson"

	"github.com/espalier-bt/espalier/meta"
)

// These take nil for a value that is not there, and treat one of another sort as empty.

func members(v *hujson.Value) (all []*hujson.ObjectMember) {
	if v == nil {
		return nil
	}
	if object, ok := v.Value.(*hujson.Object); ok {
		for i := range object.Members {
			all = append(all, &object.Members[i])
		}
	}
	return all
}

func member(v *hujson.Value, name string) *hujson.Value {
	for _, m := range members(v) {
		if strings.EqualFold(textOf(&m.Name), name) {
			return &m.Value
		}
	}
	return nil
}

func items(v *hujson.Value) (all []*hujson.Value) {
	if v == nil {
		return nil
	}
	if array, ok := v.Value.(*hujson.Array); ok {
		for i := range array.Elements {
			all = append(all, &array.Elements[i])
		}
	}
	return all
}

func textOf(v *hujson.Value) string {
	if v == nil || v.Value.Kind() != '"' {
		return ""
	}
	return v.Value.(hujson.Literal).String()
}

// reword changes a string, and leaves its spelling alone if it stays the same.
func reword(v *hujson.Value, change func(string) string) {
	if old := textOf(v); old != "" && change(old) != old {
		v.Value = hujson.String(change(old))
	}
}

// zeroJSON spells a new parameter's default. A struct or list is left empty, which a scenario reads as zero.
func zeroJSON(v meta.Value) hujson.ValueTrimmed {
	switch v.Type().Kind {
	case meta.KindString, meta.KindEnum, meta.KindChar:
		return hujson.String(v.Bare())
	case meta.KindStruct:
		return &hujson.Object{}
	case meta.KindVector:
		return &hujson.Array{}
	}
	return hujson.Literal(v.Exact())
}
