package engine

import (
	"cmp"
	"slices"
)

// Priority returns what SetPriority was given, or 0.
func (a *Agent) Priority() int {
	if a.rare == nil {
		return 0
	}
	return a.rare.priority
}

// SetPriority moves the agent in its world's order of ticking, from the next World.Tick on.
func (a *Agent) SetPriority(priority int) {
	if priority != a.Priority() {
		a.rarely().priority, a.world.unordered = priority, true
	}
}

func tickOrder(a, b *Agent) int {
	return cmp.Or(cmp.Compare(b.Priority(), a.Priority()), cmp.Compare(a.ID(), b.ID()))
}

func (w *World) enlist(a *Agent) {
	w.unordered = w.unordered || len(w.agents) > 0 && tickOrder(w.agents[len(w.agents)-1], a) > 0
	w.agents = append(w.agents, a)
}

// order sorts the agents if need be, unless a Tick is going through them.
func (w *World) order() {
	if w.unordered && w.ticking == 0 {
		slices.SortFunc(w.agents, tickOrder)
		w.unordered = false
	}
}
