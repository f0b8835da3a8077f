package meta

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/espalier-bt/espalier/meta/diag"
)

// maxNesting bounds vectors and structs inside each other.
const maxNesting = 64

// ParseBare reads a literal as default values are written and as people type
// them: a string has no quotes, and empty text is the type's zero value.
func ParseBare(t *Type, text string) (Value, error) {
	switch {
	case t.Kind == KindString:
		return Value{t: t, text: text}, nil
	case text == "":
		return Zero(t), nil
	}
	return ParseValue(t, text)
}

// ParseValue reads a literal of the given type. The error is a [diag.Text].
func ParseValue(t *Type, text string) (Value, error) {
	if t.Kind == KindChar {
		return parseChar(t, text)
	}
	text = strings.TrimSpace(text)
	switch kind := t.Kind; {
	case kind == KindBool:
		if !isTrue(text) && !strings.EqualFold(text, "false") {
			return Value{}, diag.Say("%q is neither true nor false", text)
		}
		return BoolValue(isTrue(text)), nil
	case kind.IsNumber():
		v, err := parseNumber(t, text)
		return v, blameWidth(text, err)
	case kind == KindString:
		if len(text) < 2 || text[0] != '"' || text[len(text)-1] != '"' {
			return Value{}, blameWidth(text, diag.Say("the string %s has no quotes around it", text))
		}
		return Value{t: t, text: text[1 : len(text)-1]}, nil
	case kind == KindEnum:
		return parseItem(t, text)
	case kind.IsReference():
		if text != "null" {
			return Value{}, diag.Say("the only constant of type %s is null, not %q", t.Name, text)
		}
		return Zero(t), nil
	case kind == KindStruct:
		return parseStruct(t, text)
	case kind == KindVector:
		return parseVector(t, text)
	case kind == KindUnknown:
		return Value{t: t, text: text}, nil
	}
	return Value{}, diag.Say("a constant cannot be used here; pick a variable")
}

func parseChar(t *Type, text string) (Value, error) {
	if utf8.RuneCountInString(text) > 1 {
		return Value{}, diag.Say("%q is more than one character", text)
	}
	for _, r := range text {
		return IntValue(t, int64(r)), nil
	}
	return Zero(t), nil
}

func parseNumber(t *Type, text string) (Value, error) {
	var err error
	v := Value{t: t}
	switch bits := t.Kind.Bits(); {
	case t.Kind.IsSigned():
		var n int64
		n, err = strconv.ParseInt(text, 10, bits)
		v.bits = uint64(n)
	case t.Kind.IsUnsigned():
		v.bits, err = strconv.ParseUint(text, 10, bits)
	case strings.ContainsAny(text, "_xXnN"): // Go's own forms, infinity and NaN
		err = strconv.ErrSyntax
	default:
		var f float64
		f, err = strconv.ParseFloat(text, bits)
		v.bits = math.Float64bits(f)
	}
	switch {
	case err == nil:
		return v, nil
	case errors.Is(err, strconv.ErrRange), t.Kind.IsUnsigned() && strings.HasPrefix(text, "-"):
		return Value{}, diag.Say("%s is out of range for the type %s", text, t.Name)
	case strings.Contains(text, ","):
		return Value{}, diag.Say("%q has a comma; write decimals with a point and no thousands separator", text)
	case t.Kind.IsInteger():
		return Value{}, diag.Say("%q is not a whole number", text)
	}
	return Value{}, diag.Say("%q is not a number", text)
}

func parseItem(t *Type, text string) (Value, error) {
	_, name := splitName(text)
	if item := t.Enum.Item(name); item != nil {
		return itemValue(t, item), nil
	}
	return Value{}, diag.Say("the enum %s has no item %s", t.Name, text)
}

func parseStruct(t *Type, text string) (Value, error) {
	v := Zero(t)
	err := eachField(t.Struct, text, func(i int, text string) (err error) {
		v.items[i], err = ParseValue(t.Struct.Fields[i].Type, text)
		return err
	})
	return v, err
}

// eachField passes on the text of each field that a struct literal gives.
// Fields that the struct no longer has are dropped, as the designer drops them.
func eachField(s *Struct, text string, read func(i int, text string) error) error {
	fields, err := splitStruct(text)
	if err != nil {
		return err
	}
	given := make([]bool, len(s.Fields))
	for _, field := range fields {
		if i := slices.IndexFunc(s.Fields, func(f *Member) bool { return f.Name == field.name }); i >= 0 {
			if given[i] {
				return diag.Say("the field %s is given twice", field.name)
			}
			given[i] = true
			if err := read(i, field.text); err != nil {
				return diag.Say("field %s: %s", field.name, diag.Because(err))
			}
		}
	}
	return nil
}

type fieldText struct{ name, text string }

func splitStruct(text string) ([]fieldText, error) {
	body, opens := strings.CutPrefix(text, "{")
	body, closes := strings.CutSuffix(body, "}")
	if !opens || !closes {
		return nil, blameWidth(text, diag.Say("%q is not a struct such as {x=1;y=2;}", text))
	}
	parts, depth := split(body, ';')
	if depth > maxNesting {
		return nil, diag.Say("values are nested more than %d deep", maxNesting)
	}
	var fields []fieldText
	for _, part := range parts {
		if strings.TrimSpace(part) == "" {
			continue
		}
		name, value, ok := strings.Cut(part, "=")
		if !ok {
			return nil, diag.Say("%q is not a field such as x=1", part)
		}
		fields = append(fields, fieldText{strings.TrimSpace(name), value})
	}
	return fields, nil
}

func parseVector(t *Type, text string) (Value, error) {
	items, err := splitVector(text)
	if err != nil {
		return Value{}, err
	}
	v := Value{t: t, items: make([]Value, len(items))}
	for i, item := range items {
		if v.items[i], err = ParseValue(t.Item, item); err != nil {
			return Value{}, diag.Say("item %d: %s", i, diag.Because(err))
		}
	}
	return v, nil
}

// splitVector trusts the items over the count before them, as the designer does.
func splitVector(text string) ([]string, error) {
	count, body, ok := strings.Cut(text, ":")
	if _, err := strconv.ParseUint(count, 10, 32); !ok || err != nil {
		return nil, blameWidth(text, diag.Say("%q is not a list such as 2:7|9", text))
	}
	if body == "" {
		return nil, nil
	}
	items, _ := split(body, '|')
	return items, nil
}

// split cuts text at each separator that is outside braces and quotes, and
// returns how deep the braces went. The format has no escapes, so a quote that
// is never closed is an ordinary character.
func split(text string, separator byte) (parts []string, deepest int) {
	start, depth := 0, 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			i += strings.IndexByte(text[i+1:], '"') + 1
		case c == '{':
			depth++
			deepest = max(deepest, depth)
		case c == '}':
			depth--
		case c == separator && depth <= 0:
			parts, start = append(parts, text[start:i]), i+1
		}
	}
	return append(parts, text[start:]), deepest
}

// splitName cuts "ns::Class::name" at its last separator.
func splitName(full string) (class, name string) {
	if i := strings.LastIndex(full, "::"); i >= 0 {
		return full[:i], full[i+2:]
	}
	return "", full
}
