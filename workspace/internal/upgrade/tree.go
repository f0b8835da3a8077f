// Package upgrade turns the files of older versions of behaviac into their present form:
// trees of versions 0 to 4, and the workspace file and metas from before 3.6. It works on
// what has been read, and writes nothing. What it cannot convert it leaves, for the checks to report.
package upgrade

import (
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/xmlfile"
)

const (
	// TreeVersion is the version of source trees that is written.
	TreeVersion = 5
	// LastUnlike is the last version that has forms of its own. It names a subtree in ReferenceFilename.
	LastUnlike = 3
	// lastWithPredicates also has enter and exit actions.
	lastWithPredicates = 1
)

// VersionOf returns the version of a <Behavior> element, which is 0 if it gives none.
// If that is no version it returns the present one, so that nothing is converted on a guess, and false.
func VersionOf(behavior *xmlfile.Element) (version int, ok bool) {
	text := strings.TrimSpace(behavior.Get("Version"))
	if text == "" {
		return 0, true
	}
	whole, _, _ := strings.Cut(text, ".")
	n, err := strconv.ParseUint(whole, 10, 16)
	if err != nil {
		return TreeVersion, false
	}
	return int(n), true
}

// Trees converts <Behavior> elements in place. Several are revisions of one file, the earliest
// first: a node that the conversion adds gets the same id in each, so that they can be merged.
func Trees(behaviors ...*xmlfile.Element) {
	ids := idSource{given: map[purpose]int{}}
	for _, behavior := range behaviors {
		version, _ := VersionOf(behavior)
		if version >= TreeVersion {
			continue
		}
		behavior.SetBefore("Version", strconv.Itoa(TreeVersion), func(string) bool { return true })
		if version > LastUnlike {
			continue
		}
		items := itemsIn(behavior, nil)
		ids.admit(items)
		for _, e := range items {
			if e.Name != "Node" || followsPrefab(e) {
				continue
			}
			convertReference(e)
			if version <= lastWithPredicates {
				n := oldNode{e, &ids}
				n.convertPredicates(n.convertActions())
			}
		}
	}
}

// itemsIn appends the nodes and attachments below an element, in file order.
func itemsIn(e *xmlfile.Element, items []*xmlfile.Element) []*xmlfile.Element {
	for _, child := range e.Children {
		if child.Name == "Node" || isAttachment(child) {
			items = append(items, child)
		}
		items = itemsIn(child, items)
	}
	return items
}

func isAttachment(e *xmlfile.Element) bool { return e.Name == "Attachment" || e.Name == "Event" }

// followsPrefab reports whether a node gets its content from a prefab, which is converted by itself.
func followsPrefab(e *xmlfile.Element) bool {
	return e.Get("PrefabName") != "" && !says(e, "HasOwnPrefabData", "true")
}

func says(e *xmlfile.Element, attribute, word string) bool {
	return strings.EqualFold(strings.TrimSpace(e.Get(attribute)), word)
}

func isSet(operand string) bool { return operand != "" && operand != meta.UnsetText }

func classOf(e *xmlfile.Element) *meta.Class {
	return meta.ClassNamed(strings.TrimSpace(e.Get("Class")))
}

// set puts a new attribute where the designer does: by name, after Class.
func set(e *xmlfile.Element, name, value string) {
	e.SetBefore(name, value, func(other string) bool { return other != "Class" && strings.ToLower(other) > strings.ToLower(name) })
}

func convertReference(e *xmlfile.Element) {
	const old, present = "ReferenceFilename", "ReferenceBehavior"
	if class := classOf(e); class == nil || class.Field(present) == nil {
		return
	}
	if name := e.Get(old); isSet(name) {
		set(e, present, meta.ConstantOf(meta.StringValue(name)).String())
	}
	e.Remove(old)
}

// A purpose tells a node that the conversion adds from the others.
type purpose struct{ owner, role string }

// idSource numbers added nodes, above all that the file has.
type idSource struct {
	given map[purpose]int
	next  int
}

// admit takes note of a revision's items. It numbers those that have no id, or one that an earlier revision gave away.
func (s *idSource) admit(items []*xmlfile.Element) {
	taken, moved := map[string]bool{}, map[string]string{}
	for _, id := range s.given {
		taken[strconv.Itoa(id)] = true
	}
	for _, e := range items {
		if id, err := strconv.ParseInt(strings.TrimSpace(e.Get("Id")), 10, 32); err == nil {
			s.next = max(s.next, int(id)+1)
		}
	}
	for i, e := range items {
		switch id, has := e.Lookup("Id"); {
		case !has && i == 0:
			set(e, "Id", "-1")
		case !has:
			set(e, "Id", s.of(purpose{role: strconv.Itoa(i)}))
		case taken[id]:
			moved[id] = strconv.Itoa(s.next)
			set(e, "Id", moved[id])
			s.next++
		}
	}
	for _, e := range slices.DeleteFunc(slices.Clone(items), func(e *xmlfile.Element) bool { return !isAttachment(e) }) {
		if id, has := moved[e.Get("TargetFSMNodeId")]; has {
			e.Set("TargetFSMNodeId", id)
		}
	}
}

func (s *idSource) of(p purpose) string {
	if _, has := s.given[p]; !has {
		s.given[p] = s.next
		s.next++
	}
	return strconv.Itoa(s.given[p])
}
