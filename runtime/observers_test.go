package runtime_test

import (
	"testing"
	"time"

	"github.com/espalier-bt/espalier/runtime"
)

// idler runs for ever, and does nothing.
type idler struct{}

func (*idler) Do(string) runtime.Status { return runtime.Running }

// BenchmarkIdleObservers compares a running action behind fifty guards that observe with one behind guards that do not.
func BenchmarkIdleObservers(b *testing.B) {
	idlers := func(aborts string) *runtime.World {
		tree := sel()
		for range 50 {
			tree.Children = append(tree.Children, class("Noop", guard("k", aborts)))
		}
		tree.Children = append(tree.Children, action("A"))
		library, err := runtime.NewLibrary(sentryMeta(), sourceOf(grove{}.Plant("main", tree, nil)), runtime.Bind[idler]("Sentry"))
		if err != nil {
			b.Fatal(err)
		}
		world := library.NewWorld(runtime.Options{})
		for range 1000 {
			if _, err := world.Spawn(&idler{}, "main"); err != nil {
				b.Fatal(err)
			}
		}
		return world
	}
	worlds, fastest := []*runtime.World{idlers(none), idlers(both)}, []time.Duration{time.Hour, time.Hour}
	for b.Loop() {
		for i, world := range worlds {
			start := time.Now()
			if err := world.Tick(); err != nil {
				b.Fatal(err)
			}
			fastest[i] = min(fastest[i], time.Since(start))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(fastest[1])/1000, "ns/tick")
	b.ReportMetric(float64(fastest[1])/float64(fastest[0]), "x-unobserved")
}
