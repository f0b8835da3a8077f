package merge

import (
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta/xmlfile"
)

// A backlog holds, by side, the records that earlier merges have left in the versions.
type backlog [3][]*xmlfile.Element

func (b backlog) has(side Side, record *xmlfile.Element) bool {
	return slices.ContainsFunc(b[side], func(other *xmlfile.Element) bool { return sameElements(record, other) })
}

// doubt makes the base agree with neither side where it has a conflict that both have settled. It shows
// one choice only, so the other would look like the only change. git makes such a base of branches that have merged each other.
func (b backlog) doubt(ancestor *xmlfile.Element) {
	const undecided = "\x00" // in no file
	x := indexOf(ancestor)
	for _, record := range b[base] {
		if b.has(Ours, record) || b.has(Theirs, record) {
			continue
		}
		walk(record, func(step, _ *xmlfile.Element) {
			if e := x.find(step.Get(itemAttr)); e != nil && step.Name == setVerb {
				value{undecided, true}.put(e, step.Get(fieldAttr))
			} else if e != nil && step.Name == removeVerb {
				e.Set(undecided, undecided)
			}
		})
	}
}

// stillOpen returns the conflicts of earlier merges that neither side has settled.
func (b backlog) stillOpen(renumbered []Renumbering) (open []*xmlfile.Element) {
	for _, record := range b[Ours] {
		if !b.has(base, record) || b.has(Theirs, record) {
			open = append(open, record)
		}
	}
	for _, record := range b[Theirs] {
		if b.has(base, record) || b.has(Ours, record) {
			continue
		}
		changeRefs(record, func(ref string) string {
			id := strings.TrimSuffix(ref[1:], commentSuffix)
			if at := slices.IndexFunc(renumbered, func(r Renumbering) bool { return strconv.Itoa(r.From) == id }); at >= 0 {
				return strings.Replace(ref, id, strconv.Itoa(renumbered[at].To), 1)
			}
			return ref
		})
		open = append(open, record)
	}
	return open
}

func sameElements(a, b *xmlfile.Element) bool {
	return a.Name == b.Name && alike(a, b, nil) && slices.EqualFunc(a.Children, b.Children, sameElements)
}
