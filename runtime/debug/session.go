package debug

import (
	"fmt"
	"slices"
	"time"

	"github.com/espalier-bt/espalier/runtime/debug/protocol"
	"github.com/espalier-bt/espalier/runtime/record"
)

const (
	// maxEdits bounds the edits and steps that wait for a world's next frame.
	maxEdits = 256
	// sendEvery gathers the frames of a fast game into few messages.
	sendEvery = 15 * time.Millisecond
)

// session is one editor's stay. It holds what the editor wants, for the worlds to pick up, and what they have to tell it.
type session struct {
	server *Server
	conn   *protocol.Conn
	news   signal
	ended  chan struct{}

	seen   uint64
	paused bool
	steps  int
	watch  watch
	// breakpoints is replaced, and never changed.
	breakpoints []record.Breakpoint
	edits       []protocol.Request
	// profile is 0 if none is wanted, and otherwise differs from that of each earlier one.
	profile, profiles int

	backlog protocol.Backlog
	agents  map[*world][]record.Agent
	costs   map[*world][]protocol.Cost
	// listed and costed say that agents and costs have changed since they were sent.
	listed, costed bool
}

// watch is one request to watch an agent. The serial tells it from another for the same.
type watch struct {
	agent  uint64
	serial int
}

// signal wakes a goroutine, and never blocks the one that raises it.
type signal chan struct{}

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

func newSession(server *Server, conn *protocol.Conn) *session {
	return &session{
		server: server, conn: conn, news: make(signal, 1), ended: make(chan struct{}),
		agents: map[*world][]record.Agent{}, costs: map[*world][]protocol.Cost{},
	}
}

// change changes the session under the server's lock, and has the editor told.
func (s *session) change(do func()) {
	s.server.mutex.Lock()
	defer s.server.mutex.Unlock()
	do()
	s.news.raise()
}

func (s *session) end() {
	s.change(func() { s.server.session = nil })
	close(s.ended)
}

func (s *session) listen() {
	for {
		r, err := s.conn.ReceiveRequest()
		if err != nil {
			return
		}
		switch r.Do {
		case protocol.Ping:
		case protocol.Push:
			s.push(r.Files)
		default:
			s.change(func() { s.obey(r) })
		}
	}
}

func (s *session) obey(r protocol.Request) {
	s.seen = max(s.seen, r.Serial)
	switch r.Do {
	case protocol.Watch:
		s.setWatch(r.Agent)
	case protocol.Pause, protocol.Resume:
		s.paused, s.steps = r.Do == protocol.Pause, 0
	case protocol.Step:
		s.paused, s.steps = true, min(s.steps+1, maxEdits)
	case protocol.Break:
		s.breakpoints = r.Breakpoints
	case protocol.Profile:
		clear(s.costs)
		if s.profile = 0; r.On {
			s.profiles++
			s.profile = s.profiles
		}
	case protocol.Set, protocol.Fire, protocol.Force:
		if r.Agent = s.watch.agent; r.Agent == 0 {
			s.note(protocol.Gone, "")
		} else if len(s.edits) == maxEdits {
			s.note(protocol.Overrun, "")
		} else {
			s.edits = append(s.edits, r)
		}
	default:
		s.note(protocol.Failed, fmt.Sprintf("unknown request %.40q", r.Do))
	}
	s.server.wakeWorlds()
}

func (s *session) setWatch(agent uint64) {
	s.backlog.DropFrames()
	if agent != 0 && s.server.worldOf(agent) == nil {
		s.note(protocol.Gone, "")
		agent = 0
	}
	s.watch = watch{agent, s.watch.serial + 1}
}

// focus returns the world that pausing holds: that of the watched agent, or else the first. It may be nil.
func (s *session) focus() *world {
	if s.watch.agent != 0 {
		return s.server.worldOf(s.watch.agent)
	}
	if i := slices.IndexFunc(s.server.worlds, func(w *world) bool { return w != nil }); i >= 0 {
		return s.server.worlds[i]
	}
	return nil
}

// forget drops all that concerns a world that is about to be removed.
func (s *session) forget(w *world) {
	if s.watch.agent != 0 && s.focus() == w {
		s.note(protocol.Gone, "")
		s.watch, s.paused = watch{0, s.watch.serial + 1}, false
	}
	s.takeEdits(w)
	delete(s.agents, w)
	delete(s.costs, w)
	s.listed = true
	s.news.raise()
}

func (s *session) takeEdits(w *world) (taken []protocol.Request) {
	s.edits = slices.DeleteFunc(s.edits, func(r protocol.Request) bool {
		if s.server.worldOf(r.Agent) != w {
			return false
		}
		taken = append(taken, r)
		return true
	})
	return taken
}

func (s *session) note(kind protocol.NoticeKind, text string) {
	s.backlog.Add(protocol.Update{Notices: []protocol.Notice{{Kind: kind, Text: fmt.Sprintf("%.4000s", text)}}})
}

func (s *session) tell(kind protocol.NoticeKind, text string) {
	s.change(func() { s.note(kind, text) })
}

// talk sends what there is to tell, or an empty update to show that the game is alive.
func (s *session) talk() {
	for {
		select {
		case <-s.ended:
			return
		case <-s.news:
		case <-time.After(time.Second):
		}
		if s.conn.SendUpdate(s.takeUpdate()) != nil {
			_ = s.conn.Close() // which ends listen, and so the session
			return
		}
		time.Sleep(sendEvery)
	}
}

func (s *session) takeUpdate() protocol.Update {
	s.server.mutex.Lock()
	defer s.server.mutex.Unlock()
	u := s.backlog.Take()
	u.Seen, u.Paused = s.seen, s.paused
	if s.listed {
		u.Agents = []record.Agent{}
	}
	for _, w := range s.server.worlds {
		if s.listed {
			u.Agents = append(u.Agents, s.agents[w][:min(len(s.agents[w]), protocol.MaxAgents-len(u.Agents))]...)
		}
		if s.costed {
			u.Profile = append(u.Profile, s.costs[w]...)
		}
	}
	s.listed, s.costed = false, false
	return u
}
