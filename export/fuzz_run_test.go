package export_test

import (
	"strings"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
)

// play ticks an agent a few times. A tick recovers from panics, which on stubs can only be the engine's own.
func play(t testing.TB, world *runtime.World, agent *runtime.Agent) {
	t.Helper()
	for range 4 {
		world.Advance(700 * time.Millisecond)
		if _, err := agent.Tick(); err != nil && strings.Contains(err.Error(), "panicked") {
			t.Fatal(err)
		}
	}
}

// Any export that compiles can be ticked, and a world that is restored from its snapshot goes on alike.
func FuzzExportedTree(f *testing.F) {
	w := castle(f)
	others := sourceOfTrees(w)
	for _, name := range w.Trees() {
		f.Add(must(exported.XML.Encode(must(others(name))(f)))(f))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		library := must(runtime.NewLibrary(w.Meta(), func(name string) (*exported.Tree, error) {
			if name != fuzzed {
				return others(name)
			}
			return exported.XML.Decode("export", data)
		}))(t)
		world := library.NewWorld(runtime.Options{})
		if agent, err := world.SpawnStub("", fuzzed); err == nil {
			play(t, world, agent)
			expectTwinGoesOnAlike(t, world)
		}
	})
}

func expectTwinGoesOnAlike(t *testing.T, world *runtime.World) {
	twin := world.Library().NewWorld(runtime.Options{})
	must(0, twin.Restore([]byte(snapshotOf(t, world)), runtime.RestoreOptions{}))(t)
	for _, w := range []*runtime.World{world, twin} {
		for _, agent := range w.Agents() {
			play(t, w, agent)
		}
	}
	expect(t, snapshotOf(t, twin), snapshotOf(t, world))
}

func snapshotOf(t testing.TB, world *runtime.World) string {
	return string(must(world.Snapshot(runtime.SnapshotOptions{}))(t))
}

// A snapshot is refused and changes nothing, or gives a world that can be ticked and saved again.
func FuzzSnapshot(f *testing.F) {
	w := castle(f)
	library := must(runtime.NewLibrary(w.Meta(), sourceOfTrees(w)))(f)
	for _, name := range w.Trees() {
		world := library.NewWorld(runtime.Options{Stub: keepRunning})
		agent := must(world.SpawnStub("", name))(f)
		play(f, world, agent)
		f.Add([]byte(snapshotOf(f, world)), false)
		f.Add(must(agent.Snapshot(runtime.SnapshotOptions{}))(f), true)
	}
	f.Fuzz(func(t *testing.T, data []byte, adapt bool) {
		world, options := library.NewWorld(runtime.Options{}), runtime.RestoreOptions{Adapt: adapt}
		agent := must(world.SpawnStub("", "guard"))(t)
		before := snapshotOf(t, world)
		if agent.Restore(data, options) != nil && world.Restore(data, options) != nil {
			expect(t, snapshotOf(t, world), before)
			return
		}
		expectTwinGoesOnAlike(t, world)
	})
}

func keepRunning(call runtime.Call) (meta.Value, error) {
	if call.Method.Result.Same(meta.Status) {
		return meta.IntValue(meta.Status, int64(runtime.Running)), nil
	}
	return meta.Value{}, nil
}
