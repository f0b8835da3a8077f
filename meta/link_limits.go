package meta

import "github.com/espalier-bt/espalier/meta/diag"

const (
	// maxAncestors bounds the inheritance of agents and blackboards, along which names are looked up.
	maxAncestors = 64
	// maxValues bounds a struct with those inside it. A few that each hold two of the next would otherwise fill all memory.
	maxValues = 10_000
)

// A bulk is how many levels a declaration has, itself included, and how many values.
type bulk struct{ levels, values int }

// mayDerive reports whether a declaration can have a base, which has been linked.
func (l *linker) mayDerive(derived, base *About) bool {
	ancestors := l.bulks[base].levels + 1
	if ancestors > maxAncestors {
		l.report(diag.Error, "too-large", derived, diag.Say("%s has more than the limit of %d ancestors", derived.Name, maxAncestors))
		return false
	}
	l.bulks[derived] = bulk{levels: ancestors}
	return true
}

// mayHold reports whether a struct has room for a field that is a struct, which has been linked.
func (l *linker) mayHold(s *Struct, field *Member) bool {
	outer, inner := l.bulks[&s.About], l.bulks[&field.Type.Struct.About]
	outer = bulk{max(outer.levels, inner.levels+1), outer.values + inner.values}
	if outer.levels > maxNesting || outer.values > maxValues {
		l.report(diag.Error, "too-large", &field.About,
			diag.Say("with its field %s, the struct %s is past the limit of %d values or %d levels", field.Name, s.Name, maxValues, maxNesting))
		return false
	}
	l.bulks[&s.About] = outer
	return true
}
