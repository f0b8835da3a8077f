package workspace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
)

// A treeDiffer lists the differences of two documents whose nodes have been paired, in the order of the newer.
type treeDiffer struct {
	diffWords
	twins twins
	// reordered holds the new nodes that have changed places with their siblings.
	reordered  map[*Node]bool
	rearranged []*Node
	found      []Difference
}

func (d *treeDiffer) compare(old, now *Document) {
	for _, local := range d.compareLists(outlineOfLocals(old), outlineOfLocals(now), "") {
		local.Old, local.New = old.root, now.root
		d.found = append(d.found, local)
	}
	d.visit(now.root, false)
	if len(d.rearranged) > 0 {
		const most = 5
		var names []string
		for _, n := range d.rearranged[:min(most, len(d.rearranged))] {
			names = append(names, d.title(n))
		}
		if len(d.rearranged) > most {
			names = append(names, "…")
		}
		first := d.rearranged[0]
		d.report(Rearranged, d.twins[first], first, diag.Say("Rearranged on the canvas: %s", strings.Join(names, ", ")))
	}
}

func (d *treeDiffer) report(kind DifferenceKind, old, now *Node, text diag.Text, values ...ChangedValue) {
	d.found = append(d.found, Difference{Kind: kind, Old: old, New: now, Text: d.in(text), Values: values})
}

// visit goes through the newer version. told is set if the node's parent is part of an added branch.
func (d *treeDiffer) visit(n *Node, told bool) {
	switch old := d.twins[n]; {
	case old != nil:
		told = false
		d.compareTwins(old, n)
		d.findRemoved(old)
	case d.twins.isLent(n):
		if told = false; n.link.Overridden {
			d.report(Changed, nil, n, diag.Say("Overrode %s of the prefab %s", d.subject(n), prefabTitle(n.link)))
		} else {
			d.compareLentComment(nil, n)
		}
	case !told || n.IsTransition():
		told = true
		d.report(Added, nil, n, diag.Say("Added %s", d.withPlace(d.branch(n), n)))
	}
	for _, below := range slices.Concat(n.attachments, n.children) {
		d.visit(below, told)
	}
}

// findRemoved reports the branches that an old node has lost.
func (d *treeDiffer) findRemoved(old *Node) {
	for _, n := range slices.Concat(old.attachments, old.children) {
		switch {
		case d.twins[n] != nil:
		case !d.twins.isLent(n):
			d.report(Removed, n, nil, diag.Say("Removed %s", d.withPlace(d.branch(n), n)))
		default:
			if n.link.Overridden {
				d.report(Changed, n, nil, diag.Say("Reverted %s to the prefab %s", d.subject(n), prefabTitle(n.link)))
			} else {
				d.compareLentComment(n, nil)
			}
			d.findRemoved(n)
		}
	}
}

// compareLentComment reports the comment of a node that only one file holds, since a comment does not override.
func (d *treeDiffer) compareLentComment(old, now *Node) {
	n := cmp.Or(old, now)
	if !n.isHollow() || strings.HasPrefix(n.comment.Text, "Prefab[") { // behaviac's mark on an instance
		return
	}
	values := d.changedComment(Comment{}, n.comment)
	if now == nil {
		values = d.changedComment(n.comment, Comment{})
	}
	if len(values) > 0 {
		d.report(Changed, old, now, diag.Say("Changed %s", d.subject(n)), values...)
	}
}

func (d *treeDiffer) compareTwins(old, n *Node) {
	if !old.follows || !n.follows { // else their order is the prefab's business
		d.findReordered(old.attachments, n.attachments)
		d.findReordered(old.children, n.children)
	}
	if n.parent != nil && (d.twins[old.parent] != n.parent || d.changedConnector(old, n)) {
		d.report(Moved, old, n, diag.Say("Moved %s", d.subject(n)), d.value(d.in(diag.Say("Place")), d.in(d.place(old)), d.in(d.place(n))))
	} else if d.reordered[n] && !liesAnywhere(n) {
		d.report(Moved, old, n, diag.Say("Moved %s", d.subject(n)), d.value(d.in(diag.Say("Order")), d.in(d.turn(old)), d.in(d.turn(n))))
	}
	if values := d.changedValues(old, n); len(values) > 0 {
		d.report(Changed, old, n, diag.Say("Changed %s", d.subject(n)), values...)
	}
	oldX, oldY := old.Position()
	if x, y := n.Position(); (x != oldX || y != oldY || d.reordered[n] && liesAnywhere(n)) && old.connector == n.connector {
		d.rearranged = append(d.rearranged, n)
	}
}

// changedConnector overlooks a connector that went with its parent's class.
func (d *treeDiffer) changedConnector(old, n *Node) bool {
	return old.connector != n.connector && old.parent.class.Name == n.parent.class.Name
}

// liesAnywhere reports whether a node has a position on the canvas, and no turn.
func liesAnywhere(n *Node) bool { return n.IsState() || n.IsDetached() }

// queueOf names the list in which a node has its turn.
func queueOf(n *Node) string {
	if n.IsAttachment() {
		return "@" + n.class.Flag
	}
	return n.connector
}

// findReordered marks the fewest siblings whose moving explains the new order.
func (d *treeDiffer) findReordered(old, now []*Node) {
	if len(now) < 2 {
		return
	}
	was := make(map[*Node]int, len(old))
	for i, n := range old {
		was[d.twins[n]] = i
	}
	for queue, nodes := range groupedBy(now, queueOf) {
		var stayed []*Node
		var places []int
		for _, n := range nodes {
			if at, here := was[n]; here && queueOf(old[at]) == queue {
				stayed, places = append(stayed, n), append(places, at)
			}
		}
		for _, i := range outOfOrder(places) {
			d.reordered[stayed[i]] = true
		}
	}
}
