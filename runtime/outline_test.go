package runtime_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/testdata/conformance"
)

func libraryOf(t testing.TB, m *meta.Meta, outline string, bindings ...runtime.Binding) *runtime.Library {
	t.Helper()
	library, err := runtime.NewLibrary(m, sourceOf(outlines(outline)), bindings...)
	if err != nil {
		t.Fatal(err)
	}
	return library
}

var probe struct {
	once sync.Once
	meta *meta.Meta
}

// probeMeta returns the meta of the conformance scenarios.
func probeMeta(t testing.TB) *meta.Meta {
	probe.once.Do(func() { probe.meta = conformance.Meta(t, conformance.Files(t)) })
	return probe.meta
}

// answers gives the results of stubbed calls, in order; the last one repeats.
// S, F and R stand for the statuses. A call with none is Running, or gives zero.
type answers map[string]string

// rig runs the tree "main" on a stubbed Probe, and notes the calls that it makes.
type rig struct {
	t     *testing.T
	world *runtime.World
	agent *runtime.Agent
	calls []string
	// during, if set, is told of each call while it is being made.
	during func(call string)
}

func newRig(t *testing.T, outline string, given answers) *rig {
	t.Helper()
	r := &rig{t: t}
	made := map[string]int{}
	r.world = libraryOf(t, probeMeta(t), outline).NewWorld(runtime.Options{Stub: func(call runtime.Call) (meta.Value, error) {
		text := call.String()
		r.calls = append(r.calls, text)
		if r.during != nil {
			r.during(text)
		}
		literals := strings.Fields(given[text])
		if len(literals) == 0 && call.Method.Result != meta.Status {
			return meta.Value{}, nil
		}
		literal := append(literals, "R")[min(made[text], max(len(literals)-1, 0))]
		made[text]++
		if status, ok := map[string]string{"S": "BT_SUCCESS", "F": "BT_FAILURE", "R": "BT_RUNNING"}[literal]; ok {
			literal = status
		}
		return meta.ParseBare(call.Method.Result, literal)
	}})
	var err error
	if r.agent, err = r.world.SpawnStub("", "main"); err != nil {
		t.Fatal(err)
	}
	return r
}

// taken returns the calls made since it was last asked.
func (r *rig) taken() string {
	calls := strings.Join(r.calls, " ")
	r.calls = nil
	return calls
}

// ticks makes one tick of 100 ms for each line, which reads "calls => status".
func (r *rig) ticks(want ...string) {
	r.t.Helper()
	got := make([]string, len(want))
	for i := range want {
		r.world.Advance(100 * time.Millisecond)
		status, err := r.agent.Tick()
		if got[i] = strings.TrimSpace(fmt.Sprintf("%s => %s", r.taken(), status)); err != nil {
			got[i] += ": " + err.Error()
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		r.t.Errorf("ticks (-want +got):\n%s", diff)
	}
}

// did checks that a request succeeded and which calls it caused.
func (r *rig) did(err error, want string) {
	r.t.Helper()
	if got := r.taken(); err != nil || got != want {
		r.t.Errorf("got the calls %q and the error %v, want %q", got, err, want)
	}
}

func (r *rig) has(variable, want string) {
	r.t.Helper()
	if got, err := r.agent.Get(variable); err != nil || got.Exact() != want {
		r.t.Errorf("%s is %s (%v), want %s", variable, got, err, want)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("%q is not in the error: %v", part, err)
		}
	}
}

// loadError returns the error of loading the tree "main" for a Probe.
func loadError(t *testing.T, outline string) error {
	t.Helper()
	_, err := libraryOf(t, probeMeta(t), outline).NewWorld(runtime.Options{}).SpawnStub("", "main")
	return err
}
