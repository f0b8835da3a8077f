package debugger

import (
	"slices"

	"github.com/espalier-bt/espalier/editor/internal/timeline"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
)

// LineKind says what a line of the log tells of.
type LineKind uint8

// The kinds of line.
const (
	Called      LineKind = iota // a stubbed method was called
	Logged                      // the tree wrote to the log
	Faulted                     // something went wrong
	Interrupted                 // a branch was aborted
	Notice                      // the source had something to say
)

// A Line is an event of the log, and the last of the unbroken run of ticks that repeated it.
type Line struct {
	Kind   LineKind
	At     timeline.Moment
	Until  int64
	Event  runtime.Trace
	Notice diag.Text
}

const (
	// logLimit is how many lines are sure to be kept. The oldest go first.
	logLimit = 5000
	// foldReach is how many lines back a repeat is looked for.
	foldReach = 32
)

// Log returns the lines up to the cursor's tick, oldest first. The caller must not change them.
func (d *Debugger) Log() []Line {
	end := len(d.log)
	for end > 0 && d.log[end-1].At.Tick > d.State().Tick && d.InPast() {
		end--
	}
	return d.log[:end]
}

func (d *Debugger) logFrame(f record.Frame) {
	var aborting *runtime.Place
	for i, event := range f.Events {
		line := Line{At: timeline.Moment{Tick: f.Tick, Event: i}, Event: event.Trace}
		switch {
		case event.Kind == runtime.Logged && event.Left != "":
			line.Kind = Called
		case event.Kind == runtime.Logged:
			line.Kind = Logged
		case event.Kind == runtime.Failed:
			line.Kind = Faulted
		// Aborts go deepest first, and the first of a branch says what was cut short.
		case event.Kind == runtime.Aborted && (aborting == nil || *aborting != event.Cause):
			line.Kind, aborting = Interrupted, &f.Events[i].Cause
		case event.Kind != runtime.Aborted && timeline.Shapes(event.Kind):
			aborting = nil
			continue
		default:
			continue
		}
		d.addLine(line)
	}
}

func (d *Debugger) addLine(line Line) {
	recent := d.log[max(0, len(d.log)-foldReach):]
	for i := range recent {
		if old := &recent[i]; line.Kind != Notice && old.Until == line.At.Tick-1 && old.Kind == line.Kind && old.Event == line.Event {
			old.Until++
			return
		}
	}
	if len(d.log) == 2*logLimit {
		d.log = slices.Clone(d.log[logLimit:])
	}
	line.Until = line.At.Tick
	d.log = append(d.log, line)
}

func (d *Debugger) cutLog(tick int64) {
	d.log = slices.DeleteFunc(d.log, func(line Line) bool { return line.At.Tick > tick })
	for i := range d.log {
		d.log[i].Until = min(d.log[i].Until, tick)
	}
}
