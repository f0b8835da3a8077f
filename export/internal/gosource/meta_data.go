package gosource

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
)

// toolFields are those of the meta's declarations that only tools read, or that linking sets.
var toolFields = []string{"Go", "Origin", "Placeholder", "Public", "NativeName", "Namespace", "Number", "Writes"}

// metaLiteral spells the declarations of a meta. It goes by their fields, so that none that is added can be forgotten.
func metaLiteral(m *meta.Meta, pkg string) string {
	text := "&" + pkg + ".Meta{\n"
	for _, list := range fieldLiterals(reflect.ValueOf(m).Elem(), pkg) {
		text += list + ",\n"
	}
	return text + "}"
}

func fieldLiterals(declaration reflect.Value, pkg string) (all []string) {
	for field, value := range declaration.Fields() {
		if !field.IsExported() || value.IsZero() || slices.Contains(toolFields, field.Name) {
			continue
		}
		switch value.Kind() {
		case reflect.Pointer: // a link
		case reflect.String:
			all = append(all, fmt.Sprintf("%s: %q", field.Name, value.String()))
		case reflect.Struct:
			all = append(all, fmt.Sprintf("%s: %s.%s{%s}", field.Name, pkg, field.Type.Name(), strings.Join(fieldLiterals(value, pkg), ", ")))
		case reflect.Slice:
			var items strings.Builder
			for _, item := range value.Seq2() {
				items.WriteString("{" + strings.Join(fieldLiterals(item.Elem(), pkg), ", ") + "},\n")
			}
			if items.Len() > 0 {
				all = append(all, fmt.Sprintf("%s: []*%s.%s{\n%s}", field.Name, pkg, field.Type.Elem().Elem().Name(), &items))
			}
		default:
			all = append(all, fmt.Sprintf("%s: %v", field.Name, value))
		}
	}
	return all
}
