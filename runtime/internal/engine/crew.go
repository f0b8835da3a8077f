package engine

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/espalier-bt/espalier/meta/diag"
)

// crew ticks independent agents side by side. Nothing is done for each of them on one goroutine alone.
type crew struct {
	goroutines int
	workers    []*worker
	// taken counts the agents that workers have claimed.
	taken   atomic.Int64
	working sync.WaitGroup
	leftOver
}

type worker struct {
	run
	leftOver
}

// leftOver is what must wait until the crew has finished.
type leftOver struct {
	// deferring have been ticked and have deferred something. unticked must tick alone after all.
	deferring, unticked []*Agent
}

// SetGoroutines says on how many goroutines independent agents tick.
func (w *World) SetGoroutines(count int) { w.crew.goroutines = count }

// shares reports whether a tree that the agent's next tick can run touches what is not its own.
func (a *Agent) shares() bool {
	return a.current.program.shares || a.rare != nil && a.sharesElsewhere()
}

func (a *Agent) sharesElsewhere() bool {
	return slices.ContainsFunc(a.rare.suspended, func(inst *instance) bool { return inst.program.shares }) ||
		slices.ContainsFunc(a.commands(), func(c *command) bool { return c.instance.program.shares })
}

var errTogether = error(diag.Say("independent agents are ticking; use Agent.Later"))

func byID(a, b *Agent) int { return cmp.Compare(a.ID(), b.ID()) }

func (w *World) tickRank(rank rank, all []error) []error {
	c, alone := &w.crew, rank.alone
	if len(rank.independent) > 0 {
		w.tickTogether(rank.independent)
	}
	slices.SortFunc(c.deferring, byID)
	for _, a := range c.deferring {
		if a.state == resting && len(a.rare.deferred) > 0 {
			if err := a.begin().end(); err != nil {
				all = append(all, err)
			}
		}
	}
	if len(c.unticked) > 0 {
		c.unticked = append(c.unticked, alone...)
		slices.SortFunc(c.unticked, byID)
		alone = c.unticked
	}
	all = w.tickEach(alone, all)
	c.clearLeftOver()
	return all
}

func (l *leftOver) clearLeftOver() {
	l.deferring, l.unticked = emptied(l.deferring), emptied(l.unticked)
}

func (w *World) tickTogether(agents []*Agent) {
	c := &w.crew
	count := max(min(c.goroutines, len(agents)), 1)
	for len(c.workers) < count {
		c.workers = append(c.workers, &worker{run: run{world: w}})
	}
	w.together, w.frozen = true, errTogether
	c.taken.Store(0)
	for _, worker := range c.workers[1:count] {
		c.working.Go(func() { c.work(worker, agents, count) })
	}
	c.work(c.workers[0], agents, count)
	c.working.Wait()
	w.together, w.frozen = false, nil
	for _, worker := range c.workers[:count] {
		c.deferring, c.unticked = append(c.deferring, worker.deferring...), append(c.unticked, worker.unticked...)
		worker.clearLeftOver()
	}
}

// work claims ever fewer agents at a time, so that the workers seldom meet and yet finish together.
func (c *crew) work(w *worker, agents []*Agent, workers int) {
	for {
		size := max((len(agents)-int(c.taken.Load()))/(4*workers), 1)
		end := int(c.taken.Add(int64(size)))
		if end-size >= len(agents) {
			return
		}
		w.tickShare(agents[end-size : min(end, len(agents))])
	}
}

// tickShare leaves all that an agent defers, its errors too, for when the others have finished.
func (w *worker) tickShare(agents []*Agent) {
	for len(agents) > 0 {
		i := w.tickPlainly(agents, true)
		if i == len(agents) {
			return
		}
		a := agents[i]
		if agents = agents[i+1:]; !w.busy {
			w.unticked = append(w.unticked, a)
			continue
		}
		a.report(w.free())
		if a.state = resting; a.rare != nil && len(a.rare.deferred) > 0 {
			w.deferring = append(w.deferring, a)
		}
	}
}
