package runtime_test

import (
	"errors"
	goruntime "runtime"
	"sync"
	"testing"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/internal/workloads"
)

type crowd = *workloads.Population[workloads.Villager]

var village = workloads.Crowd()

func inBothForms(b *testing.B, measure func(*testing.B, workloads.Form)) {
	for _, form := range treeForms {
		b.Run(string(form), func(b *testing.B) {
			if needsCode(form) {
				measureWithCode(b)
			} else {
				measure(b, form)
			}
		})
	}
}

func spawnCrowd(b *testing.B, form workloads.Form, count int) crowd {
	p, err := village.Spawn(form, count)
	check(b, err)
	return p
}

// inTurns has each of the rivals make a round, again and again.
func inTurns(b *testing.B, rounds int, rivals ...func(*workloads.Laps) error) []workloads.Laps {
	laps := make([]workloads.Laps, len(rivals))
	for b.Loop() {
		for range rounds {
			for i, rival := range rivals {
				check(b, rival(&laps[i]))
			}
		}
	}
	return laps
}

// BenchmarkAgentMemory reports the heap that the runtime adds to each crowd agent's own struct.
func BenchmarkAgentMemory(b *testing.B) {
	heapOf := func(b *testing.B, form workloads.Form) float64 {
		var before, after goruntime.MemStats
		goruntime.GC()
		goruntime.ReadMemStats(&before)
		p := spawnCrowd(b, form, village.Agents)
		check(b, village.Play(p, &workloads.Laps{}))
		goruntime.GC()
		goruntime.ReadMemStats(&after)
		goruntime.KeepAlive(p)
		return (float64(after.HeapAlloc) - float64(before.HeapAlloc)) / float64(village.Agents)
	}
	inBothForms(b, func(b *testing.B, form workloads.Form) {
		for b.Loop() {
			report(b, heapOf(b, form)-heapOf(b, workloads.Handwritten), "B/agent")
		}
	})
}

// BenchmarkSpawn compares allocating a villager and adding it to a list with doing that and spawning it too.
func BenchmarkSpawn(b *testing.B) {
	const lapCount = 20
	spawning := func(laps *workloads.Laps, world *runtime.World) error {
		var villagers []*workloads.Villager
		goruntime.GC()
		return laps.Run(lapCount, func() (err error) {
			for i := 0; i < village.Agents/lapCount && err == nil; i++ {
				v := workloads.NewVillager(len(villagers))
				if villagers = append(villagers, &v); world != nil {
					_, err = world.Spawn(&v, village.Tree)
				}
			}
			return err
		})
	}
	inBothForms(b, func(b *testing.B, form workloads.Form) {
		library, err := village.Library(form)
		check(b, err)
		laps := inTurns(b, 10,
			func(laps *workloads.Laps) error { return spawning(laps, library.NewWorld(runtime.Options{})) },
			func(laps *workloads.Laps) error { return spawning(laps, nil) })
		report(b, laps[0].Per(village.Agents), "ns/spawn")
		report(b, laps[0].Per(1)/laps[1].Per(1), "x-handwritten")
	})
}

// steadily plays the workload, which leaves the agents out of step, and returns a rival whose lap is some further frames.
func steadily(b *testing.B, p crowd, frames int) func(*workloads.Laps) error {
	check(b, village.Play(p, &workloads.Laps{}))
	lap := func() (err error) {
		for i := 0; i < frames && err == nil; i++ {
			err = p.Frame()
		}
		return err
	}
	// The first lap brings the agents back into the caches.
	return func(laps *workloads.Laps) error { return errors.Join(lap(), laps.Run(1, lap), laps.Run(1, lap)) }
}

// BenchmarkMillion compares the time per agent and tick in a crowd of 1,000,000 with that in one of 100,000.
func BenchmarkMillion(b *testing.B) {
	const million = 1_000_000
	inBothForms(b, func(b *testing.B, form workloads.Form) {
		// Laps of the same number of ticks are as likely to be interrupted.
		laps := inTurns(b, 10, steadily(b, spawnCrowd(b, form, million), 1), steadily(b, spawnCrowd(b, form, village.Agents), million/village.Agents))
		report(b, laps[0].Per(million), "ns/tick")
		report(b, laps[0].Per(1)/laps[1].Per(1), "x-100,000")
	})
}

// BenchmarkSecondGoroutine compares how much faster two goroutines tick the crowd with what they do for hand-written Go.
// The one goroutine ticks ordinary agents, so that what independence costs counts against the gain.
func BenchmarkSecondGoroutine(b *testing.B) {
	if goruntime.GOMAXPROCS(0) < 2 {
		b.Skip("it needs two processors")
	}
	inBothForms(b, func(b *testing.B, form workloads.Form) {
		byTree, byHand := spawnCrowd(b, form, village.Agents), spawnCrowd(b, workloads.Handwritten, village.Agents)
		byTree.World.SetGoroutines(2)
		for _, agent := range byTree.World.Agents() {
			agent.SetIndependent(true)
		}
		byHand.Frame = func() error {
			var other sync.WaitGroup
			other.Go(func() { village.ByHand(byHand.Objects[:village.Agents/2]) })
			village.ByHand(byHand.Objects[village.Agents/2:])
			other.Wait()
			return nil
		}
		laps := inTurns(b, 80,
			steadily(b, spawnCrowd(b, form, village.Agents), 1), steadily(b, byTree, 1),
			steadily(b, spawnCrowd(b, workloads.Handwritten, village.Agents), 1), steadily(b, byHand, 1))
		gain, gainByHand := laps[0].Per(1)/laps[1].Per(1), laps[2].Per(1)/laps[3].Per(1)
		report(b, gain, "speed-up")
		report(b, gainByHand, "speed-up-handwritten")
		report(b, gain/gainByHand, "x-handwritten")
	})
}
