package preview_test

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
	"github.com/espalier-bt/espalier/testdata/shared"
	"github.com/espalier-bt/espalier/workspace"
)

func TestTheRunKeepsToItsSpeedAndStopsAtABreakpoint(t *testing.T) {
	setup := preview.NewSetup()
	setup.Speed = 2
	r := play(t, castle(t), "guard", preview.Options{Setup: setup})
	r.wait(time.Second)
	r.Resume()
	for range 10 {
		r.wait(preview.TickLength)
	}
	if r.Ticks() != 21 {
		t.Errorf("a second at double speed makes %d ticks", r.Ticks())
	}
	if r.wait(time.Hour); r.Ticks() != 26 {
		t.Errorf("a long wait is made up for as far as tick %d", r.Ticks())
	}
	r.SetBreakpoints([]record.Breakpoint{{ID: 7, On: record.OnChange, Variable: "alertness"}})
	check(t, r.Set("alertness", "99"))
	if r.wait(time.Second); !r.Paused() || r.Ticks() != 27 || r.news.Hit.Breakpoint != 7 {
		t.Errorf("the run is at tick %d, with the hit %v", r.Ticks(), r.news.Hit)
	}
	if r.Set("alertness", "high") == nil || r.Set("mood", "1") == nil || r.Fire("MoveTo", nil) == nil || r.Rewind(28) == nil {
		t.Error("bad input is accepted")
	}
}

func TestAnEventSwitchesTrees(t *testing.T) {
	w := castle(t)
	r := play(t, w, "tank/tank", preview.Options{})
	r.run(2)
	for _, task := range treeOf(t, w, "tank/tank").Scope().Agent.AllMethods() {
		if task.Task {
			check(t, r.Fire(task.Name, zeroArguments(task)))
		}
	}
	if !slices.ContainsFunc(events(r.run(1), runtime.Entered), func(e record.Event) bool { return e.Place.Tree == "tank/return_fire" }) {
		t.Errorf("the tick is %v", r.news.Frames)
	}
}

func zeroArguments(task *meta.Method) (literals []string) {
	for _, p := range task.Params {
		literals = append(literals, meta.Zero(p.Type).Exact())
	}
	return literals
}

func TestEditsTakeEffectWhileItPlays(t *testing.T) {
	w := castle(t)
	doc, r := treeOf(t, w, "guard"), play(t, w, "guard", preview.Options{})
	r.run(1)
	check(t, doc.Set(doc.Node(walkToGate), "Method", "Self.Guard::MoveTo(Barracks)"))
	frames := r.run(1)
	if len(results(frames, "MoveTo(Barracks)")) != 1 || len(events(frames, runtime.Aborted)) > 0 || frames[0].Hashes["guard"] == "" {
		t.Errorf("the edit gives %v", frames)
	}

	check(t, doc.Set(doc.Node(walkToGate), "Method", ""))
	if len(results(r.run(1), "MoveTo(Barracks)")) != 1 || len(r.notices) != 1 || r.Push() == nil {
		t.Errorf("the broken edit gives %v and %q", r.news.Frames, r.notices)
	}
	check(t, r.Rewind(1))
	if got := results(r.run(3), "MoveTo(Barracks)"); !slices.Equal(got, []string{"Running", "Running", "Success"}) {
		t.Errorf("after a rewind, the last version that worked gives %v", got)
	}
	check(t, doc.Undo())
	check(t, r.Push())

	_, err := w.Types().Change(diag.Say("Add"), func(m *meta.Meta) error {
		guard := m.Agent("Guard")
		guard.Members = append(guard.Members, &meta.Member{About: meta.About{Name: "mood"}, Spelling: "int", Default: "3", Custom: true})
		return nil
	})
	check(t, err)
	if r.run(1); valueOf(r.frames, "mood") != "3" || valueOf(r.frames, "stamina") != "85" || len(r.notices) != 2 {
		t.Errorf("the new types give %v and %q", r.news.Frames, r.notices)
	}
	check(t, r.Rewind(2))
	if len(results(r.run(2), "MoveTo(Barracks)")) != 2 || r.Set("mood", "4") != nil {
		t.Errorf("a rewind to before the new types gives %v", r.news.Frames)
	}
}

func TestSeveralAgentsShareAWorld(t *testing.T) {
	blind := withStub(seesIntruder, preview.Stub{Mode: preview.Fixed, Value: "false"})
	r := play(t, castle(t), "gatekeeper", preview.Options{Setup: blind, Stage: &yard{trees: []string{"guard", "guard"}}})
	if len(r.news.Agents) != 3 || r.Watched() != 3 {
		t.Fatalf("#%d is watched, of %v", r.Watched(), r.news.Agents)
	}
	r.ProfileAll(true)
	r.run(4)
	if cost := r.news.Profile[runtime.Place{Tree: "guard", Node: walkToGate, Class: "Action"}]; cost.Runs != 2 {
		t.Errorf("two guards' walks are counted as %v", cost)
	}
	r.Watch(2)
	r.poll()
	if f := r.news.Frames; len(f) != 1 || f[0].Agent != 2 || f[0].Tick != 4 || valueOf(f, "alertness") == "" || f[0].Hashes["guard"] == "" {
		t.Errorf("watching another gives %v", f)
	}
}

func TestEveryCorpusTreePlaysAndRewinds(t *testing.T) {
	// These two use a tree's name and a list that only their game fills in.
	played, needValues := 0, []string{"node_test/reference_ut_2", "par_test/vector_test"}
	err := filepath.WalkDir(shared.Path(t, "behaviac/corpus"), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, workspace.Suffix) {
			return err
		}
		w, err := workspace.Open(path)
		check(t, err)
		for _, tree := range w.Trees() {
			played++
			r := play(t, w, tree, preview.Options{})
			frames := r.run(110)
			if faults := events(frames, runtime.Failed); len(faults) > 0 && !slices.Contains(needValues, tree) {
				t.Errorf("%s: %s: %s", filepath.Base(path), tree, faults[0].Name)
			}
			check(t, r.Rewind(101))
			sameFrames(t, r.run(9), frames[101:])
		}
		return nil
	})
	if err != nil || played != 350 {
		t.Errorf("played %d trees (%v), want 350", played, err)
	}
}

func TestATreeWithAnErrorDoesNotStart(t *testing.T) {
	doc := treeOf(t, castle(t), "guard")
	check(t, doc.Set(doc.Node(walkToGate), "Method", ""))
	if s, problems := preview.Start(doc.Workspace(), "guard", preview.Options{}); s != nil || problems[0].Node.ID != walkToGate {
		t.Errorf("got %v", problems)
	}
}
