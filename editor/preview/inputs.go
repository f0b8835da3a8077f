package preview

import (
	"maps"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
)

// settings are how the run is played, as against its state. Their maps are replaced, never changed.
type settings struct {
	edition *edition
	stubs   map[string]Stub
	forced  map[forcing]runtime.Status
}

type forcing struct {
	agent uint64
	tree  string
	node  int
}

func (a settings) equal(b settings) bool {
	return a.edition == b.edition && maps.Equal(a.stubs, b.stubs) && maps.Equal(a.forced, b.forced)
}

func (s *Session) adopt(next settings) {
	old := s.settings
	if s.settings = next; old.edition != next.edition {
		if _, err := s.library.Reload(); err != nil {
			s.notice(diag.Because(err))
		}
	}
	s.force(old.forced, next.forced)
	maps.DeleteFunc(s.memory.calls, func(c caller, _ uint64) bool { return old.stubs[c.stub] != next.stubs[c.stub] }) // a new sequence starts at its first
}

func (s *Session) force(old, next map[forcing]runtime.Status) {
	for _, changed := range []map[forcing]runtime.Status{old, next} {
		for f := range changed {
			if old[f] != next[f] {
				s.actor(f.agent).agent.Force(f.tree, f.node, next[f])
			}
		}
	}
}

// Configure takes up the stubs and speed of a set-up. Its seed and starting values are for the next run.
func (s *Session) Configure(setup *Setup) {
	s.pace.speed = setup.Speed
	if maps.Equal(s.settings.stubs, setup.Stubs) {
		return
	}
	next := s.settings
	next.stubs = maps.Clone(setup.Stubs)
	if s.change(next); s.question != nil && next.stubs[s.question.Stub].Mode != Ask {
		s.question = nil
		s.step()
	}
}

// Force fixes a node's result for the watched agent. The zero Status frees it.
func (s *Session) Force(tree string, node int, result runtime.Status) {
	next, f := s.settings, forcing{s.Watched(), tree, node}
	next.forced = map[forcing]runtime.Status{}
	maps.Copy(next.forced, s.settings.forced)
	if next.forced[f] = result; result == 0 {
		delete(next.forced, f)
	}
	s.change(next)
}

// Set changes a variable of the watched agent. A reference takes null, an agent's name, or any other word for a stand-in.
func (s *Session) Set(variable, literal string) error {
	a := s.watched
	if err := s.set(a, variable, literal); err != nil {
		return err
	}
	s.remember(func() { a.fault(s.set(a, variable, literal)) })
	return nil
}

func (s *Session) set(a *actor, variable, literal string) error {
	old, err := a.agent.Get(variable)
	if err != nil {
		return err
	}
	value, err := Parse(old.Type(), literal)
	if err != nil {
		return err
	}
	given, err := s.incarnate(value)
	if err != nil {
		return err
	}
	return a.agent.Set(variable, given)
}

// incarnate turns a value into what the runtime takes for it, which for a reference to an agent is an agent.
func (s *Session) incarnate(v meta.Value) (any, error) {
	if v.Type().Kind != meta.KindAgent || !v.Bool() {
		return v, nil
	}
	if at := slices.IndexFunc(s.cast, func(a *actor) bool { return a.name == v.Text() && a.agent.Type().Is(v.Type().Agent) }); at >= 0 {
		return s.cast[at].agent, nil
	}
	return s.world.SpawnStub(v.Type().Name, "")
}

// Fire has an event offered to the watched agent as the next tick begins, since its handler may have to ask.
func (s *Session) Fire(event string, literals []string) error {
	a, literals := s.watched, slices.Clone(literals)
	if _, err := arguments(a, event, literals); err != nil {
		return err
	}
	if s.Paused() {
		s.news.Done = append(s.news.Done, diag.Say("%s will be fired in the next tick", event))
	}
	told := false // a rewind fires it again
	fire := func() {
		if handled := s.fire(a, event, literals); !told && handled {
			s.news.Done = append(s.news.Done, diag.Say("Fired %s", event))
		} else if !told {
			s.notice(diag.Say("Fired %s, but no running node handles it", event))
		}
		told = true
	}
	s.Act(func() { s.events = append(s.events, fire) })
	return nil
}

func (s *Session) fire(a *actor, event string, literals []string) (handled bool) {
	a.recorder.Note(runtime.Trace{Kind: runtime.Logged, Name: event + "(" + strings.Join(literals, ", ") + ")"})
	values, err := arguments(a, event, literals) // the types may have changed
	args := make([]any, len(values))
	for i := 0; i < len(values) && err == nil; i++ {
		args[i], err = s.incarnate(values[i])
	}
	before := len(a.recorder.Pending())
	if a.fault(err); err == nil {
		if s.tape.begin(a, s.settings.forced) {
			s.tape.fired(event, values)
		}
		_ = a.agent.Fire(event, args...) // the faults of its handlers are in the frame
	}
	// A handler ticks the agent at once. Without one, only variables that were set meanwhile are traced.
	return slices.ContainsFunc(a.recorder.Pending()[before:], func(e record.Event) bool { return e.Kind != runtime.Found && e.Kind != runtime.Changed })
}

func arguments(a *actor, event string, literals []string) (values []meta.Value, err error) {
	task := a.agent.Type().Method(event)
	if task == nil || !task.Task {
		return nil, diag.Say("%s has no task or event %s", a.agent.Type().Name, event)
	} else if len(literals) != len(task.Params) {
		return nil, diag.Say("%s takes %d arguments, but is given %d", event, len(task.Params), len(literals))
	}
	values = make([]meta.Value, len(literals))
	for i, p := range task.Params {
		if values[i], err = Parse(p.Type, literals[i]); err != nil {
			return nil, diag.Say("argument %s of %s: %s", p.Name, event, diag.Because(err))
		}
	}
	return values, nil
}
