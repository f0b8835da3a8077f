package workspace

import (
	"math"
	"strconv"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/xmlfile"
)

// A detached branch is a child of the root in a connector of its own, and is
// always disabled: so renames reach it, while checks and exports pass it over.
// behaviac has nothing like it, and its files hold it in an element of ours.
const (
	detachedElement = "Detached"
	detachedX       = "DetachedX"
	detachedY       = "DetachedY"
	detachedOff     = "DetachedOff"
)

// A canvasSpot is where a detached branch was put down.
type canvasSpot struct{ x, y int }

// IsDetached reports whether the node is the top of a branch that hangs on nothing.
// Such a branch is saved, but neither checked nor exported. [Apart] makes one.
func (n *Node) IsDetached() bool { return n.connector == detachedElement }

// Detached lists the tops of the detached branches.
func (d *Document) Detached() []*Node { return d.root.ChildrenAt(detachedElement) }

func (d *Document) placeApart(n *Node, at Place) (Landing, error) {
	if d.machine {
		return Landing{}, diag.Say("a state machine holds only states")
	}
	whole := func(v float64) int { return int(math.Round(max(math.MinInt32, min(v, math.MaxInt32)))) }
	return Landing{Parent: d.root, Connector: detachedElement, Index: len(without(d.Detached(), n)), spot: canvasSpot{whole(at.X), whole(at.Y)}}, nil
}

// switchedOff reports whether the designer has disabled the node, which being detached does not count as.
func (n *Node) switchedOff() bool { return n.keptOff || n.disabled && !n.IsDetached() }

// settle switches a node off as it is detached, and back to what it was as it is connected again.
func (n *Node) settle(landing Landing) {
	if apart := landing.Connector == detachedElement; apart || n.IsDetached() {
		off := n.switchedOff()
		n.disabled, n.keptOff, n.spot = apart || off, apart && off, landing.spot
	}
}

func spotIn(e *xmlfile.Element) canvasSpot {
	return canvasSpot{number(e.Get(detachedX), 0), number(e.Get(detachedY), 0)}
}

func writeSpot(e *xmlfile.Element, n *Node) {
	if n.keptOff {
		setSorted(e, detachedOff, "true")
	} else {
		e.Remove(detachedOff)
	}
	switch {
	case n.spot == spotIn(e):
	case n.IsDetached():
		setSorted(e, detachedX, strconv.Itoa(n.spot.x))
		setSorted(e, detachedY, strconv.Itoa(n.spot.y))
	default:
		e.Remove(detachedX)
		e.Remove(detachedY)
	}
}
