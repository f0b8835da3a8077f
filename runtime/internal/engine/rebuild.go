package engine

import (
	"cmp"
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
	"github.com/espalier-bt/espalier/runtime/internal/saved"
)

// ErrDifferentTree is the cause when a snapshot was taken on another version of a tree.
var ErrDifferentTree error = new(diag.Say("the tree has changed since the snapshot was taken"))

var errDamaged = diag.Say("the snapshot is damaged")

// rebuild makes new instances from saved state. It changes nothing that is in use.
type rebuild struct {
	moment
	edition *edition
	// adapts lets a tree that has changed go on as far as it can, rather than be an error.
	adapts bool
	decode host.Decoder
	moved  func(host.Ref) host.Ref
	// lost is set once a reference cannot be followed, which adapting does not excuse.
	lost bool

	agent  *Agent
	class  *host.Class
	errors []error
}

// holdings are what an agent has besides its properties.
type holdings struct {
	current *instance
	rare
}

func (a *Agent) install(h holdings) {
	a.current = h.current
	if a.rare != nil {
		h.deferred, h.audience = a.rare.deferred, a.rare.audience
	} else if len(h.suspended)+len(h.known)+len(h.cooldowns) == 0 && h.keys == nil && h.queue == nil {
		return
	}
	*a.rarely() = h.rare
}

func (b *rebuild) fail(place Place, cause error) {
	if len(b.errors) < maxErrors {
		b.errors = append(b.errors, &Error{Agent: b.agent.String(), Place: place, Cause: cause})
	}
}

// put stores a saved value, if there is one. When adapting, one that no longer fits is dropped.
func (b *rebuild) put(cell host.Cell, set saved.Variables, name string) error {
	datum, ok := set[name]
	switch {
	case !ok:
		return nil
	case datum.Live.OK():
		cell.Carry(datum.Live, b.moved)
		return nil
	}
	decoded := cell.Copy()
	err := b.decode.Decode(decoded, datum.RawMessage)
	if err == nil {
		cell.Overwrite(decoded)
	} else if !b.adapts || b.lost {
		return diag.Say("%s: %s", name, diag.Because(err))
	}
	return nil
}

func (b *rebuild) trees(a *Agent, class *host.Class, s *saved.Agent) holdings {
	b.agent, b.class = a, class
	all := make([]*instance, len(s.Trees))
	for i, tree := range s.Trees {
		if tree == nil {
			b.fail(Place{}, errDamaged)
		} else if p, err := b.edition.reach(tree.Name, class); err != nil {
			b.fail(Place{}, err)
		} else {
			if all[i] = b.tree(p, tree); b.adapts {
				all[i].armNew()
			}
		}
	}
	pick := func(indices ...int) (picked []*instance) {
		for _, i := range indices {
			if i < 0 || i >= len(all) {
				b.fail(Place{}, errDamaged)
				return make([]*instance, 1)
			}
			picked = append(picked, all[i])
		}
		return picked
	}
	return holdings{pick(s.Current)[0], rare{
		suspended: pick(s.Suspended...), known: pick(s.Known...),
		keys: b.keys(s.Keys), cooldowns: b.cooldowns(s.Cooldowns), queue: b.queue(s.Queue, pick),
	}}
}

func (b *rebuild) tree(p *program, s *saved.Tree) *instance {
	inst, find := p.newInstance(), b.edition.finder(b.class)
	root, goesOn := inst.placeOf(inst.root()), find.keepsPlace(p, s)
	switch {
	case b.adapts:
	case s.Hash != p.text.hash():
		b.fail(root, ErrDifferentTree)
		return inst
	case !goesOn:
		b.fail(root, errDamaged)
	}
	for i := range p.locals {
		if err := b.put(inst.cell(&p.locals[i]), s.Locals, p.locals[i].Name); err != nil {
			b.fail(root, err)
		}
	}
	for _, state := range s.Nodes {
		if state == nil {
			continue
		}
		if n := p.heir(state.Identity); n != nil {
			b.node(inst, n, state, goesOn)
		}
	}
	if !goesOn {
		inst.startOver()
	}
	return inst
}

func (b *rebuild) node(inst *instance, n *node, s *saved.Node, goesOn bool) {
	for _, p := range n.parts {
		if count, ok := s.Counts[p.name]; ok && p.unit != valueUnit {
			p.setCount(inst, b.moment, count)
		} else if p.name == chainedPart { // a check that is new applies at once
			p.setCount(inst, b.moment, 1)
		} else if p.unit == valueUnit {
			if err := b.put(p.cell(inst), s.Values, p.name); err != nil {
				b.fail(inst.placeOf(n), err)
			}
		}
	}
	if n.subtree != 0 && s.Subtree != nil {
		if p, err := b.edition.reach(s.Subtree.Name, b.class); err == nil {
			*n.subtree.in(inst) = b.tree(p, s.Subtree)
		} else if !b.adapts {
			b.fail(inst.placeOf(n), err)
		}
	}
	if goesOn {
		b.place(inst, n, s)
	}
}

// place puts a node back where it was. Ancestors come first, so a head has had its turn before what it folds.
func (b *rebuild) place(inst *instance, n *node, s *saved.Node) {
	nodes, status := inst.program.names().nodes, statusNamed(s.Status)
	if resume := nodes[s.Resume]; n.canResumeAt(resume) {
		*n.bookmark.in(inst) = resume.index
	}
	if status == Running && !n.folded || status == cut && n.runs && n.attached != nil || status < cut && n.keepsResult {
		*n.state.in(inst) = status
	}
	if s.Plan != nil {
		*n.plan.in(inst) = b.step(inst, s.Plan)
	}
	if status != Running {
		return
	}
	if at := nodes[s.At]; at != nil && !n.folded {
		*n.position.in(inst) = firstStep(at).index
	} else if at != nil && inst.isRunning(n) {
		*n.head.position.in(inst) = firstStep(at).index
	}
	if n.order != 0 {
		rank := func(child index) uint { return uint(slices.Index(s.Order, inst.program.names().ids[child])) }
		slices.SortStableFunc(inst.resetOrder(n), func(x, y index) int { return cmp.Compare(rank(x), rank(y)) }) // new children go last
	}
}

func (b *rebuild) step(inst *instance, s *saved.Step) *step {
	made := &step{node: inst.program.heir(s.Identity), state: min(statusNamed(s.Status), Running), counter: s.Counter}
	if s.Subtree != nil {
		made.subtree = b.tree(b.edition.finder(b.class)(s.Subtree.Name), s.Subtree)
		inst = made.subtree
	}
	for _, child := range s.Steps {
		made.children = append(made.children, b.step(inst, child))
	}
	return made
}

// startOver is a reset that also forgets the Exits that are owed, for nodes that were entered elsewhere.
func (inst *instance) startOver() {
	inst.reset()
	for _, n := range inst.program.nodes {
		if n.debt != nil {
			*n.debt.owed.in(inst) = false
		}
		if sub := inst.subtreeOf(n); sub != nil {
			sub.startOver()
		}
	}
}
