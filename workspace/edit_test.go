package workspace_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

func at(d *workspace.Document, where workspace.Where, id int) workspace.Place {
	return workspace.Place{Target: d.Node(id), Where: where}
}

var (
	pair    = node("Sequence", kids(noop, noop))
	lottery = node("SelectorProbability", kids(weighted, weighted))
)

func TestInsert(t *testing.T) {
	for _, c := range []struct {
		top, class string
		where      workspace.Where
		target     int
		want       string // a shape, or part of a refusal
	}{
		{pair, "Wait", workspace.AsChild, 0, "Sequence0(Noop1 Noop2 Wait3)"},
		{pair, "True", workspace.AsChild, 0, "Sequence0(Noop1 Noop2 True3)"},
		{pair, "Wait", workspace.Before, 1, "Sequence0(Wait3 Noop1 Noop2)"},
		{pair, "Wait", workspace.After, 1, "Sequence0(Noop1 Wait3 Noop2)"},
		{pair, "DecoratorNot", workspace.AsParent, 2, "Sequence0(Noop1 DecoratorNot3(Noop2))"},
		{pair, "IfElse", workspace.AsParent, 1, "Sequence0(IfElse3(then:Noop1) Noop2)"},
		{pair, "SelectorLoop", workspace.AsParent, 1, "Sequence0(SelectorLoop3(WithPrecondition4(do:Noop1)) Noop2)"},
		{pair, "Task", workspace.AsParent, 0, "Task3(Sequence0(Noop1 Noop2))"},
		{node("IfElse"), "True", workspace.AsChild, 0, "IfElse0(if:True1)"},
		{node("IfElse", in("_if", noop)), "Wait", workspace.After, 1, "IfElse0(then:Noop1 else:Wait2)"},
		{node("WaitforSignal"), "True", workspace.AsChild, 0, "WaitforSignal0(signal:True1)"},
		{node("SelectorLoop"), "True", workspace.AsChild, 0, "SelectorLoop0(WithPrecondition2(when:True1))"},
		{lottery, "Wait", workspace.After, 2, "SelectorProbability0(DecoratorWeight1(Noop2) DecoratorWeight6(Wait5) DecoratorWeight3(Noop4))"},
		{pair, "Wait", workspace.AsChild, 1, "takes no children"},
		{pair, "Wait", workspace.AsParent, 1, "takes no children"},
		{pair, "Wait", workspace.After, 0, "no room"},
		{pair, "Wait", workspace.Before, -1, "beside or above the root"},
		{pair, "DecoratorWeight", workspace.AsChild, 0, "must be directly under Weighted Choice"},
		{pair, "State", workspace.AsChild, 0, "belongs in a state machine"},
		{pair, "Effector", workspace.AsChild, 0, "hangs on a node"},
		{pair, "Behavior", workspace.AsChild, 0, "cannot be added"},
		{pair, "And", workspace.AsParent, 1, "cannot stand in this place"},
		{lottery, "Sequence", workspace.AsParent, 1, "must be directly under"},
		{node("Task", kids(noop)), "Wait", workspace.After, 1, "either one node, or only Methods"},
		{node("WaitforSignal", in(meta.CustomCondition, node("DecoratorNot"))), "Wait", workspace.AsChild, 1, "part of a condition"},
	} {
		d := open(t, tree(c.top))
		landing, forecast := d.PlaceNew(class(c.class), at(d, c.where, c.target))
		n, err := d.Insert(class(c.class), at(d, c.where, c.target))
		if err != nil {
			refused(t, err, c.want)
			refused(t, forecast, c.want)
			equal(t, d.Modified(), false)
			continue
		}
		equal(t, shape(d.Root()), c.want)
		if landing.Wrapper != nil {
			n = n.Parent()
		}
		equal(t, landing.Parent.ChildrenAt(landing.Connector)[landing.Index], n)
	}
}

