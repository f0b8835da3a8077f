package engine

import "slices"

// lineup is the agents of a round.
type lineup struct {
	ranks []rank
	// steady is set while every agent ticks in every round and no turn changes. The ranks then
	// serve again, and no turn's due is kept up: each is the coming round.
	steady bool
	// independent and alone are the memory of the ranks.
	independent, alone []*Agent
}

// rank is a round's agents of one priority, in the order of spawning.
type rank struct{ independent, alone []*Agent }

// lineUp returns the agents that tick in a round, highest priority first.
func (s *schedule) lineUp(agents []*Agent, round int64) []rank {
	if s.steady {
		return s.ranks
	}
	chosen := s.choose(agents, round)
	s.dismiss()
	first := rank{}
	for k, i := range chosen {
		t := &s.turns[i]
		if t.independent {
			s.independent = append(s.independent, agents[i])
		} else {
			s.alone = append(s.alone, agents[i])
		}
		if k+1 == len(chosen) || s.turns[chosen[k+1]].priority != t.priority {
			s.ranks = append(s.ranks, rank{s.independent[len(first.independent):], s.alone[len(first.alone):]})
			first = rank{s.independent, s.alone}
		}
	}
	// A restored agent can be due later, whatever its interval.
	s.steady = s.budget == 0 && !slices.ContainsFunc(s.turns, func(t turn) bool { return t.interval > 1 || t.due > round+1 })
	return s.ranks
}

func (l *lineup) dismiss() {
	l.ranks, l.independent, l.alone = emptied(l.ranks), emptied(l.independent), emptied(l.alone)
}

// unsettle comes before any change to the turns, given the coming round.
func (s *schedule) unsettle(round int64) {
	if s.steady {
		for i := range s.turns {
			s.turns[i].due = round
		}
		s.steady = false
	}
}
