package workspace

import (
	"iter"
	"slices"
	"strconv"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/xmlfile"
)

const (
	// RootID is the id of every document's root.
	RootID = -1
	// States is the connector in which a machine's root holds its states.
	States = "FSMNodes"
)

var (
	rootClass  = meta.ClassNamed("Behavior")
	startClass = meta.ClassNamed("StartCondition")
	taskClass  = meta.ClassNamed("Task")
)

// Node is a node, a state or an attachment. It changes only through the
// commands of its [Document], and stays the same Node through undo and redo.
// The slices that its methods return must not be changed.
type Node struct {
	document *Document
	class    *meta.Class
	id       int
	// className is the class as a file wrote it, or will write it.
	className string
	source    *xmlfile.Element // nil unless the node was read from this document's file
	nodeState
}

// nodeState is all that a command can change. Its slices are replaced, never
// written to, so that a copy of it is a snapshot.
type nodeState struct {
	parent      *Node
	connector   string
	children    []*Node // in connector order
	attachments []*Node
	fields      fields
	disabled    bool
	comment     Comment
	link        PrefabLink
	spot        canvasSpot // of a detached branch
	keptOff     bool       // a detached branch stays disabled when it is connected again

	// follows is set while the node takes its content from its prefab.
	follows bool
	// commented is set once the comment is the node's own, and so must be saved.
	commented bool
	// renumbered is set while the id is not the one in the file, which is kept.
	renumbered bool
}

// Comment is a designer's note on a node.
type Comment struct {
	Text string
	// Background is one of [Backgrounds], or empty for none.
	Background string

	label    string // see [Node.Label]
	silenced string // see [Node.Silences]
}

// Backgrounds lists the colours that a comment can have.
func Backgrounds() []string {
	return []string{"Gray", "DarkGray", "BlueGray", "LightViolet", "Blue", "Red", "Green", "Violet", "Orange"}
}

// PrefabLink ties a node of an instance to its original.
type PrefabLink struct {
	// Name is the prefab's path from the source folder; empty if the node is in no instance.
	Name   string
	NodeID int
	// Overridden is set if the node was changed here and no longer follows the prefab.
	Overridden bool
}

var noLink = PrefabLink{NodeID: -1}

// fields holds the text of a node's attributes, known to the catalog or not.
type fields []field

type field struct{ name, text string }

func (f fields) lookup(name string) (string, bool) {
	for i := range f {
		if f[i].name == name {
			return f[i].text, true
		}
	}
	return "", false
}

func (f fields) without(name string) fields {
	return slices.DeleteFunc(slices.Clone(f), func(old field) bool { return old.name == name })
}

func (f fields) with(name, text string) fields { return append(f.without(name), field{name, text}) }

// Document returns the document that the node belongs to.
func (n *Node) Document() *Document { return n.document }

// ID returns the node's id, which is unique in its document.
func (n *Node) ID() int { return n.id }

// Class returns the node's catalog entry. For a class that is not known it
// is a stand-in with a name and connectors, and no fields.
func (n *Node) Class() *meta.Class { return n.class }

// known reports whether the node's class is in the catalog or the meta.
func (n *Node) known() bool { return n.class.Custom != nil || meta.ClassNamed(n.class.Name) == n.class }

// IsAttachment reports whether the node hangs on its parent rather than being its child.
func (n *Node) IsAttachment() bool { return n.class.IsAttachment() }

// IsState reports whether the node is a state of a machine.
func (n *Node) IsState() bool { return n.connector == States }

// Parent returns the node that holds this child or attachment; nil for the root.
func (n *Node) Parent() *Node { return n.parent }

// Connector returns the name of the parent's connector that holds the node.
func (n *Node) Connector() string { return n.connector }

// Children lists the children in connector order. A machine's root has its states, and a tree's its detached branches last.
func (n *Node) Children() []*Node { return n.children }

// ChildrenAt lists the children in one connector.
func (n *Node) ChildrenAt(connector string) []*Node {
	start := slices.IndexFunc(n.children, func(child *Node) bool { return child.connector == connector })
	if start < 0 {
		return nil
	}
	end := start
	for end < len(n.children) && n.children[end].connector == connector {
		end++
	}
	return n.children[start:end:end]
}

// Attachments lists the preconditions, guards, services, effectors, events and transitions.
func (n *Node) Attachments() []*Node { return n.attachments }

// Enabled reports whether the node itself is switched on. A disabled node and
// all below it are saved, but neither checked nor exported.
func (n *Node) Enabled() bool { return !n.disabled }

// Comment returns the node's comment.
func (n *Node) Comment() Comment {
	return Comment{Text: n.comment.Text, Background: n.comment.Background}
}

// Prefab returns the node's link to a prefab.
func (n *Node) Prefab() PrefabLink { return n.link }

// Line returns the node's line in the file as it was read; for a node that was
// not in the file, that of its nearest ancestor that was.
func (n *Node) Line() int {
	for ; n != nil; n = n.parent {
		if n.source != nil {
			return n.source.Line
		}
	}
	return 0
}

// All yields the node and all below it in pre-order, a node before its attachments.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, list := range [...][]*Node{n.attachments, n.children} {
		for _, below := range list {
			if !below.walk(yield) {
				return false
			}
		}
	}
	return true
}

// Contains reports whether other is the node or lies below it.
func (n *Node) Contains(other *Node) bool {
	for ; other != nil; other = other.parent {
		if other == n {
			return true
		}
	}
	return false
}

// Position returns where a state, the root of a machine or a detached branch stands on the canvas.
func (n *Node) Position() (x, y float64) {
	if n.IsDetached() {
		return float64(n.spot.x), float64(n.spot.y)
	}
	from := n.fields
	if n == n.document.root {
		from = n.document.rootPosition
	}
	number := func(name string) float64 {
		text, _ := from.lookup(name)
		value, err := meta.ParseValue(meta.Primitive(meta.KindFloat64), text)
		if err != nil {
			return 0
		}
		return value.Float()
	}
	return number(xField), number(yField)
}

// Target returns the state that a transition leads to, or nil.
func (n *Node) Target() *Node {
	text, _ := n.fields.lookup(targetField)
	if id, err := strconv.Atoi(text); err == nil {
		if state := n.document.Node(id); state != nil && state.IsState() {
			return state
		}
	}
	return nil
}

// rank is the place of a connector among those of the node.
func (n *Node) rank(connector string) int {
	if i := slices.IndexFunc(n.class.Connectors, func(c *meta.Connector) bool { return c.Name == connector }); i >= 0 {
		return i
	}
	return len(n.class.Connectors)
}

// withChild returns the children with one more, at an index within its connector.
func (n *Node) withChild(child *Node, index int) []*Node {
	rank := n.rank(child.connector)
	start := 0
	for start < len(n.children) && n.rank(n.children[start].connector) < rank {
		start++
	}
	at := start + min(index, len(n.ChildrenAt(child.connector)))
	return slices.Insert(slices.Clone(n.children), at, child)
}

func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(slices.Clone(list), func(other T) bool { return other == item })
}
