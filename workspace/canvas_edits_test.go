package workspace_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/workspace"
)

const count = "int Self.Npc::count"

var counting = source("Npc", locals("Name='count' Type='System.Int32' DefaultValue='4'", "Name='spare' Type='System.Int32' DefaultValue='0'"),
	kids(node("Selector Id='0'", kids(
		node("Sequence Id='1'", kids(node("Condition Id='2' Opl='"+count+"' Opr='const int 3' Operator='Less'"), node("Action Id='3' Method='Self.Npc::Say("+count+")'"))),
		node("Assignment Id='4' Opl='int Self.Npc::spare' Opr='const int 1'"), node("True Id='5'")))))

func apart(d *workspace.Document) workspace.Place {
	return workspace.Place{Target: d.Root(), Where: workspace.Apart, X: 30, Y: -7}
}

func throughText(t *testing.T, d *workspace.Document, ids ...int) workspace.Clip {
	var nodes []*workspace.Node
	for _, id := range ids {
		nodes = append(nodes, d.Node(id))
	}
	return must(workspace.ParseClip(must(d.Copy(nodes...))(t).String()))(t)
}

func declarations(d *workspace.Document) (names string) {
	for _, l := range d.Locals() {
		names += fmt.Sprintf("%s %s=%s;", l.Type.Name, l.Name, l.Default)
	}
	return names
}

func TestADetachedBranchIsSavedButNotCheckedAndComesBack(t *testing.T) {
	d := open(t, counting)
	ok(t, d.Move(d.Node(1), apart(d)))
	must(d.Insert(class("Action"), workspace.Place{Target: d.Node(1)}))(t)
	equal(t, d.Check().HasErrors(), false)
	refused(t, d.SetEnabled(d.Node(1), true), "detached")
	ok(t, d.Save())

	d = reopen(t, d)
	branch := d.Detached()[0]
	x, y := branch.Position()
	equal(t, fmt.Sprint(shape(branch), x, y, branch.Enabled()), "Sequence1(Condition2 Action3 Action6)30 -7 false")
	ok(t, d.EditLocal("count", workspace.Local{Name: "total", Type: d.Locals()[0].Type}))
	equal(t, d.Node(2).Settings().Text("Opl"), "int Self.Npc::total")
	ok(t, d.Move(branch, workspace.Place{Target: d.Node(4), Where: workspace.Before}))
	equal(t, d.Check().HasErrors(), true)
	equal(t, strings.Contains(string(d.Bytes()), "Detached"), false)
}

func TestABranchThatWasDisabledIsSoWhenItComesBack(t *testing.T) {
	for _, on := range []bool{false, true} {
		d := open(t, counting)
		ok(t, d.SetEnabled(d.Node(1), on))
		ok(t, d.Move(d.Node(1), apart(d)))
		must(d.ChangeClass(d.Node(1), class("Selector")))(t)
		ok(t, d.Save())
		d = reopen(t, d)
		ok(t, d.Move(d.Node(1), workspace.Place{Target: d.Node(0)}))
		equal(t, d.Node(1).Enabled(), on)
		equal(t, strings.Contains(string(d.Bytes()), "Detached"), false)
	}
}

func TestPasteBringsLocalsAndAvoidsNamesThatAreTaken(t *testing.T) {
	clip := throughText(t, open(t, counting), 2, 1, 5)
	for text, want := range map[string]string{
		source("Boss", kids(node("Selector Id='0'"))):                                                             "int count=4; int Self.Boss::count",
		source("Npc", locals("Name='count' Type='System.Int32' DefaultValue='9'"), kids(node("Selector Id='0'"))): "int count=9; " + count,
		source("Npc", locals("Name='count' Type='System.String' DefaultValue=''"), kids(node("Selector Id='0'"))): "string count=;int count2=4; " + count + "2",
	} {
		d := open(t, text)
		must(d.Paste(clip, workspace.Place{Target: d.Node(0)}))(t)
		equal(t, shape(d.Root()), "Selector0(Sequence1(Condition2 Action3) True4)")
		equal(t, declarations(d)+" "+d.Node(2).Settings().Text("Opl"), want)
		equal(t, d.Check().HasErrors(), false)
		ok(t, d.Undo())
		equal(t, string(d.Bytes()), text)
	}
}

func TestATasksParameterIsPastedAsALocal(t *testing.T) {
	from := open(t, tree(node("Task Id='0' Prototype='Self.Npc::alarm(0)'", kids(node("Action Id='1' Method='Self.Npc::Say(int Self.Npc::_$local_task_param_$_0)'")))))
	d := open(t, source("Npc"))
	pasted := must(d.Paste(throughText(t, from, 1), workspace.Place{Target: d.Root()}))(t)
	equal(t, declarations(d)+pasted[0].Settings().Text("Method"), "int level=0;Self.Npc::Say(int Self.Npc::level)")
}

