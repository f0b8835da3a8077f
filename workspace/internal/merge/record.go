package merge

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta/xmlfile"
)

// The form in which a file holds its conflicts; docs/formats.md describes it.
const (
	recordsTag    = "MergeConflicts"
	recordTag     = "Conflict"
	recordVersion = 1

	kindAttr  = "Kind"
	itemAttr  = "Item"
	itemsAttr = "Items"
	fieldAttr = "Field"
	valueAttr = "Value"
	intoAttr  = "Into"
	groupAttr = "Group"
	// markAttr is put on an element that a conflict names and that has no id of its own.
	markAttr      = "MergeMark"
	commentSuffix = "/" + commentTag

	setVerb    = "Set"
	moveVerb   = "Move"
	removeVerb = "Remove"
	pruneVerb  = "Prune"
	sortVerb   = "Sort"
	keepVerb   = "Keep"
	// withdrawVerb is in no file: it is recorded as the moves and the removal that it takes.
	withdrawVerb = "Withdraw"
)

var sideTags = [...]string{Ours: "Ours", Theirs: "Theirs"}

// A Kind says what a conflict is about.
type Kind string

// The kinds of conflict.
const (
	Value    Kind = "value"    // an attribute
	Class    Kind = "class"    // a node's class, and all that depends on it
	Place    Kind = "place"    // a node's parent
	Order    Kind = "order"    // the order of siblings
	Deletion Kind = "deletion" // something that one side deleted and the other worked on
	Presence Kind = "presence" // something that only one side has, where no base tells why
	Crowd    Kind = "child"    // the child of a node that takes only one
)

// A dispute is a conflict while the merge runs.
type dispute struct {
	kind    Kind
	subject *entry
	attr    string
	steps   [2][]step
}

// A step makes one thing as the chosen side has it.
type step struct {
	verb  string
	entry *entry
	attr  string
	// borrowed is set if the attribute is to be as the other side has it.
	borrowed bool
	list     []*entry
}

func (m *merger) dispute(kind Kind, subject *entry) *dispute {
	d := &dispute{kind: kind, subject: subject}
	m.disputes = append(m.disputes, d)
	return d
}

func (d *dispute) add(side Side, s step) { d.steps[side] = append(d.steps[side], s) }

// A recorder writes disputes down once the result is built.
type recorder struct{ holders map[string]int }

func (m *merger) records() (records []*xmlfile.Element) {
	r := recorder{holders: map[string]int{}}
	for _, e := range m.entries {
		if !e.gone && isNumbered(e.out) {
			r.holders[numberRef(e.out)]++
		}
	}
	for _, d := range m.disputes {
		record := xmlfile.New(recordTag, kindAttr, string(d.kind), itemAttr, r.ref(d.subject))
		if d.attr != "" {
			record.Set(fieldAttr, d.attr)
		}
		for _, side := range sides {
			choice := record.Add(xmlfile.New(sideTags[side]))
			for _, s := range d.steps[side] {
				if s.entry == nil || !s.entry.gone {
					choice.Children = append(choice.Children, r.step(s, side)...)
				}
			}
		}
		records = append(records, record)
	}
	return records
}

func numberRef(e *xmlfile.Element) string {
	if isNode(e) {
		return "n" + numberOf(e).id
	}
	return "a" + numberOf(e).id
}

// ref names an entry in a way that survives the edits made before the conflict is settled.
func (r recorder) ref(e *entry) string {
	switch {
	case isNumbered(e.out) && r.holders[numberRef(e.out)] == 1:
		return numberRef(e.out)
	case e.out.Name == commentTag && isNode(e.parent.out):
		return r.ref(e.parent) + commentSuffix
	case e.out.Get(markAttr) == "":
		// A mark comes from the path, so that those of two merges do not collide.
		hash := fnv.New32a()
		for at := e; at.parent != nil; at = at.parent {
			_, _ = fmt.Fprint(hash, at.out.Name, nameOf(at.out), slices.Index(at.parent.children, at)) // a hash takes all
		}
		e.out.Set(markAttr, fmt.Sprintf("m%08x", hash.Sum32()))
	}
	return e.out.Get(markAttr)
}

func (r recorder) refs(entries []*entry) string {
	refs := make([]string, len(entries))
	for i, e := range entries {
		refs[i] = r.ref(e)
	}
	return strings.Join(refs, " ")
}

