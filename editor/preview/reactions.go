package preview

import "github.com/espalier-bt/espalier/runtime"

// causeTicks is how long the cause of an abort stays marked, so that it can be seen while playing.
const causeTicks = 15

// reactions is what guards, services and scored selectors have done.
type reactions struct {
	scores map[nodeKey]float64
	// refusers holds, for a node that has not been entered since, the guard that refused it.
	refusers map[nodeKey]nodeKey
	// caused holds the last tick in which an item had others aborted.
	caused map[nodeKey]int
	// fired holds the id of the last transition to fire, by tree.
	fired map[string]int
	last  runtime.Trace
}

func newReactions() reactions {
	return reactions{scores: map[nodeKey]float64{}, refusers: map[nodeKey]nodeKey{}, caused: map[nodeKey]int{}, fired: map[string]int{}}
}

// Score returns the latest score of a child of a Priority or Utility Selector.
func (s *Session) Score(tree string, id int) (score float64, scored bool) {
	score, scored = s.reactions.scores[keyOf(tree, id)]
	return score, scored
}

// Interrupts reports whether a node or attachment has been the cause of an abort in the last few ticks.
func (s *Session) Interrupts(tree string, id int) bool {
	tick, caused := s.reactions.caused[keyOf(tree, id)]
	return caused && s.Ticks()-tick < causeTicks
}

// FiredLast reports whether a transition is the latest of its machine to have fired.
func (s *Session) FiredLast(tree string, id int) bool {
	last, fired := s.reactions.fired[keyOf(tree, id).tree]
	return fired && last == id
}

func (s *Session) react(t runtime.Trace) {
	r, key, cause := &s.reactions, keyOf(t.Place.Tree, t.Place.Node), keyOf(t.Cause.Tree, t.Cause.Node)
	hasCause := t.Cause != runtime.Place{}
	switch t.Kind {
	case runtime.Scored:
		r.scores[key] = t.Score
	case runtime.Served:
		s.nodes[key] = NodeState{Success, s.Ticks()}
	case runtime.Fired:
		s.nodes[key], r.fired[key.tree] = NodeState{Success, s.Ticks()}, key.id
	case runtime.Entered, runtime.Refused:
		if guard, refused := r.refusers[key]; refused {
			delete(s.nodes, guard)
			delete(r.refusers, key)
		}
		if hasCause {
			r.refusers[key], s.nodes[cause] = cause, NodeState{Failure, s.Ticks()}
		}
	case runtime.Aborted:
		if hasCause {
			r.caused[cause] = s.Ticks()
		}
		// Aborts go deepest first, and the first of a branch says what was cut short.
		if r.last.Kind != runtime.Aborted || r.last.Cause != t.Cause {
			s.add(Entry{Kind: Interrupted, Place: t.Place, Cause: t.Cause})
		}
	}
	r.last = t
}
