package debugger_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/editor/internal/timeline"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
)

const sentry, target = "sentry/observers", "Combat::target"

// startle has the sentry patrol for three ticks, and then see someone.
func startle(t *testing.T) *bench {
	b := newBench(t, sentry)
	b.step(3)
	desktest.Check(t, b.Set(target, "someone"))
	return b
}

func TestABreakpointPutsTheCursorOnItsEvent(t *testing.T) {
	b, stops := startle(t), 0
	if v := b.Variable(target); !v.Fresh || v.Literal != "someone" {
		t.Errorf("the edit does not show: %+v", v)
	}
	b.OnStop = func(record.Breakpoint) { stops++ }
	b.Put(record.Breakpoint{On: record.OnAbort})
	b.Play()
	b.wait(5)
	s := b.State()
	if stops != 1 || b.Playing() || s.Tick != 4 || s.Latest.Kind != runtime.Aborted {
		t.Fatalf("%d stops, at %v on %v", stops, s.Moment, s.Latest)
	}
	if o := b.Outcomes(b.doc)[s.Latest.Place.Node]; o.Result != graph.Aborted || !o.Cursor || !b.outcome("target is set").Interrupts {
		t.Errorf("the aborted node is marked %+v", o)
	}
	if b.outcome("Move to target").Result != graph.Idle {
		t.Error("what comes later in the tick is shown already")
	}
	if b.StepNode(); b.State().Tick != 4 || !slices.ContainsFunc(b.Log(), func(l debugger.Line) bool { return l.Kind == debugger.Interrupted }) {
		t.Error("the step leaves the tick, or the abort is not logged")
	}
}

func TestStepsByNodeGoBothWays(t *testing.T) {
	b := newBench(t, "guard")
	var way []timeline.Moment
	for range 40 {
		b.StepNode()
		if at := b.State().Moment; len(way) > 0 && !at.After(way[len(way)-1]) {
			t.Fatalf("from %v it goes to %v", way[len(way)-1], at)
		}
		way = append(way, b.State().Moment)
	}
	for _, want := range slices.Backward(way) {
		if b.State().Moment != want {
			t.Fatalf("it is at %v, not %v", b.State().Moment, want)
		}
		b.StepNodeBack()
	}
}

func TestJumpsGoFurtherBackEachTime(t *testing.T) {
	b := newBench(t, "guard")
	for _, health := range []string{"70", "80"} {
		b.step(2)
		desktest.Check(t, b.Set("health", health))
	}
	b.step(2)
	for _, want := range []string{"80", "70"} {
		m, found := b.LastChange("health")
		if b.Seek(m); !found || b.Variable("health").Literal != want || !b.Variable("health").Fresh {
			t.Fatalf("at %v health is %+v", m, b.Variable("health"))
		}
	}
	if _, found := b.LastChange("health"); found {
		t.Error("there is a third change")
	}
	if m, found := b.LastRun("guard", b.node("Move to Gate").ID()); !found || m.Tick != 1 {
		t.Errorf("the move last ran at %v", m)
	}
}

func TestAChangeInThePastRunsOnFromThere(t *testing.T) {
	b := newBench(t, sentry)
	b.step(10)
	b.Seek(timeline.End(5))
	desktest.Check(t, b.Set(target, "someone"))
	if _, last := b.Timeline().Span(); last != 5 || !b.Live() || b.Log()[len(b.Log())-1].Until > 5 {
		t.Fatalf("the timeline ends at %d", last)
	}
	b.step(3)
	if fork := b.Timeline().Fork(); !fork.Differs || fork.From != 5 || fork.At.Tick != 6 {
		t.Errorf("the fork is %+v", fork)
	}

	b.Seek(timeline.End(6))
	desktest.Check(t, b.RunOn())
	if b.wait(4); !b.Playing() || b.Timeline().Fork().Differs {
		t.Errorf("with no change the run differs: %+v", b.Timeline().Fork())
	}
}

func TestForcingProfilesAndPlansShowOnCards(t *testing.T) {
	b := newBench(t, "guard")
	desktest.Check(t, errors.Join(b.Force("guard", b.node("stamina < 30").ID(), runtime.Success), b.SetMeasure(debugger.AllAgents)))
	b.Toggle("guard", b.node("Move to Gate").ID())
	b.step(1)
	if o := b.outcome("stamina < 30"); o.Result != graph.Success || o.Forced != graph.Success || o.Cost != "1×" || o.Heat != 1 {
		t.Errorf("the forced node is %+v", o)
	}
	if o := b.outcome("Move to Gate"); o != (graph.Outcome{Breakpoint: graph.Armed}) {
		t.Errorf("the node with a breakpoint is %+v", o)
	}
	b.why("stamina < 30", "Its result is forced.")

	b = newBench(t, "traveller/traveller")
	b.step(1)
	plan := b.State().Plan
	if len(plan) < 2 || plan[len(plan)-1].Result != timeline.Idle {
		t.Fatalf("the plan is %v", plan)
	}
	last := b.Node(plan[len(plan)-1].Place)
	if step := b.Outcomes(last.Document())[last.ID()].Step; step != len(plan) {
		t.Errorf("the last of %d steps is marked %d", len(plan), step)
	}
}

