package debugger_test

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/editor/internal/timeline"
	"github.com/espalier-bt/espalier/editor/preview"
)

func heap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / (1 << 20)
}

// BenchmarkTimeline keeps 100,000 timed ticks of the sentry, whose target comes and goes, and seeks among them.
func BenchmarkTimeline(b *testing.B) {
	const ticks = 100_000
	session, problems := preview.Start(newBench(b, sentry).desk.Workspace(), sentry, preview.Options{})
	desktest.Check(b, problems.Err())
	line, adding := timeline.New(timeline.Budget), time.Duration(0)
	for tick := range ticks {
		if tick%100 == 0 {
			desktest.Check(b, session.Set(target, []string{"null", "someone"}[tick/100%2]))
		}
		session.Step()
		frames := session.Poll().Frames
		began := time.Now()
		for _, f := range frames {
			line.Add(f)
		}
		adding += time.Since(began)
	}
	if first, last := line.Span(); first != 0 || last != ticks {
		b.Fatalf("it keeps ticks %d to %d", first, last)
	}
	for tick := int64(0); b.Loop(); tick = (tick + 7919) % ticks {
		line.At(timeline.End(tick))
	}
	with := heap()
	runtime.KeepAlive(line)
	b.ReportMetric(with-heap(), "MB")
	b.ReportMetric(float64(adding.Nanoseconds())/ticks, "ns/added")
	runtime.KeepAlive(session)
}

// BenchmarkFlood is one Poll with more frames waiting than it may take in: the longest that they hold the window.
func BenchmarkFlood(b *testing.B) {
	run := newBench(b, "guard")
	run.step(10_000)
	frames := slices.Collect(run.Frames())
	source := taped(run)
	for b.Loop() {
		if !run.Busy() {
			desktest.Check(b, run.Attach(source))
			source.news.Frames = frames
		}
		run.Poll()
	}
}
