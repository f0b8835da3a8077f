package stage

import (
	"testing"

	"github.com/espalier-bt/espalier/editor/internal/board"
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

func twoStates(t *testing.T) (d *desk.Desk, first, second *workspace.Node) {
	d = desktest.New(t)
	doc, err := d.Workspace().CreateMachine("machine", "Cat")
	desktest.Check(t, err)
	d.Open(doc)
	return d, desktest.Add(t, doc.Root(), "State"), desktest.Add(t, doc.Root(), "State")
}

func over(n *workspace.Node) board.Target {
	return board.Target{Box: &graph.Box{Card: &graph.Card{ID: n.ID()}}}
}

func TestWiresMakeRedirectAndMoveTransitions(t *testing.T) {
	d, first, second := twoStates(t)
	doc, port := d.Active(), graph.Hit{Box: &graph.Box{}, Grip: graph.Port}
	if liftWire(d, first, port).Judge(over(doc.Root())).Apply != nil {
		t.Error("a transition may lead to the root")
	}
	liftWire(d, first, port).Judge(over(second)).Apply()
	transition := d.Current()
	if transition.Parent() != first || transition.Target() != second {
		t.Fatalf("the drop selected %s", title(transition))
	}
	liftWire(d, transition, graph.Hit{Grip: graph.Tail}).Judge(over(second)).Apply()
	liftWire(d, transition, graph.Hit{}).Judge(board.Target{At: graph.Point{X: 500, Y: 200}}).Apply()
	if third := d.Current(); transition.Parent() != second || transition.Target() != third || len(doc.States()) != 3 {
		t.Errorf("the transition leads from %s to %s", title(transition.Parent()), title(transition.Target()))
	}
	if desktest.Check(t, doc.Undo()); len(doc.States()) != 2 || transition.Target() != second {
		t.Error("the new state and the redirection are not one step")
	}
	if liftWire(d, doc.Root(), port).Judge(over(second)).Apply(); doc.Start().Target() != second {
		t.Error("a wire from the root does not set the start")
	}
}

func TestATransitionChangesItsTurnPastOtherAttachments(t *testing.T) {
	d, first, second := twoStates(t)
	early, _ := lead(first, second)
	_, err := d.Active().Attach(first, meta.ClassNamed("Effector"))
	desktest.Check(t, err)
	late, _ := lead(first, first)
	if desktest.Check(t, shift(late, -1)()); first.Transitions()[0] != late || shift(early, 1) != nil {
		t.Error("the transitions did not change places")
	}
}

func TestATreeBecomesAStateThatIsLeftWhenItFinishes(t *testing.T) {
	d, first, _ := twoStates(t)
	if judgeTreeAsState(d, d.Active(), spot{}).Apply != nil {
		t.Error("a machine may be its own state")
	}
	judgeTreeAsState(d, d.Tabs()[0], spot{}).Apply()
	transition, err := lead(d.Current(), first)
	if desktest.Check(t, err); d.Current().Reference() != "main" || title(transition) != "On success or failure" {
		t.Errorf("the state runs %q and is left %q", d.Current().Reference(), title(transition))
	}
}

func TestAMachineBecomesASubtree(t *testing.T) {
	d, first, _ := twoStates(t)
	d.Open(d.Tabs()[0])
	if judgeTree(d, first.Document(), spot{node: d.Active().Root()}).Apply(); d.Active().Top().Reference() != "machine" {
		t.Errorf("the tree holds %s", title(d.Active().Top()))
	}
}
