package stage

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"github.com/espalier-bt/espalier/editor/internal/board"
	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

// A scene is a panel that shows Sequence(Wait True Selector(Noop False)), and those nodes by class.
type scene struct {
	*Panel
	t     *testing.T
	nodes map[string]*workspace.Node
}

func newScene(t *testing.T) scene {
	d := desktest.New(t)
	app := test.NewTempApp(t)
	app.Settings().SetTheme(look.Dark())
	p, err := New(kit.NewHost(app.NewWindow("")), d)
	desktest.Check(t, err)
	d.OnChange = p.Update
	nodes := map[string]*workspace.Node{"": d.Active().Root()}
	for _, pair := range [][2]string{{"", "Sequence"}, {"Sequence", "Wait"}, {"Sequence", "True"}, {"Sequence", "Selector"}, {"Selector", "Noop"}, {"Selector", "False"}} {
		nodes[pair[1]] = desktest.Add(t, nodes[pair[0]], pair[1])
	}
	return scene{p, t, nodes}
}

func (s scene) pick(classes ...string) (nodes []*workspace.Node) {
	for _, class := range classes {
		nodes = append(nodes, s.nodes[class])
	}
	s.desk.Select(nodes...)
	return nodes
}

func (s scene) expect(want string) {
	s.t.Helper()
	if got := outline(s.desk.Active().Root()); got != "Behavior("+want+")" {
		s.t.Errorf("the tree is %s, want %s", got, want)
	}
}

func (s scene) card(class string) graph.Hit {
	hit, _ := s.Board.Locate(s.nodes[class].ID())
	return hit
}

func (s scene) on(class string) board.Target {
	return board.Target{Box: s.card(class).Box, At: s.card(class).Rect.Center()}
}

func TestAnEditOfSeveralNodesIsOneStep(t *testing.T) {
	const before = "Sequence(Wait True Selector(Noop False))"
	for want, edit := range map[string]func(scene){
		"Sequence(Selector(Noop False) Wait True)":           func(s scene) { s.shiftAll(1) },
		"Sequence(Wait True Wait True Selector(Noop False))": func(s scene) { s.duplicate() },
		"Sequence(Selector(Noop False))":                     func(s scene) { s.cut() },
		"Sequence(Selector(Noop False)) Wait True":           func(s scene) { s.detach() },
		"Sequence(End End Selector(Noop False))":             func(s scene) { s.changeClass(s.chosen(), meta.ClassNamed("End")) },
		"Sequence(Selector(Noop Wait True False))":           func(s scene) { delegate{s.Panel}.Lift(s.card("True")).Judge(s.on("Noop")).Apply() },
		"Sequence(Wait True Selector(Noop False Wait True))": func(s scene) {
			target := s.on("Selector")
			target.Copy = true
			delegate{s.Panel}.Lift(s.card("True")).Judge(target).Apply()
		},
	} {
		s := newScene(t)
		s.pick("True", "Wait")
		edit(s)
		s.expect(want)
		desktest.Check(t, s.desk.Active().Undo())
		s.expect(before)
	}
}

func TestDisablingAMixedSelectionDisablesAll(t *testing.T) {
	s := newScene(t)
	s.pick("Wait")
	s.toggle()
	nodes := s.pick("Wait", "True")
	for _, want := range []bool{false, true} {
		if s.toggle(); nodes[0].Enabled() != want || nodes[1].Enabled() != want {
			t.Errorf("not both are enabled=%v", want)
		}
	}
}

func TestAPasteWithNoRoomIsLeftDetached(t *testing.T) {
	s := newScene(t)
	s.pick("Selector", "Noop")
	s.copyOut()
	desktest.AddTree(t, s.desk, "other")
	s.actions.paste.Do()
	s.desk.Select()
	s.actions.paste.Do()
	if s.expect("Selector(Noop False) Selector(Noop False)"); !s.desk.Current().IsDetached() {
		t.Error("the second copy is not detached")
	}
}

func TestAnOutletTakesTheCardThatItIsLedTo(t *testing.T) {
	s := newScene(t)
	s.pick("Wait")
	s.detach()
	s.judgePin(s.nodes["Selector"], graph.Outlet, s.on("Wait")).Apply()
	if s.expect("Sequence(True Selector(Noop False Wait))"); !s.nodes["Wait"].Enabled() {
		t.Error("the node is still off")
	}
	if verdict := s.judgePin(s.nodes["Selector"], graph.Outlet, s.on("Sequence")); verdict.Apply != nil || !strings.Contains(verdict.Text, "into itself") {
		t.Errorf("taking its own parent says %q", verdict.Text)
	}
}

func TestStripsReorderWithinTheirKind(t *testing.T) {
	s := newScene(t)
	wait := s.nodes["Wait"]
	for _, class := range []string{"Precondition", "Effector", "Event"} {
		a, err := wait.Document().Attach(wait, meta.ClassNamed(class))
		desktest.Check(t, err)
		s.nodes[class] = a
	}
	over := func(class string) spot { return spot{node: wait, strip: s.nodes[class], stripZone: graph.Before} }
	if verdict := judgeMove(s.desk, over("Precondition"), s.nodes["Event"]); verdict.Apply != nil || verdict.Text == "" {
		t.Errorf("an event before a precondition says %q", verdict.Text)
	}
	judgeMove(s.desk, over("Effector"), s.nodes["Event"]).Apply()
	s.expect("Sequence(Wait(Precondition Event Effector) True Selector(Noop False))")
}

func TestSelectingAHiddenNodeUnfoldsIt(t *testing.T) {
	s := newScene(t)
	s.pick("Noop")
	if s.toggleFolds(); s.card("Noop").Box != nil || s.desk.Current() != s.nodes["Selector"] {
		t.Error("folding on a leaf did not fold its parent")
	}
	if s.pick("False"); s.card("Noop").Box == nil {
		t.Error("the branch is still folded")
	}
}

func TestADroppedTreeOpensAndLeadsBack(t *testing.T) {
	s := newScene(t)
	main, other := s.desk.Active(), desktest.AddTree(t, s.desk, "other")
	s.desk.Open(main)
	if verdict := judgeTree(s.desk, main, spot{node: s.nodes["Selector"]}); verdict.Apply != nil {
		t.Error("a tree can be dropped into itself")
	}
	judgeTree(s.desk, other, spot{node: s.nodes["Selector"]}).Apply()
	reference := s.desk.Current()
	if s.trail.enter(reference); s.desk.Active() != other {
		t.Fatal("the subtree is not open")
	}
	s.desk.Close(main)
	if s.trail.back(); s.desk.Current() != reference {
		t.Error("the way back does not lead to the reference")
	}
}
