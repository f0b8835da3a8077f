package workspace

import (
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/xmlfile"
)

// The names in a source file.
const (
	behaviorElement   = "Behavior"
	nodeElement       = "Node"
	attachmentElement = "Attachment"
	oldEventElement   = "Event" // an attachment, in old files
	connectorElement  = "Connector"
	commentElement    = "Comment"
	localsElement     = "Parameters"
	localElement      = "Parameter"

	noErrorAttribute = "NoError"
	noColor          = "NoColor"
)

// commonAttributes are those that any node or attachment has, and that are no fields.
var commonAttributes = []string{"Class", "Id", "Enable", "HasOwnPrefabData", "PrefabName", "PrefabNodeId", "PrefabAttachmentId", detachedX, detachedY, detachedOff}

func isCommon(attribute string) bool { return slices.Contains(commonAttributes, attribute) }

func parseTree(path string, data []byte) (file *xmlfile.File, top *xmlfile.Element, err error) {
	if file, err = parseSource(path, data); err == nil {
		top, err = rootElement(path, file.Root)
	}
	return file, top, err
}

// rootElement returns the element of a tree's root node.
func rootElement(path string, behavior *xmlfile.Element) (*xmlfile.Element, error) {
	refuse := func(e *xmlfile.Element, message diag.Text) (*xmlfile.Element, error) {
		return nil, diag.Diagnostic{Code: "not-a-tree", File: path, Line: e.Line, Message: message}
	}
	switch roots := behavior.All(nodeElement); {
	case behavior.Name != behaviorElement:
		return refuse(behavior, diag.Say("this is not a source tree: its root element is <%s>, not <Behavior>", behavior.Name))
	case len(roots) != 1:
		return refuse(behavior, diag.Say("a tree has one root node, but this file has %d", len(roots)))
	case meta.ClassNamed(strings.TrimSpace(roots[0].Get("Class"))) != rootClass:
		return refuse(roots[0], diag.Say("the root node has the class %q, not %s", roots[0].Get("Class"), rootClass.SourceName()))
	default:
		return roots[0], nil
	}
}

func (d *Document) read(top *xmlfile.Element) {
	ids := newIDPool()
	r := reader{Document: d, ids: ids, follower: follower{document: d, id: ids.claim, updated: map[*Node]bool{}}}
	d.root = r.node(top, nil, "")
	d.nextID = max(d.nextID, ids.separate(d.root))

	states := top.Child(States)
	d.machine = len(d.States()) > 0 || len(d.root.children) == 0 && (states != nil || d.Start() != nil)
	d.documentState, d.derived = documentState{rootPosition: fieldsOf(states)}, derived{}
	for _, e := range top.Child(localsElement).All(localElement) {
		d.declared = append(d.declared, readLocal(e))
	}
}

type reader struct {
	*Document
	ids      *idPool
	follower follower
}

func (r *reader) node(e *xmlfile.Element, parent *Node, connector string) *Node {
	n := r.item(e, parent)
	if parent == nil {
		n.id = RootID
	}
	r.ids.hold(n.id)
	n.connector, n.comment = connector, commentIn(e)
	n.link = linkIn(e)
	if n.IsDetached() {
		n.disabled, n.spot, n.keptOff = true, spotIn(e), isTrue(e.Get(detachedOff))
	}
	for _, child := range e.Children {
		switch child.Name {
		case attachmentElement, oldEventElement:
			n.attachments = append(n.attachments, r.attachment(child, n))
		case nodeElement:
			n.children = append(n.children, r.node(child, n, connectorOf(n.class, e)))
		case connectorElement, States, detachedElement:
			for _, below := range child.All(nodeElement) {
				n.children = append(n.children, r.node(below, n, connectorOf(n.class, child)))
			}
		}
	}
	if len(n.class.Connectors) > 1 || parent == nil {
		slices.SortStableFunc(n.children, func(a, b *Node) int { return n.rank(a.connector) - n.rank(b.connector) })
	}
	r.follower.follow(n)
	return n
}

func (r *reader) attachment(e *xmlfile.Element, parent *Node) *Node {
	a := r.item(e, parent)
	id := r.ids.claim(a.id)
	a.id, a.renumbered = id, id != a.id
	return a
}

// item reads what nodes and attachments have in common.
func (r *reader) item(e *xmlfile.Element, parent *Node) *Node {
	return &Node{
		document: r.Document, class: r.classOf(e), className: e.Get("Class"), id: number(e.Get("Id"), RootID), source: e,
		nodeState: nodeState{parent: parent, fields: fieldsOf(e), disabled: isFalse(e.Get("Enable")), link: noLink},
	}
}

func fieldsOf(e *xmlfile.Element) fields {
	all := make(fields, 0, 16) // on the stack
	for name, text := range e.Attrs {
		if !isCommon(name) {
			all = append(all, field{name, text})
		}
	}
	return append(fields(nil), all...)
}

func number(text string, otherwise int) int {
	if n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 32); err == nil {
		return int(n)
	}
	return otherwise
}

func commentIn(node *xmlfile.Element) Comment {
	e := node.Child(commentElement)
	c := Comment{Text: e.Get("Text"), Background: e.Get("Background"), label: e.Get(labelAttribute), silenced: e.Get(silencedAttribute)}
	if c.Background == noColor {
		c.Background = ""
	}
	return c
}

func linkIn(e *xmlfile.Element) PrefabLink {
	return PrefabLink{Name: e.Get("PrefabName"), NodeID: number(e.Get("PrefabNodeId"), -1), Overridden: isTrue(e.Get("HasOwnPrefabData"))}
}

// classOf finds an element's class, or makes a stand-in that can hold what it holds.
func (r *reader) classOf(e *xmlfile.Element) *meta.Class {
	return r.workspace.classNamed(e.Get("Class"), e.Name != nodeElement, func() (names []string) {
		for _, c := range e.All(connectorElement) {
			names = append(names, c.Get("Identifier"))
		}
		return names
	})
}

// connectorOf names the connector that the nodes inside an element are in. As
// in behaviac, a name that the class lacks means its last connector.
func connectorOf(class *meta.Class, holder *xmlfile.Element) string {
	name := holder.Get("Identifier")
	switch {
	case holder.Name == States:
		return States
	case holder.Name == detachedElement && class == rootClass:
		return detachedElement
	case class.Connector(name) != nil:
		return name
	case len(class.Connectors) > 0:
		return class.Connectors[len(class.Connectors)-1].Name
	}
	return meta.Children
}
