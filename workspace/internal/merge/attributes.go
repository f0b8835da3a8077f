package merge

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/xmlfile"
)

// decideAttributes merges the attributes of an entry that both sides have.
func (m *merger) decideAttributes(e *entry) {
	ours, theirs := e.in[Ours].Element, e.in[Theirs].Element
	clash := m.classesClash(e)
	for _, attr := range attrsOf(ours, theirs) {
		side, agreed := m.choose(e, attr)
		followsPlace := e.isTornApart() && slices.Contains(apartAttrs, attr)
		if clash {
			side = Ours
		} else if !agreed && !followsPlace {
			m.disputeAttribute(e, attr)
		}
		if v := valueOf(e.in[side].Element, attr); v != valueOf(e.out, attr) {
			v.put(e.out, attr)
		}
	}
}

// choose returns the side whose attribute the result has, and whether the other can do without its own.
func (m *merger) choose(e *entry, attr string) (side Side, agreed bool) {
	ours, theirs, was := e.in[Ours].Element, e.in[Theirs].Element, e.in[base].element()
	if leader, led := e.leader(); led && !strings.HasPrefix(attr, detachedTag) {
		return leader, true
	}
	founded := was != nil && !e.unfounded() || m.hasBase() && ours.Name == commentTag
	switch o, t := meaning(ours, attr), meaning(theirs, attr); {
	case founded && valueOf(ours, attr) == valueOf(was, attr):
		return Theirs, true
	case founded && valueOf(theirs, attr) == valueOf(was, attr), o == t:
		return Ours, true
	case founded && o == meaning(was, attr):
		return Theirs, true
	default:
		return Ours, founded && t == meaning(was, attr) || isQuiet(attr) || follows(ours) && follows(theirs) && attr != prefabAttr && attr != originalAttr
	}
}

// isTornApart reports whether the sides dispute the place of a branch that one of them has detached.
func (e *entry) isTornApart() bool {
	return e.dispute != nil && e.in[Ours] != nil && e.in[Theirs] != nil && e.parent != nil &&
		(e.in[Ours].parent.Name == detachedTag) != (e.in[Theirs].parent.Name == detachedTag)
}

// disputeAttribute records a conflict, or adds to the one over the attribute that this one repeats.
func (m *merger) disputeAttribute(e *entry, attr string) {
	leading := strings.TrimSuffix(attr, "FullName")
	if slices.Contains(echoesOfName, attr) || attr == "DisplayName" {
		leading = nameAttrs[e.out.Name]
	}
	subject := e
	if e.any().echoesOwner(attr) && e.parent != nil {
		subject, leading = e.parent, nameAttrs[e.parent.out.Name]
	}
	var d *dispute
	if at := slices.IndexFunc(subject.values, func(d *dispute) bool { return d.attr == leading }); at >= 0 {
		d = subject.values[at]
	} else {
		d = m.dispute(Value, e)
		d.attr, e.values = attr, append(e.values, d)
	}
	for _, side := range sides {
		d.add(side, step{verb: setVerb, entry: e, attr: attr})
	}
}

// classesClash reports whether one side has changed a node's class, and what the other has done does not fit the new one.
func (m *merger) classesClash(e *entry) bool {
	o, t, was := e.in[Ours], e.in[Theirs], e.in[base]
	if o == nil || t == nil || !isNumbered(o.Element) || o.Get(classAttr) == t.Get(classAttr) {
		return false
	}
	side, agreed := m.choose(e, classAttr)
	changed, kept := e.in[side], e.in[side.other()]
	if !agreed || was == nil || follows(kept.Element) {
		return !agreed
	}
	if isStub(was.Element) || slices.ContainsFunc(kept.members(), func(member *item) bool { return !member.hasStayed() && !fits(member, changed.Element) }) {
		return true
	}
	return slices.ContainsFunc(attrsOf(kept.Element), func(attr string) bool {
		return !isQuiet(attr) && meaning(kept.Element, attr) != meaning(was.Element, attr) && !hasField(changed.Element, attr)
	})
}

func hasField(e *xmlfile.Element, attr string) bool {
	class := classOf(e)
	return valueOf(e, attr).given || slices.Contains(apartAttrs, attr) || class != nil && class.Field(attr) != nil
}

// fits reports whether a node's class has room for a child or attachment. Of a game's own classes nothing is known here.
func fits(member *item, node *xmlfile.Element) bool {
	class, own := classOf(node), classOf(member.Element)
	switch {
	case class == nil:
		return true
	case isAttachment(member.Element):
		return own == nil || slices.Contains(class.Takes, own.Name)
	}
	connector := class.Connector(member.parent.Get(connectorAttr))
	return connector != nil && (connector.Wrapper == "" || own == meta.ClassNamed(connector.Wrapper))
}

// disputeClass leaves a node as we have it, with its children in our connectors, as one conflict.
func (m *merger) disputeClass(e *entry) {
	d := m.dispute(Class, e)
	for _, side := range sides {
		own, other := e.in[side], e.in[side.other()]
		for _, attr := range attrsOf(own.Element, other.Element) {
			if valueOf(own.Element, attr) == valueOf(other.Element, attr) {
				continue
			}
			// What only one side has changed, and both classes have, holds whichever is chosen.
			from, agreed := m.choose(e, attr)
			if attr == classAttr || !agreed || !valueOf(own.Element, attr).given || !valueOf(other.Element, attr).given {
				from = side
			}
			d.add(side, step{verb: setVerb, entry: e, attr: attr, borrowed: from != side})
		}
		for _, member := range other.members() {
			if twin := member.as(side); twin != nil && twin.owner() == own && twin.place() != member.place() && member.entry.dispute == nil {
				member.entry.parent = member.as(Ours).place()
				d.add(side, step{verb: moveVerb, entry: member.entry})
			} else if !member.hasStayed() && !fits(member, own.Element) {
				d.add(side, step{verb: withdrawVerb, entry: member.entry})
			}
		}
	}
}
