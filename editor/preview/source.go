package preview

import (
	"maps"
	"slices"
	"time"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
)

// longestWait is the most real time that one Poll makes up for, so that a slow machine gets no backlog.
const longestWait = 250 * time.Millisecond

// pace says when ticks are due.
type pace struct {
	playing bool
	speed   float64
	polled  time.Time
	// owed is the time of the run that has yet to be ticked.
	owed time.Duration
}

// Title names the source.
func (s *Session) Title() diag.Text { return diag.Say("Preview") }

// Lacks is nil for every ability.
func (s *Session) Lacks(debugger.Ability) error { return nil }

// Close pauses. A session holds nothing that needs releasing.
func (s *Session) Close() error {
	s.Pause()
	return nil
}

// Poll takes up the workspace's edits, and makes the ticks that are due.
func (s *Session) Poll() debugger.News {
	s.takeEdits()
	now, p := s.now(), &s.pace
	if p.playing && s.question == nil {
		p.owed += time.Duration(float64(min(now.Sub(p.polled), longestWait)) * p.speed)
	}
	for p.polled = now; p.playing && s.question == nil && p.owed >= TickLength; p.owed -= TickLength {
		if s.step(); s.now().Sub(now) > longestWait/10 {
			p.owed = min(p.owed, TickLength)
		}
	}
	news := s.news
	s.news = debugger.News{}
	if agents := s.agents(); !slices.Equal(agents, s.listed) {
		s.listed, news.Agents = agents, slices.Clone(agents)
	}
	if len(news.Frames) > 0 {
		news.Profile = maps.Clone(s.profile)
	}
	return news
}

func (s *Session) agents() []record.Agent {
	agents := make([]record.Agent, len(s.cast))
	for i, a := range s.cast {
		agents[i] = record.Agent{ID: a.agent.ID(), Type: a.agent.Type().Name, Tree: a.agent.Tree(), Name: a.name}
	}
	return agents
}

func (s *Session) notice(text diag.Text) { s.news.Notices = append(s.news.Notices, text) }

// Watch delivers another agent's frames, starting with that of the last tick.
func (s *Session) Watch(agent uint64) {
	a := s.actor(agent)
	if a == nil || a == s.watched {
		return
	}
	s.watched = a
	s.introduce()
}

func (s *Session) introduce() {
	s.news.Frames, s.news.Hit = []record.Frame{s.watched.whole()}, record.Hit{}
	s.resetTrap()
}

// Paused reports whether ticks are only made by Step. A run that waits for an answer is not paused by that.
func (s *Session) Paused() bool { return !s.pace.playing }

// Pause stops the ticks.
func (s *Session) Pause() { s.pace.playing = false }

// Resume has the next Poll make a tick, and those after it keep up with the clock.
func (s *Session) Resume() {
	if p := &s.pace; !p.playing {
		p.playing, p.polled, p.owed = true, s.now(), TickLength
	}
}

// Step pauses and makes one tick, unless a stub has a [Question].
func (s *Session) Step() {
	s.Pause()
	if s.takeEdits(); s.question == nil {
		s.step()
	}
}

func (s *Session) step() {
	if s.tick(); s.question != nil {
		s.takeBack()
		return
	}
	frame := s.watched.last
	s.news.Frames = append(s.news.Frames, frame)
	if s.news.Hit = s.trap.Check(frame, s.breakpoints); s.news.Hit != (record.Hit{}) {
		s.Pause()
	}
	s.addToProfile()
	s.checkpointIfDue()
}

// SetBreakpoints says where the watched agent stops the run.
func (s *Session) SetBreakpoints(breakpoints []record.Breakpoint) {
	s.breakpoints = slices.Clone(breakpoints)
}

// resetTrap starts the counts of hits again.
func (s *Session) resetTrap() {
	s.trap = record.Trap{}
	s.trap.Check(s.watched.whole(), nil)
}

// ProfileAll starts the totals from nothing, or ends them.
func (s *Session) ProfileAll(on bool) {
	if s.profile = nil; on {
		s.profile = map[runtime.Place]debugger.Cost{}
	}
}

func (s *Session) addToProfile() {
	if s.profile == nil {
		return
	}
	for _, a := range s.cast {
		for _, e := range a.last.Events {
			if e.Place.Tree == "" {
				continue
			}
			cost := s.profile[e.Place]
			if cost.Nanoseconds += e.Took.Nanoseconds(); e.Kind == runtime.Entered || e.Kind == runtime.Served || e.Kind == runtime.Fired {
				cost.Runs++
			}
			s.profile[e.Place] = cost
		}
	}
}
