package workspace

import (
	"fmt"
	"slices"
	"strings"
)

// twins leads from a node of either of two versions to the same node in the other.
type twins map[*Node]*Node

// pairNodes finds which nodes of two versions are the same. Ids decide where the files hold them.
// Then come what a node stands for in a prefab, and what it says, since cutting and pasting gives new ids.
func pairNodes(old, now *Document) twins {
	t := twins{}
	t.join(old.root, now.root)
	if old.Start() != nil && now.Start() != nil {
		t.join(old.Start(), now.Start())
	}
	t.pairByID(old, now, func(a, b *Node) bool {
		return hasLastingID(a) && hasLastingID(b) && a.class.Name == b.class.Name && !a.IsAttachment()
	})
	for paired := 0; paired < len(t); {
		paired = len(t)
		for n := range old.root.All() {
			if twin := t[n]; twin != nil {
				t.pairBelow(n, twin)
			}
		}
		t.pairByID(old, now, t.isSameElsewhere)
		if paired == len(t) {
			t.pairStrays(old, now)
		}
	}
	return t
}

func (t twins) join(a, b *Node) { t[a], t[b] = b, a }

// hasLastingID reports whether a node has the same id each time that its file is read.
func hasLastingID(n *Node) bool {
	return !n.renumbered && (n.parent.link.Name == "" || n.link.Name == "" && !n.IsAttachment() || n.link.Overridden)
}

func (t twins) pairByID(old, now *Document, fit func(a, b *Node) bool) {
	for a := range old.root.All() {
		if b := now.Node(a.id); b != nil && t[a] == nil && t[b] == nil && a.IsAttachment() == b.IsAttachment() && fit(a, b) {
			t.join(a, b)
		}
	}
}

// isSameElsewhere judges two nodes with one id. behaviac's designer gives a deleted node's id to the next new
// one, so a node of another class is the same only if it has kept its parent or a child.
func (t twins) isSameElsewhere(a, b *Node) bool {
	switch {
	case !hasLastingID(a) || !hasLastingID(b):
		return a.class.Name == b.class.Name && nodeSays(a) == nodeSays(b) && a.link.key() == b.link.key() && t[a.parent] != nil && t[b.parent] != nil
	case a.class.Name == b.class.Name:
		return true
	}
	return t[a.parent] == b.parent && a.class.Flag == b.class.Flag ||
		slices.ContainsFunc(a.children, func(child *Node) bool { return t[child] != nil && t[child].parent == b })
}

// pairBelow pairs what two twins hold, by ever weaker likenesses. An empty key is like no other.
func (t twins) pairBelow(a, b *Node) {
	original := func(n *Node) string {
		if n.link.Name == "" {
			return ""
		}
		return fmt.Sprint(n.link.key(), n.class.Name)
	}
	withID := func(key func(*Node) string) func(*Node) string {
		return func(n *Node) string {
			if key(n) == "" {
				return ""
			}
			return fmt.Sprint(n.id, key(n))
		}
	}
	className := func(n *Node) string { return n.class.Name }
	lacking := func(key func(*Node) string) func(*Node) string { // a lasting id on both sides has the last word
		return func(n *Node) string {
			if other := t[n.parent].document.Node(n.id); other != nil && t[other] == nil && hasLastingID(n) && hasLastingID(other) && other.class.Name == n.class.Name {
				return ""
			}
			return key(n)
		}
	}
	t.pairAlike(a.children, b.children, withID(original), original)
	t.pairAlike(a.attachments, b.attachments, withID(nodeSays), lacking(nodeSays), withID(className))
	if a.follows || b.follows || slices.ContainsFunc(slices.Concat(a.attachments, b.attachments), func(n *Node) bool { return !hasLastingID(n) }) {
		t.pairAlike(a.attachments, b.attachments, className)
	}
	t.pairAlike(a.children, b.children, lacking(branchSays))
}

// pairAlike pairs, in order, the single nodes of two lists that have the same key.
func (t twins) pairAlike(old, now []*Node, keys ...func(*Node) string) {
	paired := func(n *Node) bool { return t[n] != nil }
	for _, key := range keys {
		if old, now = slices.DeleteFunc(slices.Clone(old), paired), slices.DeleteFunc(slices.Clone(now), paired); len(old) == 0 || len(now) == 0 {
			return
		}
		waiting := groupedBy(old, key)
		for _, b := range now {
			if k := key(b); k != "" && len(waiting[k]) > 0 {
				t.join(waiting[k][0], b)
				waiting[k] = waiting[k][1:]
			}
		}
	}
}

// pairStrays pairs a branch that is gone with one that is new, if they alone say the same.
func (t twins) pairStrays(old, now *Document) {
	strays := func(d *Document) (tops []*Node) {
		for n := range d.root.All() {
			if t[n] == nil && t[n.parent] != nil && !t.isLent(n) && !n.IsTransition() {
				tops = append(tops, n)
			}
		}
		return tops
	}
	came := groupedBy(strays(now), branchSays)
	for says, gone := range groupedBy(strays(old), branchSays) {
		if len(gone) == 1 && len(came[says]) == 1 {
			t.join(gone[0], came[says][0])
		}
	}
}

// isLent reports whether a node with no twin is only missing in the other version because that leaves it to a prefab.
func (t twins) isLent(n *Node) bool {
	if n.parent.link.Name == "" || n.link.Name == "" && !n.IsAttachment() {
		return false
	}
	holder := n.parent
	for ; t[holder] == nil; holder = holder.parent {
		if holder.link.Name == "" {
			return false
		}
	}
	other := t[holder]
	return other.link.Name != "" && !other.link.Overridden &&
		(!n.parent.link.Overridden && !holder.link.Overridden || other.isHollow() && (n.IsAttachment() || n.link.samePrefab(n.parent.link)))
}

func groupedBy(nodes []*Node, key func(*Node) string) map[string][]*Node {
	groups := map[string][]*Node{}
	for _, n := range nodes {
		k := key(n)
		groups[k] = append(groups[k], n)
	}
	return groups
}

// nodeSays is equal for nodes of the same class and settings.
func nodeSays(n *Node) string {
	says := []string{n.class.Name}
	for _, f := range n.fields {
		if known := n.class.Field(f.name); (known == nil || f.text != known.Default) && f.name != xField && f.name != yField {
			says = append(says, f.name+"="+f.text)
		}
	}
	slices.Sort(says[1:])
	return strings.Join(says, "\x00")
}

func branchSays(top *Node) string {
	var says strings.Builder
	for n := range top.All() {
		fmt.Fprint(&says, nodeSays(n), n.link.key(), len(n.attachments), len(n.children), "\n")
	}
	return says.String()
}
