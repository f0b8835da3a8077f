package runtime_test

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"io/fs"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/testdata/conformance"
)

// replay is a run on stubs whose answers depend only on the seed, the tick and
// the calls before them in it, so that it can be broken off between any two ticks.
type replay struct {
	t       *testing.T
	library *runtime.Library
	tree    string
	seed    uint64
	world   *runtime.World
	agent   *runtime.Agent
	dice    *rand.Rand
	log     []string
	// edits is added to each tree as a local that nothing uses.
	edits int
	// stir, if set, is called before each tick, and tracer takes the place of the log's tracing.
	stir      func(r *replay, tick int)
	tracer    func(runtime.Trace)
	inspected bool
}

func newReplay(t *testing.T, m *meta.Meta, source runtime.Source, tree string, seed uint64) *replay {
	r := &replay{t: t, tree: tree, seed: seed}
	var err error
	r.library, err = runtime.NewLibrary(m, func(name string) (*exported.Tree, error) {
		read, err := source(name)
		if err != nil {
			return nil, err
		}
		edited := *read
		edited.Locals = append(slices.Clone(read.Locals), exported.Local{Name: "unused", Type: "int", Value: fmt.Sprint(r.edits)})
		return &edited, nil
	})
	r.must(err)
	r.startWorld(seed)
	return r
}

func (r *replay) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatalf("%s, seed %d: %v", r.tree, r.seed, err)
	}
}

func (r *replay) startWorld(seed uint64) {
	r.world = r.library.NewWorld(runtime.Options{Seed: seed, Stub: func(call runtime.Call) (meta.Value, error) {
		r.log = append(r.log, call.String())
		return randomAnswer(r.dice, call.Method.Result), nil
	}})
	var err error
	r.agent, err = r.world.SpawnStub("", r.tree)
	r.must(err)
}

func (r *replay) run(ticks int, between func(*replay)) []string {
	for tick := range ticks {
		if r.stir != nil {
			r.stir(r, tick)
		}
		between(r)
		r.dice = rand.New(rand.NewPCG(r.seed, uint64(tick)))
		r.world.Advance(time.Duration(r.dice.IntN(300)) * time.Millisecond)
		if r.inspected {
			r.agent.Inspect(r.tracer)
		} else if r.tracer != nil {
			r.agent.SetTracer(r.tracer)
		} else if tick%2 == 0 { // both with the engine's shortcuts and without
			r.agent.SetTracer(func(trace runtime.Trace) { r.log = append(r.log, fmt.Sprint(trace)) })
		} else {
			r.agent.SetTracer(nil)
		}
		if r.dice.IntN(6) == 0 {
			r.log = append(r.log, fmt.Sprint(r.agent.Fire("OnPing"), r.agent.Fire("OnHit", tick)))
		}
		status, err := r.agent.Tick()
		r.log = append(r.log, fmt.Sprint("tick ", tick, status, err, r.agent.Running()))
	}
	return r.log
}

var interruptions = map[string]func(*replay){
	"a world's snapshot": func(r *replay) {
		snapshot, err := r.world.Snapshot(runtime.SnapshotOptions{})
		r.must(err)
		r.startWorld(r.seed + 1)
		r.must(r.agent.Despawn())
		r.must(r.world.Restore(snapshot, runtime.RestoreOptions{}))
		r.agent = r.world.Agents()[0]
		if again, err := r.world.Snapshot(runtime.SnapshotOptions{}); !bytes.Equal(again, snapshot) {
			r.t.Fatalf("%s: the restored world differs (%v):\n%s\n%s", r.tree, err, snapshot, again)
		}
	},
	"an agent's snapshot, at another time": func(r *replay) {
		snapshot, err := r.agent.Snapshot(runtime.SnapshotOptions{})
		r.must(err)
		for range 3 {
			r.world.Advance(time.Hour)
		}
		log := r.log // without the calls that stop what was running before
		r.must(r.agent.Restore(snapshot, runtime.RestoreOptions{}))
		r.log = log
	},
	"a reload": func(r *replay) {
		r.edits++
		changes, err := r.library.Reload()
		r.must(err)
		if !slices.Contains(changes.Trees, r.tree) {
			r.t.Fatalf("%s is not among the changes: %v", r.tree, changes)
		}
	},
}

// checkContinuity interrupts a run before every tick, in a way that follows from its name, and expects no difference.
func checkContinuity(t *testing.T, m *meta.Meta, source runtime.Source, tree string, stir func(*replay, int)) {
	t.Helper()
	const ticks = 12
	hash := fnv.New64()
	_, _ = hash.Write([]byte(tree))
	run := func(between func(*replay)) []string {
		r := newReplay(t, m, source, tree, hash.Sum64())
		r.stir = stir
		return r.run(ticks, between)
	}
	want := run(func(*replay) {})
	way := slices.Sorted(maps.Keys(interruptions))[hash.Sum64()%uint64(len(interruptions))]
	if got := run(interruptions[way]); !slices.Equal(want, got) {
		t.Fatalf("%s changes the run of %s (-want +got):\n%s", way, tree, cmp.Diff(want, got))
	}
}

func TestSnapshotsAndReloadsChangeNothingInTheConformanceTrees(t *testing.T) {
	t.Parallel()
	folder, _ := fs.Sub(conformance.Files(t), "exported")
	names, _ := fs.Glob(folder, "*/*.xml")
	trees := map[string]*exported.Tree{}
	for i, file := range names {
		name := strings.TrimSuffix(file, ".xml")
		if strings.HasPrefix(name, "meta/") {
			continue
		}
		tree, err := runtime.Files(folder)(name)
		if err != nil {
			t.Fatal(err)
		}
		if trees[name] = tree; i%3 == 0 {
			tree.Properties = append(tree.Properties, exported.Property{Name: "TidyExits", Value: "true"})
		}
	}
	for name := range trees {
		checkContinuity(t, probeMeta(t), sourceOf(trees), name, nil)
	}
	if len(trees) < 717 {
		t.Errorf("ran only %d trees", len(trees))
	}
}

func TestSnapshotsAndReloadsChangeNothingInRandomComposites(t *testing.T) {
	for i := range 30 {
		name := fmt.Sprint("main", i)
		checkContinuity(t, probeMeta(t), sourceOf(outlines(`
			tree `+name+` Probe
			  SequenceStochastic
			    Act(1)
			    Wait; Time=const float 300
			    SelectorStochastic
			      Act(2)
			      Act(3)
			      WaitFrames; Frames=const int 2
			    SelectorProbability
			      DecoratorWeight; Weight=const int 1
			        Act(4)
			      DecoratorWeight; Weight=const int 2
			        Act(5)`)), name, nil)
	}
}
