package engine

import (
	"cmp"
	"slices"
)

// maxInterval bounds the table of phases.
const maxInterval = 10_000

// turn says when an agent ticks.
type turn struct {
	priority int
	// due is the round of its next tick. If that has passed, the budget has deferred it.
	due int64
	// It ticks in the rounds that leave phase when divided by interval.
	interval, phase int32
	independent     bool
}

// schedule decides which agents tick in each round, which is a call of World.Tick.
// It is made when the game first asks for anything but every agent in every round.
type schedule struct {
	// turns are in the order of the world's agents.
	turns []turn
	// ranked holds their indices by priority. It is empty when it must be worked out again.
	ranked []int32
	loads  map[int32]*load
	budget int
	lineup

	// due and lateness are working memory.
	due      []int32
	lateness []int
}

// load counts the agents in each phase of one interval.
type load struct {
	agents []int
	// uneven is set from when one leaves until the phases are level again.
	uneven bool
}

// scheduled returns the schedule, ready to be changed.
func (w *World) scheduled() *schedule {
	if w.schedule == nil {
		w.schedule = &schedule{turns: slices.Repeat([]turn{{interval: 1, due: w.round}}, len(w.agents)), loads: map[int32]*load{}}
	}
	w.schedule.unsettle(w.round)
	return w.schedule
}

func (a *Agent) turn() turn {
	if i, found := a.world.position(a.ID()); found && a.world.schedule != nil && a.state != gone {
		t := a.world.schedule.turns[i]
		if a.world.schedule.steady {
			t.due = a.world.round
		}
		return t
	}
	return turn{interval: 1}
}

// changeTurn waits while other goroutines may be reading the schedule.
func (a *Agent) changeTurn(change func(s *schedule, t *turn)) {
	if a.world.together {
		a.report(a.Later(func() { a.changeTurn(change) }))
	} else if i, found := a.world.position(a.ID()); found && a.state != gone {
		change(a.world.scheduled(), &a.world.scheduled().turns[i])
	}
}

// Priority returns what SetPriority was given, or 0.
func (a *Agent) Priority() int { return a.turn().priority }

// SetPriority moves the agent in the order of ticking, from the next round on.
func (a *Agent) SetPriority(priority int) {
	if priority != a.Priority() {
		a.changeTurn(func(s *schedule, t *turn) { t.priority, s.ranked = priority, s.ranked[:0] })
	}
}

// Interval returns the number of rounds from one of the agent's ticks to the next.
func (a *Agent) Interval() int { return int(a.turn().interval) }

// SetInterval puts the agent in a phase of that interval.
func (a *Agent) SetInterval(rounds int) {
	if rounds = min(max(rounds, 1), maxInterval); rounds == a.Interval() {
		return
	}
	a.changeTurn(func(s *schedule, t *turn) {
		was, round := *t, a.world.round
		s.leave(t)
		t.interval = int32(rounds)
		if l := s.load(t.interval); was.interval > 1 && was.due < round+int64(rounds) {
			// It keeps its next tick, so that changing the interval again and again neither starves nor hurries it.
			t.phase, l.uneven = int32(max(was.due, round)%int64(rounds)), true
		} else {
			// Each interval starts filling at another phase, so that the odd agents of several do not meet.
			if t.phase = l.lightest(int(a.ID() % uint64(rounds))); was.due >= round {
				t.due = t.next(round)
			}
		}
		s.join(t)
	})
}

// SetIndependent says whether the agent may tick at the same time as others.
func (a *Agent) SetIndependent(independent bool) {
	if independent != a.turn().independent {
		a.changeTurn(func(_ *schedule, t *turn) { t.independent = independent })
	}
}

// SetBudget limits the agent-ticks in a round; 0 lifts the limit.
func (w *World) SetBudget(ticks int) { w.scheduled().budget = max(ticks, 0) }

// next returns the first round of the turn's phase that is not before from.
func (t *turn) next(from int64) int64 {
	interval := int64(t.interval)
	if interval == 1 { // the common case, which needs no division
		return from
	}
	return from + (int64(t.phase)+interval-from%interval)%interval
}

func (s *schedule) load(interval int32) *load {
	if s.loads[interval] == nil {
		s.loads[interval] = &load{agents: make([]int, interval)}
	}
	return s.loads[interval]
}

func (s *schedule) join(t *turn) {
	if t.interval > 1 {
		s.load(t.interval).agents[t.phase]++
	}
}

func (s *schedule) leave(t *turn) {
	if t.interval > 1 {
		l := s.load(t.interval)
		l.agents[t.phase]--
		l.uneven = true
	}
	t.interval, t.phase = 1, 0
}

func (l *load) lightest(from int) int32 {
	best := from
	for i := range l.agents {
		if phase := (from + i) % len(l.agents); l.agents[phase] < l.agents[best] {
			best = phase
		}
	}
	return int32(best)
}

// level moves an agent that is about to tick out of a phase that has too many.
func (l *load) level(t *turn) {
	lightest := l.lightest(0)
	if l.agents[t.phase] > l.agents[lightest]+1 {
		l.agents[t.phase]--
		l.agents[lightest]++
		t.phase = lightest
	}
	l.uneven = slices.Max(l.agents) > slices.Min(l.agents)+1
}

// choose returns the indices of the agents that tick in a round, by priority, and books their next turns.
func (s *schedule) choose(agents []*Agent, round int64) []int32 {
	if len(s.ranked) != len(s.turns) {
		s.ranked = s.ranked[:0]
		for i := range s.turns {
			s.ranked = append(s.ranked, int32(i))
		}
		slices.SortStableFunc(s.ranked, func(i, j int32) int { return cmp.Compare(s.turns[j].priority, s.turns[i].priority) })
	}
	s.due = s.due[:0]
	for _, i := range s.ranked {
		if s.turns[i].due <= round && agents[i].state != gone {
			s.due = append(s.due, i)
		}
	}
	if s.budget > 0 && len(s.due) > s.budget {
		s.keepToBudget(round)
	}
	uneven := false
	for _, l := range s.loads {
		uneven = uneven || l.uneven
	}
	for _, i := range s.due {
		t := &s.turns[i]
		if uneven && t.interval > 1 && s.loads[t.interval].uneven {
			s.loads[t.interval].level(t)
		}
		t.due = t.next(round + 1)
	}
	return s.due
}

// keepToBudget keeps those that have waited longest, and of equals those that come first.
// The rest are later still in the next round, so none starves.
func (s *schedule) keepToBudget(round int64) {
	lateness := func(i int32) int { return int(min(round-s.turns[i].due, int64(len(s.turns)))) }
	s.lateness = s.lateness[:0]
	for _, i := range s.due {
		for len(s.lateness) <= lateness(i) {
			s.lateness = append(s.lateness, 0)
		}
		s.lateness[lateness(i)]++
	}
	cutoff, room := len(s.lateness)-1, s.budget
	for ; s.lateness[cutoff] < room; cutoff-- {
		room -= s.lateness[cutoff]
	}
	s.due = slices.DeleteFunc(s.due, func(i int32) bool {
		if lateness(i) == cutoff {
			room--
			return room < 0
		}
		return lateness(i) < cutoff
	})
}
