package preview_test

import (
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
)

func TestStubsAnswerAsTheyAreSet(t *testing.T) {
	w := castle(t)
	for _, c := range []struct {
		name, call string
		stub       preview.Stub
		want       string
	}{
		{guardMoveTo, "MoveTo(Gate)", preview.Stub{}, "Running Running Running Success"},
		{guardMoveTo, "MoveTo(Gate)", preview.Stub{Mode: preview.Timed, Value: "failure", Milliseconds: 150}, "Running Running Failure Running"},
		{guardMoveTo, "MoveTo(Gate)", preview.Stub{Mode: preview.Fixed, Value: "BT_RUNNING"}, "Running Running Running Running"},
		{seesIntruder, "SeesIntruder()", preview.Stub{Mode: preview.Sequence, Value: "false，false, true"}, "false false true"},
	} {
		frames := play(t, w, "guard", preview.Options{Setup: withStub(c.name, c.stub)}).run(4)
		if got := strings.Join(results(frames, c.call), " "); !strings.HasPrefix(got, c.want) {
			t.Errorf("%+v gives %s, not %s", c.stub, got, c.want)
		}
	}
}

func TestATimedStubStartsOverAfterAnAbort(t *testing.T) {
	r := play(t, castle(t), "guard", preview.Options{})
	r.run(2)
	r.Force("guard", alertCheck, runtime.Success)
	r.run(1)
	r.Force("guard", alertCheck, runtime.Failure)
	if got := results(r.run(40), "MoveTo(Gate)"); slices.Index(got, "Success") != 3 {
		t.Errorf("the second walk gives %v", got)
	}
}

func TestRandomStubsFollowTheSeed(t *testing.T) {
	w := castle(t)
	draws := func(seed uint64) []string {
		setup := withStub(guardMoveTo, preview.Stub{Mode: preview.Random, Value: "Failure, Running, Running"})
		setup.Seed = seed
		return results(play(t, w, "guard", preview.Options{Setup: setup}).run(300), "MoveTo(Gate)")
	}
	first := draws(1)
	if !slices.Equal(first, draws(1)) || slices.Equal(first, draws(2)) {
		t.Error("the draws do not follow the seed")
	}
	if failures := strings.Count(strings.Join(first, ""), "Failure"); failures < len(first)/4 || failures > len(first)*5/12 {
		t.Errorf("%d of %d fail, which is far from a third", failures, len(first))
	}
}

func TestAStubThatDoesNotFitFailsItsNodeAndSaysWhy(t *testing.T) {
	r := play(t, castle(t), "guard", preview.Options{Setup: withStub(seesIntruder, preview.Stub{Mode: preview.Fixed, Value: "maybe"})})
	if faults := events(r.run(1), runtime.Failed); len(faults) == 0 || !strings.Contains(faults[0].Name, "the stub of Guard::SeesIntruder") {
		t.Errorf("the faults are %v", faults)
	}
	if (preview.Stub{Mode: preview.Timed, Value: "1"}).Check(meta.Int) == nil || (preview.Stub{Mode: preview.Random, Value: "1..x"}).Check(meta.Int) == nil {
		t.Error("a bad stub passes its check")
	}
	for _, result := range []*meta.Type{meta.Status, meta.Bool, meta.Int, meta.Float, meta.String, meta.Vector, meta.Object, meta.VectorOf(meta.Int)} {
		for _, mode := range preview.Modes(result) {
			check(t, preview.NewStub(mode, result).Check(result))
		}
	}
}

func TestAskingWaitsBeforeTheTick(t *testing.T) {
	w, setup := castle(t), withStub(seesIntruder, preview.Stub{Mode: preview.Ask})
	setup.SetStub(guardMoveTo, preview.Stub{Mode: preview.Ask})
	r := play(t, w, "guard", preview.Options{Setup: setup})
	r.Resume()
	r.wait(5 * preview.TickLength)
	if q := r.Question(); q == nil || q.Stub != seesIntruder || r.Ticks() != 0 || r.Answer("maybe") == nil {
		t.Fatalf("after %d ticks the question is %+v", r.Ticks(), q)
	}
	check(t, r.Answer("false"))
	if r.wait(preview.TickLength); r.Question().Stub != guardMoveTo || r.Question().Place.Node != walkToGate || len(r.news.Frames) != 0 {
		t.Fatalf("the second question is %+v, after %v", r.Question(), r.news.Frames)
	}
	r.Pause()
	check(t, r.Answer("Running"))
	if r.poll(); r.Ticks() != 1 || !slices.Equal(results(r.frames, "MoveTo(Gate)"), []string{"Running"}) {
		t.Fatalf("the answers give %v", r.frames)
	}
	check(t, r.Rewind(0))
	if r.Step(); r.Question().Before != "false" {
		t.Errorf("after a rewind the question is %+v", r.Question())
	}
	if r.Configure(preview.NewSetup()); r.Question() != nil || r.Ticks() != 1 {
		t.Error("the run still waits for a stub that no longer asks")
	}
}

