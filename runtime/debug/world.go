package debug

import (
	"slices"

	"github.com/espalier-bt/espalier/runtime"
)

// idBits is the width of an agent's id. The editor gets its world's index above that.
const idBits = 48

// world is a game's world as a server has it.
type world struct {
	*runtime.World
	server  *Server
	library *runtime.Library
	name    string
	index   int
	wake    signal

	// These belong to the world's goroutine.
	unhook func()
	visit  *visit
}

// Add shows the editor another world, whose name comes before those of its agents.
// Add and remove belong to that world's goroutine.
func (s *Server) Add(name string, added *runtime.World) (remove func()) {
	w := &world{World: added, server: s, library: added.Library(), name: name, wake: make(signal, 1)}
	w.unhook = added.BetweenFrames(w.attend)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if w.index = slices.Index(s.worlds, nil); w.index < 0 {
		w.index, s.worlds = len(s.worlds), append(s.worlds, nil)
	}
	s.worlds[w.index] = w
	return w.remove
}

func (w *world) remove() {
	w.unhook()
	w.endVisit()
	s := w.server
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.worlds[w.index] != w {
		return
	}
	if s.session != nil {
		s.session.forget(w)
	}
	s.worlds[w.index] = nil
}

func (s *Server) worldOf(agent uint64) *world {
	if index := agent >> idBits; index < uint64(len(s.worlds)) {
		return s.worlds[index]
	}
	return nil
}

func (s *Server) wakeWorlds() {
	for _, w := range s.worlds {
		if w != nil {
			w.wake.raise()
		}
	}
}

func (w *world) publicID(id uint64) uint64 { return uint64(w.index)<<idBits | id }

func (w *world) agent(publicID uint64) *runtime.Agent { return w.Agent(publicID & (1<<idBits - 1)) }

// attend does the editor's bidding between two frames, and returns when the game may go on.
func (w *world) attend() {
	w.server.mutex.Lock()
	session, closed := w.server.session, w.server.closed
	w.server.mutex.Unlock()
	if closed {
		w.remove()
		return
	}
	if w.visit != nil && w.visit.session != session {
		w.endVisit()
	}
	if session == nil {
		return
	}
	if w.visit == nil {
		w.visit = &visit{world: w, session: session}
	}
	for v := w.visit; w.visit == v && v.serve(); {
		select {
		case <-w.wake:
		case <-session.ended:
			w.endVisit()
		}
	}
}

func (w *world) endVisit() {
	if w.visit != nil {
		w.visit.unwatch()
		w.visit.profile.stop()
		w.visit = nil
	}
}
