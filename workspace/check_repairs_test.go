package workspace_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

const (
	localN = "int Self.Npc::n"
	level  = "int Self.Npc::_$local_task_param_$_0"
)

var (
	walk     = node("Action Method='Self.Npc::Walk()'")
	isHurt   = node("Condition Opl='" + hp + "' Opr='const int 1'")
	sayN     = node("Action Method='Self.Npc::Say(" + localN + ")'")
	setN     = node("Assignment Opl='" + localN + "' Opr='" + hp + "'")
	onEntry  = node("Precondition " + compare)
	always   = node("Precondition Phase='Update' " + compare)
	setsHP   = node("Effector Operator='Assign' " + compare)
	cleansUp = node("Effector Phase='Failure' Operator='Assign' " + compare)
	leave    = node("TransitionCondition TargetFSMNodeId='100' " + compare)

	cs       = files{"game.workspace.xml": `<workspace name="game" folder="trees" export="out" language="cs" />`}
	subtrees = files{
		"trees/quick.xml":   tree(task(noop)),
		"trees/slow.xml":    tree(task(walk)),
		"trees/reads.xml":   tree(task(node("Action Method='Self.Npc::Say(" + level + ")'"))),
		"trees/writes.xml":  tree(task(node("Assignment Opl='" + level + "' Opr='const int 1'"))),
		"trees/cleans.xml":  tree(walking(cleansUp)),
		"trees/nested.xml":  tree(call("cleans", "")),
		"trees/listens.xml": tree(task(walking(event("slow", "Return")))),
		"trees/back.xml":    tree(task(walking(event("main", "Transfer")))),
		"trees/subtask.xml": tree(task(method(walking(setsHP)))),
	}
)

func over(head string, children ...string) string { return node(head, kids(children...)) }
func task(children ...string) string {
	return over("Task Prototype='Self.Npc::alarm(0)'", children...)
}
func method(step string) string       { return node("Method", in("Tasks", step)) }
func walking(attached string) string  { return node("Action Method='Self.Npc::Walk()'", attached) }
func passing(tree, arg string) string { return call(tree, "Task='Self.Npc::alarm("+arg+")'") }

func event(tree, mode string) string {
	return node("Event ReferenceFilename='" + tree + "' TriggerMode='" + mode + "'")
}

func monitor(bodies ...string) string {
	for i, body := range bodies {
		bodies[i] = node("WithPrecondition", in("Precondition", isHurt), in("Action", body))
	}
	return over("SelectorLoop", bodies...)
}

func ifElse(then string) string {
	return node("IfElse", in("_condition", isHurt), in("_if", then), in("_else", noop))
}

func subtreeState(tree string, content ...string) string {
	return node("FSMReferencedBehavior Id='100' ReferenceBehavior='const string \""+tree+"\"'", content...)
}

// withLocals writes a tree that has the int n, the string s and the list v.
func withLocals(top string, onRoot ...string) string {
	declared := locals("Name='n' Type='int'", "Name='s' Type='string'", "Name='v' Type='vector&lt;int>'")
	return source("Npc", declared, strings.Join(onRoot, ""), kids(top))
}

