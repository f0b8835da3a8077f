package scenario_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/runtime/scenario"
	"github.com/espalier-bt/espalier/testdata/v1/keep/agents"
)

const v1 = "../../testdata/v1/keep/"

func TestScenariosOfVersion1StillPassOnEachOfItsExports(t *testing.T) {
	types, err := meta.Load(v1 + "exported/meta/keep.types.xml")
	must(t, err)
	for name, ticks := range map[string]int{"alarm": 6, "door": 3} {
		s, err := scenario.Load(v1 + "scenarios/" + name + scenario.Suffix)
		must(t, err)
		if s.Ticks() != ticks {
			t.Errorf("%s has %d ticks", name, s.Ticks())
		}
		for _, format := range []exported.Format{".xml", ".bson", ".bson.bytes"} {
			library, err := runtime.NewLibrary(types, runtime.Files(os.DirFS(v1+"exported"), format))
			must(t, err)
			if err := s.Run(library); err != nil {
				t.Errorf("%s: %v", format, err)
			}
		}
		// An expectation that was no longer read would pass too.
		library, err := runtime.Open(os.DirFS(v1 + "exported"))
		must(t, err)
		if s.Steps[0].AdvanceMS, s.Steps[1].AdvanceMS = 0, 0; s.Run(library) == nil {
			t.Errorf("%s passes on a slower clock", name)
		}
	}
}

// A later engine may interpret this code's trees, so only what they do is compared.
func TestGeneratedCodeOfVersion1StillCompilesAndRuns(t *testing.T) {
	library, err := agents.Open(nil, agents.Bindings()...)
	must(t, err)
	keys, err := agents.NewWatchKeys(library)
	must(t, err)
	var calls []string
	sentry := agents.NewSentry(func(call string) runtime.Status {
		calls = append(calls, call)
		return runtime.Success
	})
	world := library.NewWorld(runtime.Options{})
	agent, err := world.Spawn(sentry, "sentry")
	must(t, err)
	_, err = world.Spawn(agents.NewSentry(func(call string) runtime.Status {
		calls = append(calls, "door: "+call)
		return runtime.Success
	}), "door")
	must(t, err)
	for tick := range 4 {
		keys.Alarm.Set(agent, tick == 3)
		world.Advance(100 * time.Millisecond)
		must(t, world.Tick())
	}
	const want = "Walk Tower, door: Say Come in, Say Halt, Say 站住, Volley 4, door: Say Come in"
	if got := strings.Join(calls, ", "); got != want || sentry.Rounds != 1 {
		t.Errorf("after %d rounds, got %s\nwant %s", sentry.Rounds, got, want)
	}
}
