package workspace

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta/xmlfile"
	"github.com/espalier-bt/espalier/workspace/internal/upgrade"
)

// encode serialises the document, with or without the mark that it has no errors.
func (d *Document) encode(noError bool) []byte {
	behavior := xmlfile.New(behaviorElement, "Version", strconv.Itoa(upgrade.TreeVersion))
	if d.file != nil {
		behavior = xmlfile.Derive(d.file.Root, behaviorElement)
	}
	if was := isTrue(behavior.Get(noErrorAttribute)); was && !noError {
		behavior.Remove(noErrorAttribute)
	} else if noError && !was {
		behavior.Set(noErrorAttribute, "true")
	}
	w := writer{Document: d, instances: map[*Node]instanceFacts{}}
	w.survey(d.root)
	behavior.Replace(nodeElement, []*xmlfile.Element{w.node(d.root)})
	return d.file.With(behavior).Bytes()
}

type writer struct {
	*Document
	instances map[*Node]instanceFacts // for the nodes that follow a prefab
}

// instanceFacts says how much of a node that follows a prefab the file must hold.
type instanceFacts struct {
	// implied is set if loading brings back the node and all below it from the prefab.
	implied bool
	// stub is set if that is so for all but its id and comment.
	stub bool
}

// survey fills in instances, and reports whether the branch has an overridden node.
func (w *writer) survey(n *Node) (overridden bool) {
	overridden, childrenImplied := n.link.Overridden, true
	for _, child := range n.children {
		overridden = w.survey(child) || overridden
		childrenImplied = childrenImplied && w.instances[child].implied
	}
	if n.follows {
		w.instances[n] = instanceFacts{
			implied: childrenImplied && n.source == nil && !n.commented,
			stub:    childrenImplied && (n.readAsStub() || n.source == nil && !overridden),
		}
	}
	return overridden
}

func (w *writer) node(n *Node) *xmlfile.Element {
	e := identity(n, nodeElement)
	if n.source == nil || n.link != linkIn(n.source) {
		setSorted(e, "HasOwnPrefabData", strconv.FormatBool(n.link.Overridden))
		setSorted(e, "PrefabName", n.link.Name)
		setSorted(e, "PrefabNodeId", strconv.Itoa(n.link.NodeID))
	}
	writeComment(e, n)
	writeSpot(e, n)
	if w.instances[n].stub || n.isHollow() {
		return e
	}
	// Loading overwrites what the file says of a node that follows a prefab, so that is left alone.
	asRead := n.follows && n.source != nil && !n.readAsStub()
	if !asRead {
		writeFields(e, n)
		writeAttachments(e, n)
	}
	if n == w.root {
		w.writeLocals(e)
	}
	w.writeChildren(e, n, asRead)
	return e
}

func identity(n *Node, element string) *xmlfile.Element {
	e := xmlfile.Derive(n.source, element)
	if e.Name = element; n.source == nil {
		e.Set("Class", cmp.Or(n.className, n.class.SourceName()))
	}
	if n.source == nil || !n.renumbered && n.id != RootID && number(e.Get("Id"), RootID) != n.id {
		setSorted(e, "Id", strconv.Itoa(n.id))
	}
	return e
}

// setSorted puts a new attribute where the designer does: by name, after Class.
func setSorted(e *xmlfile.Element, name, value string) {
	e.SetBefore(name, value, func(other string) bool { return other != "Class" && strings.ToLower(other) > strings.ToLower(name) })
}

func writeFields(e *xmlfile.Element, n *Node) {
	wasStub := n.readAsStub() && n.source.Get("PrefabName") != ""
	if n.source == nil || wasStub || n.disabled != isFalse(e.Get("Enable")) {
		setSorted(e, "Enable", strconv.FormatBool(!n.disabled))
	}
	for name := range n.source.Attrs {
		if _, kept := n.fields.lookup(name); !kept && !isCommon(name) {
			e.Remove(name)
		}
	}
	for _, f := range n.fields {
		setSorted(e, f.name, f.text)
	}
}