// repairCases gives, for each code, trees that it is reported for, by the class of the node concerned, and trees that are spared.
var repairCases = []struct {
	code    string
	flagged map[string]string
	spared  []string
	cppOnly bool
}{
	{code: "behaviac-end", flagged: map[string]string{
		tree(over("Sequence", walk, node("End"))):   "End",
		tree(over("Sequence", isHurt, node("End"))): "End",
		tree(node("End EndOutside='true'")):         "End",
		tree(node("End", setsHP)):                   "End",
	}, spared: []string{
		tree(over("Sequence", node("End"), walk)),
		tree(over("Sequence", node("False"), node("End"))),
		tree(over("Sequence", walk, node("End Enable='false'"))),
	}},
	{code: "behaviac-invalid-status", flagged: map[string]string{tree(node("End EndStatus='const behaviac::EBTStatus BT_INVALID'")): "End"}},
	{code: "behaviac-arguments", cppOnly: true, flagged: map[string]string{
		tree(passing("reads", hp)):                                   "ReferencedBehavior",
		tree(passing("writes", "3")):                                 "ReferencedBehavior",
		withLocals(over("Sequence", setN, passing("reads", localN))): "ReferencedBehavior",
	}, spared: []string{tree(passing("reads", "3")), tree(passing("quick", hp)), withLocals(passing("reads", localN))}},
	{code: "parallel-once", flagged: map[string]string{
		tree(over("Parallel ChildFinishPolicy='CHILDFINISH_ONCE'", noop, walk)): "Parallel",
	}, spared: []string{
		tree(over("Parallel", noop, walk)),
		tree(over("Parallel ChildFinishPolicy='CHILDFINISH_ONCE'", noop, over("DecoratorLoop", walk))),
	}},
	{code: "behaviac-if-else", flagged: map[string]string{
		tree(monitor(over("Sequence", noop, ifElse(walk)))):                               "IfElse",
		tree(monitor(ifElse(call("slow", "")))):                                           "IfElse",
		tree(node("WaitforSignal", in(meta.CustomCondition, isHurt), kids(ifElse(walk)))): "IfElse",
	}, spared: []string{
		tree(ifElse(walk)),
		tree(monitor(ifElse(call("quick", "")))),
		tree(monitor(over("DecoratorNot", ifElse(walk)))),
		tree(monitor(ifElse(over("DecoratorAlwaysSuccess", walk)))),
	}},
	{code: "behaviac-locals", flagged: map[string]string{
		withLocals(over("Parallel", call("slow", ""), sayN)):                                 "ReferencedBehavior",
		withLocals(over("Sequence", over("DecoratorAlwaysSuccess", call("slow", "")), sayN)): "ReferencedBehavior",
		withLocals(noop, node("Precondition Opl='"+localN+"' Opr2='const int 1'")):           "Precondition",
	}, spared: []string{
		withLocals(over("Parallel", sayN, call("slow", ""))),
		withLocals(over("Parallel", call("quick", ""), sayN)),
		withLocals(over("Sequence", call("slow", ""), sayN)),
		withLocals(noop, onEntry),
	}},
	{code: "behaviac-local-item", cppOnly: true, flagged: map[string]string{
		withLocals(node("Assignment Opl='int Self.Npc::v[const int 0]' Opr='const int 1'")): "Assignment",
	}, spared: []string{
		withLocals(node("Assignment Opl='int Self.Npc::posts[const int 0]' Opr='int Self.Npc::v[const int 0]'")),
	}},
	{code: "behaviac-big-count", cppOnly: true, flagged: map[string]string{
		tree(over("DecoratorLoop Count='const int 65536'", noop)):    "DecoratorLoop",
		tree(over("DecoratorFrames Frames='const int 70000'", noop)): "DecoratorFrames",
	}, spared: []string{tree(over("DecoratorLoop Count='const int 65535'", noop)), tree(over("DecoratorTime Time='const float 70000'", noop))}},
	{code: "behaviac-abort", flagged: map[string]string{
		tree(over("Parallel", call("cleans", ""), isHurt)):                          "ReferencedBehavior",
		tree(monitor(noop, call("nested", ""))):                                     "ReferencedBehavior",
		tree(node("Sequence", event("slow", "Transfer"), kids(call("cleans", "")))): "ReferencedBehavior",
		machine(subtreeState("nested", leave)):                                      "FSMReferencedBehavior",
	}, spared: []string{
		tree(over("Parallel", call("slow", ""), isHurt)),
		tree(over("Parallel", call("cleans", ""), noop)),
		tree(over("Parallel ExitPolicy='EXIT_NONE'", call("cleans", ""), isHurt)),
		tree(monitor(call("cleans", ""))),
		machine(subtreeState("cleans", leave)),
	}},
	{code: "behaviac-failed-check", flagged: map[string]string{
		tree(over("DecoratorLoop", node("Selector", always, kids(walk, walk)))):             "Selector",
		tree(over("DecoratorLoop", node("Sequence", always, kids(noop, call("slow", ""))))): "Sequence",
		withLocals(over("Selector", walk, noop), always):                                    "Behavior",
	}, spared: []string{
		tree(node("Selector", always, kids(walk, walk))),
		tree(over("DecoratorLoop", node("Selector", onEntry, kids(walk, walk)))),
		tree(over("DecoratorLoop", node("Selector", always, kids(isHurt, walk)))),
		tree(over("DecoratorLoop", node("Sequence", always, kids(walk, walk)))),
	}},
	{code: "behaviac-event", flagged: map[string]string{
		tree(over("DecoratorLoop", walking(event("slow", "Transfer")))):                                       "Event",
		tree(node("ReferencedBehavior ReferenceBehavior='const string \"slow\"'", event("slow", "Transfer"))): "Event",
		machine(state(), node("State Name='b'", event("slow", "Transfer"))):                                   "Event",
		tree(over("DecoratorLoop", call("listens", ""))):                                                      "ReferencedBehavior",
	}, spared: []string{
		tree(node("DecoratorLoop", event("slow", "Transfer"), kids(walk))),
		tree(over("DecoratorLoop", node("Noop", event("slow", "Transfer")))),
		tree(over("Sequence", walking(event("slow", "Transfer")), call("listens", ""))),
		machine(state(event("slow", "Transfer"))),
	}},
	{code: "behaviac-tree-stack", flagged: map[string]string{
		tree(walking(event("listens", "Return"))):    "Event",
		tree(task(walking(event("back", "Return")))): "Event",
		tree(task(walking(event("main", "Return")))): "Event",
	}, spared: []string{tree(walking(event("slow", "Return"))), tree(walking(event("listens", "Transfer")))}},
	{code: "behaviac-string-order", flagged: map[string]string{
		withLocals(node(`Condition Operator='Less' Opl='string Self.Npc::s' Opr='const string "m"'`)): "Condition",
	}, spared: []string{
		withLocals(node(`Condition Operator='NotEqual' Opl='string Self.Npc::s' Opr='const string "m"'`)),
		tree(node("Condition Operator='Less' Opl='" + hp + "' Opr='const int 1'")),
	}},
	{code: "behaviac-true", flagged: map[string]string{
		tree(node("WaitforSignal", in(meta.CustomCondition, over("DecoratorNot", node("True"))))): "True",
	}, spared: []string{tree(monitor(node("True"))), tree(node("WaitforSignal", in(meta.CustomCondition, node("False"))))}},
	{code: "behaviac-loop", flagged: map[string]string{
		tree(over("DecoratorRepeat", walk)):                                                  "DecoratorRepeat",
		tree(over("DecoratorLoop Count='const int 1' DoneWithinFrame='true'", node("Wait"))): "DecoratorLoop",
	}, spared: []string{
		tree(over("DecoratorRepeat", isHurt)),
		tree(over("DecoratorRepeat DecorateWhenChildEnds='false'", walk)),
		tree(over("DecoratorRepeat", over("DecoratorAlwaysSuccess DecorateWhenChildEnds='true'", walk))),
		tree(over("DecoratorLoop Count='const int 2'", walk)),
	}},
	{code: "behaviac-end-state", flagged: map[string]string{machine(node("WaitState Id='100' Name='a' IsEndState='true'")): "WaitState"}, spared: []string{
		machine(node("State Id='100' Name='a' IsEndState='true'")),
		machine(node("WaitFramesState Id='100' Name='a' IsEndState='true' Frames='const int 1'")),
	}},
	{code: "behaviac-old-transition", flagged: map[string]string{machine(subtreeState("slow", onEntry, leave)): "FSMReferencedBehavior"}, spared: []string{
		machine(subtreeState("slow", onEntry)), machine(subtreeState("slow", always, leave)),
	}},
	{code: "behaviac-planning", flagged: map[string]string{
		tree(task(method(over("Sequence", call("subtask", ""), walking(onEntry))))):               "ReferencedBehavior",
		tree(task(method(over("Sequence", walking(setsHP), walk)), method(walking(onEntry)))):     "Action",
		tree(task(method(over("DecoratorLoop Count='const int 2'", call("slow", ""))))):           "ReferencedBehavior",
		tree(node("Task Prototype='Self.Npc::alarm(0)'", setsHP, kids(method(walking(onEntry))))): "Task",
	}, spared: []string{
		tree(task(method(over("Sequence", walking(setsHP), walking(onEntry))))),
		tree(task(method(walking(setsHP)), method(walking(onEntry)))),
		tree(task(method(over("Sequence", walking(onEntry), call("subtask", ""))))),
	}},
	{code: "behaviac-crash", cppOnly: true, flagged: map[string]string{
		tree(node("Compute Opl='llong Self.Npc::big' Opr1='llong Self.Npc::big' Opr2='const llong 1'")):                                                            "Compute",
		tree(node("Compute Operator='Div' Opl='" + hp + "' Opr1='" + hp + "' Opr2='const int 0'")):                                                                 "Compute",
		withLocals(node("ReferencedBehavior ReferenceBehavior='string Self.Npc::plan'")):                                                                           "ReferencedBehavior",
		machine(state(node("TransitionCondition TargetFSMNodeId='100' Effectors='1:{Operator=Div;Opl=" + hp + ";Opr1=" + hp + ";Opr2=const int 0;}' " + compare))): "TransitionCondition",
		withLocals(node(`Assignment Opl='string Self.Npc::s' Opr='const string "a (b)"'`)):                                                                         "Assignment",
		tree(node("Action Method='Self.behaviac::Agent::VectorAdd(vector&lt;int> Self.Npc::posts,4)'")):                                                            "Action",
	}, spared: []string{
		tree(node("Assignment Opl='llong Self.Npc::big' Opr='const llong 1'")),
		tree(node("Compute Operator='Div' Opl='" + pace + "' Opr1='" + pace + "' Opr2='const float 0'")),
		tree(node("Action Method='Self.behaviac::Agent::VectorAdd(vector&lt;int> Self.Npc::posts," + hp + ")'")),
		withLocals(node("ReferencedBehavior ReferenceBehavior='string Self.Npc::s'")),
	}},
}

