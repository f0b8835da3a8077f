package sentry

import (
	"fmt"
	"strings"
	"testing"

	"example.com/game/stubbed"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/gen"
	"github.com/espalier-bt/espalier/testdata/sketch"
)

// run is a sentry whose calls are noted.
type run struct {
	*sketch.Sentry
	calls []string
}

func start(t *testing.T, library *runtime.Library, tree string, script map[string]string) *run {
	r := &run{}
	r.Sentry = sketch.NewSentryOf(t, library, script, func(world *runtime.World, stub func(runtime.Call) (meta.Value, error)) (*runtime.Agent, error) {
		return world.Spawn(&Sentry{stubs: stubbed.Methods{Type: library.Meta().Agent("Sentry"), Stub: func(call runtime.Call) (meta.Value, error) {
			r.calls = append(r.calls, call.String())
			return stub(call)
		}}}, tree)
	})
	return r
}

// tick returns all that a game can see so far without a tracer.
func (r *run) tick(writes string) string {
	r.Play(writes)
	snapshot, err := r.Agent.Snapshot(runtime.SnapshotOptions{})
	r.Must(err)
	return fmt.Sprintf("%v\n%v\n%s", r.calls, r.Agent.Running(), snapshot)
}

// A case's expectation is a trace, and a traced agent is interpreted. So that
// one is held to the case, and one that runs generated code is held to that one.
func TestReactions(t *testing.T) {
	library, err := Open(nil, Bindings()...)
	if err != nil {
		t.Fatal(err)
	}
	trees, cases := sketch.ReactionTrees()
	for name := range trees {
		if err := gen.Verify(library, name); err != nil {
			t.Error(err)
		}
	}
	for tree, c := range cases {
		t.Run(tree+" "+c.Name, func(t *testing.T) {
			if got := start(t, library, tree, c.Script).Play(c.AllStimuli()); got != c.Want {
				t.Fatalf("\n got %s\nwant %s", got, c.Want)
			}
			traced, generated := start(t, library, tree, c.Script), start(t, library, tree, c.Script)
			generated.Agent.SetTracer(nil)
			for i, writes := range strings.Split(c.AllStimuli(), "|") {
				if want, got := traced.tick(writes), generated.tick(writes); got != want {
					t.Fatalf("tick %d:\n got %s\nwant %s", i+1, got, want)
				}
			}
		})
	}
}
