package debugger

import (
	"iter"
	"time"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/timeline"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
)

// eventsPerPoll bounds the work of one Poll, so that a flood of frames is taken in between paints.
const eventsPerPoll = 8000

// A Debugger follows one agent of one source, and has a cursor on its timeline.
// It belongs to the goroutine that owns the desk.
type Debugger struct {
	// OnChange is called after anything that it shows has changed.
	OnChange func()
	// OnStop is called when a breakpoint has put the cursor on an event.
	OnStop func(record.Breakpoint)
	// OnNotice is called with what the source has to say, and with why it has ended.
	OnNotice func(diag.Text)
	// OnDone is called with what the source has carried out.
	OnDone func(diag.Text)
	// OnBreakpoints is called when their list has changed.
	OnBreakpoints func()
	// Clock paces a replay.
	Clock func() time.Time

	desk        *desk.Desk
	breakpoints []record.Breakpoint
	lastID      int
	exports     exports
	measure     Measure

	source     Source
	ended      error
	agents     []record.Agent
	agentIndex map[uint64]int
	profile    map[runtime.Place]Cost
	watch
}

// watch is what is known of the watched agent.
type watch struct {
	agent    uint64
	chosen   bool
	timeline *timeline.Timeline
	// past is the state at the cursor, or nil while the cursor follows the latest frame.
	past *timeline.State
	// backlog is what the source has delivered and the timeline has yet to take in.
	backlog News
	// entering is set while a step by node waits for the source's next frame.
	entering bool
	replay   *replay
	log      []Line
	edits    map[string]string // values that were set, and that no frame has shown yet
	forced   map[timeline.Key]runtime.Status
	// forcedAfter is the last tick in which each forced node had its own result.
	forcedAfter map[timeline.Key]int64
	// stopped lists the breakpoints that have stopped the latest tick.
	stopped []int
	// pushed holds the hashes of the trees that the source has been sent, and has yet to tick.
	pushed map[string]string
}

func newWatch() watch {
	return watch{
		timeline: timeline.New(timeline.Budget), edits: map[string]string{}, pushed: map[string]string{},
		forced: map[timeline.Key]runtime.Status{}, forcedAfter: map[timeline.Key]int64{},
	}
}

// New makes a debugger with no source.
func New(d *desk.Desk) *Debugger {
	return &Debugger{
		OnChange: func() {}, OnStop: func(record.Breakpoint) {}, OnNotice: func(diag.Text) {}, OnBreakpoints: func() {},
		OnDone: func(diag.Text) {}, Clock: time.Now, desk: d, watch: newWatch(),
	}
}

// Attach closes the source, and takes another unless that is nil.
func (d *Debugger) Attach(source Source) (err error) {
	if d.source != nil && d.source != source {
		err = d.source.Close()
	}
	d.source, d.ended, d.agents, d.agentIndex, d.profile, d.watch = source, nil, nil, nil, nil, newWatch()
	if d.measure == AllAgents {
		d.measure = OneAgent
	}
	d.sendBreakpoints()
	d.refresh()
	return err
}

// Source returns the source, or nil.
func (d *Debugger) Source() Source { return d.source }

// Ended says why the source is over, or is nil. Its timeline can still be read.
func (d *Debugger) Ended() error { return d.ended }

// Agents lists those of the source.
func (d *Debugger) Agents() []record.Agent { return d.agents }

// Watched returns the agent whose timeline this is.
func (d *Debugger) Watched() record.Agent {
	if i, listed := d.agentIndex[d.agent]; listed {
		return d.agents[i]
	}
	return record.Agent{ID: d.agent, Tree: d.timeline.Latest().Tree}
}

// Watch turns to another agent, with a new timeline.
func (d *Debugger) Watch(agent uint64) {
	if d.source != nil && d.ended == nil && (!d.chosen || agent != d.agent) {
		d.choose(agent)
		d.refresh()
	}
}

