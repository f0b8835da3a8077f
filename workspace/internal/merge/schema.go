package merge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/xmlfile"
)

// The names in source files that mean something to a merge.
const (
	treeTag       = "Behavior"
	nodeTag       = "Node"
	attachmentTag = "Attachment"
	connectorTag  = "Connector"
	statesTag     = "FSMNodes"
	detachedTag   = "Detached"
	commentTag    = "Comment"
	localTag      = "Parameter"
	paramTag      = "Param"

	idAttr         = "Id"
	classAttr      = "Class"
	enableAttr     = "Enable"
	connectorAttr  = "Identifier"
	targetAttr     = "TargetFSMNodeId"
	prefabAttr     = "PrefabName"
	originalAttr   = "PrefabNodeId"
	overrideAttr   = "HasOwnPrefabData"
	enumNumberAttr = "MemberValue"
	// textAttr stands for an element's character data.
	textAttr = "#text"
)

var (
	holderTags = []string{connectorTag, statesTag, detachedTag, "Parameters", "types", "agents", "instances", "nodes", "blackboards"}
	// nameAttrs holds the attribute that tells a declaration from its siblings.
	nameAttrs = map[string]string{
		localTag: "Name", "enumtype": "Type", "enum": "Value", "struct": "Type", "agent": "classfullname", "Member": "Name",
		"Method": "Name", paramTag: "Name", "instance": "name", "node": "Name", "blackboard": "Name", "key": "Name",
	}
	// echoesOfName change along with a declaration's name.
	echoesOfName = []string{"NativeValue", "OldName", "Namespace"}
	// quietAttrs are never worth a conflict. If both sides change one, ours stands.
	quietAttrs = []string{"ScreenLocationX", "ScreenLocationY", "DetachedX", "DetachedY", "NoError", "PrefabAttachmentId", markAttr}
	// apartAttrs change as a branch is detached.
	apartAttrs = []string{enableAttr, "DetachedX", "DetachedY", "DetachedOff"}

	commonDefaults = map[string]string{
		enableAttr: "true", overrideAttr: "false", originalAttr: "-1", "Background": "NoColor",
	}
)

func isNode(e *xmlfile.Element) bool       { return e.Name == nodeTag }
func isAttachment(e *xmlfile.Element) bool { return e.Name == attachmentTag || e.Name == "Event" }
func isQuiet(attr string) bool             { return slices.Contains(quietAttrs, attr) }

// isNumbered reports whether an element is known by its id, wherever in the file it is.
func isNumbered(e *xmlfile.Element) bool { return isNode(e) || isAttachment(e) }

// isHolder reports whether an element only groups others, and so comes and goes with them.
func isHolder(e *xmlfile.Element) bool { return slices.Contains(holderTags, e.Name) }

// isOrdered reports whether an element's place among its like has a meaning.
func isOrdered(e, parent *xmlfile.Element) bool {
	return isAttachment(e) || isNode(e) && parent.Name != statesTag && parent.Name != detachedTag || e.Name == paramTag || e.Name == "enum"
}

func nameOf(e *xmlfile.Element) string {
	if attr, declares := nameAttrs[e.Name]; declares {
		return e.Get(attr)
	}
	return cmp.Or(e.Get(connectorAttr), e.Get("Name"), e.Get("name"), e.Get(idAttr), e.Get("id"))
}

func classOf(e *xmlfile.Element) *meta.Class {
	if e == nil || !isNumbered(e) {
		return nil
	}
	return meta.ClassNamed(strings.TrimSpace(e.Get(classAttr)))
}

func isLinked(e *xmlfile.Element) bool { return isNode(e) && e.Get(prefabAttr) != "" }

// standsForOriginal reports whether a node came from a prefab, rather than being added to an instance.
func standsForOriginal(e *xmlfile.Element) bool {
	return isLinked(e) && meaning(e, originalAttr) != "-1"
}

// follows reports whether a node takes its content from a prefab, whatever the file says of it.
func follows(e *xmlfile.Element) bool {
	return isLinked(e) && !strings.EqualFold(e.Get(overrideAttr), "true")
}

func isStub(e *xmlfile.Element) bool {
	_, full := e.Lookup(enableAttr)
	return follows(e) && !full
}

// A value is an attribute as it is written, or its absence.
type value struct {
	text  string
	given bool
}

func valueOf(e *xmlfile.Element, attr string) value {
	if attr == textAttr {
		return value{e.Text(), true}
	}
	text, given := e.Lookup(attr)
	return value{text, given}
}

func (v value) put(e *xmlfile.Element, attr string) {
	switch {
	case attr == textAttr:
		e.SetText(v.text)
	case !v.given:
		e.Remove(attr)
	case isNumbered(e): // where the designer puts it
		e.SetBefore(attr, v.text, func(other string) bool { return other != classAttr && strings.ToLower(other) > strings.ToLower(attr) })
	default:
		e.Set(attr, v.text)
	}
}

// meaning is an attribute's text, or what its absence stands for.
func meaning(e *xmlfile.Element, attr string) string {
	v := valueOf(e, attr)
	switch class := classOf(e); {
	case attr == textAttr:
		return strings.TrimSpace(v.text)
	case v.given:
	case class != nil && class.Field(attr) != nil:
		v.text = class.Field(attr).Default
	default:
		v.text = commonDefaults[attr]
	}
	if v.text == meta.UnsetText {
		return ""
	}
	return v.text
}

// attrsOf lists the attributes that any of the elements has.
func attrsOf(elements ...*xmlfile.Element) []string {
	var names []string
	for _, e := range elements {
		for name := range e.Attrs {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return append(names, textAttr)
}

// alike reports whether two elements say the same, apart from their children and the attributes to skip.
func alike(a, b *xmlfile.Element, skip func(attr string) bool) bool {
	return !slices.ContainsFunc(attrsOf(a, b), func(attr string) bool {
		return attr != idAttr && !isQuiet(attr) && meaning(a, attr) != meaning(b, attr) && (skip == nil || !skip(attr))
	})
}
