package record

import (
	"strings"
	"time"

	"github.com/espalier-bt/espalier/runtime"
)

// Recorder turns the ticks of one agent into frames.
type Recorder struct {
	// Stopwatch, if set, is read for each event's Took. The runtime itself never reads a clock.
	Stopwatch func() time.Time

	world   *runtime.World
	agent   *runtime.Agent
	emit    func(Frame)
	stop    func()
	events  []Event
	last    time.Time
	ticking bool
	hashes  map[string]string
}

// Start inspects the agent, and calls emit at the end of each of its ticks.
func Start(world *runtime.World, agent *runtime.Agent, emit func(Frame)) *Recorder {
	r := &Recorder{world: world, agent: agent, emit: emit, stop: func() {}}
	r.Resync()
	return r
}

// Resync makes the next frame one that needs none before it: it gives every variable and hash. Call it after a restore too.
func (r *Recorder) Resync() {
	r.events, r.hashes = nil, map[string]string{}
	stopOld := r.stop
	r.stop = r.agent.Inspect(r.trace)
	stopOld() // only now, so that what is forced stays so
}

// Stop ends the tracing.
func (r *Recorder) Stop() { r.stop() }

// Note adds an event to the frame that is under way, such as a stub's call as a line of the log.
func (r *Recorder) Note(trace runtime.Trace) { r.trace(trace) }

func (r *Recorder) trace(trace runtime.Trace) {
	event := Event{Trace: trace}
	if r.Stopwatch != nil {
		now := r.Stopwatch()
		if r.ticking {
			event.Took = now.Sub(r.last)
		}
		r.last = now
	}
	switch trace.Kind {
	case runtime.Began:
		r.ticking = true
	case runtime.Ticked:
		r.ticking = false
		r.finish(trace)
	default:
		r.events = append(r.events, event)
	}
}

func (r *Recorder) finish(end runtime.Trace) {
	f := Frame{
		Agent: r.agent.ID(), Tick: r.world.Frame(), Now: r.world.Now(), Tree: end.Place.Tree, Status: end.Status,
		Events: r.events, Running: r.agent.Running(),
	}
	for _, c := range r.agent.Queue().Commands() {
		args := make([]string, len(c.Args))
		for i, arg := range c.Args {
			args[i] = arg.Exact()
		}
		f.Queue = append(f.Queue, c.Name+"("+strings.Join(args, ",")+")")
	}
	r.noteHashes(&f)
	r.events = make([]Event, 0, len(f.Events))
	r.emit(f)
}

func (r *Recorder) noteHashes(f *Frame) {
	previous := ""
	note := func(tree string) {
		if tree == "" || tree == previous {
			return
		}
		previous = tree
		if hash := r.world.Hash(tree); hash != r.hashes[tree] {
			if f.Hashes == nil {
				f.Hashes = map[string]string{}
			}
			f.Hashes[tree], r.hashes[tree] = hash, hash
		}
	}
	note(f.Tree)
	for _, event := range f.Events {
		note(event.Place.Tree)
	}
	for _, place := range f.Running {
		note(place.Tree)
	}
}

// Pending returns the events of the frame that is under way. The caller must not change them.
func (r *Recorder) Pending() []Event { return r.events }
