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
		a.rarely().priority, a.world.prioritized, a.world.ranked = priority, true, nil
	}
}

// inOrder returns the agents by priority, and then in the order of spawning.
func (w *World) inOrder() []*Agent {
	if !w.prioritized {
		return w.agents
	}
	if w.ranked == nil {
		w.ranked = slices.SortedStableFunc(slices.Values(w.agents), func(a, b *Agent) int { return cmp.Compare(b.Priority(), a.Priority()) })
	}
	return w.ranked
}
