package behaviac

import (
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
)

const unknownValue = "?"

func (r *reader) note(a *agent, trace runtime.Trace) {
	if a != r.watched {
		return
	}
	if len(r.frame.Events) >= maxEvents {
		r.turn(r.frame.Tick + 1)
	}
	r.frame.Events, r.fresh = append(r.frame.Events, record.Event{Trace: trace}), true
}

// putStepLast moves the step at which the game has stopped behind the values that it has
// then reported. They were set before it, and a cursor on the step is to show them.
func (r *reader) putStepLast() {
	events := r.frame.Events
	for at, event := range slices.Backward(events) {
		if event.Kind != runtime.Found && event.Kind != runtime.Changed {
			r.frame.Events = append(slices.Delete(events, at, at+1), event)
			return
		}
	}
}

// watch starts the frame afresh, with all that is known of another agent.
func (r *reader) watch(id uint64) (changed bool) {
	if id == 0 || id > uint64(len(r.agents)) || r.agents[id-1] == r.watched {
		return false
	}
	r.watched, r.frame.Events, r.news.Frames, r.fresh = r.agents[id-1], nil, nil, true
	r.noteUnreported()
	for _, name := range slices.Sorted(maps.Keys(r.watched.values)) {
		r.note(r.watched, runtime.Trace{Kind: runtime.Found, Name: name, Right: r.watched.values[name]})
	}
	for tree := range r.misfits {
		if r.trees.has(tree) {
			r.markMisfit(tree)
		}
	}
	return true
}

// deliver adds the frame to the news as far as it has got.
func (r *reader) deliver() {
	if !r.fresh || r.watched == nil {
		return
	}
	f := r.frame
	f.Agent, f.Tree, f.Status = r.watched.ID, r.watched.Tree, r.watched.status
	f.Events, f.Hashes = slices.Clone(f.Events), maps.Clone(f.Hashes)
	for _, v := range r.watched.running.current() {
		f.Running, f.Tree = append(f.Running, v.Place), v.top().Tree
	}
	if last := len(r.news.Frames) - 1; last >= 0 && r.news.Frames[last].Tick == f.Tick {
		r.news.Frames = r.news.Frames[:last]
	}
	r.news.Frames, r.fresh = append(r.news.Frames, f), false
}

// noteUnreported lists the watched agent's properties that have no value yet, so that they can be edited all the same.
// The game never repeats a value, not even for an editor that attaches late.
func (r *reader) noteUnreported() {
	if class := r.trees.workspace.Meta().Agent(r.watched.Type); class != nil {
		for _, member := range class.AllMembers() {
			if _, known := r.watched.values[member.Name]; !known {
				r.note(r.watched, runtime.Trace{Kind: runtime.Found, Name: member.Name, Right: unknownValue})
			}
		}
	}
}

func (r *reader) takeNews() debugger.News {
	news := r.news
	if r.listChanged {
		for _, a := range r.agents {
			news.Agents = append(news.Agents, a.Agent)
		}
	}
	if r.profile.changed {
		news.Profile = maps.Clone(r.profile.costs)
	}
	r.news, r.listChanged, r.profile.changed = debugger.News{}, false, false
	return news
}