func TestMove(t *testing.T) {
	nested := node("Sequence", kids(noop, node("Selector", kids(noop)), node("DecoratorNot")))
	for _, c := range []struct {
		top    string
		moved  int
		where  workspace.Where
		target int
		want   string
	}{
		{nested, 1, workspace.After, 2, "Sequence0(Selector2(Noop3) Noop1 DecoratorNot4)"},
		{nested, 3, workspace.Before, 1, "Sequence0(Noop3 Noop1 Selector2 DecoratorNot4)"},
		{nested, 2, workspace.AsChild, 4, "Sequence0(Noop1 DecoratorNot4(Selector2(Noop3)))"},
		{nested, 4, workspace.AsParent, 0, "DecoratorNot4(Sequence0(Noop1 Selector2(Noop3)))"},
		{lottery, 2, workspace.After, 4, "SelectorProbability0(DecoratorWeight3(Noop4) DecoratorWeight1(Noop2))"},
		{lottery, 4, workspace.Before, 1, "SelectorProbability0(DecoratorWeight3(Noop4) DecoratorWeight1(Noop2))"},
		{nested, 0, workspace.AsChild, 2, "into itself"},
		{nested, -1, workspace.AsChild, 2, "root cannot be moved"},
	} {
		d := open(t, tree(c.top))
		if err := d.Move(d.Node(c.moved), at(d, c.where, c.target)); err != nil {
			refused(t, err, c.want)
		} else {
			equal(t, shape(d.Root()), c.want)
		}
	}
}

func TestEditsThatChangeNothingAreNoCommands(t *testing.T) {
	d := open(t, tree(node("Sequence", kids(node("Wait"), noop))))
	ok(t, errors.Join(d.Move(d.Node(1), at(d, workspace.Before, 2)), d.Set(d.Node(1), "Time", "const float 1000"),
		d.SetEnabled(d.Node(1), true), d.SetComment(d.Node(1), workspace.Comment{}), d.Delete()))
	equal(t, d.Modified(), false)
}

func TestNewIDsAreAboveAllThatWereHeld(t *testing.T) {
	d := open(t, tree(pair))
	gone := d.Node(2)
	ok(t, d.Delete(gone))
	equal(t, must(d.Insert(class("Wait"), at(d, workspace.AsChild, 0)))(t).ID(), 3)
	ok(t, d.Undo())
	equal(t, must(d.Insert(class("Wait"), at(d, workspace.AsChild, 0)))(t).ID(), 4)
	refused(t, d.SetEnabled(gone, false), "not in the tree")
	refused(t, d.Delete(d.Root()), "root cannot be deleted")
}

func TestFieldsFollowEachOther(t *testing.T) {
	for _, c := range []struct{ top, field, text, other, want string }{
		{node("Action"), "Method", "Self.Npc::Walk()", "ResultOption", "BT_INVALID"},
		{node("Action Method='Self.Npc::Walk()' ResultOption='BT_INVALID'"), "Method", "Self.Npc::Say(1)", "ResultOption", "BT_SUCCESS"},
		{node("Action Method='Self.Npc::Count()' ResultOption='BT_FAILURE'"), "Method", "Self.Npc::Say(1)", "ResultOption", "BT_FAILURE"},
		{node("Condition"), "Opl", hp, "Opr", "const int 0"},
		{node("Condition Opr='const int 7'"), "Opl", pace, "Opr", "const float 7"},
		{node("Condition Opr='const int 7'"), "Opl", "bool Self.Npc::awake", "Opr", "const bool false"},
		{node("Condition Opr='" + hp + "'"), "Opl", pace, "Opr", hp},
		{node("Noop Id='9'", node("Effector")), "Opl", "Self.Npc::Count()", "Operator", "Invalid"},
		{node("Noop Id='9'", node("Precondition Operator='Invalid' Opl='Self.Npc::Say(1)'")), "Opl", hp, "Operator", "Equal"},
		{node("ReferencedBehavior"), "ReferenceBehavior", `const string "sub/fine"`, "Task", "Self.Npc::alarm(0)"},
		{call("gone", "Task='Self.Npc::alarm(4)'"), "ReferenceBehavior", `const string "sub/fine"`, "Task", "Self.Npc::alarm(4)"},
		{call("sub/fine", "Task='Self.Npc::alarm(4)'"), "ReferenceBehavior", `const string "boss"`, "Task", meta.UnsetText},
	} {
		d := open(t, tree(c.top), neighbors)
		ok(t, d.Set(d.Node(0), c.field, c.text))
		if saved := strings.ReplaceAll(string(d.Bytes()), "'", `"`); !strings.Contains(saved, c.other+`="`+c.want+`"`) {
			t.Errorf("setting %s to %s should make %s %s:\n%s", c.field, c.text, c.other, c.want, saved)
		}
	}
}

