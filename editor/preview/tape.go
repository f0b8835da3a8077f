package preview

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/scenario"
)

// A tape notes, as steps of a scenario, what one actor is given and what it does. A nil one notes nothing.
//
// It does not ask who has changed a variable between two ticks, so the
// designer, the arena's sensors and the other agents are all served alike.
type tape struct {
	actor *actor
	// names maps a trace's name for a variable to the scenario's.
	names  map[string]string
	values map[string]meta.Value
	forced map[forcing]runtime.Status
	steps  []scenario.Step
	// open is the step that is under way, or nil between two.
	open *scenario.Step
}

// newTape is given an agent as a scenario would start it.
func newTape(a *actor, fresh *runtime.Agent, types *meta.Meta) *tape {
	t := &tape{actor: a, names: map[string]string{}}
	for _, board := range types.Blackboards {
		for _, key := range board.Keys {
			t.names[board.Name+"::"+key.Name] = board.Name + "::" + key.Name
		}
	}
	for _, v := range fresh.Variables() {
		t.names[traceName(v, fresh.Tree())] = v.Name
	}
	t.values = t.read(fresh)
	return t
}

func (t *tape) read(agent *runtime.Agent) map[string]meta.Value {
	for name := range t.actor.known.values { // the locals of subtrees
		if t.names[name] == "" && strings.Count(name, ":") == 1 {
			t.names[name] = name
		}
	}
	values := map[string]meta.Value{}
	for traced, name := range t.names {
		if value, err := agent.Get(traced); err == nil {
			values[name] = value
		}
	}
	return values
}

// changes returns the variables that have changed since it was last called.
func (t *tape) changes() scenario.Variables {
	changed, now := scenario.Variables{}, t.read(t.actor.agent)
	for name, value := range now {
		if was, known := t.values[name]; known && was.Exact() != value.Exact() {
			changed[name] = scenario.ValueOf(value)
		}
	}
	t.values = now
	return changed
}

// begin comes before an actor is fired at or ticked. It reports whether that is the tape's.
func (t *tape) begin(a *actor, forced map[forcing]runtime.Status) bool {
	if t == nil || t.actor != a {
		return false
	}
	if t.open == nil {
		t.open = &scenario.Step{AdvanceMS: float64(TickLength.Milliseconds()), Set: t.changes(), Force: t.forcings(forced)}
		t.open.Expect.Calls = &[]string{}
	}
	return true
}

func (t *tape) forcings(now map[forcing]runtime.Status) (changed []scenario.Forcing) {
	both := map[forcing]runtime.Status{}
	maps.Copy(both, t.forced)
	maps.Copy(both, now)
	inOrder := func(a, b forcing) int { return cmp.Or(cmp.Compare(a.tree, b.tree), a.node-b.node) }
	for _, f := range slices.SortedFunc(maps.Keys(both), inOrder) {
		if f.agent == t.actor.agent.ID() && t.forced[f] != now[f] {
			result := "free"
			if now[f] != 0 {
				result = statusValue(now[f]).Text()
			}
			changed = append(changed, scenario.Forcing{Node: scenario.Node{ID: new(f.node), Tree: f.tree}, Result: result})
		}
	}
	t.forced = now
	return changed
}

func (t *tape) fired(event string, args []meta.Value) {
	firing := scenario.Firing{Event: event}
	for _, arg := range args {
		if arg.Type().Kind == meta.KindAgent && arg.Bool() { // a scenario knows agents only by their type
			arg = meta.ReferenceValue(arg.Type(), arg.Type().Name)
		}
		firing.Args = append(firing.Args, scenario.ValueOf(arg))
	}
	t.open.Fire = append(t.open.Fire, firing)
}

func (t *tape) answered(call runtime.Call, answer meta.Value) {
	if t == nil || t.open == nil || call.Agent != t.actor.agent {
		return
	}
	*t.open.Expect.Calls = append(*t.open.Expect.Calls, call.String())
	if call.Method.Result.Kind != meta.KindVoid {
		t.open.Answer(call.String(), answer)
	}
}

// end comes after the tick of the tape's actor.
func (t *tape) end(status runtime.Status) {
	t.open.Expect.Status, t.open.Expect.Values = statusValue(status).Text(), t.changes()
	t.steps, t.open = append(t.steps, *t.open), nil
}
