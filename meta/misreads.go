package meta

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/espalier-bt/espalier/meta/diag"
)

// A locale or an input method can put text in a file that could be taken for something else.

var (
	endsInWholeNumber = regexp.MustCompile(`(?:^|[=:|\s])([-+]?\d+)$`)
	startsWithDigits  = regexp.MustCompile(`^(\d+)(?:[eE][-+]?\d+)?(?:$|[;|}])`)
)

// decimalComma refuses surplus arguments that may be the halves of one number, as in Walk(0,5).
func decimalComma(method *Method, args []string) error {
	if len(args) <= len(method.Params) {
		return nil
	}
	holdsFractions := slices.ContainsFunc(method.Params, func(p *Param) bool { return !isWholeOrText(p.Type) })
	for i := 1; i < len(args); i++ {
		whole, rest := endsInWholeNumber.FindStringSubmatch(args[i-1]), startsWithDigits.FindStringSubmatch(args[i])
		if whole != nil && rest != nil && (holdsFractions || len(rest[1]) == 3) {
			return diag.Say("%s takes %d arguments, but is given %d; if %q is one number, write decimals with a point and no thousands separator",
				method.Name, len(method.Params), len(args), whole[1]+","+rest[1])
		}
	}
	return nil
}

func isWholeOrText(t *Type) bool {
	switch t.Kind {
	case KindVector:
		return isWholeOrText(t.Item)
	case KindFloat32, KindFloat64, KindStruct, KindAnyItem:
		return false
	}
	return true
}

// blameWidth replaces the reason why text cannot be read, if it has a full-width character outside its strings.
func blameWidth(text string, err error) error {
	if err == nil {
		return nil
	}
	quoted := false
	for _, r := range text {
		narrow := width.LookupRune(r).Narrow()
		if typographic := strings.IndexRune("。“”−", r); typographic >= 0 {
			narrow = rune(`.""-`[typographic/len("。")])
		}
		if quoted = quoted != (r == '"'); !quoted && narrow != 0 && narrow <= '~' && r > '~' {
			return diag.Say("%s has the full-width or typographic character %q; type %q instead", text, r, narrow)
		}
	}
	return err
}

// passedOver says what reading a sound literal ignores: a field that its struct lacks, or a list's wrong count.
func passedOver(t *Type, text string) (why diag.Text) {
	switch text = strings.TrimSpace(text); t.Kind {
	case KindStruct:
		fields, _ := splitStruct(text) // a variable has none
		for _, field := range fields {
			member := named(t.Struct.Fields, field.name)
			if member == nil {
				return diag.Say("%s has no field %s, so its value is dropped", t.Name, field.name)
			}
			if why = passedOver(member.Type, field.text); !why.IsZero() {
				return why
			}
		}
	case KindVector:
		items, err := splitVector(text)
		if count, _, _ := strings.Cut(text, ":"); err == nil && count != strconv.Itoa(len(items)) {
			return diag.Say("the list says that it has %s items, but has %d", count, len(items))
		}
		for _, item := range items {
			if why = passedOver(t.Item, item); !why.IsZero() {
				return why
			}
		}
	}
	return why
}
