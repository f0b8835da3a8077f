package merge

import "slices"

// decidePlaces gives every entry its parent.
func (m *merger) decidePlaces() {
	for _, e := range m.entries {
		o, t := e.in[Ours], e.in[Theirs]
		switch e.parent = e.any().place(); {
		case o == nil || t == nil || o.place() == t.place() || t.hasStayed():
		case o.hasStayed():
			e.parent = t.place()
		default:
			m.disputePlaces(e)
		}
	}
	for _, e := range m.entries {
		if m.classesClash(e) {
			m.disputeClass(e)
		}
	}
	for cycle := m.findCycle(); cycle != nil; cycle = m.findCycle() {
		m.disputePlaces(slices.DeleteFunc(cycle, func(e *entry) bool {
			return e.in[Ours] == nil || e.in[Theirs] == nil || e.in[Ours].place() == e.in[Theirs].place()
		})...)
	}
}

// hasStayed reports whether the item is where it was in the base.
func (it *item) hasStayed() bool {
	return it.place() == it.as(base).place() || it.implied() && follows(it.owner().Element)
}

// findCycle returns entries that the moves of the two sides have put inside each other.
func (m *merger) findCycle() []*entry {
	visitedFrom := map[*entry]*entry{}
	for _, start := range m.entries {
		var path []*entry
		e := start
		for ; e != nil && visitedFrom[e] == nil; e = e.parent {
			visitedFrom[e], path = start, append(path, e)
		}
		if at := slices.Index(path, e); at >= 0 {
			return path[at:]
		}
	}
	return nil
}

// disputePlaces leaves the entries where we have them, as one conflict. It is about the first that they have moved.
func (m *merger) disputePlaces(moved ...*entry) {
	subject := moved[max(0, slices.IndexFunc(moved, func(e *entry) bool { return !e.in[Theirs].hasStayed() }))]
	d := m.dispute(Place, subject)
	for _, e := range moved {
		e.parent, e.dispute = e.in[Ours].place(), d
		for _, side := range sides {
			d.add(side, step{verb: moveVerb, entry: e})
			d.dropWrappers(e.in[side.other()])
		}
	}
}

// dropWrappers lets the nodes that one side has made only to hold an item go, if the other side is chosen.
func (d *dispute) dropWrappers(it *item) {
	for wrapper := it.owner(); wrapper.alone() && wrapper.holdsOneNode(); wrapper = wrapper.owner() {
		d.add(it.side.other(), step{verb: pruneVerb, entry: wrapper.entry})
		wrapper.entry.dispute = d
	}
}

func (it *item) holdsOneNode() bool {
	return len(slices.DeleteFunc(it.members(), func(member *item) bool { return !isNode(member.Element) })) == 1
}

// findCrowds finds the connectors that take one child, and into which each side has put its own.
func (m *merger) findCrowds() {
	for _, e := range m.entries {
		if e.gone || e.any().Name != connectorTag || len(e.children) < 2 || !takesOne(e) {
			continue
		}
		var d *dispute
		for _, child := range e.children {
			if child.dispute != nil {
				d = child.dispute
			}
		}
		if d == nil {
			d = m.dispute(Crowd, e.parent)
		}
		for _, side := range sides {
			for _, child := range e.children {
				if child.in[side].place() != e {
					d.add(side, step{verb: withdrawVerb, entry: child})
				} else if d.kind == Crowd {
					d.add(side, step{verb: keepVerb, entry: child})
				}
			}
		}
	}
}

// takesOne reports whether a connector takes one child, and has no more on either side.
func takesOne(holder *entry) bool {
	class := classOf(holder.parent.out)
	if class == nil || slices.ContainsFunc(holder.in[:base], func(it *item) bool { return it != nil && len(it.children) > 1 }) {
		return false
	}
	connector := class.Connector(holder.any().Get(connectorAttr))
	return connector != nil && !connector.Many
}
