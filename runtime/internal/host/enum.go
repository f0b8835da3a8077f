package host

import (
	"fmt"
	"go/token"
	"maps"
	"reflect"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// names holds what the options of all bindings say about Go types.
type names map[reflect.Type]Named

func namesOf(bindings []*Binding) names {
	all := names{}
	for _, b := range bindings {
		maps.Copy(all, namesOf(b.Actions))
		for _, named := range b.Named {
			all[named.Go] = named
		}
	}
	return all
}

// probedValues is how many values, from 0, a String method is asked about.
const probedValues = 256

// itemsOf returns the items of a Go enum, or nil if the type is none. Go keeps no
// list of constants, so unless an option gives one, String is asked: an item is a
// value for which it gives an identifier that it gives for no other.
func (n names) itemsOf(t reflect.Type) map[string]int64 {
	if items := n[t].Items; items != nil {
		return items
	}
	v := reflect.New(t).Elem()
	if !v.CanInt() && !v.CanUint() || !t.Implements(reflect.TypeFor[fmt.Stringer]()) {
		return nil
	}
	items, counts := map[string]int64{}, map[string]int{}
	for i := range int64(probedValues) {
		if v.CanInt() && v.OverflowInt(i) {
			break
		}
		// Sprint survives a String method that indexes past its table.
		if name := fmt.Sprint(reflect.ValueOf(i).Convert(t).Interface()); token.IsIdentifier(name) {
			items[name] = i
			counts[name]++
		}
	}
	maps.DeleteFunc(items, func(name string, _ int64) bool { return counts[name] > 1 })
	if len(items) == 0 {
		return nil
	}
	return items
}

// checkNumbers catches a meta that numbers an enum's items otherwise than the game does.
func (n names) checkNumbers(enum *meta.Enum, t reflect.Type) error {
	items := n.itemsOf(t)
	for _, name := range slices.Sorted(maps.Keys(items)) {
		if item := itemLike(enum, name); item != nil && int64(item.Number) != items[name] {
			return diag.Say("%s of %s is %d in the meta, but %d in Go", item.Name, enum.Name, item.Number, items[name])
		}
	}
	return nil
}

func itemLike(enum *meta.Enum, goName string) *meta.Item {
	if item := enum.Item(goName); item != nil {
		return item
	}
	for _, item := range enum.Items {
		if similar(goName, item.Name) {
			return item
		}
	}
	return nil
}