func TestARefusedSettingChangesNothing(t *testing.T) {
	d := open(t, tree(node("Condition")), cpp)
	before := string(d.Bytes())
	refused(t, d.SetFields(d.Node(0), map[string]string{"Operator": "Less", "Opz": "1"}), "no field Opz")
	refused(t, d.Set(d.Node(0), "Operator", "Near"), "not one of the choices")
	refused(t, d.Set(d.Root(), "TidyExits", "true"), "behaviac's runtimes cannot run")
	equal(t, d.Node(0).Settings().Text("Operator"), "Equal")
	equal(t, string(d.Bytes()), before)
}

func localNames(d *workspace.Document) string {
	var words []string
	for _, l := range d.Locals() {
		words = append(words, l.DisplayName+":"+l.Type.Name)
	}
	return strings.Join(words, " ")
}

func TestTaskKeepsItsParametersInStep(t *testing.T) {
	d := open(t, tree(node("Task Prototype='Self.Npc::alarm(0)'", kids(noop))))
	equal(t, localNames(d), "level:int")
	equal(t, string(d.Bytes()), read(t, d.Path()))
	ok(t, d.AddLocal(workspace.Local{Name: "mine", Type: meta.Bool}))
	ok(t, d.Set(d.Task(), "Prototype", `Self.Npc::visit("",0)`))
	ok(t, d.Save())
	equal(t, localNames(reopen(t, d)), "mine:bool who:string pace:float")
	refused(t, d.RemoveLocal(meta.TaskParam(0)), "parameter of the tree's task")
	ok(t, d.Delete(d.Task()))
	equal(t, localNames(d), "mine:bool")
}

func TestLocals(t *testing.T) {
	d := open(t, tree(node("Action Method='Self.Npc::Say(int Self.Npc::posts[int Self.Npc::i])'")))
	ok(t, d.AddLocal(workspace.Local{Name: "i", Type: meta.Int, Default: "2"}))
	refused(t, d.AddLocal(workspace.Local{Name: "hp", Type: meta.Int}), "is taken")
	refused(t, d.AddLocal(workspace.Local{Name: "a b", Type: meta.Int}), "letters, digits")
	refused(t, d.AddLocal(workspace.Local{Name: "x", Type: meta.Float, Default: "1,5"}), "comma")
	renamed := d.Locals()[0]
	renamed.Name = "哨位"
	ok(t, d.EditLocal("i", renamed))
	equal(t, d.Node(0).Settings().Text("Method"), "Self.Npc::Say(int Self.Npc::posts[int Self.Npc::哨位])")
	equal(t, localNames(d)+brief(d.Check()), "哨位:int")
	ok(t, d.RemoveLocal("哨位"))
	equal(t, brief(d.Check()), "E bad-operand Action.Method")
}

