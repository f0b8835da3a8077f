package behaviac

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
	"github.com/espalier-bt/espalier/workspace"
)

const (
	maxEvents  = 20_000
	maxNotices = 100
	// pollTime is how long a Poll may hold the interface. What is left waits for the next.
	pollTime = 8 * time.Millisecond
	// otherVersion is the hash of no tree. The game sends none, but a node that does not fit gives it away.
	otherVersion = "other"
)

// A reader turns a game's messages into news.
type reader struct {
	trees   trees
	agents  []*agent
	named   map[string]*agent
	watched *agent
	profile profile

	// frame is the one that is under way. It is delivered again, under the same Tick, if it grows after delivery.
	frame record.Frame
	fresh bool // the frame has something that has not been delivered
	// numbered is set once the game has sent a frame's number.
	numbered bool
	now      time.Duration
	// entries are the latest steps, while they may yet turn out to be a snapshot.
	entries  []entry
	planning int
	// onStep, if set, hears of each step, with the event that it makes.
	onStep func(*agent, step, runtime.Trace)

	news        debugger.News
	listChanged bool
	told        map[string]bool
	misfits     map[string]bool
}

type entry struct {
	agent *agent
	tree  string
	step
}

func newReader(w *workspace.Workspace) *reader {
	return &reader{
		trees: trees{w, map[string]*workspace.Document{}}, named: map[string]*agent{},
		told: map[string]bool{}, misfits: map[string]bool{},
	}
}

// tell gives a notice, but only once.
func (r *reader) tell(notice diag.Text) {
	if text := notice.String(); !r.told[text] && len(r.told) < maxNotices {
		r.told[text] = true
		r.news.Notices = append(r.news.Notices, notice)
	}
}

func (r *reader) read(m message) {
	if m.tag != "tick" {
		r.settle()
	}
	if !r.understand(m) && m != (message{}) {
		r.note(r.watched, runtime.Trace{Kind: runtime.Logged, Name: readable(m.String())})
	}
	if m.tag == "breaked" && r.watched != nil && strings.HasPrefix(m.body, r.watched.spelling+" ") {
		r.putStepLast()
	}
}

func (r *reader) understand(m message) bool {
	switch m.tag {
	case "frame":
		return r.startFrame(m.body)
	case "tick":
		return r.tick(m.body)
	case "jump":
		return r.jump(m.body)
	case "property":
		return r.planning > 0 || r.property(m.body) // a planner's are only trials
	case "profiler":
		return r.timed(m.body)
	case "applog":
		r.note(r.watched, runtime.Trace{Kind: runtime.Logged, Name: readable(strings.TrimPrefix(m.body, "empty:"))})
	case "log":
		trace := runtime.Trace{Kind: runtime.Logged, Name: readable(m.body)}
		if text, failed := strings.CutPrefix(trace.Name, "error:"); failed {
			trace.Kind, trace.Name = runtime.Failed, text
		}
		r.note(r.watched, trace)
	case "plan_begin":
		r.planning++
	case "plan_end":
		r.planning = max(0, r.planning-1)
	case "platform", "workspace", "connected", "return", "breaked", "continue":
	default:
		return strings.HasPrefix(m.tag, "plan_")
	}
	return true
}

// startFrame keeps the game's numbers for as long as they rise.
func (r *reader) startFrame(body string) bool {
	number, err := strconv.ParseInt(body, 10, 48)
	if err != nil {
		return false
	}
	if r.numbered || number > r.frame.Tick {
		r.turn(max(number, r.frame.Tick+1))
	}
	r.numbered, r.planning, r.frame.Now, r.fresh = true, 0, r.now, true
	r.profile.last = nil
	return true
}

func (r *reader) turn(tick int64) {
	r.deliver()
	events := r.frame.Events
	if r.watched != nil || len(events) >= maxEvents { // else they wait for an agent to be shown with
		events = nil
	}
	r.frame = record.Frame{Tick: tick, Now: r.now, Events: events}
}

func (r *reader) jump(body string) bool {
	a, _ := r.agentOf(strings.TrimSuffix(body, treeSuffix))
	if a == nil {
		return false
	}
	a.jumped = true
	if !r.numbered && a == r.watched && len(a.running) == 0 && a.status != 0 {
		r.turn(r.frame.Tick + 1) // a game that sends no frames gets one for each run
	}
	return true
}

func (r *reader) tick(body string) bool {
	s, ok := parseStep(body)
	if !ok {
		return false
	}
	a, tree := r.agentOf(s.head)
	if a == nil {
		return false
	}
	if s.action != enter && s.action != exit || s.class == machineClass && s.node == workspace.RootID {
		return true
	}
	held := s.action == enter && !a.jumped
	if !held || len(r.entries) == maxRunning || len(r.entries) > 0 && r.entries[0].agent != a {
		r.settle()
	}
	if a.jumped = false; held {
		r.entries = append(r.entries, entry{a, tree, s})
	} else {
		r.apply(entry{a, tree, s}, true)
	}
	return true
}

// settle deals with the entries. When an editor attaches, the game repeats those of the running
// nodes, leaf first. Such a snapshot differs from real entries only in that no jump announces its root.
func (r *reader) settle() {
	snapshot := 0
	for i, e := range r.entries {
		if e.node == workspace.RootID {
			snapshot = i + 1
		}
	}
	slices.Reverse(r.entries[:snapshot])
	for i, e := range r.entries {
		r.apply(e, i >= snapshot)
	}
	r.entries = r.entries[:0]
}

func (r *reader) apply(e entry, happened bool) {
	place, source := r.trees.place(e.tree, e.class, e.node)
	if source == nil {
		r.misfit(place)
	}
	v := r.move(e.agent, place, source, e.step)
	trace := runtime.Trace{Kind: runtime.Entered, Place: place, Status: runtime.Running}
	if r.profile.last = nil; e.action == exit {
		trace.Kind, trace.Status = runtime.Exited, e.status
		r.profile.last, r.profile.agent = v, e.agent
	}
	if r.fresh = r.fresh || e.agent == r.watched; !happened {
		return
	}
	r.note(e.agent, trace)
	if r.onStep != nil {
		r.onStep(e.agent, e.step, trace)
	}
}

func (r *reader) misfit(place runtime.Place) {
	if r.misfits[place.Tree] || len(r.misfits) == maxTrees {
		return
	}
	r.misfits[place.Tree] = true
	if !r.trees.has(place.Tree) {
		r.tell(diag.Say("the game runs %s, which this workspace does not have", place.Tree))
		return
	}
	r.tell(diag.Say("the game's %s has a %s #%d, and this workspace's does not; export it and restart the game", place.Tree, place.Class, place.Node))
	r.markMisfit(place.Tree)
}

func (r *reader) markMisfit(tree string) {
	if r.frame.Hashes == nil {
		r.frame.Hashes = map[string]string{}
	}
	r.frame.Hashes[tree] = otherVersion
}
