package debugger

import (
	"math"
	"strconv"

	"github.com/espalier-bt/espalier/editor/internal/timeline"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/workspace"
)

// causeTicks is how long the cause of an abort stays marked, so that it can be seen while playing.
const causeTicks = 15

var results = [...]graph.Result{
	timeline.Running: graph.Running, timeline.Success: graph.Success, timeline.Failure: graph.Failure, timeline.Aborted: graph.Aborted,
}

// Outcomes returns the marks of a document's nodes at the cursor, by id.
func (d *Debugger) Outcomes(doc *workspace.Document) map[int]graph.Outcome {
	if doc == nil || doc.IsPrefab() {
		return nil
	}
	m := marker{timeline.KeyOf(doc.Name(), 0).Tree, map[int]graph.Outcome{}}
	for _, b := range d.breakpoints {
		m.mark(keyOf(b), func(o *graph.Outcome) {
			if !b.Disabled {
				o.Breakpoint = graph.Armed
			} else if o.Breakpoint != graph.Armed {
				o.Breakpoint = graph.Disarmed
			}
		})
	}
	for key, result := range d.forced {
		m.mark(key, func(o *graph.Outcome) {
			if o.Forced = graph.Failure; result == runtime.Success {
				o.Forced = graph.Success
			}
		})
	}
	if d.versionError(doc.Name(), d.State()) != nil {
		return m.outcomes
	}
	m.run(d.State())
	if d.measure != NoHeat {
		for _, share := range d.Profile() {
			m.mark(timeline.KeyAt(share.Place), func(o *graph.Outcome) { o.Heat, o.Cost = share.Heat, share.String() })
		}
	}
	return m.outcomes
}

// A marker collects the marks of one tree.
type marker struct {
	tree     string
	outcomes map[int]graph.Outcome
}

func (m marker) mark(key timeline.Key, change func(*graph.Outcome)) {
	if key.Tree == m.tree {
		outcome := m.outcomes[key.Node]
		if change(&outcome); outcome != (graph.Outcome{}) {
			m.outcomes[key.Node] = outcome
		}
	}
}

func (m marker) run(s *timeline.State) {
	for key, n := range s.Nodes {
		m.mark(key, func(o *graph.Outcome) {
			o.Result, o.Interrupts = results[n.Result], n.Interrupts && s.Tick-n.Interrupted < causeTicks
			o.Stale = n.Result > timeline.Running && n.At.Tick < s.Tick && !s.FiredLast(key)
			if n.Runs == 0 && n.Test.Made && !n.Test.Passed { // a precondition, of which only its tests tell
				o.Result, o.Stale = graph.Failure, n.Test.At.Tick < s.Tick
			}
			if n.Scored {
				o.Score = strconv.FormatFloat(math.Round(n.Score*100)/100, 'f', -1, 64)
			}
		})
	}
	m.mark(timeline.KeyAt(s.Latest.Place), func(o *graph.Outcome) { o.Cursor = true })
	if s.Node(timeline.KeyAt(s.Task)).Result != timeline.Running {
		return
	}
	for i, step := range s.Plan {
		m.mark(timeline.KeyAt(step.Place), func(o *graph.Outcome) {
			if o.Step == 0 && step.Result <= timeline.Running {
				o.Step = i + 1
			}
		})
	}
}
