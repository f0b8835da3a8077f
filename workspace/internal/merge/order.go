package merge

import "slices"

// entries lists those of an item's children.
func (it *item) entries() (all []*entry) {
	if it != nil {
		for _, child := range it.children {
			all = append(all, child.entry)
		}
	}
	return all
}

// decideOrder lists an entry's children. Those that all versions have are ordered first. Each of the
// others then follows the sibling that it follows on its own side, ours before theirs.
func (m *merger) decideOrder(e *entry) []*entry {
	leader, led := e.leader()
	if e.parent != nil && isHolder(e.out) {
		leader, led = e.parent.leader()
	}
	var lists, shared [3][]*entry
	for side, it := range e.in {
		lists[side] = slices.DeleteFunc(it.entries(), func(child *entry) bool { return child.gone || child.parent != e })
		shared[side] = slices.DeleteFunc(slices.Clone(lists[side]), func(child *entry) bool {
			return slices.ContainsFunc(child.in[:], func(it *item) bool { return it.place() != e })
		})
	}
	order, agreed := mergeOrders(shared)
	for _, side := range [...]Side{leader, leader.other()} {
		order = weave(order, lists[side], side)
	}
	if !led && (!agreed || e.placedTwice(lists)) {
		m.disputeOrder(e, lists)
	}
	return order
}

// mergeOrders merges three orders of the same entries. They conflict, and ours stands, if the sides have disturbed the same stretch.
func mergeOrders(orders [3][]*entry) (merged []*entry, agreed bool) {
	merged = slices.Clone(orders[Ours])
	seen := map[*entry]bool{}
	for i, was := range orders[base] {
		theirs := orders[Theirs][i]
		if merged[i] == was {
			merged[i] = theirs
		}
		if theirs != was && theirs != merged[i] || seen[merged[i]] {
			return orders[Ours], false
		}
		seen[merged[i]] = true
	}
	return merged, true
}

// weave puts into an order those of a side's entries that it lacks.
func weave(order, own []*entry, side Side) []*entry {
	placed, following := map[*entry]bool{}, map[*entry][]*entry{}
	for _, e := range order {
		placed[e] = true
	}
	var previous *entry
	for _, e := range own {
		if placed[e] {
			previous = e
		} else {
			following[previous] = append(following[previous], e)
		}
	}
	var woven []*entry
	waiting := following[nil]
	for _, e := range order {
		// What the other side has put at the same spot stays first, but attachments stand before connectors.
		if e.in[side].place() == e.parent || isHolder(e.any().Element) {
			woven, waiting = append(woven, waiting...), following[e]
		}
		woven = append(woven, e)
	}
	return append(woven, waiting...)
}

// contenders lists, in a side's order, the children that both sides have here and whose order has a meaning.
func (e *entry) contenders(list []*entry) []*entry {
	return slices.DeleteFunc(slices.Clone(list), func(child *entry) bool {
		return child.in[Ours].place() != e || child.in[Theirs].place() != e || !isOrdered(child.any().Element, e.out)
	})
}

// placedTwice reports whether both sides have brought a child here, to different places.
func (e *entry) placedTwice(lists [3][]*entry) bool {
	theirs := e.contenders(lists[Theirs])
	for i, child := range e.contenders(lists[Ours]) {
		if child != theirs[i] && child.in[base].place() != e && !child.any().hasStayed() {
			return true
		}
	}
	return false
}

func (m *merger) disputeOrder(e *entry, lists [3][]*entry) {
	ours, theirs := e.contenders(lists[Ours]), e.contenders(lists[Theirs])
	if slices.Equal(ours, theirs) {
		return
	}
	d := m.dispute(Order, ours[0].owner())
	for _, side := range sides {
		// A child whose place is disputed may be here by the time that this is settled.
		list := slices.DeleteFunc(e.in[side].entries(), func(child *entry) bool {
			return child.gone || child.parent != e && child.dispute == nil || !isOrdered(child.any().Element, e.out)
		})
		d.add(side, step{verb: sortVerb, list: list})
	}
}