func TestEveryKindOfCustomNodeTakesAStub(t *testing.T) {
	w := castle(t)
	types := strings.Replace(string(w.Meta().Bytes()), "</meta>", `<nodes>
		<node Name="Best" Kind="Selector" /><node Name="All" Kind="Composite" /><node Name="Cooldown" Kind="Decorator" />
		<node Name="Near" Kind="Condition" /><node Name="MoveTo" Kind="Action" />
		<node Name="Shoot" Kind="Action" Agent="Guard" IsPlaceholder="true"><Param Name="shots" Type="int" Default="3" /></node>
	</nodes></meta>`, 1)
	check(t, os.WriteFile(w.MetaPath(), []byte(types), 0o666))
	_, err := w.ReloadMeta()
	check(t, err)
	doc, err := w.CreateTree("archer", "Guard")
	check(t, err)
	best := add(t, doc.Root(), "Custom.Best")
	all := add(t, best, "Custom.All")
	add(t, add(t, all, "Custom.Cooldown"), "Custom.Shoot")
	add(t, all, "Custom.Near")
	add(t, best, "Custom.MoveTo")
	if frames := play(t, w, "archer", preview.Options{}).run(4); len(results(frames, "Shoot(3)")) != 4 || frames[3].Status != runtime.Failure {
		t.Errorf("with no stubs the run is %v", frames)
	}

	setup := withStub("Custom.Best", preview.Stub{Mode: preview.Random, Value: "1..0"})
	for _, c := range preview.Callees(doc)[1:] {
		setup.SetStub(c.Name, preview.NewStub(preview.Fixed, c.Result))
	}
	frames := play(t, w, "archer", preview.Options{Setup: setup}).run(20)
	for _, f := range frames {
		if f.Status != runtime.Success {
			t.Fatalf("with the stubs %v a tick is %v", setup.Stubs, f)
		}
	}
	if chosen := slices.Compact(slices.Sorted(slices.Values(results(frames, "Best()")))); !slices.Equal(chosen, []string{"0", "1"}) {
		t.Errorf("the selector chooses %v", chosen)
	}
}

// With every callee asking, a call that is not listed would get an answer that nobody gave.
func TestCalleesAreAllThatTheExampleCalls(t *testing.T) {
	w := castle(t)
	for _, tree := range w.Trees() {
		setup := preview.NewSetup()
		for _, c := range preview.Callees(treeOf(t, w, tree)) {
			setup.SetStub(c.Name, preview.Stub{Mode: preview.Ask})
		}
		r, asked, answered := play(t, w, tree, preview.Options{Setup: setup}), 0, 0
		for range 20 {
			for r.Step(); r.Question() != nil; asked++ {
				choices := append(preview.Choices(r.Question().Result), preview.NewStub(preview.Fixed, r.Question().Result).Value)
				check(t, r.Answer(choices[asked%len(choices)]))
			}
		}
		r.poll()
		for _, e := range events(r.frames, runtime.Logged) {
			if e.Right != "" {
				answered++
			}
		}
		if asked != answered {
			t.Errorf("%s has asked %d times, and had %d answers", tree, asked, answered)
		}
	}
}

