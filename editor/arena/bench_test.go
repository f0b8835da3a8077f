package arena_test

import (
	"runtime"
	"testing"
)

// BenchmarkLongRun reports what the example's arena and its preview keep of 100,000 ticks.
func BenchmarkLongRun(b *testing.B) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / (1 << 20)
	}
	for b.Loop() {
		p := start(b, example(b), observers)
		before := heap()
		for range 100_000 {
			p.session.Step()
			p.session.Poll()
		}
		b.ReportMetric(heap()-before, "MB")
		if p.At(1) == nil {
			b.Fatal("the first scene is gone")
		}
	}
}
