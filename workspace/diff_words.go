package workspace

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
)

func (w diffWords) classTitle(n *Node) string {
	if n.class.Custom != nil || !n.known() {
		return n.class.Title
	}
	return w.translate(n.class.Title)
}

// title is what a node's card says.
func (w diffWords) title(n *Node) string {
	switch {
	case n.parent == nil:
		return w.classTitle(n)
	case n.isHollow():
		return cmp.Or(n.Label(), w.classTitle(n))
	}
	return cmp.Or(n.Label(), w.phrase(n.Settings()))
}

// subject names a node so that it can be found: Condition “hp < 30” #12, or “Wait 1.5 s” #13 if the card says the type.
func (w diffWords) subject(n *Node) string {
	class, title := w.classTitle(n), w.title(n)
	switch {
	case n.parent == nil:
		return w.in(diag.Say("the root"))
	case n.class == startClass:
		return w.in(diag.Say("the start"))
	case strings.HasPrefix(title, class+" "):
		class = "“" + title + "”"
	case title != class:
		class += " “" + title + "”"
	}
	if n.IsTransition() && n.Target() != nil {
		return w.in(diag.Say("%s from %s to %s", class, w.title(n.parent), w.title(n.Target())))
	}
	return fmt.Sprintf("%s #%d", class, n.id)
}

func prefabTitle(link PrefabLink) string {
	name, _ := cutSuffixFold(path.Base(slashed(link.Name)), treeSuffix)
	return name
}

// branch names a node with no twin, and counts those that have come or gone with it.
func (d *treeDiffer) branch(top *Node) diag.Text {
	var count func(n *Node) int
	count = func(n *Node) (below int) {
		for _, child := range n.children {
			if d.twins[child] == nil {
				below += 1 + count(child)
			}
		}
		return below
	}
	switch below := count(top); {
	case top.link.Name != "" && !top.link.samePrefab(top.parent.link):
		return diag.Say("an instance of the prefab %s, %s", prefabTitle(top.link), d.subject(top))
	case below == 1:
		return diag.Say("%s with 1 node below it", d.subject(top))
	case below > 1:
		return diag.Say("%s with %d nodes below it", d.subject(top), below)
	}
	return diag.Say("%s", d.subject(top))
}

func (w diffWords) withPlace(what diag.Text, n *Node) diag.Text {
	if n.IsState() || n.class == startClass || n.IsTransition() && n.Target() != nil {
		return what
	}
	return diag.Say("%s (%s)", what, w.place(n))
}

// place says what holds a node.
func (w diffWords) place(n *Node) diag.Text {
	holder := w.subject(n.parent)
	switch connector := n.parent.class.Connector(n.connector); {
	case n.IsDetached():
		return diag.Say("detached")
	case n.IsAttachment():
		return diag.Say("on %s", holder)
	case connector != nil && connector.Title != "":
		return diag.Say("as “%s” of %s", diag.Term(connector.Title), holder)
	case connector != nil && connector.Many && len(n.parent.ChildrenAt(n.connector)) > 1:
		return diag.Say("child %s under %s", w.turn(n), holder)
	}
	return diag.Say("under %s", holder)
}

// turn says where a node stands among its siblings.
func (diffWords) turn(n *Node) diag.Text {
	queue := slices.DeleteFunc(slices.Concat(n.parent.attachments, n.parent.children), func(other *Node) bool { return queueOf(other) != queueOf(n) })
	return diag.Say("%d of %d", slices.Index(queue, n)+1, len(queue))
}