func TestAPastedInstanceFollowsItsPrefabWhereThereIsOne(t *testing.T) {
	d := open(t, twice, prefabs)
	clip := throughText(t, d, 7)
	pasted := must(d.Paste(clip, workspace.Place{Target: d.Node(1)}))(t)[0]
	flee := must(d.Workspace().Prefab("flee"))(t)
	ok(t, flee.Delete(flee.Node(0).Children()[0]))
	equal(t, len(pasted.Children()), 1)
	for _, elsewhere := range []*workspace.Document{open(t, tree(pair)), flee} {
		pasted = must(elsewhere.Paste(clip, workspace.Place{Target: elsewhere.Root().Children()[0]}))(t)[0]
		equal(t, fmt.Sprint(len(pasted.Children()), pasted.Prefab().Name), "2")
	}
}

func TestADetachedInstanceStaysOffAndLeavesItsPrefabOn(t *testing.T) {
	d := open(t, twice, prefabs)
	ok(t, d.Move(d.Node(7), apart(d)))
	for _, edit := range []func(*workspace.Node) error{d.RevertInstance, d.Apply} {
		must(d.Insert(class("End"), workspace.Place{Target: d.Node(7)}))(t)
		ok(t, edit(d.Node(7)))
		equal(t, fmt.Sprint(d.Node(7).Enabled(), d.Node(8).Enabled()), "false true")
	}
}

func TestPastedStatesKeepTheTransitionsAmongThem(t *testing.T) {
	d := open(t, machine(node("State Id='100' Name='a'", node("AlwaysTransition Id='7' TargetFSMNodeId='101'")), node("State Id='101' Name='b' ScreenLocationX='50'")))
	at := workspace.Place{Target: d.Root(), X: 10, Y: 200}
	states := must(d.Paste(throughText(t, d, 100, 101), at))(t)
	x, y := states[1].Position()
	equal(t, fmt.Sprint(states[1].Settings().Text("Name"), " ", x, y), "b2 60 200")
	equal(t, states[0].Attachments()[0].Target(), states[1])
	equal(t, must(d.Paste(throughText(t, d, 100), at))(t)[0].Attachments()[0].Target(), nil)
}

func TestWhatCannotBePastedSaysWhy(t *testing.T) {
	for text, why := range map[string]string{
		"hello": "holds no nodes", "<EspalierNodes/>": "holds no nodes", "<EspalierNodes><Node": "cannot be read",
		`<EspalierNodes Version="2"><Node/></EspalierNodes>`: "newer version",
	} {
		_, err := workspace.ParseClip(text)
		refused(t, err, why)
	}
	d := open(t, source("Npc"))
	_, err := d.Paste(throughText(t, open(t, counting), 1, 5), workspace.Place{Target: d.Root()})
	refused(t, err, "no room")
	equal(t, shape(d.Root())+declarations(d), "")
}

func TestChangingAClassKeepsWhatFits(t *testing.T) {
	d := open(t, counting)
	ok(t, d.SetLabel(d.Node(1), " Count\nup "))
	for _, step := range [][2]string{
		{"SelectorProbability", "SelectorProbability1(DecoratorWeight7(Condition2) DecoratorWeight8(Action3))"},
		{"IfElse", "IfElse1(if:Condition2 then:Action3)"},
		{"Parallel", "Parallel1(Condition2 Action3)"},
	} {
		equal(t, shape(must(d.ChangeClass(d.Node(1), class(step[0])))(t)), step[1])
	}
	refused(t, d.CanChangeClass(d.Node(1), class("DecoratorNot")), "no room")
	s := must(d.ChangeClass(d.Node(2), class("Compute")))(t).Settings()
	equal(t, s.Text("Opl")+s.Text("Operator")+s.Text("Opr1"), count+"Add"+"const int 3")
	ok(t, d.Set(d.Node(2), "Opl", "int Self.Npc::age"))
	equal(t, must(d.ChangeClass(d.Node(2), class("Assignment")))(t).Settings().Text("Opl"), "")
	ok(t, d.Save())
	equal(t, reopen(t, d).Node(1).Label(), "Count up")
}

func TestExtractMovesABranchAndItsOwnLocalsToANewTree(t *testing.T) {
	d := open(t, counting)
	equal(t, fmt.Sprint(d.SharedLocals(d.Node(1)), d.SharedLocals(d.Node(2))), "[] [count]")
	_, err := d.Extract(d.Node(1), d.Name())
	refused(t, err, "already")
	equal(t, must(d.Extract(d.Node(1), "parts/count"))(t).Reference(), "parts/count")
	part := must(reopen(t, d).Workspace().Tree("parts/count"))(t)
	equal(t, shape(part.Root())+declarations(part), "Sequence0(Condition1 Action2)int count=4;")
	equal(t, shape(d.Root())+declarations(d), "Selector0(ReferencedBehavior6 Assignment4 True5)int spare=0;")
	equal(t, d.Workspace().Check().HasErrors(), false)
	ok(t, d.Undo())
	equal(t, string(d.Bytes()), counting)
}
