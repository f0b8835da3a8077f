package workspace

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/xmlfile"
)

// treeElements are those that say what a tree does.
var treeElements = []string{nodeElement, attachmentElement, connectorElement, States, localsElement, localElement}

// unread reports the elements inside a node that reading has passed over, although they were meant to change
// what it does. Any other, such as a fork's own, is kept in silence.
func (c *checker) unread(n *Node) {
	if n.source == nil || n.follows {
		return
	}
	for _, e := range n.source.Children {
		switch {
		case e.Name == localsElement:
			c.unreadLocals(n, e)
		case isHolder(e):
			c.unreadIn(n, e, nodeElement)
		case e.Name != nodeElement && e.Name != attachmentElement && e.Name != oldEventElement:
			c.passedOver(n, e)
		}
	}
	if n == c.document.root {
		for _, f := range c.document.rootPosition {
			if _, err := meta.ParseValue(meta.Float, f.text); err != nil && (f.name == xField || f.name == yField) {
				c.warn(n, "bad-value", f.name, diag.Because(err))
			}
		}
	}
}

func (c *checker) unreadLocals(n *Node, list *xmlfile.Element) {
	if n == c.document.root && list == n.source.Child(localsElement) {
		c.unreadIn(n, list, localElement)
	} else if len(list.Children) > 0 {
		c.warn(n, "unread-element", "", diag.Say("these locals are ignored; only the root's first <%s> is read", localsElement))
	}
}

func (c *checker) unreadIn(n *Node, holder *xmlfile.Element, expected string) {
	for _, e := range holder.Children {
		if e.Name != expected {
			c.passedOver(n, e)
		}
	}
}

func (c *checker) passedOver(n *Node, e *xmlfile.Element) {
	at := slices.IndexFunc(treeElements, func(name string) bool { return strings.EqualFold(name, e.Name) })
	switch {
	case strings.EqualFold(e.Name, "property"):
		c.fail(n, "unread-element", "", diag.Say("<%s> is from an export or another tool's dialect; in a source tree a field is an attribute of its node", e.Name))
	case at >= 0 && treeElements[at] != e.Name:
		c.fail(n, "unread-element", "", diag.Say("the element <%s> is not read; it is spelt <%s>", e.Name, treeElements[at]))
	case at >= 0:
		c.fail(n, "unread-element", "", diag.Say("the element <%s> on line %d is out of place, and is not read", e.Name, e.Line))
	}
}
