package engine

import (
	"errors"
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
	"github.com/espalier-bt/espalier/runtime/internal/saved"
)

var statusNames = []string{Idle: "", Success: "success", Failure: "failure", Running: "running", cut: "cut"}

// capture reads an agent's state into the form of package saved.
type capture struct {
	moment
	// encode is nil to leave values where they are.
	encode host.Encoder
	agent  *Agent
	errors []error
}

// take adds a value to a set, which it makes if need be.
func (c *capture) take(set *saved.Variables, name string, value host.Cell) (err error) {
	datum := host.Datum{Live: value}
	if c.encode != nil {
		if datum.RawMessage, err = c.encode.Encode(value); err != nil {
			return diag.Say("%s: %s", name, diag.Because(err))
		}
	}
	if *set == nil {
		*set = saved.Variables{}
	}
	(*set)[name] = datum
	return nil
}

// takeFrom is take for a value of a node.
func (c *capture) takeFrom(inst *instance, n *node, set *saved.Variables, name string, value host.Cell) {
	if err := c.take(set, name, value); err != nil {
		c.errors = append(c.errors, c.agent.errorAt(inst, n.index, err))
	}
}

// properties returns what can be both read and put back. A reference that cannot be named is left to the game if its struct holds it.
func (c *capture) properties(owner host.Ref, stored host.Pointer) (set saved.Variables, err error) {
	for _, p := range owner.Class.Properties {
		value := propertyIn(p, owner, stored)
		if !value.OK() {
			continue
		}
		if problem := c.take(&set, p.Member.Name, value); owner.Class.IsStub() || p.Home == host.InStored {
			err = errors.Join(err, problem)
		}
	}
	return set, err
}

// propertyIn returns a property in place, a copy from its getter, or nothing if it is not the owner's to save.
func propertyIn(p *host.Property, owner host.Ref, stored host.Pointer) host.Cell {
	switch {
	case p.Problem != nil:
	case p.Home == host.InSelf:
		return p.Shape.Cell(owner.Self, p.Offset)
	case p.Home == host.InStored:
		return p.Shape.Cell(stored, p.Offset)
	case p.Home == host.InAccessors && p.Setter != nil:
		if value := p.Shape.New(); p.Getter.Invoke(owner.Self, nil, value.At) == nil {
			return value
		}
	}
	return host.Cell{}
}

// trees captures all of an agent but its properties.
func (c *capture) trees(a *Agent) *saved.Agent {
	c.agent = a
	s := &saved.Agent{ID: a.ID(), Type: a.class.Agent.Name, Stub: a.class.IsStub(), Random: uint64(a.random), Turn: a.savedTurn()}
	all := a.instances()
	for _, inst := range all {
		s.Trees = append(s.Trees, c.tree(inst))
	}
	if a.rare == nil {
		return s
	}
	for _, inst := range a.rare.suspended {
		s.Suspended = append(s.Suspended, slices.Index(all, inst))
	}
	for _, inst := range a.rare.known {
		s.Known = append(s.Known, slices.Index(all, inst))
	}
	c.belongings(a, s, all)
	return s
}

// instances lists each of the agent's outermost instances once, the current one first.
func (a *Agent) instances() []*instance {
	all := []*instance{a.current}
	if a.rare != nil {
		for _, inst := range slices.Concat(a.rare.suspended, a.rare.known) {
			if !slices.Contains(all, inst) {
				all = append(all, inst)
			}
		}
	}
	if a.rare != nil && a.rare.queue != nil {
		all = append(all, a.rare.queue.trees...)
	}
	return all
}

func (c *capture) tree(inst *instance) *saved.Tree {
	p := inst.program
	s := &saved.Tree{Name: p.name, Hash: p.text.hash(), Tidy: p.tidy}
	for i := range p.locals {
		c.takeFrom(inst, inst.root(), &s.Locals, p.locals[i].Name, inst.cell(&p.locals[i]))
	}
	for _, n := range p.nodes {
		state := c.node(inst, n)
		if state.Status != "" || state.Resume != "" || state.Counts != nil || state.Values != nil || state.Subtree != nil || state.Plan != nil {
			kept := state
			kept.Identity = p.identity(n)
			s.Nodes = append(s.Nodes, &kept)
		}
	}
	return s
}

func (c *capture) node(inst *instance, n *node) (s saved.Node) {
	ids, running := inst.program.names().ids, inst.isRunning(n)
	if running {
		s.Status = statusNames[Running]
		if at := inst.reached(n); at != nil {
			s.At = ids[at.index]
		}
		if n.order != 0 {
			for _, child := range inst.orderOf(n) {
				s.Order = append(s.Order, ids[child])
			}
		}
	} else if n.keepsResult || n.runs && *n.state.in(inst) == cut {
		s.Status = statusNames[*n.state.in(inst)]
	}
	if n.bookmark != spareIndex && *n.bookmark.in(inst) != 0 && (running || n.walks) {
		s.Resume = ids[*n.bookmark.in(inst)]
	}
	for _, p := range n.parts {
		c.part(inst, n, p, &s)
	}
	if sub := inst.subtreeOf(n); sub != nil {
		s.Subtree = c.tree(sub)
	}
	if plan := inst.planOf(n); plan != nil {
		s.Plan = c.step(inst, plan)
	}
	return s
}

// reached returns a running node's position as it would be if nothing were folded, or nil.
func (inst *instance) reached(n *node) *node {
	position := n.position
	if n.folded {
		position = n.head.position
	}
	if position == spareIndex || *position.in(inst) == 0 {
		return nil
	}
	at := inst.program.nodes[*position.in(inst)]
	for at != n && at.parent != n {
		at = at.parent
	}
	return at
}

func (c *capture) part(inst *instance, n *node, p part, s *saved.Node) {
	if p.matters != nil && !p.matters(inst) {
		return
	}
	if p.unit == valueUnit {
		value := p.cell(inst)
		if p.worth != nil {
			value = p.worth(inst, value)
		}
		if p.optional && !value.IsZero() {
			_ = c.take(&s.Values, p.name, value) // without it, the next value counts as a change
		} else if !value.IsZero() {
			c.takeFrom(inst, n, &s.Values, p.name, value)
		}
	} else if count := p.count(inst, c.moment); count > 0 || !p.lapses && (count != 0 || p.matters != nil) {
		if s.Counts == nil {
			s.Counts = map[string]int64{}
		}
		s.Counts[p.name] = count
	}
}

func (c *capture) step(inst *instance, from *step) *saved.Step {
	s := &saved.Step{Identity: inst.program.identity(from.node), Status: statusNames[from.state], Counter: from.counter}
	if from.subtree != nil {
		s.Subtree, inst = c.tree(from.subtree), from.subtree
	}
	for _, child := range from.children {
		s.Steps = append(s.Steps, c.step(inst, child))
	}
	return s
}