func (r recorder) step(s step, side Side) []*xmlfile.Element {
	switch s.verb {
	case sortVerb:
		return []*xmlfile.Element{xmlfile.New(sortVerb, itemsAttr, r.refs(s.list))}
	case setVerb:
		if s.borrowed {
			side = side.other()
		}
		return []*xmlfile.Element{r.set(s.entry, s.attr, side)}
	case moveVerb, withdrawVerb:
		if s.entry.in[side] != nil {
			return r.move(s.entry, side)
		}
		return append(r.rescue(s.entry, side), xmlfile.New(removeVerb, itemAttr, r.ref(s.entry)))
	}
	return []*xmlfile.Element{xmlfile.New(s.verb, itemAttr, r.ref(s.entry))}
}

func (r recorder) set(e *entry, attr string, side Side) *xmlfile.Element {
	set := xmlfile.New(setVerb, itemAttr, r.ref(e), fieldAttr, attr)
	if v := valueOf(e.in[side].Element, attr); v.given {
		set.Set(valueAttr, v.text)
	}
	return set
}

// rescue moves out of a branch that is about to be removed whatever the chosen side has elsewhere.
func (r recorder) rescue(e *entry, side Side) (steps []*xmlfile.Element) {
	for _, child := range e.children {
		if child.in[side] != nil && isNumbered(child.out) {
			steps = append(steps, r.move(child, side)...)
		} else {
			steps = append(steps, r.rescue(child, side)...)
		}
	}
	return steps
}

// move puts a node or attachment where a side has it, or else where that has the nearest ancestor whose parent is left.
func (r recorder) move(e *entry, side Side) []*xmlfile.Element {
	at := e.in[side]
	for at.owner().entry.gone {
		at = at.owner()
	}
	move := xmlfile.New(moveVerb, itemAttr, r.ref(e), intoAttr, r.ref(at.owner().entry))
	if holder := at.parent; isHolder(holder.Element) {
		move.Set(groupAttr, strings.TrimSpace(holder.Name+" "+holder.Get(connectorAttr)))
	}
	earlier := slices.DeleteFunc(at.parent.entries()[:at.index], func(e *entry) bool { return e.gone || !isNumbered(e.out) })
	if len(earlier) > 0 {
		move.Set(itemsAttr, r.refs(earlier))
	}
	steps := []*xmlfile.Element{move}
	if other := e.in[side.other()]; other != nil && (at.parent.Name == detachedTag) != (other.parent.Name == detachedTag) {
		for _, attr := range apartAttrs {
			steps = append(steps, r.set(e, attr, side))
		}
	}
	return steps
}

func takeRecords(root *xmlfile.Element) []*xmlfile.Element {
	records := root.Child(recordsTag).All(recordTag)
	root.Replace(recordsTag, nil)
	return records
}

// putRecords ends a file with its conflicts, and takes off the marks that none of them needs.
func putRecords(root *xmlfile.Element, records []*xmlfile.Element) {
	list, needed := xmlfile.New(recordsTag, "Version", strconv.Itoa(recordVersion)), map[string]bool{}
	list.Children = records
	changeRefs(list, func(ref string) string {
		needed[strings.TrimSuffix(ref, commentSuffix)] = true
		return ref
	})
	walk(root, func(e, _ *xmlfile.Element) {
		if !needed[e.Get(markAttr)] {
			e.Remove(markAttr)
		}
	})
	if len(records) > 0 {
		root.Add(list)
	}
}

// walk visits all below an element, in pre-order, and first the element itself with no parent.
func walk(root *xmlfile.Element, visit func(e, parent *xmlfile.Element)) {
	var down func(e, parent *xmlfile.Element)
	down = func(e, parent *xmlfile.Element) {
		visit(e, parent)
		for _, child := range e.Children {
			down(child, e)
		}
	}
	down(root, nil)
}

func changeRefs(record *xmlfile.Element, change func(ref string) string) {
	walk(record, func(e, _ *xmlfile.Element) {
		for _, attr := range []string{itemAttr, itemsAttr, intoAttr} {
			if refs := strings.Fields(e.Get(attr)); len(refs) > 0 {
				for i := range refs {
					refs[i] = change(refs[i])
				}
				e.Set(attr, strings.Join(refs, " "))
			}
		}
	})
}
