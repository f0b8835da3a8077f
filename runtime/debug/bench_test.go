package debug

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/runtime"
)

// BenchmarkAttached compares a game of 10,000 agents that has no server with one in which a client watches one agent, with a
// breakpoint set. Short rounds alternate and all are summed, so that the periodic listing of agents and its garbage count too.
func BenchmarkAttached(b *testing.B) {
	const agents, frames = 10_000, 20
	worlds := [2]*runtime.World{village(b, agents), village(b, agents)}
	c := attach(b, start(b, Options{Patience: time.Hour}, worlds[1]))
	neverHit := atTheRoot
	neverHit.From = 1 << 30
	c.ask(watching(agents/2), breaking(neverHit))
	var received atomic.Int64
	go func() {
		for u, err := c.ReceiveUpdate(); err == nil; u, err = c.ReceiveUpdate() {
			received.Add(int64(len(u.Frames)))
		}
	}()
	var took [2]time.Duration
	for b.Loop() {
		for i, world := range worlds {
			began := time.Now()
			for range frames {
				world.Advance(time.Millisecond)
				must(b, world.Tick())
			}
			took[i] += time.Since(began)
		}
	}
	for deadline := time.Now().Add(giveUp); received.Load() < worlds[1].Frame()-1; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			b.Fatalf("the client got %d frames of %d", received.Load(), worlds[1].Frame())
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(took[1])/float64(worlds[1].Frame()*agents), "ns/tick")
	b.ReportMetric(float64(took[1])/float64(took[0]), "x-unattached")
}
