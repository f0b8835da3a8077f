package runtime_test

import (
	"testing"

	"github.com/espalier-bt/espalier/runtime/internal/workloads"
)

// treeForms are those that the runtime ticks.
var treeForms = []workloads.Form{workloads.Loaded, workloads.Generated}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestWorkloadsGiveTheirChecksumsWithoutAllocating(t *testing.T) {
	testWorkload(t, workloads.Decide())
	testWorkload(t, workloads.Crowd())
}

func testWorkload[A any](t *testing.T, w *workloads.Workload[A]) {
	for _, form := range append(treeForms, workloads.Handwritten) {
		t.Run(w.Tree+"/"+string(form), func(t *testing.T) {
			if needsCode(form) {
				runWithCode(t, "-test.run", exactly(t.Name()))
				return
			}
			p, err := w.Spawn(form, w.Agents)
			check(t, err)
			check(t, w.Play(p, &workloads.Laps{}))
			if allocations := testing.AllocsPerRun(20, func() { check(t, p.Frame()) }); allocations != 0 {
				t.Errorf("%v allocations in a frame", allocations)
			}
		})
	}
}

type timer func(workloads.Form) (workloads.Timing, error)

// BenchmarkTick reports the time per agent and tick, and its ratio to hand-written Go.
func BenchmarkTick(b *testing.B) {
	b.Run("soldier", func(b *testing.B) { timeForms(b, buildSoldier(b), false) })
	b.Run("decide", func(b *testing.B) { timeForms(b, workloads.Decide().Time, true) })
	b.Run("crowd", func(b *testing.B) { timeForms(b, workloads.Crowd().Time, true) })
}

func timeForms(b *testing.B, time timer, inProcess bool) {
	for _, form := range append(treeForms, workloads.Handwritten) {
		b.Run(string(form), func(b *testing.B) {
			if inProcess && needsCode(form) {
				measureWithCode(b)
				return
			}
			var best workloads.Timing
			for b.Loop() {
				timing, err := time(form)
				check(b, err)
				if best.Form == 0 {
					best = timing
				}
				best.Form, best.Handwritten = min(best.Form, timing.Form), min(best.Handwritten, timing.Handwritten)
			}
			report(b, best.Form, "ns/tick")
			report(b, best.Form/best.Handwritten, "x-handwritten")
		})
	}
}

// report gives a figure in place of the time per iteration, which covers much else.
func report(b *testing.B, figure float64, unit string) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(figure, unit)
}
