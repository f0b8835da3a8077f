package merge

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta/xmlfile"
)

// A spot is where we have added something: under a parent, and after a sibling that the base has.
type spot struct {
	parent *item
	after  *entry
}

// match finds out which items of the three versions are the same thing.
func (m *merger) match() {
	if m.hasBase() {
		for _, side := range sides {
			matchVersions(m.items[base], m.items[side], true)
		}
	} else {
		matchVersions(m.items[Ours], m.items[Theirs], false)
	}
	added := map[spot][]*item{}
	for _, it := range m.items[Ours] {
		if it.alone() && isNumbered(it.Element) {
			at := spot{it.parent, it.after(base)}
			added[at] = append(added[at], it)
		}
	}
	for _, it := range m.items[Theirs] {
		if m.hasBase() && it.alone() && isNumbered(it.Element) {
			m.matchAddition(it, added[spot{it.parent.as(Ours), it.after(base)}])
		}
		if ours := it.as(Ours); ours != nil {
			matchParts(ours, it)
		}
	}
}

func matchVersions(old, now []*item, withRenames bool) {
	now[0].join(old[0])
	matchIDs(old, now)
	for _, it := range now {
		if was := it.as(old[0].side); was != nil {
			if matchParts(was, it); withRenames {
				matchRenames(was, it)
			}
		}
	}
}

type number struct {
	id   string
	node bool
}

func numberOf(e *xmlfile.Element) number { return number{strings.TrimSpace(e.Get(idAttr)), isNode(e)} }

// matchIDs pairs nodes and attachments. Files can hold an id twice, so those that have stayed as they were go first.
func matchIDs(old, now []*item) {
	byNumber := map[number][]*item{}
	for _, it := range old {
		if isNumbered(it.Element) {
			byNumber[numberOf(it.Element)] = append(byNumber[numberOf(it.Element)], it)
		}
	}
	stayed := func(a, b *item) bool {
		return a.Get(classAttr) == b.Get(classAttr) && a.owner().Get(idAttr) == b.owner().Get(idAttr)
	}
	// With no base, two leaves of different classes are taken for additions, so that both can be kept.
	related := func(a, b *item) bool {
		return a.side == base || a.Get(classAttr) == b.Get(classAttr) || len(a.members()) > 0 && len(b.members()) > 0
	}
	for _, fits := range []func(a, b *item) bool{stayed, related} {
		for _, it := range now {
			if isNumbered(it.Element) && it.alone() {
				it.joinFirst(byNumber[numberOf(it.Element)], func(was *item) bool { return fits(was, it) })
			}
		}
	}
}

// joinFirst joins the first of the candidates that is still free and fits.
func (it *item) joinFirst(candidates []*item, fits func(*item) bool) bool {
	at := slices.IndexFunc(candidates, func(c *item) bool { return c.as(it.side) == nil && fits(c) })
	if at >= 0 {
		it.join(candidates[at])
	}
	return at >= 0
}

// matchParts pairs the children that have no id, by name.
func matchParts(old, now *item) {
	byName := map[[2]string][]*item{}
	for _, was := range old.children {
		if name := [2]string{was.Name, nameOf(was.Element)}; !isNumbered(was.Element) && (was.side == base || was.alone()) {
			byName[name] = append(byName[name], was)
		}
	}
	for _, strict := range []bool{true, false} {
		for _, it := range now.children {
			if it.alone() {
				it.joinFirst(byName[[2]string{it.Name, nameOf(it.Element)}], func(was *item) bool { return !strict || alike(was.Element, it.Element, nil) })
			}
		}
	}
}

// matchRenames pairs a declaration that has gone with a new one in its place that differs only in name.
func matchRenames(old, now *item) {
	for _, it := range now.children {
		if _, declares := nameAttrs[it.Name]; declares && it.alone() {
			it.joinFirst(old.children, func(was *item) bool {
				return was.Name == it.Name && was.after(it.side) == it.after(base) && isRenamed(was, it)
			})
		}
	}
}

// after returns the nearest earlier sibling of the same kind that another version has too.
func (it *item) after(side Side) *entry {
	for _, sibling := range slices.Backward(it.parent.children[:it.index]) {
		if sibling.Name == it.Name && sibling.as(side).place() == it.place() {
			return sibling.entry
		}
	}
	return nil
}

func isRenamed(was, it *item) bool {
	bare := func(name string) string { return name[strings.LastIndex(name, ":")+1:] }
	echoes := func(attr string) bool {
		return attr == nameAttrs[it.Name] || slices.Contains(echoesOfName, attr) || attr == classAttr ||
			attr == "DisplayName" && bare(it.Get(attr)) == bare(nameOf(it.Element))
	}
	kept := 0
	for _, old := range was.children {
		if slices.ContainsFunc(it.children, func(child *item) bool { return nameOf(child.Element) == nameOf(old.Element) }) {
			kept++
		}
	}
	return alike(was.Element, it.Element, echoes) && 2*kept >= len(was.children)
}

// matchAddition pairs a new node or attachment of theirs with one of ours: both stand
// for the same part of a prefab, or both sides have added the same at the same place.
func (m *merger) matchAddition(it *item, rivals []*item) {
	if it.joinFirst(rivals, func(ours *item) bool { return m.sameAddition(ours, it) }) || !it.implied() {
		return
	}
	var siblings []*item
	if parent := it.parent.as(Ours); parent != nil {
		siblings = parent.children
	}
	sameOriginal := func(ours *item) bool {
		return ours.alone() && ours.implied() && !slices.ContainsFunc([]string{classAttr, prefabAttr, originalAttr}, func(attr string) bool {
			return ours.Get(attr) != it.Get(attr)
		})
	}
	if instance := it.known().as(Ours); !it.joinFirst(siblings, sameOriginal) && isNode(it.Element) && instance != nil {
		it.joinFirst(slices.Collect(instance.below()), sameOriginal)
	}
}

// sameAddition compares two new branches, whatever ids they were given. Within them, an old node is only equal to itself.
func (m *merger) sameAddition(ours, theirs *item) bool {
	if ours.as(base) != nil || theirs.as(base) != nil {
		return ours.entry == theirs.entry
	}
	return m.sameTarget(ours, theirs) && alike(ours.Element, theirs.Element, isTarget) && ours.Name == theirs.Name &&
		slices.EqualFunc(ours.children, theirs.children, m.sameAddition)
}

func isTarget(attr string) bool { return attr == targetAttr }

func (m *merger) sameTarget(ours, theirs *item) bool {
	o, t := m.target(ours), m.target(theirs)
	if o == nil || t == nil {
		return o == t
	}
	return o.entry == t.entry || o.alone() && t.alone() && alike(o.Element, t.Element, nil)
}

// target returns the state that a transition leads to in its own version, or nil.
func (m *merger) target(it *item) *item {
	if it == nil {
		return nil
	}
	return m.states[it.side][it.Get(targetAttr)]
}

func statesOf(items []*item) map[string]*item {
	states := map[string]*item{}
	for _, it := range items {
		if isNode(it.Element) && it.parent.Name == statesTag && it.Get(idAttr) != "" {
			states[it.Get(idAttr)] = it
		}
	}
	return states
}
