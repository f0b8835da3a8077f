package merge

import (
	"slices"
	"strconv"
)

// Renumbering says that something new of theirs has another number in the result.
type Renumbering struct {
	// Item is set if it is the number of an enum's item, and names that.
	Item string `json:"item,omitempty"`
	From int    `json:"from"`
	To   int    `json:"to"`
}

// renumber gives their additions the ids of the same additions of ours, or ones that nothing else has.
func (m *merger) renumber() (done []Renumbering) {
	taken, highest := map[int]bool{}, 0
	for _, it := range slices.Concat(m.items[:]...) {
		if id, err := strconv.Atoi(it.Get(idAttr)); err == nil && isNumbered(it.Element) {
			highest, taken[id] = max(highest, id), taken[id] || it.side == Ours && it.as(base) == nil
		}
	}
	for _, it := range m.items[Theirs] {
		from, err := strconv.Atoi(it.Get(idAttr))
		if err != nil || !isNumbered(it.Element) || it.as(base) != nil {
			continue
		}
		to := from
		if ours := it.as(Ours); ours != nil {
			to, err = strconv.Atoi(ours.Get(idAttr))
		} else if taken[from] {
			highest++
			to = highest
		}
		if err == nil && to != from {
			it.Set(idAttr, strconv.Itoa(to))
			done = append(done, Renumbering{From: from, To: to})
		}
	}
	for _, it := range m.items[Theirs] {
		if state := m.target(it); state != nil {
			it.Set(targetAttr, state.Get(idAttr))
		}
	}
	m.states[Theirs] = statesOf(m.items[Theirs])
	return done
}

// renumberEnums keeps an item that they have added from being equal to another that we have.
func (m *merger) renumberEnums() (done []Renumbering) {
	for _, enum := range m.items[Theirs] {
		if enum.Name != "enumtype" || enum.as(Ours) == nil || !m.hasBase() {
			continue
		}
		taken, highest := map[int]bool{}, 0
		for _, it := range slices.Concat(enum.as(Ours).children, enum.children) {
			if n, err := strconv.Atoi(it.Get(enumNumberAttr)); err == nil {
				highest, taken[n] = max(highest, n), taken[n] || it.side == Ours && it.alone()
			}
		}
		for _, it := range enum.children {
			if from, err := strconv.Atoi(it.Get(enumNumberAttr)); err == nil && it.alone() && taken[from] {
				highest++
				it.Set(enumNumberAttr, strconv.Itoa(highest))
				done = append(done, Renumbering{nameOf(enum.Element) + "::" + nameOf(it.Element), from, highest})
			}
		}
	}
	return done
}
