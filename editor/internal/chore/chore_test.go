package chore

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestAChoreYieldsAndCanBeStoppedOrFinished(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var waiting []func()
		var steps []int
		ends := 0
		start := func() *Chore {
			steps = nil
			return Scheduler(func(_ time.Duration, do func()) { waiting = append(waiting, do) }).Start(5, func(i int) {
				steps = append(steps, i)
				time.Sleep(slice * 2 / 3)
			}, func() { ends++ })
		}
		c := start()
		if waiting[0](); !slices.Equal(steps, []int{0, 1, 2, 3}) || !c.Running() {
			t.Fatalf("two slices did %v", steps)
		}
		c.Stop()
		if waiting[1](); len(steps) != 4 || ends != 0 {
			t.Fatalf("after a stop: %v, and %d ends", steps, ends)
		}
		start().Finish()
		if waiting[2](); len(steps) != 5 || ends != 1 {
			t.Fatalf("after finishing: %v, and %d ends", steps, ends)
		}
	})
}
