package preview_test

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/testdata/shared"
	"github.com/espalier-bt/espalier/workspace"
)

// Nodes of the example's guard.
const (
	isAlert    = 4
	moveToGate = 18
)

func example(t *testing.T) *workspace.Workspace {
	t.Helper()
	w, err := workspace.CreateFrom(t.TempDir(), assets.Example())
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func start(t *testing.T, w *workspace.Workspace, tree string, ticks int) *preview.Session {
	t.Helper()
	s, problems := preview.Start(w, tree, preview.Options{})
	if s == nil {
		t.Fatal(problems)
	}
	for range ticks {
		s.Step()
	}
	return s
}

func TestNodesAndVariablesFollowTheRun(t *testing.T) {
	s := start(t, example(t), "guard", 2)
	has := func(id int, result preview.Result) {
		t.Helper()
		if got := s.Node("guard", id); got != (preview.NodeState{Result: result, Tick: s.Ticks()}) {
			t.Errorf("node %d is %+v in tick %d, want %d", id, got, s.Ticks(), result)
		}
	}
	has(moveToGate, preview.Running)
	has(isAlert, preview.Failure)
	if err := s.SetVariable("alertness", meta.IntValue(meta.Int, 99)); err != nil {
		t.Fatal(err)
	}
	s.Step()
	has(moveToGate, preview.Aborted)
	has(isAlert, preview.Success)
	if s.Node("investigate", workspace.RootID).Result != preview.Running {
		t.Error("the subtree is not shown as running")
	}
	for range 3 {
		s.Step()
	}
	for _, v := range s.Variables() {
		if v.Changed != (v.Name == "stamina") {
			t.Errorf("%s is %s, changed: %v", v.Name, v.Value, v.Changed)
		}
	}
}

func TestUnsavedEditsRunAndErrorsStopTheStart(t *testing.T) {
	w := example(t)
	guard, err := w.Tree("guard")
	if err == nil {
		err = guard.Set(guard.Node(moveToGate), "Method", "Self.Guard::MoveTo(Barracks)")
	}
	if err != nil {
		t.Fatal(err)
	}
	log := start(t, w, "guard", 1).Log()
	if last := log[len(log)-1]; last.Text.String() != "Move to(Barracks)" || last.Place.Node != moveToGate {
		t.Errorf("the log ends with %+v", last)
	}
	if err := guard.Set(guard.Node(moveToGate), "Method", ""); err != nil {
		t.Fatal(err)
	}
	if s, problems := preview.Start(w, "guard", preview.Options{}); s != nil || problems[0].Node.ID != moveToGate {
		t.Errorf("got %v", problems)
	}
}

func TestTheLogIsBounded(t *testing.T) {
	s := start(t, example(t), "guard", 12_000)
	if log := s.Log(); len(log) > 10_000 || log[len(log)-1].Tick != s.Ticks() {
		t.Errorf("the log has %d entries and ends in tick %d", len(log), log[len(log)-1].Tick)
	}
}

func TestEveryCorpusTreePlays(t *testing.T) {
	played := 0
	err := filepath.WalkDir(shared.Path(t, "behaviac/corpus"), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, workspace.Suffix) {
			return err
		}
		w, err := workspace.Open(path)
		if err != nil {
			return err
		}
		for _, tree := range w.Trees() {
			played++
			if s := start(t, w, tree, 30); s.Status() == 0 {
				t.Errorf("%s has no result", tree)
			}
		}
		return nil
	})
	if err != nil || played != 350 {
		t.Errorf("played %d trees (%v), want 350", played, err)
	}
}
