package debug

import (
	"cmp"
	"sync"
	"time"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/debug/protocol"
)

// profile adds up what each node costs over all the agents of a world.
type profile struct {
	// serial is the session's number for it, or 0 while there is none.
	serial  int
	started time.Time
	stops   map[*runtime.Agent]func()
	// enrolled is the highest id of the agents that are traced.
	enrolled uint64

	// mutex guards totals, since independent agents tick side by side.
	mutex  sync.Mutex
	totals map[runtime.Place]*tally
}

// tally is one node's. Tests stand in for the runs of what is never entered, such as a guard.
type tally struct {
	runs, tests int64
	took        time.Duration
}

// follow starts, keeps up or stops the profile, as the session's serial says.
func (p *profile) follow(world *runtime.World, serial int) {
	if serial != p.serial {
		p.stop()
		p.serial, p.started = serial, time.Now()
	}
	if serial == 0 {
		return
	}
	if p.stops == nil {
		p.stops, p.totals = map[*runtime.Agent]func(){}, map[runtime.Place]*tally{}
		for _, agent := range world.Agents() {
			p.enrol(agent)
		}
		p.enrolled = world.Spawned()
	}
	for id := p.enrolled + 1; id <= world.Spawned(); id++ {
		p.enrol(world.Agent(id))
	}
	p.enrolled = world.Spawned()
}

// enrol gives each event's node the time since the event before, as a frame does.
func (p *profile) enrol(agent *runtime.Agent) {
	if agent == nil || p.stops[agent] != nil {
		return
	}
	var last time.Duration
	ticking := false
	p.stops[agent] = agent.Profile(func(trace runtime.Trace) {
		if trace.Kind == runtime.Began || trace.Kind == runtime.Ticked {
			ticking = trace.Kind == runtime.Began
		} else if ticking {
			p.add(trace, time.Since(p.started)-last)
		}
		last = time.Since(p.started) // read anew, to leave out the cost of adding
	})
}

func (p *profile) add(trace runtime.Trace, took time.Duration) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	total := p.totals[trace.Place]
	if total == nil {
		total = &tally{}
		p.totals[trace.Place] = total
	}
	switch total.took += took; trace.Kind {
	case runtime.Entered, runtime.Served, runtime.Fired:
		total.runs++
	case runtime.Tested:
		total.tests++
	}
}

// costs returns the totals so far, and lets go of the agents that are gone.
func (p *profile) costs(world *runtime.World) (all []protocol.Cost) {
	for agent := range p.stops {
		if world.Agent(agent.ID()) != agent {
			delete(p.stops, agent)
		}
	}
	for place, t := range p.totals {
		all = append(all, protocol.Cost{Tree: place.Tree, Node: place.Node, Class: place.Class, Runs: cmp.Or(t.runs, t.tests), Nanoseconds: int64(t.took)})
	}
	return all
}

func (p *profile) stop() {
	for _, stop := range p.stops {
		stop()
	}
	p.stops, p.totals = nil, nil
}
