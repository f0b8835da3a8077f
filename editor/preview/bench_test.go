package preview_test

import (
	goruntime "runtime"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/workspace"
)

// BenchmarkHistory reports what a long run keeps for rewinding, and the dearest rewind as a number of ticks.
func BenchmarkHistory(b *testing.B) {
	const ticks = 100_000
	w, err := workspace.CreateFrom(b.TempDir(), assets.Example())
	if err != nil {
		b.Fatal(err)
	}
	heap := func() float64 {
		var stats goruntime.MemStats
		goruntime.GC()
		goruntime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / (1 << 20)
	}
	for b.Loop() {
		s, problems := preview.Start(w, "guard", preview.Options{})
		if s == nil {
			b.Fatal(problems)
		}
		before, start := heap(), time.Now()
		for range ticks {
			s.Step()
			s.Poll()
		}
		tick := time.Since(start) / ticks
		b.ReportMetric(heap()-before, "MB")
		start = time.Now()
		if err := s.Rewind(ticks / 2); err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(time.Since(start))/float64(tick), "ticks/rewind")
		b.ReportMetric(float64(tick.Nanoseconds()), "ns/tick")
	}
}
