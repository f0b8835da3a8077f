package merge

import "slices"

// decidePresence lets go what one side has deleted, unless the other has worked on it.
func (m *merger) decidePresence() {
	for _, keeper := range sides {
		var tops []*item
		deletions := map[*item][]*item{}
		for _, it := range m.items[keeper] {
			if it.entry.gone = m.isDeleted(it); it.entry.gone {
				top := m.topOfDeletion(it)
				if deletions[top] = append(deletions[top], it); top == it {
					tops = append(tops, top)
				}
			}
		}
		// A state that comes back brings its transitions, which may need other states.
		for again := true; again; {
			again = false
			entered := m.enteredStates(keeper)
			for _, top := range tops {
				if top.entry.gone && (m.isContested(top) || slices.ContainsFunc(deletions[top], func(it *item) bool { return entered[it] != nil || m.isWorkedOn(it) })) {
					m.disputePresence(top, deletions[top])
					again = true
				}
			}
		}
		for state, transitions := range m.enteredStates(keeper) {
			if d := state.entry.dispute; d != nil && state.as(keeper.other()) == nil {
				d.leadAway(transitions)
			}
		}
	}
}

// isDeleted reports whether the other side lacks an item that it had, or may have had.
func (m *merger) isDeleted(it *item) bool {
	other, owner := it.side.other(), it.owner()
	switch {
	case it.as(other) != nil:
		return false
	case isHolder(it.Element) || it.Name == commentTag:
		return m.isDeleted(owner)
	case it.as(base) != nil || m.isContested(it):
		return true
	case it.implied() && follows(owner.Element):
		// A node that follows its prefab says nothing by leaving out its children.
		return m.isDeleted(owner) || owner.as(other) != nil && !follows(owner.as(other).Element)
	}
	return !m.hasBase() && m.isDeleted(owner)
}

// isContested reports whether nothing tells if one side has added the item or the other has deleted it.
func (m *merger) isContested(it *item) bool {
	owner := it.owner()
	if !m.hasBase() {
		return owner.as(it.side.other()) != nil || isNumbered(it.Element) && !m.isDeleted(owner)
	}
	return it.alone() && owner.entry.unfounded() && (it.Name == paramTag || it.implied())
}

// topOfDeletion returns the item whose deletion took this one along.
func (m *merger) topOfDeletion(it *item) *item {
	for it.parent.entry.gone && it.parent.as(it.side.other()) == nil {
		it = it.parent
	}
	if state := m.target(it); isAttachment(it.Element) && state != nil && m.hasBase() && m.isDeleted(state) {
		return state
	}
	return it
}

// isWorkedOn reports whether a side has changed or moved an item, or put something into it.
func (m *merger) isWorkedOn(it *item) bool {
	was := it.as(base)
	switch {
	case isHolder(it.Element):
	case it.Name == commentTag:
		return !alike(it.Element, was.element(), nil)
	case was == nil:
		if isNode(it.Element) && !follows(it.Element) {
			return true
		}
	case it.place() != was.place() || it.Remarks() != was.Remarks():
		return true
	case (!follows(it.Element) || !follows(was.Element)) && !alike(it.Element, was.Element, it.echoesOwner):
		return true
	}
	return was != nil && isReordered(was, it) || slices.ContainsFunc(it.children, func(child *item) bool {
		return !child.entry.gone && !child.hasStayed()
	})
}

// echoesOwner reports whether an attribute only repeats the name of the type that declares the item.
func (it *item) echoesOwner(attr string) bool { return attr == classAttr && !isNumbered(it.Element) }

func isReordered(was, it *item) bool {
	shared := func(from, in *item) []*entry {
		return slices.DeleteFunc(from.entries(), func(e *entry) bool {
			return e.in[in.side].place() != it.entry || !isOrdered(e.any().Element, it.Element)
		})
	}
	return !slices.Equal(shared(was, it), shared(it, was))
}

// enteredStates lists, by state, the transitions that lead there on one side alone and that are to stay.
func (m *merger) enteredStates(side Side) map[*item][]*item {
	entered := map[*item][]*item{}
	for _, it := range m.items[side] {
		state, other := m.target(it), it.as(side.other())
		if state == nil || it.entry.gone {
			continue
		}
		if other == nil || other.Get(targetAttr) != it.Get(targetAttr) && it.as(base).element().Get(targetAttr) != it.Get(targetAttr) {
			entered[state] = append(entered[state], it)
		}
	}
	return entered
}

// disputePresence keeps what one side has deleted, as one conflict.
func (m *merger) disputePresence(top *item, all []*item) {
	kind := Deletion
	if m.isContested(top) {
		kind = Presence
	}
	d := m.dispute(kind, top.entry)
	d.add(top.side, step{verb: keepVerb, entry: top.entry})
	d.add(top.side.other(), step{verb: withdrawVerb, entry: top.entry})
	for _, it := range all {
		it.entry.gone, it.entry.dispute = false, d
	}
	if isNode(top.Element) {
		d.dropWrappers(top)
	}
}

// leadAway lets the transitions to a disputed state go with it, or lead where the other side has them.
func (d *dispute) leadAway(transitions []*item) {
	for _, it := range transitions {
		if other := it.side.other(); it.as(other) == nil {
			d.add(other, step{verb: withdrawVerb, entry: it.entry})
		} else {
			d.add(other, step{verb: setVerb, entry: it.entry, attr: targetAttr})
		}
	}
}
