package runtime_test

import (
	goruntime "runtime"
	"slices"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/testdata/sketch"
)

// The agents die in a subtree, while they watch a key that the world shares and have a service due.
func TestMemoryLevelsOffWhileAgentsComeAndGo(t *testing.T) {
	const alive, generations = 50, 400
	trees := sketch.Grove{}.Plant("main", sketch.Sel(
		sketch.Sensing("see", sketch.Seconds("Interval", 1)),
		sketch.Action("A", sketch.Guard("siren", sketch.Both)),
		sketch.Seq(sketch.Class("Wait; "+sketch.Seconds("Time", 3600))),
	), sketch.Splittable)
	library, err := runtime.NewLibrary(sketch.Meta(), sourceOf(trees))
	noError(t, err)
	world := library.NewWorld(runtime.Options{})
	heapAfter := func(generations int) int64 {
		for range generations {
			old := world.Agents()
			for range alive {
				_, err := world.SpawnStub("", "main")
				noError(t, err)
			}
			world.Advance(time.Second)
			noError(t, world.Tick())
			for _, agent := range old {
				noError(t, agent.Despawn())
			}
		}
		var stats goruntime.MemStats
		goruntime.GC()
		goruntime.GC() // pools empty in two steps
		goruntime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	early := heapAfter(generations / 4)
	// One pointer left behind for each would be twice as much.
	if growth := heapAfter(generations) - early; growth > 4*alive*generations {
		t.Errorf("%d more agents have come and gone, and left %d bytes", alive*generations, growth)
	}
	inSubtree := func(p runtime.Place) bool { return p.Tree != "main" }
	if agents := world.Agents(); len(agents) != alive || !slices.ContainsFunc(agents[0].Running(), inSubtree) {
		t.Errorf("%d agents are alive, and the first runs %v", len(agents), agents[0].Running())
	}
}
