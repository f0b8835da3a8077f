package player

import (
	"testing"
	"time"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// A clock holds the timers that a player has set, for the test to fire.
type clock []func()

func (c *clock) fire() {
	due := *c
	*c = nil
	for _, f := range due {
		f()
	}
}

// setUp gives a player for Sequence(Noop, Wait).
func setUp(t *testing.T) (*desk.Desk, *Player, *clock) {
	d, timers := desktest.New(t), &clock{}
	sequence := desktest.Add(t, d.Active().Root(), "Sequence")
	desktest.Add(t, sequence, "Noop")
	desktest.Add(t, sequence, "Wait")
	p := New(d, func(_ time.Duration, f func()) { *timers = append(*timers, f) })
	d.OnChange = p.Update
	return d, p, timers
}

func TestPlayPauseStepAndReset(t *testing.T) {
	_, p, timers := setUp(t)
	for i, step := range []struct {
		do      func()
		ticks   int
		playing bool
	}{
		{p.Toggle, 1, true}, {timers.fire, 2, true}, {p.Toggle, 2, false},
		{p.Toggle, 3, true}, {timers.fire, 4, true}, // the timer from before the pause adds no tick
		{p.Step, 5, false}, {timers.fire, 5, false}, {p.Reset, 0, false},
	} {
		if step.do(); p.Run().Ticks() != step.ticks || p.Playing() != step.playing {
			t.Fatalf("step %d: tick %d, playing %v", i, p.Run().Ticks(), p.Playing())
		}
	}
}

func TestOutcomesTellTheRunningPathFromOlderResults(t *testing.T) {
	d, p, _ := setUp(t)
	p.Step()
	p.Step()
	outcomes, sequence := p.Outcomes(d.Active()), d.Active().Root().Children()[0]
	for n, want := range map[*workspace.Node]graph.Outcome{
		d.Active().Root():      {Result: graph.Running},
		sequence:               {Result: graph.Running},
		sequence.Children()[0]: {Result: graph.Success, Stale: true},
		sequence.Children()[1]: {Result: graph.Running},
	} {
		if outcomes[n.ID()] != want {
			t.Errorf("%s is %+v, want %+v", n.Class().Name, outcomes[n.ID()], want)
		}
	}
}

func TestAnEditRestartsThePlayAndAnErrorEndsIt(t *testing.T) {
	d, p, timers := setUp(t)
	var failure diag.List
	p.OnFailure = func(_ *workspace.Document, problems diag.List) { failure = problems }
	p.Toggle()
	timers.fire()
	if desktest.Check(t, d.Active().Save()); p.Run().Ticks() != 2 {
		t.Error("saving disturbed the run")
	}
	sequence := d.Active().Root().Children()[0]
	desktest.Add(t, sequence, "True")
	if timers.fire(); !p.Playing() || p.Run().Ticks() != 1 {
		t.Errorf("after an edit the run is at tick %d", p.Run().Ticks())
	}
	desktest.Add(t, sequence, "Action")
	if timers.fire(); p.Playing() || p.Run() != nil || !failure.HasErrors() {
		t.Errorf("a broken tree plays on; the failure is %v", failure)
	}
}
