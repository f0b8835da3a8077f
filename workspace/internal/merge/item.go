package merge

import (
	"iter"
	"slices"

	"github.com/espalier-bt/espalier/meta/xmlfile"
)

// A Side is one of the two versions that are merged.
type Side uint8

// The sides. base is what both came from.
const (
	Ours Side = iota
	Theirs
	base
)

var sides = [...]Side{Ours, Theirs}

func (s Side) other() Side { return Theirs - s }

// An item is an element of one version.
type item struct {
	*xmlfile.Element
	side     Side
	parent   *item
	index    int // among the parent's children
	children []*item
	entry    *entry
}

// An entry is one thing, as each version has it and as the result will.
type entry struct {
	in     [3]*item // by side; nil where a version lacks it
	parent *entry
	gone   bool
	out    *xmlfile.Element
	// children are the entries that are not gone and have this parent, in no order.
	children []*entry
	// dispute is the conflict over its being there, or over its place.
	dispute *dispute
	// values are the conflicts over its attributes.
	values []*dispute
}

// itemsOf lists a version in pre-order, each item with an entry of its own.
func itemsOf(root *xmlfile.Element, side Side) (all []*item) {
	var add func(*xmlfile.Element, *item) *item
	add = func(e *xmlfile.Element, parent *item) *item {
		it := &item{Element: e, side: side, parent: parent, entry: &entry{}}
		if parent != nil {
			it.index = len(parent.children)
		}
		it.entry.in[side], all = it, append(all, it)
		for _, child := range e.Children {
			it.children = append(it.children, add(child, it))
		}
		return it
	}
	add(root, nil)
	return all
}

// join says that an item is the same thing as one of another version.
func (it *item) join(other *item) { it.entry, other.entry.in[it.side] = other.entry, it }

// as returns the same thing in another version, or nil.
func (it *item) as(side Side) *item {
	if it == nil {
		return nil
	}
	return it.entry.in[side]
}

func (it *item) element() *xmlfile.Element {
	if it == nil {
		return nil
	}
	return it.Element
}

// alone reports whether no other version has the item.
func (it *item) alone() bool {
	return !slices.ContainsFunc(it.entry.in[:], func(other *item) bool { return other != nil && other != it })
}

// owner is the parent, or that of the holder that the item is in.
func (it *item) owner() *item {
	above := it.parent
	for above != nil && above.parent != nil && isHolder(above.Element) {
		above = above.parent
	}
	return above
}

// place is the entry of the parent; nil if there is no item.
func (it *item) place() *entry {
	if it == nil || it.parent == nil {
		return nil
	}
	return it.parent.entry
}

// below yields all that the item holds, in pre-order.
func (it *item) below() iter.Seq[*item] {
	return func(yield func(*item) bool) { it.walk(yield) }
}

func (it *item) walk(yield func(*item) bool) bool {
	for _, child := range it.children {
		if !yield(child) || !child.walk(yield) {
			return false
		}
	}
	return true
}

// members lists the attachments and child nodes.
func (it *item) members() (all []*item) {
	for _, child := range it.children {
		if isHolder(child.Element) {
			all = append(all, child.members()...)
		} else if isNumbered(child.Element) {
			all = append(all, child)
		}
	}
	return all
}

// known returns the nearest item above that the base has too.
func (it *item) known() *item {
	above := it.owner()
	for above != nil && above.as(base) == nil {
		above = above.owner()
	}
	return above
}

// implied reports whether the base may have had the item without saying so, through a prefab.
func (it *item) implied() bool {
	if it.as(base) != nil || !standsForOriginal(it.Element) && !isAttachment(it.Element) {
		return false
	}
	if owner := it.owner(); isAttachment(it.Element) {
		return owner.implied() || owner.as(base) != nil && isStub(owner.as(base).Element)
	}
	known := it.known()
	return known != nil && follows(known.as(base).Element)
}

// any returns the item of some version that has the entry.
func (e *entry) any() *item {
	return e.in[slices.IndexFunc(e.in[:], func(it *item) bool { return it != nil })]
}

// owner is like [item.owner], in the result.
func (e *entry) owner() *entry {
	above := e.parent
	for above != nil && above.parent != nil && isHolder(above.any().Element) {
		above = above.parent
	}
	return above
}

// leader returns the side that alone has a say in a node of a prefab instance, because the other merely follows the prefab.
func (e *entry) leader() (leader Side, ok bool) {
	if e.in[Ours] == nil || e.in[Theirs] == nil || e.in[base] != nil && !follows(e.in[base].Element) {
		return leader, false
	}
	for _, side := range sides {
		own, other := e.in[side].Element, e.in[side.other()].Element
		if follows(other) && (!follows(own) || isStub(other) && !isStub(own)) {
			return side, true
		}
	}
	return leader, false
}

// unfounded reports whether both sides have written an element whose content the base does not tell.
func (e *entry) unfounded() bool {
	o, t, b := e.in[Ours], e.in[Theirs], e.in[base]
	return o != nil && t != nil && !follows(o.Element) && !follows(t.Element) && (b == nil || isStub(b.Element))
}
