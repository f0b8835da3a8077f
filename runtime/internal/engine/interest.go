package engine

import (
	"slices"
	"strconv"

	"github.com/espalier-bt/espalier/meta"
)

// interest says when something must be looked at before a tick.
type interest struct {
	// keys are those whose writing matters.
	keys keySet
	// polled means every tick, and serves that there are services.
	polled, serves bool
}

func (i interest) and(other interest) interest {
	return interest{i.keys | other.keys, i.polled || other.polled, i.serves || other.serves}
}

func (i interest) meets(other interest) bool {
	return i.keys&other.keys != 0 || i.polled && other.polled || i.serves && other.serves
}

// traits sums up a program for those that run it as a subtree.
type traits struct {
	// live is the interest of all its nodes, and watched that of the guards and conditions that can abort to their right.
	live, watched interest
	// owes is set if it can owe game code a call, and shares if it touches what is not its agent's alone.
	owes, shares bool
}

// unknownTraits are those of a tree whose name is only known in the tick.
var unknownTraits = traits{interest{allKeys, true, true}, interest{allKeys, true, false}, true, true}

func (t traits) and(other traits) traits {
	return traits{t.live.and(other.live), t.watched.and(other.watched), t.owes || other.owes, t.shares || other.shares}
}

// traitsOf includes the trees that a program names, once all are compiled. p is nil for an unknown tree.
func (b *batch) traitsOf(p *program) traits {
	if p == nil {
		return unknownTraits
	}
	all, known := b.traits[p]
	if !known {
		for _, needed := range p.withNeeds() {
			all = all.and(needed.own)
		}
		b.traits[p] = all
	}
	return all
}

// ownTraits leaves out the node's descendants and its subtree.
func (n *node) ownTraits() (t traits) {
	t.owes = n.debt != nil
	if n.reference != nil && n.reference.program == nil {
		t = unknownTraits
	}
	a := n.attached
	if a == nil {
		return t
	}
	for _, g := range a.watches() {
		if t.live = t.live.and(g.interest); g.lower {
			t.watched = t.watched.and(g.interest)
		}
	}
	t.live = t.live.and(interest{polled: a.interrupt != nil, serves: len(a.services) > 0})
	return t
}

// watches lists the guards that have a last result.
func (a *attached) watches() []*guard {
	all := slices.DeleteFunc(slices.Clone(a.guards), func(g *guard) bool { return !g.observes() })
	if a.condition != nil {
		all = append(all, a.condition)
	}
	return all
}

// spreadInterest tells each node what below it needs looking at, and gives the
// watches their memory in pre-order, so that entering a node can clear all of its own at once.
func (c *compiler) spreadInterest(n *node) (watched interest) {
	own, start := n.ownTraits(), c.program.instance.Size()
	remembered := func(name string) slot[Status] {
		s := remember[Status](c)
		n.addPart(part{name: name, unit: resultUnit, offset: uintptr(s)})
		return s
	}
	if n.attached != nil {
		for _, g := range n.attached.watches() {
			g.last = remembered("saw " + strconv.Itoa(g.place.Node))
		}
	}
	if n.reference != nil {
		own = own.and(c.traitsOf(n.reference.program))
		if !c.program.tidy {
			own.watched = interest{} // its composites cannot go back
		} else if own.watched != (interest{}) {
			n.attach().tried = remembered("tried")
		}
	}
	n.interest, watched = own.live, own.watched
	for _, child := range n.children {
		watched = watched.and(c.spreadInterest(child))
		n.interest = n.interest.and(child.interest)
	}
	if size := c.program.instance.Size() - start; watched != (interest{}) || n.attached != nil {
		n.attach().watched, n.attached.memory = watched, span{start, size}
	}
	return watched
}

// noteSharing looks for operands that reach beyond the agent.
func (b *builder) noteSharing(o meta.Operand, how access) {
	foreign := o.Form != meta.Constant && o.Form != meta.Record && o.Form != meta.Unset && o.Owner != meta.Self && o.Owner != meta.KeyOwner
	common := o.Form == meta.Variable && (o.Variable.Static || o.Variable.Key != nil && o.Variable.Key.Synced)
	b.program.own.shares = b.program.own.shares || foreign || common && how == writes
}
