package host

import (
	"cmp"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

func (d *declarer) enum(t reflect.Type, standsFor *meta.About) string {
	name, first := d.claim(t, standsFor, true)
	if !first {
		return name
	}
	e := d.Type(name).Enum
	if e == nil {
		e = &meta.Enum{About: meta.About{Name: name}}
		d.Enums = append(d.Enums, e)
	}
	describe(&e.About, Note{}, typeBinding(t))
	e.Implemented = true
	numbers, fromGo := d.names.itemsOf(t), map[*meta.Item]bool{}
	inOrder := slices.SortedFunc(maps.Keys(numbers), func(a, b string) int { return cmp.Or(cmp.Compare(numbers[a], numbers[b]), cmp.Compare(a, b)) })
	for _, goName := range inOrder {
		item := itemLike(e, goName)
		if item == nil {
			item = &meta.Item{About: meta.About{Name: goName, DisplayName: goName}, NativeName: goName}
			e.Items = append(e.Items, item)
		}
		if numbers[goName] < 0 || numbers[goName] > math.MaxInt32 {
			d.report(diag.Say("%s of %s is %d, but an item's number must be from 0 to %d", goName, name, numbers[goName], math.MaxInt32))
		}
		item.Declared, fromGo[item] = strconv.FormatInt(numbers[goName], 10), true
	}
	// An item that only designers have must not share a number with one of the game's.
	taken := slices.Collect(maps.Values(numbers))
	highest := slices.Max(taken)
	for _, item := range e.Items {
		highest = max(highest, int64(item.Number))
	}
	for _, item := range e.Items {
		if number := int64(item.Number); !fromGo[item] {
			if slices.Contains(taken, number) {
				highest++
				number = highest
			}
			item.Declared = strconv.FormatInt(number, 10)
		}
	}
	return name
}
