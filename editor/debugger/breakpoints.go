package debugger

import (
	"slices"

	"github.com/espalier-bt/espalier/editor/internal/timeline"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
)

// Breakpoints lists them. They outlast sources.
func (d *Debugger) Breakpoints() []record.Breakpoint { return d.breakpoints }

// Recall takes a remembered list, and numbers it afresh.
func (d *Debugger) Recall(breakpoints []record.Breakpoint) {
	d.breakpoints = slices.Clone(breakpoints)
	for i := range d.breakpoints {
		d.breakpoints[i].ID = i + 1
	}
	d.sendBreakpoints()
}

// Put replaces the breakpoint that has the same ID, or adds one whose ID is 0. Either way its hits are counted afresh.
func (d *Debugger) Put(b record.Breakpoint) {
	list := slices.Clone(d.breakpoints)
	i := slices.IndexFunc(list, func(old record.Breakpoint) bool { return old.ID == b.ID })
	if b.ID = d.nextID(); i >= 0 {
		list[i] = b
	} else {
		list = append(list, b)
	}
	d.setBreakpoints(list)
}

// nextID never repeats, since a source counts hits by ID.
func (d *Debugger) nextID() int {
	for _, b := range d.breakpoints {
		d.lastID = max(d.lastID, b.ID)
	}
	d.lastID++
	return d.lastID
}

// Remove removes the breakpoints that match, and reports whether any did.
func (d *Debugger) Remove(matches func(record.Breakpoint) bool) bool {
	found := slices.ContainsFunc(d.breakpoints, matches)
	if found {
		d.setBreakpoints(slices.DeleteFunc(slices.Clone(d.breakpoints), matches))
	}
	return found
}

// Toggle removes a node's breakpoints, or gives it one on entry.
func (d *Debugger) Toggle(tree string, node int) {
	if !d.Remove(func(b record.Breakpoint) bool { return keyOf(b) == timeline.KeyOf(tree, node) }) {
		d.Put(record.Breakpoint{On: record.OnEnter, Tree: tree, Node: node})
	}
}

func keyOf(b record.Breakpoint) timeline.Key { return timeline.KeyOf(b.Tree, b.Node) }

func (d *Debugger) setBreakpoints(list []record.Breakpoint) {
	d.breakpoints = list
	d.sendBreakpoints()
	d.OnBreakpoints()
	d.OnChange()
}

func (d *Debugger) sendBreakpoints() {
	if breaker, ok := d.source.(Breaker); ok && d.ended == nil {
		breaker.SetBreakpoints(slices.Clone(d.breakpoints))
	}
}

func (d *Debugger) stop(tick int64, hit record.Hit) {
	d.replay, d.stopped = nil, append(d.stopped, hit.Breakpoint)
	d.put(timeline.Moment{Tick: tick, Event: hit.Event})
	if i := slices.IndexFunc(d.breakpoints, func(b record.Breakpoint) bool { return b.ID == hit.Breakpoint }); i >= 0 {
		d.OnStop(d.breakpoints[i])
	}
}

// stopsAgain goes from a stop to the next in the same tick, if there is one: a source only
// reports the first. Hits are counted by the source, so breakpoints that count are passed over.
func (d *Debugger) stopsAgain() bool {
	at := d.State().Moment
	if len(d.stopped) == 0 || d.InPast() || at.IsEnd() {
		return false
	}
	f, _ := d.timeline.Frame(at.Tick)
	f.Events = f.Events[min(at.Event+1, len(f.Events)):]
	trap := d.trapAtCursor()
	hit := trap.Check(f, slices.DeleteFunc(slices.Clone(d.breakpoints), func(b record.Breakpoint) bool {
		return b.From > 1 || slices.Contains(d.stopped, b.ID)
	}))
	if hit == (record.Hit{}) {
		return false
	}
	hit.Event += at.Event + 1
	d.stop(at.Tick, hit)
	return true
}

// trapAtCursor returns a trap that knows the values there.
func (d *Debugger) trapAtCursor() (trap record.Trap) {
	var known record.Frame
	for _, name := range d.State().Names() {
		v, _ := d.State().Value(name)
		known.Events = append(known.Events, record.Event{Trace: runtime.Trace{Kind: runtime.Found, Name: name, Right: v.Literal}})
	}
	trap.Check(known, nil)
	return trap
}