// repairsIn words what a tree with no errors is told of behaviac's bugs, as "code Class".
func repairsIn(t *testing.T, d *workspace.Document) string {
	t.Helper()
	ok(t, d.Check().Err())
	var words []string
	for _, p := range slices.DeleteFunc(d.Check(), func(p diag.Diagnostic) bool { return !isRepair(p) }) {
		words = append(words, p.Code+" "+p.Node.Class)
	}
	return strings.Join(words, "; ")
}

func isRepair(p diag.Diagnostic) bool {
	return strings.HasPrefix(p.Code, "behaviac-") || p.Code == "parallel-once"
}

func TestEachRepairIsPointedOutOnlyWhereItMatters(t *testing.T) {
	for _, c := range repairCases {
		t.Run(c.code, func(t *testing.T) {
			expect := func(source, want string, more ...files) {
				t.Helper()
				if got := repairsIn(t, open(t, source, append(more, subtrees)...)); got != want {
					t.Errorf("got %q, want %q for\n%s", got, want, source)
				}
			}
			for source, class := range c.flagged {
				want := c.code + " " + class
				expect(source, want)
				expect(strings.Replace(source, "AgentType=", "TidyExits='true' AgentType=", 1), "")
				if c.cppOnly {
					want = ""
				}
				expect(source, want, cs)
			}
			for _, source := range c.spared {
				expect(source, "")
			}
		})
	}
}

