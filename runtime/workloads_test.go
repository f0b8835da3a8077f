package runtime_test

import (
	goruntime "runtime"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/internal/workloads"
)

// population is a workload's agents, ready to tick.
type population struct {
	frame func()
	sum   func() workloads.Sum
}

type workload struct {
	name           string
	agents, frames int
	// checksum is the one that behaviac 3.6.39 produces from the same tree.
	checksum            workloads.Sum
	handwritten, loaded func(t testing.TB, agents int) population
}

func allWorkloads() []workload {
	// Each spells out its own frame loop, so that its Tick is a direct call.
	deciders := func(agents []workloads.Decider) {
		for i := range agents {
			agents[i].Tick()
		}
	}
	villagers := func(agents []workloads.Villager) {
		for i := range agents {
			agents[i].Tick()
		}
	}
	decide := newWorkload("decide", workloads.NewDecider, (*workloads.Decider).Fold, deciders)
	decide.agents, decide.frames, decide.checksum = 100, 10_000, 0x2565ed3f39534847
	crowd := newWorkload("crowd", workloads.NewVillager, (*workloads.Villager).Fold, villagers)
	crowd.agents, crowd.frames, crowd.checksum = 100_000, 100, 0xbbf84e734e6111fa
	return []workload{decide, crowd}
}

func newWorkload[A any](tree string, create func(int) A, fold func(*A, workloads.Sum) workloads.Sum, frame func([]A)) workload {
	populate := func(count int) ([]A, func() workloads.Sum) {
		objects := make([]A, count)
		for i := range objects {
			objects[i] = create(i)
		}
		return objects, func() workloads.Sum {
			sum := workloads.NewSum
			for i := range objects {
				sum = fold(&objects[i], sum)
			}
			return sum
		}
	}
	return workload{
		name: tree,
		handwritten: func(_ testing.TB, count int) population {
			objects, sum := populate(count)
			return population{func() { frame(objects) }, sum}
		},
		loaded: func(t testing.TB, count int) population {
			objects, sum := populate(count)
			world := workloadLibrary(t).NewWorld(runtime.Options{})
			for i := range objects {
				if _, err := world.Spawn(&objects[i], tree); err != nil {
					t.Fatal(err)
				}
			}
			return population{func() {
				world.Advance(time.Millisecond)
				if err := world.Tick(); err != nil {
					t.Fatal(err)
				}
			}, sum}
		},
	}
}

func workloadLibrary(t testing.TB) *runtime.Library {
	t.Helper()
	exports, err := workloads.Exports()
	if err != nil {
		t.Fatal(err)
	}
	library, err := runtime.Open(exports, runtime.Bind[workloads.Decider]("Decider"), runtime.Bind[workloads.Villager]("Villager"))
	if err != nil {
		t.Fatal(err)
	}
	return library
}

// play runs all the frames, checks the checksum, and returns the time that they took.
func (w workload) play(t testing.TB, p population) time.Duration {
	t.Helper()
	start := time.Now()
	for range w.frames {
		p.frame()
	}
	elapsed := time.Since(start)
	if got := p.sum(); got != w.checksum {
		t.Fatalf("checksum %016x, want %016x", got, w.checksum)
	}
	return elapsed
}

func TestWorkloadsGiveTheirChecksumsWithoutAllocating(t *testing.T) {
	for _, w := range allWorkloads() {
		t.Run(w.name, func(t *testing.T) {
			w.play(t, w.handwritten(t, w.agents))
			loaded := w.loaded(t, w.agents)
			w.play(t, loaded)
			if allocations := testing.AllocsPerRun(20, loaded.frame); allocations != 0 {
				t.Errorf("%v allocations in a frame", allocations)
			}
		})
	}
}

// BenchmarkTick reports the fastest round, since noise only ever adds time. The
// loaded case alternates with hand-written rounds, so that its ratio is of
// times taken under the same conditions.
func BenchmarkTick(b *testing.B) {
	for _, w := range allWorkloads() {
		fastest := func(b *testing.B, spawns ...func(testing.TB, int) population) []float64 {
			best := make([]float64, len(spawns))
			for b.Loop() {
				for i, spawn := range spawns {
					p := spawn(b, w.agents)
					goruntime.GC()
					if perTick := float64(w.play(b, p)) / float64(w.agents*w.frames); best[i] == 0 || perTick < best[i] {
						best[i] = perTick
					}
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(best[0], "ns/tick")
			return best
		}
		b.Run(w.name+"/handwritten", func(b *testing.B) { fastest(b, w.handwritten) })
		b.Run(w.name+"/loaded", func(b *testing.B) {
			best := fastest(b, w.loaded, w.handwritten)
			b.ReportMetric(best[0]/best[1], "x-handwritten")
		})
	}
}

// BenchmarkAgentMemory reports the heap that the runtime adds to each crowd agent's own struct.
func BenchmarkAgentMemory(b *testing.B) {
	crowd := allWorkloads()[1]
	heapOf := func(spawn func(testing.TB, int) population) float64 {
		var before, after goruntime.MemStats
		goruntime.GC()
		goruntime.ReadMemStats(&before)
		p := spawn(b, crowd.agents)
		p.frame()
		goruntime.GC()
		goruntime.ReadMemStats(&after)
		goruntime.KeepAlive(p)
		return (float64(after.HeapAlloc) - float64(before.HeapAlloc)) / float64(crowd.agents)
	}
	for b.Loop() {
		b.ReportMetric(heapOf(crowd.loaded)-heapOf(crowd.handwritten), "B/agent")
	}
	b.ReportMetric(0, "ns/op")
}
