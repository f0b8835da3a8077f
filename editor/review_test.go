package editor

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/workspace"
)

func expectOnCanvas(t *testing.T, e *editor, prefix string, want ...string) {
	t.Helper()
	var got []string
	for _, spot := range e.stage.Board.Spots() {
		if name, found := strings.CutPrefix(spot.Name, prefix+":"); found {
			got = append(got, name)
		}
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("%s: got %q, want %q", prefix, got, want)
	}
}

// conflictIn leaves a file as a merge would whose sides have replaced a text in two ways.
func conflictIn(t *testing.T, path, text, ours, theirs string) {
	t.Helper()
	base := textOf(t, path)
	merged, err := workspace.Merge(path, []byte(base), []byte(strings.Replace(base, text, ours, 1)), []byte(strings.Replace(base, text, theirs, 1)))
	desktest.Check(t, err)
	desktest.Check(t, os.WriteFile(path, merged.Data, 0o666))
}

func TestDifferencesFollowEditsAndSaves(t *testing.T) {
	e, guard := openGuard(t)
	e.review.CompareWithSaved()
	desktest.Check(t, guard.Move(guard.Node(13), workspace.Place{Target: guard.Node(5)}))
	desktest.Check(t, guard.Delete(guard.Node(11), guard.Node(19)))
	desktest.Add(t, guard.Node(17), "Noop")
	expectOnCanvas(t, e, "moved", "Wait 800 ms")
	expectOnCanvas(t, e, "added", "Do Nothing")
	expectOnCanvas(t, e, "removed", "Move to Barracks", "Sequence", "stamina = 100", "stamina = stamina - 15")
	e.save(e.desk.Unsaved(), nil)
	expectOnCanvas(t, e, "removed")
}

func TestARemovedStateIsAGhostThatNoEditTouches(t *testing.T) {
	e, guard := openGuard(t)
	e.desk.OpenNamed(guard.Workspace().Tree, "gatekeeper")
	doc := e.desk.Active()
	e.review.CompareWithSaved()
	desktest.Check(t, doc.Delete(doc.Node(2)))
	expectOnCanvas(t, e, "removed", "Letting one in", "Letting one in → Closing", "Opening → Letting one in")
	e.stage.Board.SelectAll()
	e.stage.Arrange()
	if got := len(e.desk.Selection()); got != len(doc.States())+1 {
		t.Errorf("%d cards are selected", got)
	}
}

// Whatever is deleted from whichever example, it can be seen and gone to.
func TestEveryDeletionShows(t *testing.T) {
	e, guard := openGuard(t)
	e.review.CompareWithSaved()
	for _, doc := range guard.Workspace().Documents() {
		e.desk.Open(doc)
		seen := map[string]bool{}
		for _, n := range slices.Collect(doc.Root().All()) {
			if seen[n.Class().Name] || doc.Delete(n) != nil {
				continue
			}
			if seen[n.Class().Name] = true; !e.review.CanStep() {
				t.Errorf("%s: deleting #%d makes no difference", doc.Name(), n.ID())
			}
			e.review.Step(1)
			desktest.Check(t, doc.Undo())
		}
	}
}

func TestAConflictUnderATreeStopsItsRunAndExport(t *testing.T) {
	for _, c := range []struct{ file, text, ours, theirs string }{
		{"keep_watch", "const int 30", "const int 31", "const int 32"},
		{"investigate", `Text=""`, `Text="a"`, `Text="b"`},
		{"castle.meta.xml", `defaultvalue="3"`, `defaultvalue="4"`, `defaultvalue="5"`},
	} {
		e, guard := openGuard(t)
		w := guard.Workspace()
		path := w.MetaPath()
		for _, doc := range w.Documents() {
			if doc.Name() == c.file {
				path = doc.Path()
			}
		}
		conflictIn(t, path, c.text, c.ours, c.theirs)
		for _, try := range []func(){e.inRun(e.debugger.StepTick), func() { e.exportTrees([]string{"guard"}) }} {
			e.desk.Open(guard)
			try()
			e.writing.Wait()
			if _, err := os.Stat(w.ExportDir()); err == nil || e.debugger.Source() != nil || e.desk.ActiveFile().Name() != c.file || !e.review.AtConflict() {
				t.Fatalf("the conflict in %s is passed over", c.file)
			}
		}
		e.review.SettleCurrent(workspace.Theirs)
		e.save(e.desk.Unsaved(), nil)
		e.desk.Open(guard)
		if e.inRun(e.debugger.StepTick)(); e.debugger.Source() == nil || !strings.Contains(textOf(t, path), c.theirs) {
			t.Errorf("the conflict in %s is not settled", c.file)
		}
	}
}

func TestAMergeUnderUnsavedEditsLosesNeither(t *testing.T) {
	e, guard := openGuard(t)
	desktest.Add(t, guard.Node(17), "Noop")
	conflictIn(t, guard.Path(), "float 800", "float 700", "float 900")
	e.diskChanged()
	asked := guard.Workspace().Conflicts()
	if len(asked) != 1 || !e.host.Busy() || !strings.Contains(conflictDialog(asked[0]).Text, "a merge with conflicts") {
		t.Fatal("the designer is not told of the merge")
	}
	copied, err := asked[0].TakeTheirs()
	desktest.Check(t, err)
	e.desk.Recheck()
	if expectOnCanvas(t, e, "conflict", "Wait 700 ms"); !strings.Contains(textOf(t, copied), "Noop") {
		t.Error("the edits are lost")
	}
}
