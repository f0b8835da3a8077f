package timeline

import (
	"slices"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
)

// A Fork is where a run was rewound to, and where it then first did something else than before.
// Values are not compared, or the difference would always be the designer's own change.
type Fork struct {
	From    int64
	Differs bool
	At      Moment
	// Was and Is are the events that differ. One has no Place if that run did nothing more in the tick.
	Was, Is runtime.Trace

	old []*chunk // those that have yet to be compared
}

// Fork returns that of the last rewind, or nil.
func (t *Timeline) Fork() *Fork { return t.fork }

func (k *Fork) size() (bytes int) {
	if k != nil {
		for _, c := range k.old {
			bytes += c.size()
		}
	}
	return bytes
}

func (k *Fork) compare(f record.Frame) {
	if k == nil {
		return
	}
	c, i := find(k.old, f.Tick)
	if c < 0 {
		return
	}
	k.old = slices.Delete(k.old, 0, c)
	if old := k.old[0]; old.entries[i].tick == f.Tick {
		k.contrast(old.frame(i), f)
	}
	if k.Differs || len(k.old) == 1 && i == len(k.old[0].entries)-1 {
		k.old = nil
	}
}

func (k *Fork) contrast(old, f record.Frame) {
	was := slices.DeleteFunc(old.Events, func(e record.Event) bool { return !Shapes(e.Kind) })
	for i, event := range f.Events {
		if !Shapes(event.Kind) {
			continue
		}
		if len(was) == 0 || was[0].Kind != event.Kind || was[0].Place != event.Place || was[0].Status != event.Status {
			k.Differs, k.At, k.Is = true, Moment{f.Tick, i}, event.Trace
			break
		}
		was = was[1:]
	}
	if len(was) > 0 {
		if k.Was = was[0].Trace; !k.Differs {
			k.Differs, k.At = true, End(f.Tick)
		}
	}
}
