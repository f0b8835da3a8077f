package engine

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"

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
		all = tickEach(w.agents, nil)
	} else {
		all = w.tickChosen(s.choose(w.agents, w.round-1))
	}
	w.ticking = false
	w.compact()
	return errors.Join(all...)
}

func tickEach(agents []*Agent, all []error) []error {
	for _, a := range agents {
		if a.state == gone {
			continue
		}
		if _, err := a.Tick(); err != nil {
			all = append(all, err)
		}
	}
	return all
}

// crew ticks independent agents side by side.
type crew struct {
	goroutines int
	runs       []*run
	// chosen are the round's agents. Those of one priority are split into together and alone.
	chosen          []chosen
	together, alone []*Agent
	next            atomic.Int64
	working         sync.WaitGroup
}

type chosen struct {
	agent       *Agent
	priority    int
	independent bool
}

// SetGoroutines says on how many goroutines independent agents tick.
func (w *World) SetGoroutines(count int) { w.crew.goroutines = count }

// tickChosen ticks the independent agents of each priority first, and then the others.
// That is the same on any number of goroutines, one included.
func (w *World) tickChosen(indices []int32) (all []error) {
	c := &w.crew
	for _, i := range indices {
		c.chosen = append(c.chosen, chosen{w.agents[i], w.schedule.turns[i].priority, w.schedule.turns[i].independent})
	}
	for i, this := range c.chosen {
		if a := this.agent; this.independent && a.state == resting && !a.shares() {
			c.together = append(c.together, a)
		} else {
			c.alone = append(c.alone, a)
		}
		if i+1 == len(c.chosen) || c.chosen[i+1].priority != this.priority {
			all = tickEach(c.alone, w.tickTogether(all))
			c.together, c.alone = emptied(c.together), emptied(c.alone)
		}
	}
	c.chosen = emptied(c.chosen)
	return all
}

// emptied keeps a slice's memory, and nothing that it pointed to.
func emptied[T any](s []T) []T { return slices.Delete(s, 0, len(s)) }

// shares reports whether a tree that the agent's next tick can run touches what is not its own.
func (a *Agent) shares() bool {
	return a.current.program.shares || a.rare != nil && (slices.ContainsFunc(a.rare.suspended, func(inst *instance) bool { return inst.program.shares }) ||
		slices.ContainsFunc(a.commands(), func(c *command) bool { return c.instance.program.shares }))
}

var errTogether = error(diag.Say("independent agents are ticking; use Agent.Later"))

// shift is the number of agents that a goroutine takes at a time.
const shift = 64

func (w *World) tickTogether(all []error) []error {
	c := &w.crew
	if len(c.together) == 0 {
		return all
	}
	count := max(min(c.goroutines, len(c.together)), 1)
	for len(c.runs) < count {
		c.runs = append(c.runs, &run{world: w})
	}
	w.together, w.frozen = true, errTogether
	c.next.Store(0)
	size := min(shift, (len(c.together)+count-1)/count)
	for _, r := range c.runs[1:count] {
		c.working.Go(func() { c.work(r, size) })
	}
	c.work(c.runs[0], size)
	c.working.Wait()
	w.together, w.frozen = false, nil
	for _, a := range c.together {
		if a.state == resting && a.rare != nil && len(a.rare.deferred) > 0 {
			if err := a.begin().end(); err != nil {
				all = append(all, err)
			}
		}
	}
	return all
}

// work leaves all that an agent defers, its errors too, for when the others have finished.
func (c *crew) work(r *run, size int) {
	for {
		end := int(c.next.Add(int64(size)))
		if end-size >= len(c.together) {
			return
		}
		for _, a := range c.together[end-size : min(end, len(c.together))] {
			a.beginOn(r)
			r.guarded(func(r *run) { r.tickAll() })
			a.report(r.free())
			a.state = resting
		}
	}
}

// Later calls game code when the agent has finished acting and no other goroutine is ticking.
func (a *Agent) Later(do func()) error { return a.do(func(*run) { do() }) }
