package debugger_test

import (
	"slices"
	"testing"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/runtime"
)

func TestWhyNamesTheWriteThatFlippedAGuard(t *testing.T) {
	b := startle(t)
	b.why("Move to target", "has not run", "was not let in, in tick 1", "“target is set” was false", "target has been null all along")
	running := b.Title(b.State().Stack[len(b.State().Stack)-1])
	b.step(1)
	b.why(running, "was aborted by “target is set” in tick 4", "“target is set” was true in tick 4", "target was changed from null to", "from outside the tree")
	b.why("Move to target", "has been running since tick 4", "“target is set” was true")
	b.why("alarm is set", "was false")
}

func TestWhyNamesAServiceThatWrote(t *testing.T) {
	b := startle(t)
	b.step(2)
	desktest.Check(t, b.Set(target, "null"))
	b.step(1)
	b.why("alarm is set", "was true in tick 6", "alarm was changed from false to true in tick 4, by “alarm = true”")
}

func TestWhyNamesTheConditionAndItsValues(t *testing.T) {
	b := newBench(t, "guard")
	b.step(2)
	b.why("Move to Barracks", "has not run", "is busy with", "“stamina < 30” was false in tick 2", "It compared 100 with 30", "stamina has been 100")
	b.why("Move to Gate", "has been running since tick 1", "“stamina < 30” was false")
	desktest.Check(t, b.Set("stamina", "5"))
	b.step(1)
	b.why("Move to Gate", "was aborted by", "“stamina < 30” was true in tick 3", "stamina was changed from 100 to 5 in tick 3")
}

func TestWhyInAMachine(t *testing.T) {
	b := newBench(t, "gatekeeper")
	b.step(1)
	b.why("Opening", "has not run", "The machine is in “Waiting”", "“After the Wait” has not fired")
	b.why("Closing", "No transition leads from there")
	for b.outcome("After the Wait").Result == graph.Idle && b.State().Tick < 100 {
		b.step(1)
	}
	if b.why("After the Wait", "last ran in tick"); b.outcome("After the Wait") != (graph.Outcome{Result: graph.Success}) {
		t.Errorf("the transition is marked %+v", b.outcome("After the Wait"))
	}
	for b.outcome("Letting one in").Result != graph.Running && b.State().Tick < 100 {
		b.step(1)
	}
	b.why("Letting one in", "has been running since tick 11", "“Always” last ran in tick 11")
}

func TestWhyInAPlan(t *testing.T) {
	b := newBench(t, "traveller/traveller")
	b.step(2)
	b.why("Method", "has not run", "“distance <= 2” was false in tick 1", "It compared 8 with 2")
}

func TestWhyHasAnAnswerForEveryNodeOfTheExample(t *testing.T) {
	for _, tree := range newBench(t, "guard").desk.Workspace().Trees() {
		b := newBench(t, tree)
		for range 3 {
			b.step(7)
			for _, doc := range b.desk.Workspace().Documents() {
				for n := range doc.Root().All() {
					if len(b.Why(n)) == 0 {
						t.Errorf("while %s runs, nothing is said of node %d of %s", tree, n.ID(), doc.Name())
					}
				}
			}
		}
	}
}

func TestWhyLooksIntoTheSubtreeOfAMethod(t *testing.T) {
	b := newBench(t, "traveller/traveller")
	b.step(2)
	if !slices.ContainsFunc(b.Why(b.doc.Node(4)), func(r debugger.Reason) bool { return r.Text == "“cash >= 20” was false in tick 1." }) {
		t.Errorf("the answer is %v", b.Why(b.doc.Node(4)))
	}
}

func TestWhyDoesNotBlameAForcingThatCameLater(t *testing.T) {
	b := newBench(t, "guard")
	b.step(2)
	desktest.Check(t, b.Force("guard", b.node("stamina < 30").ID(), runtime.Success))
	b.why("stamina < 30", "was false in tick 2", "It compared 100 with 30")
	b.step(1)
	b.why("stamina < 30", "was true in tick 3", "Its result is forced")
}