func TestAttachments(t *testing.T) {
	d := open(t, tree(node("Sequence", kids(noop, node("True")))))
	effector := must(d.Attach(d.Node(0), class("Effector")))(t)
	must(d.Attach(d.Node(0), class("Precondition")))(t)
	event := must(d.Attach(d.Node(0), class("Event")))(t)
	ok(t, d.MoveAttachment(event, d.Node(0), 0))
	equal(t, shape(d.Root()), "Sequence0[Precondition4 Event5 Effector3](Noop1 True2)")
	ok(t, d.MoveAttachment(effector, d.Node(1), 9))
	ok(t, d.Delete(event))
	equal(t, shape(d.Root()), "Sequence0[Precondition4](Noop1[Effector3] True2)")
	refused(t, d.MoveAttachment(effector, d.Node(2), 0), "cannot carry")
}

func TestBuildAMachine(t *testing.T) {
	d := must(open(t, tree(noop)).Workspace().CreateMachine("ai/door", "Npc"))(t)
	first := must(d.AddState(class("State"), 10.25, -20))(t)
	second := must(d.Insert(class("WaitState"), workspace.Place{Target: d.Root()}))(t)
	must(d.Connect(first, second, class("AlwaysTransition")))(t)
	must(d.Connect(second, first, nil))(t)
	ok(t, d.SetPosition(d.Root(), -5, 6))
	equal(t, brief(d.Check()), "")
	equal(t, must(d.Attach(first, class("Precondition")))(t).Settings().Text("Operator"), "Assign")
	ok(t, errors.Join(d.Undo(), d.Save()))

	d = reopen(t, d)
	equal(t, shape(d.Root()), "[StartCondition0]State1[AlwaysTransition3] WaitState2[WaitTransition4]")
	x, y := d.Start().Target().Position()
	rootX, _ := d.Root().Position()
	equal(t, [...]float64{x, y, rootX}, [...]float64{10.25, -20, -5})
	ok(t, d.Delete(d.Node(1)))
	equal(t, shape(d.Root()), "[StartCondition0]WaitState2")
	equal(t, d.Start().Target(), nil)
	_, err := d.Insert(class("Noop"), workspace.Place{Target: d.Root()})
	refused(t, err, "only states")
}

func TestHistory(t *testing.T) {
	d := open(t, tree(pair))
	notices := 0
	stop := d.Workspace().Observe(func(changed *workspace.Document) { equal(t, changed, d); notices++ })
	wait := must(d.Insert(class("Wait"), at(d, workspace.AsChild, 0)))(t)
	title, _ := d.UndoTitle()
	equal(t, title.String(), "Add Wait")
	ok(t, errors.Join(d.Save(), d.Undo()))
	equal(t, d.Modified() && !d.Holds(wait), true)
	ok(t, d.Redo())
	equal(t, !d.Modified() && d.Node(3) == wait, true)
	equal(t, notices, 4)
	stop()
	ok(t, errors.Join(d.Undo(), d.Delete(d.Node(1))))
	_, canRedo := d.RedoTitle()
	equal(t, d.Modified() && !canRedo && notices == 4, true)
}

func TestOneCommandSpansDocuments(t *testing.T) {
	a := open(t, tree(pair), files{"trees/b.xml": tree(pair)})
	w, b := a.Workspace(), must(a.Workspace().Tree("b"))(t)
	refused(t, w.Group(diag.Say("Both"), func() error { return errors.Join(a.Delete(a.Node(1)), b.Delete(b.Root())) }), "root")
	equal(t, !a.Modified() && a.Node(1) != nil, true)

	ok(t, w.Group(diag.Say("Both"), func() error { return errors.Join(a.Delete(a.Node(1)), b.Delete(b.Node(2))) }))
	ok(t, b.Delete(b.Node(1)))
	refused(t, a.Undo(), "also changed b")
	ok(t, errors.Join(b.Undo(), a.Undo()))
	equal(t, a.Modified() || b.Modified(), false)
	ok(t, b.Redo())
	equal(t, shape(a.Root())+shape(b.Root()), "Sequence0(Noop2)Sequence0(Noop1)")
}
