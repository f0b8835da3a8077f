package debugger

import (
	"slices"
	"time"

	"github.com/espalier-bt/espalier/editor/internal/timeline"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
)

// State returns what was so at the cursor. It must not be kept beyond the next change.
func (d *Debugger) State() *timeline.State {
	if d.past != nil {
		return d.past
	}
	return d.timeline.Latest()
}

// Live reports whether the cursor follows the latest frame.
func (d *Debugger) Live() bool { return d.past == nil }

// InPast reports whether the cursor is in a tick before the latest.
func (d *Debugger) InPast() bool { return d.State().Tick < d.timeline.Latest().Tick }

// Playing reports whether the cursor moves on by itself.
func (d *Debugger) Playing() bool {
	runner, err := able[Runner](d, Running)
	return d.replay != nil || err == nil && !runner.Paused()
}

// Play lets the source run. In the past, one that can rewind runs on from there, and one that cannot run is replayed.
func (d *Debugger) Play() {
	defer d.refresh()
	runner, err := able[Runner](d, Running)
	if err != nil {
		d.startReplay()
		return
	}
	if d.stopsAgain() || d.Lacks(Rewinding) == nil && !d.desk.Report(d.Rewind()) {
		return
	}
	d.past, d.entering = nil, false
	runner.Resume()
}

// Pause stops the source, or the replay.
func (d *Debugger) Pause() {
	d.halt()
	d.refresh()
}

func (d *Debugger) halt() {
	d.replay = nil
	if runner, err := able[Runner](d, Running); err == nil && !runner.Paused() {
		runner.Pause()
	}
}

// Seek moves the cursor. A source that can rewind waits meanwhile; a game runs on.
func (d *Debugger) Seek(m timeline.Moment) {
	if d.replay = nil; d.Lacks(Rewinding) == nil {
		d.halt()
	}
	d.put(m)
	d.OnChange()
}

// GoLive has the cursor follow the latest frame again.
func (d *Debugger) GoLive() {
	d.past, d.replay = nil, nil
	d.OnChange()
}

func (d *Debugger) put(m timeline.Moment) {
	if d.past = nil; d.timeline.Latest().After(m) && !d.timeline.Empty() {
		d.past = d.timeline.At(m)
	}
}

// StepTick goes to the end of the next tick, which the source makes if the timeline has none.
func (d *Debugger) StepTick() {
	d.halt()
	at := d.State().Moment
	if next, ok := d.timeline.Next(at.Tick); ok && at.IsEnd() {
		d.put(timeline.End(next.Tick))
	} else if ok {
		d.put(timeline.End(at.Tick))
	} else {
		d.stepSource(false)
	}
	d.refresh()
}

func (d *Debugger) stepSource(byNode bool) {
	d.past = nil
	if runner, err := able[Runner](d, Running); err == nil {
		d.entering = byNode
		runner.Step()
	}
}

// StepTickBack goes to the end of the tick before.
func (d *Debugger) StepTickBack() { d.Seek(timeline.End(d.State().Tick - 1)) }

// stops lists the events of a frame at which a step by node rests.
func stops(f record.Frame) (events []int) {
	var entered runtime.Place
	for i, event := range f.Events {
		goesOn := event.Kind == runtime.Ran && event.Status == runtime.Running && event.Place != entered
		if goesOn || timeline.Shapes(event.Kind) {
			events = append(events, i)
		}
		if event.Kind == runtime.Entered {
			entered = event.Place
		}
	}
	return events
}

// StepNode goes to the next thing that a node did.
func (d *Debugger) StepNode() {
	d.halt()
	defer d.refresh()
	at := d.State().Moment
	f, _ := d.timeline.Frame(at.Tick)
	for _, event := range stops(f) {
		if event > at.Event {
			d.put(timeline.Moment{Tick: at.Tick, Event: event})
			return
		}
	}
	if next, ok := d.timeline.Next(at.Tick); !ok {
		d.stepSource(true)
	} else {
		d.put(timeline.Moment{Tick: next.Tick, Event: append(stops(next), timeline.End(0).Event)[0]})
	}
}

// StepNodeBack goes to the thing that a node did before.
func (d *Debugger) StepNodeBack() {
	at := d.State().Moment
	f, _ := d.timeline.Frame(at.Tick)
	earlier := slices.DeleteFunc(stops(f), func(event int) bool { return event >= at.Event })
	if len(earlier) == 0 {
		var ok bool
		if f, ok = d.timeline.Frame(at.Tick - 1); !ok {
			return
		}
		earlier = append([]int{timeline.End(0).Event}, stops(f)...)
	}
	d.Seek(timeline.Moment{Tick: f.Tick, Event: earlier[len(earlier)-1]})
}

// LastRun returns when a node last began, or else was tested, before the cursor.
func (d *Debugger) LastRun(tree string, node int) (timeline.Moment, bool) {
	return d.last(func(s *timeline.State) (timeline.Moment, bool) {
		n := s.Node(timeline.KeyOf(tree, node))
		if n.Runs == 0 {
			return n.Test.At, n.Test.Made
		}
		return n.Began, true
	})
}

// LastChange returns when a variable last changed before the cursor.
func (d *Debugger) LastChange(variable string) (timeline.Moment, bool) {
	return d.last(func(s *timeline.State) (timeline.Moment, bool) {
		v, _ := s.Value(variable)
		return v.At, v.Changed
	})
}

// last looks further back if the cursor is on the answer already, so that jumps can be repeated.
func (d *Debugger) last(in func(*timeline.State) (timeline.Moment, bool)) (timeline.Moment, bool) {
	m, found := in(d.State())
	if found && m == d.State().Moment {
		m, found = in(d.timeline.At(timeline.Moment{Tick: m.Tick, Event: m.Event - 1}))
	}
	first, _ := d.timeline.Span()
	return m, found && m.Tick >= first
}

// A replay moves the cursor through the timeline at the pace of the run's own clock.
type replay struct {
	began time.Time
	from  time.Duration
	trap  record.Trap
}

// longestGap keeps a replay moving through a pause of the game's. Frames that have no clock get a Poll each.
const (
	longestGap    = time.Second
	framesPerPoll = 16
)

func (d *Debugger) startReplay() {
	if d.timeline.Empty() {
		return
	}
	if first, _ := d.timeline.Span(); d.Live() {
		d.past = d.timeline.At(timeline.End(first))
	}
	d.replay = &replay{began: d.Clock(), from: d.past.Now, trap: d.trapAtCursor()}
}

func (d *Debugger) advanceReplay() (moved bool) {
	r := d.replay
	if r == nil {
		return false
	}
	tick, now := d.State().Tick, d.State().Now
	for range framesPerPoll {
		f, ok := d.timeline.Next(tick)
		if !ok {
			d.past, d.replay = nil, nil
			return true
		}
		if elapsed := d.Clock().Sub(r.began); f.Now > r.from+elapsed {
			r.from = max(r.from, f.Now-elapsed-longestGap)
			break
		}
		if hit := r.trap.Check(f, d.breakpoints); hit != (record.Hit{}) {
			d.stop(f.Tick, hit)
			return true
		}
		if tick, moved = f.Tick, true; f.Now == now {
			break
		}
	}
	if moved {
		d.past = d.timeline.At(timeline.End(tick))
	}
	return moved
}