func writeComment(e *xmlfile.Element, n *Node) {
	if n.source != nil && n.comment == commentIn(n.source) {
		return
	}
	old := e.Child(commentElement)
	comment := xmlfile.Derive(old, commentElement)
	comment.Set("Background", cmp.Or(n.comment.Background, noColor))
	comment.Set("Text", n.comment.Text)
	if comment.Set(labelAttribute, n.comment.label); n.comment.label == "" {
		comment.Remove(labelAttribute)
	}
	if comment.Set(silencedAttribute, n.comment.silenced); n.comment.silenced == "" {
		comment.Remove(silencedAttribute)
	}
	if old == nil {
		e.Children = slices.Insert(e.Children, 0, comment)
	} else {
		e.Children[slices.Index(e.Children, old)] = comment
	}
}

func writeAttachments(e *xmlfile.Element, n *Node) {
	elements := make([]*xmlfile.Element, len(n.attachments))
	for i, a := range n.attachments {
		elements[i] = identity(a, attachmentElement)
		if writeFields(elements[i], a); a.source == nil {
			setSorted(elements[i], "PrefabAttachmentId", "-1")
		}
	}
	e.Replace(oldEventElement, nil)
	e.Replace(attachmentElement, elements, connectorElement, States, detachedElement)
}

func (w *writer) writeLocals(root *xmlfile.Element) {
	const leftover = "DescriptorRefs" // of behaviac's retired Query node
	if w.root.source == nil {
		root.Replace(leftover, []*xmlfile.Element{xmlfile.New(leftover, "value", "0:")}, attachmentElement)
	}
	var elements []*xmlfile.Element
	for _, l := range w.savedLocals() {
		elements = append(elements, l.element())
	}
	old := root.Child(localsElement)
	if len(elements) == 0 && old.Child(localElement) == nil {
		return
	}
	list := xmlfile.Derive(old, localsElement)
	lists := append([]*xmlfile.Element{list}, root.All(localsElement)[min(1, len(root.All(localsElement))):]...)
	if list.Replace(localElement, elements); len(list.Children) == 0 {
		lists = lists[1:]
	}
	root.Replace(localsElement, lists, leftover, attachmentElement, connectorElement, States)
}

// writeChildren puts the children into the connector elements that they were
// read from, making those that are missing and dropping those that have emptied.
func (w *writer) writeChildren(e *xmlfile.Element, n *Node, skipImplied bool) {
	groups := map[string][]*xmlfile.Element{}
	for _, child := range n.children {
		if !skipImplied || !w.instances[child].implied {
			groups[child.connector] = append(groups[child.connector], w.node(child))
		}
	}
	keepStates := n == w.root && w.machine
	if _, ok := groups[States]; keepStates && !ok && (n.source == nil || n.source.Child(States) != nil || len(w.rootPosition) > 0) {
		groups[States] = nil
	}
	var kept []*xmlfile.Element
	for _, old := range e.Children {
		if isHolder(old) {
			name := connectorOf(n.class, old)
			holder := w.holder(n, old, name, groups[name])
			delete(groups, name)
			if len(holder.Children) > 0 || len(old.Children) == 0 || name == States && keepStates {
				kept = append(kept, holder)
			}
		} else if old.Name != nodeElement {
			kept = append(kept, old)
		}
	}
	for name, nodes := range groups {
		at := slices.IndexFunc(kept, func(c *xmlfile.Element) bool { return isHolder(c) && n.rank(connectorOf(n.class, c)) > n.rank(name) })
		if at < 0 {
			at = len(kept)
		}
		kept = slices.Insert(kept, at, w.holder(n, nil, name, nodes))
	}
	e.Children = kept
}

func isHolder(e *xmlfile.Element) bool {
	return e.Name == connectorElement || e.Name == States || e.Name == detachedElement
}

// holder makes the element of one connector.
func (w *writer) holder(n *Node, source *xmlfile.Element, connector string, nodes []*xmlfile.Element) *xmlfile.Element {
	var e *xmlfile.Element
	switch {
	case source != nil:
		e = xmlfile.Derive(source, "")
	case connector == States:
		e = xmlfile.New(States, xField, "0", yField, "0")
	case connector == detachedElement:
		e = xmlfile.New(detachedElement)
	default:
		e = xmlfile.New(connectorElement, "Identifier", connector)
	}
	if connector == States && n == w.root {
		for _, f := range w.rootPosition {
			setSorted(e, f.name, f.text)
		}
	}
	e.Replace(nodeElement, nodes)
	return e
}
