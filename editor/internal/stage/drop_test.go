package stage

import (
	"slices"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

// outline words a branch as Sequence(Wait Noop).
func outline(n *workspace.Node) string {
	var parts []string
	for _, child := range slices.Concat(n.Attachments(), n.Children()) {
		parts = append(parts, outline(child))
	}
	if parts == nil {
		return n.Class().Name
	}
	return n.Class().Name + "(" + strings.Join(parts, " ") + ")"
}

func TestDroppingANewNode(t *testing.T) {
	for _, c := range []struct {
		class, on string
		zone      graph.Zone
		says      string
		want      string // empty if refused
	}{
		{"Noop", "Sequence", graph.Onto, "Into Sequence", "Sequence(Wait True Noop)"},
		{"Noop", "Wait", graph.Before, "Before Wait 1 s", "Sequence(Noop Wait True)"},
		{"Noop", "Wait", graph.Onto, "After Wait 1 s", "Sequence(Wait Noop True)"},
		{"Noop", "Sequence", graph.Before, "Into Sequence", "Sequence(Wait True Noop)"},
		{"DecoratorNot", "True", graph.Around, "As the parent of True", "Sequence(Wait DecoratorNot(True))"},
		{"Effector", "Wait", graph.After, "Attach to Wait 1 s", "Sequence(Wait(Effector) True)"},
		{"Effector", "True", graph.Onto, "cannot carry", ""},
		{"Noop", "Behavior", graph.Onto, "no room", ""},
		{"State", "Sequence", graph.Onto, "state machine", ""},
		{"Noop", "nothing", graph.Onto, "on or beside", ""},
	} {
		d := desktest.New(t)
		root := d.Active().Root()
		sequence := desktest.Add(t, root, "Sequence")
		nodes := map[string]*workspace.Node{
			"Behavior": root, "Sequence": sequence, "Wait": desktest.Add(t, sequence, "Wait"), "True": desktest.Add(t, sequence, "True"),
		}
		verdict := judgeNew(d, meta.ClassNamed(c.class), spot{node: nodes[c.on], zone: c.zone})
		if !strings.Contains(verdict.Text, c.says) || (verdict.Apply == nil) != (c.want == "") {
			t.Errorf("%s on %s says %q, want %q", c.class, c.on, verdict.Text, c.says)
		} else if verdict.Apply != nil {
			if verdict.Apply(); outline(sequence) != c.want || d.Current().Class().Name != c.class {
				t.Errorf("%s on %s gave %s, with %s selected", c.class, c.on, outline(sequence), d.Current().Class().Name)
			}
		}
	}
}

func TestMovingAndShifting(t *testing.T) {
	d := desktest.New(t)
	sequence := desktest.Add(t, d.Active().Root(), "Sequence")
	branch, wait := desktest.Add(t, sequence, "IfElse"), desktest.Add(t, sequence, "Wait")
	if shift(wait, 1) != nil {
		t.Error("the last child can move down")
	}
	if desktest.Check(t, shift(wait, -1)()); outline(sequence) != "Sequence(Wait IfElse)" {
		t.Errorf("moving up gave %s", outline(sequence))
	}
	if verdict := judgeMove(d, spot{node: branch}, sequence); verdict.Apply != nil || !strings.Contains(verdict.Text, "into itself") {
		t.Errorf("moving a node into its own child says %q", verdict.Text)
	}
	if judgeMove(d, spot{node: branch, connector: "_else"}, wait).Apply(); wait.Parent() != branch || wait.Connector() != "_else" {
		t.Errorf("the node landed in %s", wait.Connector())
	}
}

func TestAStateLandsUnderThePointer(t *testing.T) {
	d := desktest.New(t)
	doc, err := d.Workspace().CreateMachine("machine", "Cat")
	desktest.Check(t, err)
	d.Open(doc)
	judgeNew(d, meta.ClassNamed("State"), spot{at: stateGrip.Add(graph.Point{X: 300.2, Y: -40})}).Apply()
	if x, y := d.Current().Position(); x != 300 || y != -36 {
		t.Errorf("the state is at %v, %v", x, y)
	}
}
