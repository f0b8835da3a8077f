package workspace

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
)

// An outlined is a declaration or a local, as far as comparing goes. Those of one kind have the same facts, in the same order.
type outlined struct {
	kind  diag.Text
	name  string
	facts []outlinedFact // the first is its type, if typed is set
	typed bool
	parts []outlined
}

type outlinedFact struct {
	title diag.Text
	value string
}

// The values of a fact that is true or false, which no XML can hold.
const factYes, factNo = "\x01", "\x00"

func flagFact(title diag.Text, on bool) outlinedFact {
	if on {
		return outlinedFact{title, factYes}
	}
	return outlinedFact{title, factNo}
}

func (o outlined) key() [2]string { return [2]string{o.kind.String(), o.name} }

// isRenamed reports whether two differ in nothing but their names and what repeats those.
func (o outlined) isRenamed(other outlined) bool {
	same := func(a, b outlinedFact) bool {
		return a.value == b.value || strings.ReplaceAll(a.value, o.name, other.name) == b.value
	}
	return o.kind.String() == other.kind.String() && slices.EqualFunc(o.facts, other.facts, same) &&
		slices.EqualFunc(o.parts, other.parts, func(a, b outlined) bool { return a.key() == b.key() })
}

// pairOutlines gives the place in old of each of now, or -1. One that takes the very place of its like was renamed.
func pairOutlines(old, now []outlined) (from []int, kept []bool) {
	waiting := map[[2]string][]int{}
	for i, o := range old {
		waiting[o.key()] = append(waiting[o.key()], i)
	}
	from, kept = make([]int, len(now)), make([]bool, len(old))
	for i, o := range now {
		from[i] = -1
		if same := waiting[o.key()]; len(same) > 0 {
			from[i], kept[same[0]], waiting[o.key()] = same[0], true, same[1:]
		}
	}
	next := 0
	for i, o := range now {
		if from[i] < 0 && next < len(old) && !kept[next] && old[next].isRenamed(o) {
			from[i], kept[next] = next, true
		}
		if from[i] >= 0 {
			next = from[i] + 1
		}
	}
	return from, kept
}

// compareLists compares declarations and their parts. prefix leads their names.
func (w diffWords) compareLists(old, now []outlined, prefix string) (found []Difference) {
	report := func(kind DifferenceKind, o outlined, text diag.Text, values ...ChangedValue) {
		found = append(found, Difference{Kind: kind, Declaration: prefix + o.name, Text: w.in(text), Values: values})
	}
	named := func(o outlined) string { return strings.TrimSpace(w.in(o.kind) + " " + prefix + o.name) }
	typed := func(o outlined) diag.Text {
		if o.typed {
			return diag.Say("%s (%s)", named(o), o.facts[0].value)
		}
		return diag.Say("%s", named(o))
	}
	from, kept := pairOutlines(old, now)
	for i, o := range old {
		if !kept[i] {
			report(Removed, o, diag.Say("Removed %s", typed(o)))
		}
	}
	moved := movedOutlines(now, from)
	for i, o := range now {
		if from[i] < 0 {
			report(Added, o, diag.Say("Added %s", typed(o)))
			continue
		}
		was := old[from[i]]
		if moved[i] {
			report(Moved, o, diag.Say("Moved %s", named(o)), w.value(w.in(diag.Say("Order")), w.in(turnIn(old, from[i])), w.in(turnIn(now, i))))
		}
		if values := w.changedFacts(was, o); len(values) > 0 {
			report(Changed, o, diag.Say("Changed %s", named(o)), values...)
		}
		found = append(found, w.compareLists(was.parts, o.parts, prefix+o.name+"::")...)
	}
	return found
}

func movedOutlines(now []outlined, from []int) map[int]bool {
	var stayed, places []int
	for i := range now {
		if from[i] >= 0 {
			stayed, places = append(stayed, i), append(places, from[i])
		}
	}
	moved := map[int]bool{}
	for _, i := range outOfOrder(places) {
		moved[stayed[i]] = true
	}
	return moved
}

func turnIn(list []outlined, at int) diag.Text {
	turn, count := 0, 0
	for i, o := range list {
		if o.kind.String() == list[at].kind.String() {
			if count++; i == at {
				turn = count
			}
		}
	}
	return diag.Say("%d of %d", turn, count)
}

func (w diffWords) changedFacts(old, now outlined) (values []ChangedValue) {
	if old.name != now.name {
		values = append(values, w.value(w.in(diag.Say("Name")), old.name, now.name))
	}
	for i, fact := range now.facts {
		switch was, is := unixLines(old.facts[i].value), unixLines(fact.value); {
		case was == is, old.name != now.name: // a rename changes nothing else
		case is == factYes, is == factNo:
			values = append(values, w.value(w.in(fact.title), w.yesNo(was == factYes), w.yesNo(is == factYes)))
		default:
			values = append(values, w.value(w.in(fact.title), was, is))
		}
	}
	return values
}