func TestTheSetupIsSavedWithTheWorkspace(t *testing.T) {
	w := castle(t)
	check(t, os.WriteFile(preview.SetupPath(w), []byte(`{"version":1,"arena":{"width":7}}`), 0o666))
	check(t, preview.EditSetup(w, func(s *preview.Setup) {
		s.SetStub(seesIntruder, preview.Stub{Mode: preview.Fixed, Value: "true"})
		s.SetValue("guard", "stamina", "42")
		s.SetValue("guard", "gone", "1")
	}))
	setup, err := preview.LoadSetup(w)
	check(t, err)
	r := play(t, w, "guard", preview.Options{Setup: setup})
	if valueOf(r.frames, "stamina") != "42" || results(r.run(1), "SeesIntruder()")[0] != "true" || !strings.Contains(string(setup.Arena), `"width": 7`) {
		t.Errorf("the set-up is %+v", setup)
	}
	if len(r.notices) != 1 || !strings.Contains(r.notices[0], "gone") {
		t.Errorf("the notices are %q", r.notices)
	}

	for text, want := range map[string]string{
		`{"version":2,"new":1}`:                            "has version 2",
		"{\n\"version\":1,\n<<<<<<< HEAD":                  "preview.json:3",
		`{"version":1,"sead":1}`:                           "sead",
		`{"version":1,"speed":0}`:                          "the speed must be",
		`{"version":1,"stubs":{"X":{"mode":"sometimes"}}}`: strconv.Quote("sometimes"),
	} {
		check(t, os.WriteFile(preview.SetupPath(w), []byte(text), 0o666))
		err := preview.EditSetup(w, func(*preview.Setup) {})
		if kept, _ := os.ReadFile(preview.SetupPath(w)); err == nil || !strings.Contains(err.Error(), want) || string(kept) != text {
			t.Errorf("%s gives %v, and becomes %s", text, err, kept)
		}
	}
}

func TestTheAgentIsWhereItHasMovedTo(t *testing.T) {
	doc, err := castle(t).CreateTree("walker", "Guard")
	check(t, err)
	top := add(t, doc.Root(), "Selector")
	there, move := add(t, top, "Wait"), add(t, top, "MoveTo")
	guard, err := doc.Attach(there, meta.ClassNamed("LocationGuard"))
	const place = "const espalier::Vector {x=1;y=0;z=0;}"
	check(t, errors.Join(err, doc.Set(guard, "Target", place), doc.Set(move, "Target", place)))
	frames := play(t, doc.Workspace(), "walker", preview.Options{}).run(5)
	if frames[2].Running[0].Node != move.ID() || frames[4].Running[0].Node != there.ID() {
		t.Errorf("%v runs, and then %v", frames[2].Running, frames[4].Running)
	}
}

func TestANewSequenceStartsAtItsFirstValue(t *testing.T) {
	r := play(t, castle(t), "guard", preview.Options{Setup: withStub(guardMoveTo, preview.Stub{Mode: preview.Fixed, Value: "Running"})})
	r.run(1)
	r.Configure(withStub(guardMoveTo, preview.Stub{Mode: preview.Sequence, Value: "Running, Failure"}))
	if got := results(r.run(2), "MoveTo(Gate)"); !slices.Equal(got, []string{"Running", "Failure"}) {
		t.Errorf("it gives %v", got)
	}
}

func TestAgentsThatAreNotThereHaveStandIns(t *testing.T) {
	w := castle(t)
	_, err := w.Types().Change(diag.Say("Add"), func(m *meta.Meta) error {
		guard := m.Agent("Guard")
		guard.Members = append(guard.Members, &meta.Member{About: meta.About{Name: "friend"}, Spelling: "Guard*", Custom: true})
		guard.Methods = append(guard.Methods, &meta.Method{About: meta.About{Name: "Nearest"}, Spelling: "Guard*"})
		return nil
	})
	check(t, err)
	asker, err := w.CreateTree("asker", "Guard")
	check(t, err)
	check(t, asker.Set(add(t, asker.Root(), "Action"), "Method", "friend.Guard::LookAround()"))
	r := play(t, w, "asker", preview.Options{})
	if frames := r.run(1); frames[0].Status != runtime.Running || valueOf(frames, "friend") != "Guard" {
		t.Errorf("a call through null gives %v", frames)
	}

	finder, err := w.CreateTree("finder", "Guard")
	check(t, err)
	assign := add(t, finder.Root(), "Assignment")
	check(t, errors.Join(finder.Set(assign, "Opl", "Guard Self.Guard::friend"), finder.Set(assign, "Opr", "Self.Guard::Nearest()")))
	r = play(t, w, "finder", preview.Options{Setup: withStub("Guard::Nearest", preview.Stub{Mode: preview.Sequence, Value: "stand-in, null"})})
	if first, second := valueOf(r.run(1), "friend"), valueOf(r.run(1), "friend"); first != "Guard" || second != "null" {
		t.Errorf("the stub gives %s and then %s", first, second)
	}
}
