package runtime_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/testdata/conformance"
)

func TestTidyExitsAbortWhatAFinishedNodeLeavesRunning(t *testing.T) {
	const body = `
	  DecoratorAlwaysSuccess
	    @Effector; Opl=Note(3)
	    Sequence
	      Note(1)!
	      Act(1)
	        @Effector; Opl=Note(2); Phase=Failure`
	newRig(t, "tree main Probe"+body, nil).ticks("Note(1) Act(1) Note(3) => success", "Act(1) Note(3) => success")
	const tidily = "Note(1) Act(1) Note(2) Note(3) => success"
	newRig(t, "tree main Probe; TidyExits=true"+body, nil).ticks(tidily, tidily)
}

func TestTidyExitsMakeAParallelForgetOldResults(t *testing.T) {
	const body = "\n  Parallel; ChildFinishPolicy=CHILDFINISH_ONCE\n    Note(1)!"
	newRig(t, "tree main Probe"+body, nil).ticks("Note(1) => success", "=> success")
	newRig(t, "tree main Probe; TidyExits=true"+body, nil).ticks("Note(1) => success", "Note(1) => success")
}

// randomAnswer is a seeded stand-in for a game.
func randomAnswer(random *rand.Rand, t *meta.Type) meta.Value {
	switch {
	case t == meta.Status:
		return meta.IntValue(t, 1+random.Int64N(3))
	case t.Kind == meta.KindBool:
		return meta.BoolValue(random.IntN(3) > 0)
	case t.Kind.IsInteger():
		return meta.IntValue(t, random.Int64N(3))
	case t.Kind.IsFloat():
		return meta.FloatValue(t, float64(random.IntN(300)))
	}
	return meta.Value{}
}

// The conformance trees are random ones that use every class.
func TestInATidyTreeEveryEntryHasOneExit(t *testing.T) {
	files := conformance.Files(t)
	folder, err := fs.Sub(files, "exported")
	if err != nil {
		t.Fatal(err)
	}
	read := runtime.Files(folder)
	library, err := runtime.NewLibrary(probeMeta(t), func(name string) (*exported.Tree, error) {
		tree, err := read(name)
		if err == nil {
			tree.Properties = exported.Properties{{Name: "TidyExits", Value: "true"}}
		}
		return tree, err
	})
	if err != nil {
		t.Fatal(err)
	}
	names, _ := fs.Glob(folder, "mixed/m???.xml")
	plans, _ := fs.Glob(folder, "htn/*.xml")
	for seed, name := range append(names, plans...) {
		if err := checkBalance(library, strings.TrimSuffix(name, ".xml"), uint64(seed)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if len(names) != 500 {
		t.Errorf("ran %d random trees, want 500", len(names))
	}
}

func checkBalance(library *runtime.Library, tree string, seed uint64) (failure error) {
	random := rand.New(rand.NewPCG(seed, 1))
	world := library.NewWorld(runtime.Options{Stub: func(call runtime.Call) (meta.Value, error) {
		return randomAnswer(random, call.Method.Result), nil
	}})
	agent, err := world.SpawnStub("", tree)
	if err != nil {
		return err
	}
	open, runaway := map[runtime.Place]int{}, false
	agent.SetTracer(func(trace runtime.Trace) {
		switch trace.Kind {
		case runtime.Entered:
			open[trace.Place]++
		case runtime.Exited, runtime.Aborted:
			if open[trace.Place]--; open[trace.Place] < 0 && failure == nil {
				failure = fmt.Errorf("%v exits without an entry", trace.Place)
			}
		}
	})
	// Random answers cause bad indexes, which only fail a node, and now and then an endless machine.
	note := func(err error) { runaway = runaway || err != nil && strings.Contains(err.Error(), "does not end") }
	for range 40 {
		world.Advance(100 * time.Millisecond)
		if random.IntN(8) == 0 {
			note(agent.Fire("OnPing"))
		}
		_, err := agent.Tick()
		note(err)
	}
	note(agent.Despawn())
	for place, count := range open {
		if count != 0 && failure == nil && !runaway {
			failure = fmt.Errorf("%v never exits", place)
		}
	}
	return failure
}
