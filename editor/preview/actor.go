package preview

import (
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
)

// actor is an agent that ticks. It lasts through rewinds, as the agent itself does not.
type actor struct {
	name     string
	agent    *runtime.Agent
	recorder *record.Recorder
	known    known
	last     record.Frame
}

// known is what an actor's frames have told so far.
type known struct{ values, hashes map[string]string }

func newKnown() known { return known{map[string]string{}, map[string]string{}} }

func (k known) clone() known { return known{maps.Clone(k.values), maps.Clone(k.hashes)} }

// follow records an agent's ticks.
func (s *Session) follow(a *actor, agent *runtime.Agent) {
	a.agent = agent
	a.recorder = record.Start(s.world, agent, a.take)
	a.recorder.Stopwatch = s.now
	a.last = record.Frame{Agent: agent.ID(), Tick: s.world.Frame(), Now: s.world.Now(), Tree: agent.Tree()}
}

// survey learns the variables before the first tick, under the names that a trace gives them.
func (a *actor) survey(world *runtime.World) {
	tree := a.agent.Tree()
	a.known.hashes[tree] = world.Hash(tree)
	for _, v := range a.agent.Variables() {
		if value, err := a.agent.Get(v.Name); err == nil {
			a.known.values[traceName(v, tree)] = value.Exact()
		}
	}
}

// traceName is how a trace names a variable that a tree uses.
func traceName(v *meta.Member, tree string) string {
	if v.Key != nil {
		return v.Key.Blackboard.Name + "::" + v.Name
	} else if v.Local {
		return tree + ":" + v.Name
	}
	return v.Name
}

// hasEntered reports whether a node has been entered since it last made the same call.
func (a *actor) hasEntered(call runtime.Call) bool {
	for _, e := range slices.Backward(a.recorder.Pending()) {
		if e.Place == call.Place && (e.Kind == runtime.Entered || e.Kind == runtime.Logged && e.Left == call.String()) {
			return e.Kind == runtime.Entered
		}
	}
	return false
}

func (s *Session) actor(id uint64) *actor {
	if at := slices.IndexFunc(s.cast, func(a *actor) bool { return a.agent.ID() == id }); at >= 0 {
		return s.cast[at]
	}
	return nil
}

// take keeps a frame. After a restore or a reload the runtime finds every variable anew;
// that is put as it would have been without, so that a tick gives the same frame each time it is made.
func (a *actor) take(f record.Frame) {
	events := f.Events[:0]
	for _, e := range f.Events {
		if e.Kind == runtime.Found || e.Kind == runtime.Changed {
			if was, seen := a.known.values[e.Name]; seen && was == e.Right {
				continue
			} else if seen {
				e.Kind, e.Left = runtime.Changed, was
			}
			a.known.values[e.Name] = e.Right
		}
		events = append(events, e)
	}
	maps.DeleteFunc(f.Hashes, func(tree, hash string) bool { return a.known.hashes[tree] == hash })
	if maps.Copy(a.known.hashes, f.Hashes); len(f.Hashes) == 0 {
		f.Hashes = nil
	}
	a.last = f
	a.last.Events = events
}

// whole returns the last frame as one that needs none before it.
func (a *actor) whole() record.Frame {
	before := maps.Clone(a.known.values)
	for _, e := range slices.Backward(a.last.Events) {
		switch e.Kind {
		case runtime.Found:
			delete(before, e.Name)
		case runtime.Changed:
			before[e.Name] = e.Left
		}
	}
	f := a.last
	f.Events, f.Hashes = nil, maps.Clone(a.known.hashes)
	for _, name := range slices.Sorted(maps.Keys(before)) {
		f.Events = append(f.Events, record.Event{Trace: runtime.Trace{Kind: runtime.Found, Name: name, Right: before[name]}})
	}
	f.Events = append(f.Events, a.last.Events...)
	return f
}

// fault puts an error that the runtime has not seen into the next frame.
func (a *actor) fault(err error) {
	if err != nil {
		a.recorder.Note(runtime.Trace{Kind: runtime.Failed, Name: err.Error()})
	}
}