func (d *Debugger) choose(agent uint64) {
	for key := range d.forced { // nothing would show that they still are
		_ = d.force(key, 0)
	}
	end := d.backlog.Ended
	d.watch = newWatch()
	d.agent, d.chosen, d.backlog.Ended = agent, true, end
	d.source.Watch(agent)
}

// Timeline returns the watched agent's, to read.
func (d *Debugger) Timeline() *timeline.Timeline { return d.timeline }

// Frames visits the timeline's frames. The first has every value and hash.
func (d *Debugger) Frames() iter.Seq[record.Frame] { return d.timeline.Frames }

// Busy reports whether frames are waiting for the next Poll.
func (d *Debugger) Busy() bool { return len(d.backlog.Frames) > 0 }

// Poll takes in what has happened. It is to be called a few dozen times a second.
func (d *Debugger) Poll() {
	if d.gather() {
		d.OnChange()
	}
}

func (d *Debugger) refresh() {
	d.gather()
	d.OnChange()
}

func (d *Debugger) gather() (changed bool) {
	if d.source != nil && d.ended == nil && !d.Busy() {
		changed = d.hear(d.source.Poll())
	}
	changed = d.digest() || changed
	return d.advanceReplay() || changed
}

func (d *Debugger) hear(news News) (changed bool) {
	if news.Agents != nil {
		d.agents, d.agentIndex = news.Agents, make(map[uint64]int, len(news.Agents))
		for i, a := range d.agents {
			d.agentIndex[a.ID] = i
		}
	}
	if news.Profile != nil {
		d.profile = news.Profile
	}
	if !d.chosen && len(news.Frames) > 0 {
		d.agent, d.chosen = news.Frames[0].Agent, true
	} else if !d.chosen && len(d.agents) > 0 {
		d.choose(d.likeliestAgent())
	}
	for _, done := range news.Done {
		d.OnDone(done)
	}
	for _, notice := range news.Notices {
		d.tell(notice)
	}
	d.backlog = news
	return news.Agents != nil || news.Profile != nil || len(news.Notices) > 0
}

// likeliestAgent prefers one that runs the tree on the canvas.
func (d *Debugger) likeliestAgent() uint64 {
	for _, a := range d.agents {
		if doc := d.desk.Active(); doc != nil && timeline.KeyOf(a.Tree, 0) == timeline.KeyOf(doc.Name(), 0) {
			return a.ID
		}
	}
	return d.agents[0].ID
}

func (d *Debugger) digest() (changed bool) {
	for work := 0; d.Busy() && work < eventsPerPoll; changed = true {
		f := d.backlog.Frames[0]
		d.backlog.Frames, work = d.backlog.Frames[1:], work+len(f.Events)+len(f.Running)+1
		if f.Agent != d.agent {
			continue
		}
		if d.take(f); !d.Busy() && d.backlog.Hit != (record.Hit{}) {
			d.stop(f.Tick, d.backlog.Hit)
		}
	}
	if first, _ := d.timeline.Span(); d.past != nil && d.past.Tick < first {
		d.past = d.timeline.At(timeline.End(first))
	}
	if end := d.backlog.Ended; end != nil && !d.Busy() {
		d.ended, d.backlog, changed = end, News{}, true
		d.tell(diag.Because(end))
	}
	return changed
}

func (d *Debugger) take(f record.Frame) {
	if !d.timeline.Empty() && f.Tick <= d.timeline.Latest().Tick {
		d.forgetAfter(f.Tick - 1)
	}
	d.timeline.Add(f)
	d.logFrame(f)
	clear(d.edits)
	clear(d.pushed)
	if d.stopped = nil; d.entering {
		if d.entering = false; len(stops(f)) > 0 {
			d.put(timeline.Moment{Tick: f.Tick, Event: stops(f)[0]})
		}
	}
}

func (d *Debugger) tell(notice diag.Text) {
	d.addLine(Line{Kind: Notice, At: d.timeline.Latest().Moment, Notice: notice})
	d.OnNotice(notice)
}
