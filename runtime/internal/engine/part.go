package engine

import (
	"fmt"
	"math"
	"strconv"

	"github.com/espalier-bt/espalier/runtime/internal/host"
	"github.com/espalier-bt/espalier/runtime/internal/saved"
)

// part is a piece of a node's state that snapshots and reloads must carry.
// Snapshots hold its name, which must never change.
type part struct {
	name   string
	unit   unit
	offset uintptr
	// matters, if set, says when it is worth carrying. Otherwise that is whenever it is not zero.
	matters func(*instance) bool
	// lapses is set on a moment that means nothing once it has passed.
	lapses bool

	// shape is that of a valueUnit, and worth returns what of such a value must be carried.
	shape *host.Shape
	worth func(*instance, host.Cell) host.Cell
	// optional is set on a value that is left out if it refers to what has no name.
	optional bool
}

type unit uint8

const (
	countUnit  unit = iota // an int64
	flagUnit               // a bool
	resultUnit             // a watch's last result
	timeUnit               // a reading of the clock
	frameUnit              // a frame's number
	valueUnit
)

const (
	chainedPart = "checks-ancestors"
	enteredPart = "entered"
)

func (n *node) addPart(p part) { n.parts = append(n.parts, p) }

func (n *node) isRunningIn(inst *instance) bool { return inst.isRunning(n) }

// mayRunIn allows for a node that runs as a step of a plan, which has its state elsewhere.
func (n *node) mayRunIn(inst *instance) bool { return n.planner != nil || inst.isRunning(n) }

// moment is a reading of a world's clock and frame counter.
type moment struct{ now, frame int64 }

func (w *World) moment() moment { return moment{int64(w.now), w.frame} }

func (m moment) origin(u unit) int64 {
	switch u {
	case timeUnit:
		return m.now
	case frameUnit:
		return m.frame
	}
	return 0
}

func (p part) count(inst *instance, at moment) int64 {
	if p.unit == flagUnit || p.unit == resultUnit {
		return int64(*slot[uint8](p.offset).in(inst))
	}
	if count := *slot[int64](p.offset).in(inst); count != math.MaxInt64 {
		return count - at.origin(p.unit)
	}
	return math.MaxInt64 // never, from whichever moment it is seen
}

func (p part) setCount(inst *instance, at moment, count int64) {
	if p.unit == flagUnit {
		*slot[bool](p.offset).in(inst) = count != 0
		return
	}
	if p.unit == resultUnit {
		*slot[Status](p.offset).in(inst) = Status(min(uint64(count), uint64(unknown)))
		return
	}
	origin := at.origin(p.unit)
	*slot[int64](p.offset).in(inst) = min(count, math.MaxInt64-origin) + origin
}

func (p part) cell(inst *instance) host.Cell { return p.shape.Cell(host.AddressOf(inst), p.offset) }

// addState carries the struct of a game's node. It is named by id, since a custom condition can bring several to one node.
func (l *life) addState(b *builder) {
	l.node.addPart(part{
		name: "state " + strconv.Itoa(b.source.ID), unit: valueUnit, shape: l.behavior.State, offset: l.state,
		worth: func(inst *instance, state host.Cell) host.Cell {
			if l.active != 0 && *l.active.in(inst) {
				return state
			}
			// Old arguments are never read again, and may point to what is long gone.
			state = state.Copy()
			for i, param := range l.behavior.Params {
				if l.args[i].isSet() {
					param.In(state.At).Zero()
				}
			}
			return state
		},
	})
}

// nodeNames tells the nodes of a program apart, even if ids repeat.
type nodeNames struct {
	ids   []saved.NodeID
	nodes map[saved.NodeID]*node
}

func (p *program) nameNodes() nodeNames {
	names, counts := nodeNames{nodes: map[saved.NodeID]*node{}}, map[int]int{}
	for _, n := range p.nodes {
		id := saved.NodeID(strconv.Itoa(n.place.ID))
		if counts[n.place.ID]++; counts[n.place.ID] > 1 {
			id = saved.NodeID(fmt.Sprintf("%s/%d", id, counts[n.place.ID]))
		}
		names.ids, names.nodes[id] = append(names.ids, id), n
	}
	return names
}

func (p *program) identity(n *node) saved.Identity {
	ids := p.names().ids
	identity := saved.Identity{ID: ids[n.index], Kind: n.kind}
	if n.parent != nil {
		identity.Parent = ids[n.parent.index]
	}
	return identity
}

// heir returns the node that can take over a saved node's state, wherever it now hangs, or nil.
func (p *program) heir(identity saved.Identity) *node {
	if n := p.names().nodes[identity.ID]; n != nil && n.kind == identity.Kind {
		return n
	}
	return nil
}
