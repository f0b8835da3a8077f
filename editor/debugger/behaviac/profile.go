package behaviac

import (
	"strconv"
	"time"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
)

const maxProfiled = 100_000

// A profile places the game's times. They name no agent, include the children's,
// and name a subtree's nodes as if they were the main tree's.
type profile struct {
	costs   map[runtime.Place]debugger.Cost
	changed bool
	// last is the node that has just exited, or the parent of the one just timed. It is one of agent's, if that is known.
	last  *visit
	agent *agent
	// latest holds the last visit to each node, by the profiler's name for it.
	latest map[runtime.Place]*visit
}

func (p *profile) entered(v *visit) {
	if p.latest == nil || len(p.latest) == maxProfiled {
		p.latest = map[runtime.Place]*visit{}
	}
	p.latest[runtime.Place{Tree: v.top().Tree, Node: v.Node, Class: v.Class}] = v
}

func (p *profile) find(named runtime.Place) *visit {
	for v := p.last; v != nil; v = v.parent {
		if v.Node == named.Node && v.Class == named.Class {
			return v
		}
	}
	p.agent = nil
	return p.latest[named]
}

// timed reads NODE MICROSECONDS.
func (r *reader) timed(body string) bool {
	node, number := cutLast(body, " ")
	tree, class, id, ok := parseNode(node)
	microseconds, err := strconv.ParseUint(number, 10, 32)
	if !ok || err != nil {
		return false
	}
	p := &r.profile
	named, _ := r.trees.place(tree, class, id)
	v := p.find(named)
	if v == nil {
		return true // it never got past its preconditions
	}
	whole := time.Duration(microseconds) * time.Microsecond
	own := max(0, whole-v.below)
	if v.below, p.last = 0, v.parent; v.parent != nil {
		v.parent.below += whole
	}
	p.add(v.Place, own)
	if p.agent == r.watched || len(r.agents) == 1 {
		r.charge(v.Place, own)
	}
	return true
}

func (p *profile) add(place runtime.Place, own time.Duration) {
	if p.costs == nil {
		p.costs = map[runtime.Place]debugger.Cost{}
	}
	if cost, known := p.costs[place]; known || len(p.costs) < maxProfiled {
		p.costs[place], p.changed = debugger.Cost{Runs: cost.Runs + 1, Nanoseconds: cost.Nanoseconds + int64(own)}, true
	}
}

// charge puts a time on the exit that it follows, or else notes that the node has run on.
func (r *reader) charge(place runtime.Place, own time.Duration) {
	last := func() *record.Event { return &r.frame.Events[len(r.frame.Events)-1] }
	if len(r.frame.Events) == 0 || last().Kind != runtime.Exited || last().Place != place {
		r.note(r.watched, runtime.Trace{Kind: runtime.Ran, Place: place, Status: runtime.Running})
	}
	last().Took, r.fresh = own, true
}
