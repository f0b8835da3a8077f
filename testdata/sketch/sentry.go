package sketch

import (
	"strings"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
)

// Sentry runs a tree, one tick a second, and notes what the named nodes do.
type Sentry struct {
	t       *testing.T
	Library *runtime.Library
	World   *runtime.World
	Agent   *runtime.Agent
	// Script holds the next answers for a letter or a method.
	Script map[string][]string
	seen   []string
	Traces []runtime.Trace
}

// Spawner makes an agent whose methods get their results from stub.
type Spawner func(world *runtime.World, stub func(runtime.Call) (meta.Value, error)) (*runtime.Agent, error)

// NewSentry runs a grove's tree "main" on stubs.
func NewSentry(t *testing.T, trees Grove, script map[string]string) *Sentry {
	t.Helper()
	library, err := runtime.NewLibrary(Meta(), Source(trees))
	if err != nil {
		t.Fatal(err)
	}
	return NewSentryOf(t, library, script, func(world *runtime.World, _ func(runtime.Call) (meta.Value, error)) (*runtime.Agent, error) {
		return world.SpawnStub("Sentry", "main")
	})
}

// NewSentryOf watches whatever spawn makes in a new world of the library.
func NewSentryOf(t *testing.T, library *runtime.Library, script map[string]string, spawn Spawner) *Sentry {
	t.Helper()
	s := &Sentry{t: t, Library: library, Script: map[string][]string{}}
	for name, answers := range script {
		s.Script[name] = strings.Fields(answers)
	}
	s.World = library.NewWorld(runtime.Options{Stub: s.answer})
	var err error
	s.Agent, err = spawn(s.World, s.answer)
	s.Must(err)
	s.Agent.SetTracer(s.trace)
	return s
}

// Must ends the test at an error.
func (s *Sentry) Must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *Sentry) answer(call runtime.Call) (meta.Value, error) {
	name := call.Method.Name
	if name == "Do" {
		name = call.Args[0].Text()
	} else if meta.IsGameCall(name) {
		s.seen = append(s.seen, call.String())
	}
	literal := ""
	if next := s.Script[name]; len(next) > 0 {
		literal, s.Script[name] = next[0], next[1:]
	}
	if call.Method.Result == meta.Status {
		literal = map[string]string{"ok": "BT_SUCCESS", "fail": "BT_FAILURE", "run": "BT_RUNNING", "": "BT_RUNNING"}[literal]
	} else if literal == "" {
		return meta.Value{}, nil
	}
	return meta.ParseBare(call.Method.Result, literal)
}

func (s *Sentry) trace(trace runtime.Trace) {
	s.Traces = append(s.Traces, trace)
	if trace.Kind == runtime.Served {
		s.seen = append(s.seen, "s")
	}
	if trace.Place.Node < NamedID {
		return
	}
	switch letter := names[trace.Place.Node-NamedID:][:1]; trace.Kind {
	case runtime.Entered:
		s.seen = append(s.seen, "+"+letter)
	case runtime.Aborted:
		s.seen = append(s.seen, "!"+letter)
	case runtime.Exited:
		s.seen = append(s.seen, letter+map[runtime.Status]string{runtime.Success: "=ok", runtime.Failure: "=fail"}[trace.Status])
	}
}

// Play makes a tick for each part of "k=true | | n=2 n=3", after its writes, and returns what was seen in the same form.
func (s *Sentry) Play(stimuli string) string {
	s.t.Helper()
	var ticks []string
	for writes := range strings.SplitSeq(stimuli, "|") {
		for write := range strings.FieldsSeq(writes) {
			name, literal, _ := strings.Cut(write, "=")
			old, err := s.Agent.Get(name)
			s.Must(err)
			value, err := meta.ParseValue(old.Type(), literal)
			if old.Type() == meta.Object && err != nil {
				value, err = meta.ReferenceValue(meta.Object, literal), nil
			}
			s.Must(err)
			s.Must(s.Agent.Set(name, value))
		}
		s.Must(s.World.Tick())
		s.World.Advance(time.Second)
		ticks, s.seen = append(ticks, strings.Join(s.seen, " ")), nil
	}
	return strings.Join(strings.Fields(strings.Join(ticks, " | ")), " ")
}

// Reaction is a tree, what happens to it, and what it does.
type Reaction struct {
	Name          string
	Tree          Node
	Stimuli, Want string
	Script        map[string]string
}

// AllStimuli has a part for each tick of Want.
func (c Reaction) AllStimuli() string {
	return c.Stimuli + strings.Repeat("|", max(strings.Count(c.Want, "|")-strings.Count(c.Stimuli, "|"), 0))
}

// Check runs the tree as it is, and with every node in a subtree of its own.
func (c Reaction) Check(t *testing.T) {
	for _, split := range []func(n, parent Node) bool{nil, Splittable} {
		if got := NewSentry(t, Grove{}.Plant("main", c.Tree, split), c.Script).Play(c.AllStimuli()); got != c.Want {
			t.Errorf("split into subtrees: %t\n got %s\nwant %s", split != nil, got, c.Want)
		}
	}
}
