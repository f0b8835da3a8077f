package engine

import (
	"errors"
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
)

// Tick makes one round: it ticks the agents whose turn it is, by priority and then
// in the order of spawning. One that is spawned meanwhile has its first tick next time.
func (w *World) Tick() error {
	if w.ticking {
		return diag.Say("a world cannot be ticked from inside its own tick")
	}
	w.catchUp()
	w.ticking = true
	w.round++
	var all []error
	if s := w.schedule; s == nil {
		all = w.tickEach(w.agents, nil)
	} else {
		// The independent agents of each priority go first. That is the same on any number of goroutines, one included.
		for _, rank := range s.lineUp(w.agents, w.round-1) {
			all = w.tickRank(rank, all)
		}
	}
	w.ticking = false
	w.compact()
	return errors.Join(all...)
}

func (w *World) tickEach(agents []*Agent, all []error) []error {
	r := w.freeRun()
	for len(agents) > 0 {
		i := r.tickPlainly(agents, false)
		var err error
		switch {
		case i == len(agents):
			return all
		case r.busy:
			err = r.end()
		case agents[i].state != gone:
			err = agents[i].unavailable()
		}
		if agents = agents[i+1:]; err != nil {
			all = append(all, err)
		}
	}
	return all
}

// tickPlainly ticks agents in turn, and returns the index of the first that needs more, or else their number.
// If the run is left busy, that one has been ticked and the run must be ended. Otherwise it could not be ticked:
// it is not resting, or shares what it must not. Most rounds take one call, and so set up one recover.
func (r *run) tickPlainly(agents []*Agent, independently bool) (i int) {
	defer func() { r.rescue(recover()) }()
	r.busy = true
	for at, a := range agents {
		if i = at; a.state != resting || independently && a.shares() {
			r.busy = false
			return i
		}
		p := r.take(a)
		if a.isTraced() {
			r.tickTraced()
			return i
		}
		if result := p.tick(r); r.hasMore(a) {
			r.tickRest(result)
			return i
		}
		a.state = resting
	}
	r.busy = false
	return len(agents)
}

// emptied keeps a slice's memory, and nothing that it pointed to.
func emptied[T any](s []T) []T { return slices.Delete(s, 0, len(s)) }

// Later calls game code when the agent has finished acting and no other goroutine is ticking.
func (a *Agent) Later(do func()) error { return a.do(func(*run) { do() }) }
