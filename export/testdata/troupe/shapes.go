package troupe

import (
	"fmt"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/exported"
)

// These trees have shapes that drawing node after node would not give.

func (g *grower) task(name string, planned bool) *exported.Node {
	g.lastID++
	task := &exported.Node{Class: "Task", ID: g.lastID, Properties: exported.Properties{
		{Name: "Prototype", Value: g.callOf(g.scope.Agent.Method(name))}, {Name: "IsHTN", Value: fmt.Sprint(planned)},
	}}
	if g.planning = planned; !planned {
		task.Children = append(task.Children, g.node(g.classWhere(hasChildren), 2))
		return task
	}
	for range 1 + g.IntN(3) {
		task.Children = append(task.Children, g.node(meta.ClassNamed("Method"), 3))
	}
	return task
}

func (g *grower) machine() *exported.Node {
	const firstState = 1000
	for i := range 2 + g.IntN(4) {
		g.states = append(g.states, firstState+i)
	}
	machine := &exported.Node{Class: "FSM", ID: -1, Properties: exported.Properties{{Name: "initialid", Value: fmt.Sprint(firstState)}}}
	for _, id := range g.states {
		class := g.among(func(c *meta.Class) bool { return c.Family == meta.States })
		state := g.node(class, 0)
		for range 1 + g.IntN(2) {
			state.Attachments = append(state.Attachments, g.transition(class))
		}
		state.ID, machine.Children = id, append(machine.Children, state)
	}
	return machine
}

func (g *grower) transition(state *meta.Class) *exported.Node {
	// A machine whose states are all left at once would do nothing but run away.
	mayBeAlways := state.Name != "State" || g.oneIn(6)
	n := g.bare(g.among(func(c *meta.Class) bool {
		return c.Family == meta.Transitions && slices.Contains(state.Takes, c.Name) && (mayBeAlways || c.Name != "AlwaysTransition")
	}))
	for n.Class == "Transition" && g.oneIn(2) {
		effect := &exported.Node{}
		g.fill(effect, meta.ClassNamed(meta.EffectClass))
		n.Attachments = append(n.Attachments, effect)
	}
	return n
}

func (g *grower) over(class string, children ...*exported.Node) *exported.Node {
	g.lastID++
	return &exported.Node{Class: class, ID: g.lastID, Children: children}
}

// drill does many operations in each tick, and shows the result of each by a call.
func (g *grower) drill() *exported.Node {
	all := g.over("Parallel")
	g.drilling = true
	for range 30 {
		operation, mark := g.bare(meta.ClassNamed(pick(g.dice, "Condition", "Assignment", "Compute", "Action"))), g.over("Action")
		mark.Properties = exported.Properties{{Name: "Method", Value: fmt.Sprintf("Mark(%d)", operation.ID)}, {Name: "ResultOption", Value: "BT_SUCCESS"}}
		all.Children = append(all.Children, g.over("Sequence", operation, mark))
	}
	return all
}

// giant has more nodes than go into one generated function.
func (g *grower) giant() *exported.Node {
	branch := func() *exported.Node {
		n := g.over("Sequence", g.node(g.classWhere(hasChildren), 2))
		for range 1100 {
			n.Children = append(n.Children, g.over("True"))
		}
		n.Children = append(n.Children, g.node(g.classWhere(hasChildren), 2))
		return n
	}
	return g.over("Selector", branch(), g.over("DecoratorNot", branch()), g.node(g.classWhere(hasChildren), 2))
}
