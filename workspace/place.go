package workspace

import (
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// Where says how a node is to stand to another.
type Where uint8

// The ways to place a node.
const (
	AsChild  Where = iota // last in a connector of the target
	Before                // the target's sibling
	After                 // the target's sibling
	AsParent              // in the target's place, with the target as its child
	Apart                 // detached: in the target's tree, but hanging on nothing
)

// Place is where a designer drops a node.
type Place struct {
	Target *Node
	Where  Where
	// Connector, with AsChild, picks the target's connector. Empty means the most fitting one.
	Connector string
	// X and Y are where on the canvas a detached branch or a pasted state goes.
	X, Y float64
}

// Landing is where a dropped node ends up.
type Landing struct {
	Parent    *Node
	Connector string
	// Index counts the connector's children, not counting a node that is being moved.
	Index int
	// Wrapper, if set, is the class of a node that is added between Parent and the dropped one.
	Wrapper *meta.Class

	spot canvasSpot
}

// PlaceNew says where [Document.Insert] would put a node of the class, or why it would refuse.
func (d *Document) PlaceNew(class *meta.Class, at Place) (Landing, error) {
	class = d.current(class)
	if err := d.Allows(class); err != nil {
		return Landing{}, err
	}
	return d.place(&Node{class: class}, at)
}

// PlaceMoved says where [Document.Move] would put the node, or why it would refuse.
func (d *Document) PlaceMoved(n *Node, at Place) (Landing, error) {
	switch {
	case !d.Holds(n):
		return Landing{}, diag.Say("the node is not in the tree %s", d.name)
	case n == d.root:
		return Landing{}, diag.Say("the root cannot be moved")
	case n.Contains(at.Target):
		return Landing{}, diag.Say("a node cannot be moved into itself")
	}
	return d.place(n, at)
}

// Allows says why the document can hold no new node or attachment of the
// class, or returns nil. A palette hides the classes that it refuses.
func (d *Document) Allows(class *meta.Class) error {
	switch settings := d.workspace.settings; {
	case class == nil || class.Hidden:
		return diag.Say("this kind of node cannot be added")
	case class.Extension && !settings.Extended():
		return beyondBehaviac(class.Title, settings.Language)
	case !d.machine && (class.Family == meta.States || class.Family == meta.Transitions):
		return diag.Say("%s belongs in a state machine", diag.Term(class.Title))
	case d.machine && class.Family != meta.States && !class.IsAttachment():
		return diag.Say("a state machine holds only states")
	}
	return d.suitsAgent(class)
}

func beyondBehaviac(title, language string) diag.Text {
	return diag.Say("behaviac's runtimes cannot run %s, and this workspace's language is %s", diag.Term(title), language)
}

// place finds the landing of n, which is either in the tree or stands for a new node.
func (d *Document) place(n *Node, at Place) (Landing, error) {
	switch {
	case !d.Holds(at.Target):
		return Landing{}, diag.Say("the node is not in the tree %s", d.name)
	case n.IsAttachment() || at.Target.IsAttachment():
		return Landing{}, diag.Say("an attachment hangs on a node, and has no place among the children")
	case d.machine && n.class.Family == meta.States:
		return Landing{Parent: d.root, Connector: States, Index: len(without(d.States(), n))}, nil
	case at.Where == Apart:
		return d.placeApart(n, at)
	case at.Where == AsChild:
		return placeChild(n, at.Target, at.Connector)
	case at.Target == d.root:
		return Landing{}, diag.Say("nothing can stand beside or above the root")
	case at.Target.IsDetached() && at.Where != AsParent:
		return Landing{}, diag.Say("a detached branch has no siblings")
	case at.Where == AsParent:
		return placeParent(n, at.Target)
	}
	return placeSibling(n, at.Target, at.Where)
}

func placeChild(n, parent *Node, connector string) (Landing, error) {
	candidates := preferredConnectors(parent.class, n.class)
	if connector != "" {
		candidates = slices.DeleteFunc(candidates, func(c *meta.Connector) bool { return c.Name != connector })
	}
	var refusal error = diag.Say("%s takes no children", diag.Term(parent.class.Title))
	for i, c := range candidates {
		landing, err := land(n, parent, c, len(without(parent.ChildrenAt(c.Name), n)), nil)
		if err == nil {
			return landing, nil
		}
		if i == 0 {
			refusal = err
		}
	}
	return Landing{}, refusal
}

// preferredConnectors orders a class's connectors by how likely a child is meant
// for them. Where there are several, the first is for a test: it comes last for
// a child that is no condition, and for any child if it is optional.
func preferredConnectors(parent, child *meta.Class) []*meta.Connector {
	all := slices.Clone(parent.Connectors)
	if len(all) > 1 && (child.Family != meta.Conditions || all[0].Min == 0) {
		all = append(all[1:], all[0])
	}
	return all
}

func placeSibling(n, target *Node, where Where) (Landing, error) {
	parent := target.parent
	connector := parent.class.Connector(target.connector)
	if connector == nil {
		return Landing{}, diag.Say("%s takes no children", diag.Term(parent.class.Title))
	}
	index, step := slices.Index(without(parent.ChildrenAt(connector.Name), n), target), -1
	if where == After {
		index, step = index+1, 1
	}
	landing, err := land(n, parent, connector, index, nil)
	if err == nil || connector.Many {
		return landing, err
	}
	if next := parent.rank(connector.Name) + step; next >= 0 && next < len(parent.class.Connectors) {
		if landing, err := land(n, parent, parent.class.Connectors[next], 0, nil); err == nil {
			return landing, nil
		}
	}
	if isWrapper(parent) {
		return placeSibling(n, parent, where)
	}
	return Landing{}, err
}

func isWrapper(n *Node) bool {
	if n.parent == nil {
		return false
	}
	connector := n.parent.class.Connector(n.connector)
	return connector != nil && connector.Wrapper == n.class.Name
}

func placeParent(n, target *Node) (Landing, error) {
	parent := target.parent
	connector := parent.class.Connector(target.connector)
	if connector == nil && !target.IsDetached() {
		return Landing{}, diag.Say("%s takes no children", diag.Term(parent.class.Title))
	}
	if _, err := placeChild(target, &Node{class: n.class, nodeState: nodeState{children: n.children}}, ""); err != nil {
		return Landing{}, err
	}
	index := slices.Index(without(parent.ChildrenAt(target.connector), n), target)
	if target.IsDetached() {
		return Landing{Parent: parent, Connector: detachedElement, Index: index, spot: target.spot}, nil
	}
	return land(n, parent, connector, index, target)
}

// land checks that n fits one connector, which leaving, if set, is about to leave.
func land(n, parent *Node, connector *meta.Connector, index int, leaving *Node) (Landing, error) {
	landing := Landing{Parent: parent, Connector: connector.Name, Index: index}
	class := n.class
	if connector.Wrapper != "" && connector.Wrapper != class.Name && class.Parent == "" {
		class = meta.ClassNamed(connector.Wrapper)
		landing.Wrapper = class
	}
	others := without(without(parent.ChildrenAt(connector.Name), n), leaving)
	switch {
	case parent.isHollow():
		return Landing{}, diag.Say("this node cannot be changed while its prefab %s is missing", parent.link.Name)
	case !connector.Many && len(others) > 0:
		return Landing{}, diag.Say("%s has no room for another child", diag.Term(parent.class.Title))
	case parent.class == taskClass && len(others) > 0 && (!isPlanMethod(class) || !isPlanMethod(others[0].class)):
		return Landing{}, diag.Say("a Task holds either one node, or only Methods")
	}
	if err := fitsConnector(class, parent.class, connector); err != nil {
		return Landing{}, err
	}
	if test := enclosingTest(parent); test != nil && !slices.Contains(test.Accepts, class.Role()) {
		return Landing{}, diag.Say("%s cannot be part of a condition", diag.Term(class.Title))
	}
	return landing, nil
}

// fitsConnector says why the catalog does not let a class stand in a connector.
func fitsConnector(class, parent *meta.Class, connector *meta.Connector) error {
	switch {
	case class.Family == meta.States || class == rootClass:
		return diag.Say("%s cannot be a child of %s", diag.Term(class.Title), diag.Term(parent.Title))
	case class.Parent != "" && class.Parent != parent.Name:
		return diag.Say("%s must be directly under %s", diag.Term(class.Title), diag.Term(meta.ClassNamed(class.Parent).Title))
	case connector.Wrapper != "" && connector.Wrapper != class.Name:
		return diag.Say("each child of %s must be a %s", diag.Term(parent.Title), diag.Term(meta.ClassNamed(connector.Wrapper).Title))
	case connector.Accepts != nil && !slices.Contains(connector.Accepts, class.Role()):
		return diag.Say("%s cannot stand in this place of %s", diag.Term(class.Title), diag.Term(parent.Title))
	}
	return nil
}

// enclosingTest returns the custom condition connector that n lies in, at any depth, or nil.
func enclosingTest(n *Node) *meta.Connector {
	for ; n.parent != nil; n = n.parent {
		if n.connector == meta.CustomCondition {
			return n.parent.class.Connector(n.connector)
		}
	}
	return nil
}