func TestRepairsFollowEditsInSubtrees(t *testing.T) {
	d := open(t, tree(monitor(ifElse(call("quick", "")))), subtrees)
	equal(t, repairsIn(t, d), "")
	quick := must(d.Workspace().Tree("quick"))(t)
	must(quick.Insert(class("DecoratorTime"), workspace.Place{Target: quick.Node(1), Where: workspace.AsParent}))(t)
	equal(t, repairsIn(t, d), "behaviac-if-else IfElse")
	ok(t, quick.Undo())
	equal(t, repairsIn(t, d), "")
}

func TestRepairsSeeThroughCirclesOfSubtrees(t *testing.T) {
	const both = "behaviac-abort ReferencedBehavior; behaviac-abort ReferencedBehavior"
	d := open(t, tree(over("Parallel", call("ping", ""), call("pong", ""), isHurt)), subtrees, files{
		"trees/ping.xml": tree(over("Sequence", call("pong", ""), call("cleans", ""))),
		"trees/pong.xml": tree(over("Sequence", walk, call("ping", ""))),
	})
	equal(t, repairsIn(t, d), both)
	cleans := must(d.Workspace().Tree("cleans"))(t)
	ok(t, cleans.Delete(cleans.Top().Attachments()[0]))
	equal(t, repairsIn(t, d), "")
	ok(t, cleans.Undo())
	equal(t, repairsIn(t, d), both)
}
