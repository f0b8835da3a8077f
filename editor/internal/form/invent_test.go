package form

import (
	"slices"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

// invent searches a picker in vain, and takes one of its offers to make something.
func (s sheet) invent(label, offer, typed string) desk.Question {
	s.Helper()
	options := s.row(label).Options()
	at := slices.IndexFunc(options, func(o Option) bool { return o.Text == offer })
	if at < 0 {
		s.Fatalf("%s does not offer %s", label, offer)
	}
	return s.asked(func() { options[at].Create(typed) })
}

func TestAnEmptyWorkspaceGetsItsTypesFromThePickers(t *testing.T) {
	w, err := workspace.Create(t.TempDir())
	desktest.Check(t, err)
	doc, err := w.CreateTree("main", "")
	desktest.Check(t, err)
	d := desk.New(w)
	d.Open(doc)
	top := desktest.Add(t, doc.Root(), "Sequence")
	test, action := sheet{t, d, desktest.Add(t, top, "Assignment")}, sheet{t, d, desktest.Add(t, top, "Action")}

	test.answer(test.asked(test.row("Make an Agent Type…").Follow), "Wolf", "None")
	q := test.invent("Variable", "New property…", "hp")
	test.answer(q, q.Name, "int")
	q = test.invent("Value", "New key…", "no name")
	if !slices.Equal(q.Choices, []string{"int"}) {
		t.Errorf("a key for an int can be %q", q.Choices)
	}
	test.answer(q, q.Name, "int")
	test.expect("Opl", "int Self.Wolf::hp")
	test.expect("Opr", "int @Key.WolfMemory::key1")

	action.answer(action.invent("Method", "New method…", ""), "Bite", "status")
	action.answer(action.invent("Method", "New parameter of Bite…", ""), "force", "float")
	action.answer(action.invent("force", "New local…", ""), "rage", "float")
	action.expect("Method", "Self.Wolf::Bite(float Self.Wolf::rage)")
	if problems := doc.Check(); problems.HasErrors() {
		t.Error(problems)
	}

	for range 6 {
		desktest.Check(t, doc.Undo())
	}
	if title, _ := doc.UndoTitle(); w.Types().Modified() || doc.AgentType() != "" || title.String() != "Add Action" {
		t.Errorf("six steps back, the next is %s", title)
	}
}

func TestARefusedInventionLeavesNothingBehind(t *testing.T) {
	s := newSheet(t, "Wait")
	q := s.invent("Time (ms)", "New property…", "")
	for _, name := range []string{"lives", "two words", ""} {
		if q.Do(name, 0) == nil || s.desk.Types().Modified() {
			t.Errorf("%q was taken", name)
		}
	}
	s.answer(q, "nap", "float")
	s.expect("Time", "float Self.Cat::nap")
}

func TestATaskAndItsParametersAreMadeOnItsNode(t *testing.T) {
	task := newSheet(t, "Task")
	wait := sheet{t, task.desk, desktest.Add(t, task.node, "Wait")}
	task.answer(task.invent("Task", "New task…", ""), "Doze", "nothing")
	task.choose(task.row("Parameters").Buttons[0].Options(), "float")
	rows := task.rows()
	desktest.Check(t, rows[slices.IndexFunc(rows, func(r Row) bool { return r.Key == parameterKey(0)+NameKey })].Set("length"))
	wait.pick("Time (ms)", "length")
	wait.expect("Time", "float Self.Cat::"+meta.TaskParam(0))

	task.fill("Default", "250")
	desktest.Check(t, task.desk.Active().Undo())
	if got := task.row("Default").Text; got != "0" {
		t.Errorf("the tree's undo leaves the default at %s", got)
	}
}

func TestAnEventNamesWhatSetsItOff(t *testing.T) {
	task := newSheet(t, "Task")
	task.answer(task.invent("Task", "New task…", ""), "Startle", "nothing")
	doc := desktest.AddTree(t, task.desk, "idle")
	event, err := doc.Attach(desktest.Add(t, doc.Root(), "Wait"), meta.ClassNamed("Event"))
	desktest.Check(t, err)
	s := sheet{t, task.desk, event}
	s.pick("Tree", "main")
	s.row("The game sets it off by firing Startle().")
}

func TestVariablesAreMarkedBySort(t *testing.T) {
	s := newSheet(t, "Condition")
	s.answer(s.invent("Left", "New property…", ""), "fleas", "int")
	s.answer(s.invent("Left", "New local…", ""), "count", "int")
	notes := map[string]string{}
	for _, option := range s.row("Left").Options() {
		notes[option.Text] = option.Icon + ": " + option.Note
	}
	for name, want := range map[string]string{"fleas": "custom: * custom int", "count": "local: - local int", "legs": "variable: int · read-only"} {
		if notes[name] != want {
			t.Errorf("%s is marked %q, want %q", name, notes[name], want)
		}
	}
}

func TestAnInterruptConditionIsEditedOnItsOwner(t *testing.T) {
	s := newSheet(t, "Sequence")
	s.choose(s.row("Condition: interrupt").Buttons[0].Options(), "Condition")
	s.pick("Left", "lives")
	sheet{t, s.desk, s.node.ChildrenAt(meta.CustomCondition)[0]}.expect("Opl", "int Self.Cat::lives")
}

func TestOnlyANumberWithBothBoundsSlides(t *testing.T) {
	s := newSheet(t, "Action")
	s.pick("Method", "Walk(to, speed)")
	if slider := s.row("speed").Slider; slider == nil || *slider != (Slider{Max: 10, Decimals: 1}) || s.row("x").Slider != nil {
		t.Errorf("speed has the slider %v, and x %v", slider, s.row("x").Slider)
	}
}

func TestAVariablePassedToASubtreeIsSaidToBeCopied(t *testing.T) {
	call := newSheet(t, "ReferencedBehavior")
	task := sheet{t, call.desk, desktest.Add(t, desktest.AddTree(t, call.desk, "doze").Root(), "Task")}
	task.answer(task.invent("Task", "New task…", ""), "Doze", "nothing")
	task.choose(task.row("Parameters").Buttons[0].Options(), "float")
	rows := task.rows()
	desktest.Check(t, rows[slices.IndexFunc(rows, func(r Row) bool { return r.Key == parameterKey(0)+NameKey })].Set("length"))

	call.desk.Open(call.node.Document())
	call.pick("Tree", "doze")
	saysSo := func() bool {
		return slices.ContainsFunc(call.rows(), func(r Row) bool { return r.Kind == Note && strings.Contains(r.Text, "Later changes") })
	}
	if saysSo() {
		t.Error("the note is shown for a constant")
	}
	if call.pick("length", "pace"); !saysSo() {
		t.Error("the note is missing")
	}
}