// taped replaces a bench's preview with a tape of its run.
func taped(b *bench) *tape {
	source := &tape{news: debugger.News{Frames: slices.Collect(b.Frames())}}
	desktest.Check(b.t, b.Attach(source))
	return source
}

func TestARecordingIsReplayedAndSaysWhatItLacks(t *testing.T) {
	b := startle(t)
	b.step(5)
	taped(b)
	if err := b.Set(target, "null"); err == nil || err.Error() != "it is only a tape" {
		t.Errorf("an edit gives %v", err)
	}
	b.Put(record.Breakpoint{On: record.OnChange, Variable: target})
	b.Play()
	if b.wait(2); b.State().Tick != 2 || !b.Playing() {
		t.Fatalf("the replay is at tick %d", b.State().Tick)
	}
	if b.wait(9); b.State().Tick != 4 || b.Playing() || b.State().Latest.Name != target {
		t.Fatalf("the replay is at %v", b.State().Moment)
	}
	b.Play()
	if b.wait(9); !b.Live() || b.Playing() {
		t.Error("the replay does not end")
	}
}

func TestAnotherVersionOfATreeIsNeverLit(t *testing.T) {
	b := newBench(t, "guard")
	b.step(2)
	source := taped(b)
	if b.Mismatch() != nil || len(b.Outcomes(b.doc)) == 0 {
		t.Fatal("the same version is not shown")
	}
	desktest.Check(t, b.doc.Set(b.node("Wait 800 ms"), "Time", "const float 5"))
	if b.Mismatch() == nil || len(b.Outcomes(b.doc)) > 0 || b.Node(b.State().Stack[0]) != nil || b.CanPush() {
		t.Errorf("another version gives %v and %v", b.Mismatch(), b.Outcomes(b.doc))
	}
	b.why("Move to Gate", "Another version of guard")
	source.canPush = true
	if err := b.Push(); err != nil || !b.CanPush() || !slices.Equal(source.pushed, []string{"guard"}) {
		t.Errorf("it pushes %v: %v", source.pushed, err)
	}
	source.news.Frames = []record.Frame{{Agent: b.Watched().ID, Tick: 3, Tree: "guard", Hashes: map[string]string{"guard": ""}}}
	if b.Poll(); b.Mismatch() != nil {
		t.Error("an unknown version counts as another")
	}
}

func TestAFloodIsTakenInSlicesAndEndsLast(t *testing.T) {
	const ticks = 30_000
	b, source := newBench(t, "guard"), &tape{news: debugger.News{Ended: errors.New("gone")}}
	for tick := range int64(ticks) {
		line := record.Event{Trace: runtime.Trace{Kind: runtime.Logged, Name: "again"}}
		source.news.Frames = append(source.news.Frames, record.Frame{Tick: tick, Tree: "guard", Events: []record.Event{line}})
	}
	if desktest.Check(t, b.Attach(source)); !b.Busy() || b.Ended() != nil {
		t.Fatal("one poll takes it all")
	}
	for b.Busy() {
		b.Poll()
	}
	if log := b.Log(); b.State().Tick != ticks-1 || b.Ended() == nil || len(log) != 2 || log[0].Until != ticks-1 {
		t.Errorf("it ends at tick %d with %d lines", b.State().Tick, len(log))
	}
}

func TestAnEventIsFired(t *testing.T) {
	b := newBench(t, "tank/tank")
	b.step(2)
	for _, event := range b.Events() {
		literals := make([]string, len(event.Params))
		for i, param := range event.Params {
			literals[i] = meta.Zero(param.Type).Exact()
		}
		desktest.Check(t, b.Fire(event.Name, literals))
	}
	handler, err := b.desk.Workspace().Tree("tank/return_fire")
	desktest.Check(t, err)
	if b.step(1); !b.Involves(handler) {
		t.Error("the event's tree has not run")
	}
}

func TestLongNumbersAreRounded(t *testing.T) {
	if got := debugger.Rounded("{-4.7, -0.699999988079071, 1.00390625}"); got != "{-4.7, -0.7, 1.0039062}" {
		t.Error(got)
	}
}

func TestEachBreakpointOfATickStopsIt(t *testing.T) {
	b := startle(t)
	var stops []record.Trigger
	b.OnStop = func(at record.Breakpoint) { stops = append(stops, at.On) }
	b.Put(record.Breakpoint{On: record.OnAbort})
	b.Put(record.Breakpoint{On: record.OnChange, Variable: "Watch::alarm"})
	for range 3 {
		b.Play()
		b.wait(2)
	}
	if !slices.Equal(stops, []record.Trigger{record.OnAbort, record.OnChange}) || !b.Playing() {
		t.Errorf("it stops at %v, and then plays: %t", stops, b.Playing())
	}
}

func TestAStructCanBeTypedAsItIsShown(t *testing.T) {
	v := debugger.Variable{Member: &meta.Member{Type: meta.Vector}}
	if literal, err := v.Parse("{-5, -1, 0}"); err != nil || v.Phrase(literal) != "{-5, -1, 0}" {
		t.Errorf("it is read as %q, %v", literal, err)
	}
}
