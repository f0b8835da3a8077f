package desk_test

import (
	"testing"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
)

func TestClosingATabShowsItsNeighbour(t *testing.T) {
	d := desktest.New(t)
	first, second, third := d.Active(), desktest.AddTree(t, d, "second"), desktest.AddTree(t, d, "third")
	d.Open(second)
	if d.Close(second); d.Active() != third || len(d.Tabs()) != 2 {
		t.Errorf("%s is active among %d tabs", d.Active().Name(), len(d.Tabs()))
	}
	if d.Close(first); d.Active() != third {
		t.Error("closing another tab changed the active one")
	}
	if d.Close(third); d.Active() != nil || d.Current() != nil {
		t.Error("something is still open")
	}
}

func TestSelectionAndProblemsFollowEdits(t *testing.T) {
	d := desktest.New(t)
	doc := d.Active()
	sequence := desktest.Add(t, doc.Root(), "Sequence")
	if len(d.ProblemsOf(sequence)) != 1 || len(d.Unsaved()) != 1 {
		t.Fatalf("an empty Sequence has the problems %v", d.ProblemsOf(sequence))
	}
	wait := desktest.Add(t, sequence, "Wait")
	if d.Select(wait); d.Problems().HasErrors() {
		t.Errorf("errors remain: %v", d.Problems())
	}
	if desktest.Check(t, doc.Undo()); d.Current() != doc.Root() {
		t.Error("a node that is gone is still selected")
	}
	if desktest.Check(t, doc.Redo()); d.Current() != wait {
		t.Error("redo did not bring the selection back")
	}
	if d.DeleteSelection(); d.Current() != sequence || doc.Holds(wait) {
		t.Error("deleting did not remove the node and select its parent")
	}
}

func TestMainTreeIsNoSubtree(t *testing.T) {
	d := desktest.New(t)
	main := d.Active()
	sequence := desktest.Add(t, desktest.AddTree(t, d, "larger").Root(), "Sequence")
	desktest.Add(t, sequence, "Noop")
	desktest.Check(t, main.Set(desktest.Add(t, main.Root(), "ReferencedBehavior"), "ReferenceBehavior", `const string "larger"`))
	if got := desk.MainTree(d.Workspace()); got != main {
		t.Errorf("got %s", got.Name())
	}
}
