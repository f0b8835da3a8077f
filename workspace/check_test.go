package workspace_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

const (
	hp      = "int Self.Npc::hp"
	pace    = "float Self.Npc::pace"
	compare = "Opl='" + hp + "' Opr2='const int 1'"
)

// brief words problems as "E code Class.Field".
func brief(problems diag.List) string {
	words := make([]string, len(problems))
	for i, p := range problems {
		words[i] = strings.TrimSuffix(fmt.Sprintf("%c %s %s.%s", strings.ToUpper(p.Severity.String())[0], p.Code, p.Node.Class, p.Field), ".")
	}
	return strings.Join(words, "; ")
}

func call(tree, more string) string {
	return node("ReferencedBehavior ReferenceBehavior='const string \"" + tree + "\"' " + more)
}

func state(content ...string) string { return node("State Id='100' Name='a'", content...) }

var (
	weighted  = node("DecoratorWeight", kids(noop))
	neighbors = files{
		"trees/sub/fine.xml": tree(node("Task Prototype='Self.Npc::alarm(0)'", kids(noop))),
		"trees/boss.xml":     source("Boss", kids(noop)),
		"trees/door.xml":     source("Door", kids(noop)),
		"trees/empty.xml":    source("Npc"),
		"trees/indirect.xml": tree(call("empty", "")),
		"trees/back.xml":     tree(call("main", "")),
		"trees/torn.xml":     "<Behavior Version='5'><Node",
	}
	cpp = files{"game.workspace.xml": `<workspace name="game" folder="trees" export="out" language="cpp" />`}
)

var checkCases = []struct {
	name, source, want string
	more               files
}{
	{name: "sound", source: tree(noop)},
	{name: "no agent type", source: source(`""`, kids(node("Action Method='Self.Npc::Walk()'"))), want: "E unset-field Behavior.AgentType"},
	{name: "unknown agent type", source: source("Ghost", kids(noop)), want: "E unknown-type Behavior.AgentType"},
	{name: "empty root", source: source("Npc"), want: "E missing-child Behavior"},
	{name: "start but no state", source: machine(), want: "E missing-child Behavior"},
	{name: "start in a tree", source: source("Npc", node("StartCondition TargetFSMNodeId='5'"), kids(noop)), want: "E missing-child Behavior"},
	{name: "unused local", source: source("Npc", locals("Name='a' Type='System.Int32'", "Name='b' Type='System.Int32' Display='false'"), kids(noop)), want: "W unused-local Behavior"},
	{name: "local as index", source: source("Npc", locals("Name='a' Type='System.Int32' DefaultValue='1'"), kids(node("Action Method='Self.Npc::Say(int Self.Npc::posts[int Self.Npc::a])'")))},
	{name: "local of no type", source: source("Npc", locals("Name='a' Type='XMLPluginBehaviac.Gone'"), kids(noop)), want: "E unknown-type Behavior"},
	{name: "decimal comma", source: source("Npc", locals("Name='a' Type='System.Single' DefaultValue='0,5'"), kids(noop)), want: "E bad-local Behavior"},
	{name: "only disabled children", source: tree(node("Sequence", kids(node("Action Enable='false'")))), want: "E missing-child Sequence"},
	{name: "one child", source: tree(node("Parallel", kids(noop))), want: "W single-child Parallel"},
	{name: "two children of a decorator", source: tree(node("DecoratorNot", kids(noop, noop))), want: "E too-many-children DecoratorNot"},
	{name: "child of a leaf", source: tree(node("True", kids(noop))), want: "E misplaced Noop"},
	{name: "no random source in cpp", source: tree(node("SelectorProbability", kids(weighted, weighted))), more: cpp, want: "W no-random-source SelectorProbability.RandomGenerator"},
	{name: "no random source in go", source: tree(node("SequenceStochastic", kids(noop, noop)))},
	{name: "bare child of a monitor", source: tree(node("SelectorLoop", kids(noop, noop))), want: "E misplaced Noop; E misplaced Noop"},
	{name: "stray empty branch", source: tree(node("WithPrecondition")), want: "E misplaced WithPrecondition; E missing-child WithPrecondition; E missing-child WithPrecondition"},
	{name: "if without then and else", source: tree(node("IfElse", in("_condition", noop))), want: "E missing-child IfElse; E missing-child IfElse"},
	{name: "and of one", source: tree(node("And", in("Conditions", node("True")))), want: "E missing-child And"},
	{name: "action as interrupt", source: tree(node("WaitforSignal", in(meta.CustomCondition, noop))), want: "E misplaced Noop"},
	{name: "action deep in an interrupt", source: tree(node("WaitforSignal", in(meta.CustomCondition, node("DecoratorNot", kids(noop))))), want: "E misplaced Noop"},
	{name: "no signal", source: tree(node("WaitforSignal")), want: "E missing-child WaitforSignal"},
	{name: "unset condition", source: tree(node("Condition Opl=''")), want: "E unset-field Condition.Opl; E unset-field Condition.Opr"},
	{name: "and of numbers", source: tree(node("Condition Operator='And' Opl='" + hp + "' Opr='const int 1'")), want: "E bad-operator Condition.Operator"},
	{name: "unknown operator", source: tree(node("Condition Operator='Near' Opl='" + hp + "' Opr='const int 1'")), want: "E bad-value Condition.Operator"},
	{name: "no method", source: tree(node("Action")), want: "E unset-field Action.Method"},
	{name: "unknown method", source: tree(node("Action Method='Self.Npc::Fly()'")), want: "E bad-operand Action.Method"},
	{name: "stale class", source: tree(node("Action Method='Self.Old::Walk()'")), want: "W stale-operand Action.Method"},
	{name: "unset argument", source: tree(node(`Action Method='Self.Npc::Say("")'`)), want: "E unset-argument Action.Method"},
	{name: "argument of another type", source: tree(node("Action Method='Self.Npc::Say(" + pace + ")'")), want: "E type-mismatch Action.Method"},
	{name: "calling a task", source: tree(node("Action Method='Self.Npc::alarm(1)'")), want: "E type-mismatch Action.Method"},
	{name: "no functor", source: tree(node("Action Method='Self.Npc::Count()' ResultOption='BT_INVALID'")), want: "E unset-field Action.ResultFunctor"},
	{name: "functor", source: tree(node("Action Method='Self.Npc::Count()' ResultOption='BT_INVALID' ResultFunctor='Self.Npc::Judge(0)'"))},
	{name: "functor of no status", source: tree(node("Action Method='Self.Npc::Count()' ResultOption='BT_INVALID' ResultFunctor='Self.Npc::Say(0)'")), want: "E type-mismatch Action.ResultFunctor"},
	{name: "functor of another type", source: tree(node("Action Method='Self.Npc::Roll()' ResultOption='BT_INVALID' ResultFunctor='Self.Npc::Judge(0)'")), want: "E bad-functor Action.ResultFunctor"},
	{name: "functor of nothing", source: tree(node("Action Method='Self.Npc::Say(1)' ResultOption='BT_INVALID' ResultFunctor='Self.Npc::Judge(0)'")), want: "E bad-functor Action.ResultFunctor"},
	{name: "assigning another type", source: tree(node("Assignment Opl='" + hp + "' Opr='" + pace + "'")), want: "E type-mismatch Assignment.Opr"},
	{name: "assigning with a cast", source: tree(node("Assignment CastRight='true' Opl='" + hp + "' Opr='" + pace + "'"))},
	{name: "long matches llong", source: source("Npc", locals("Name='a' Type='System.Int64' DefaultValue='1'"), kids(node("Assignment Opl='llong Self.Npc::big' Opr='long Self.Npc::a'")))},
	{name: "assigning to read-only", source: tree(node("Assignment Opl='int Self.Npc::age' Opr='const int 1'")), want: "W read-only Assignment.Opl"},
	{name: "unset compute", source: tree(node("Compute Opl='" + hp + "' Opr1='" + hp + "'")), want: "E unset-field Compute.Opr2"},
	{name: "unset time", source: tree(node("Wait Time=''")), want: "E unset-field Wait.Time"},
	{name: "time of no number", source: tree(node("Wait Time='bool Self.Npc::awake'")), want: "E type-mismatch Wait.Time"},
	{name: "fractional frames", source: tree(node("WaitFrames Frames='" + pace + "'")), want: "E type-mismatch WaitFrames.Frames"},
	{name: "empty decorator", source: tree(node("DecoratorLog")), want: "E missing-child DecoratorLog"},
	{name: "fractional count", source: tree(node("DecoratorLoop Count='const float 2'", kids(noop))), want: "E type-mismatch DecoratorLoop.Count"},
	{name: "count of 0", source: tree(node("DecoratorRepeat Count='const int 0'", kids(noop))), want: "E bad-count DecoratorRepeat.Count"},
	{name: "count of -2", source: tree(node("DecoratorLoop Count='const int -2'", kids(noop))), want: "E bad-count DecoratorLoop.Count"},
	{name: "huge count", source: tree(node("DecoratorLoop Count='const uint 100000000'", kids(noop))), want: "W huge-count DecoratorLoop.Count; W behaviac-big-count DecoratorLoop.Count"},
	{name: "endless repeat", source: tree(node("DecoratorRepeat Count='const int -1'", kids(noop))), want: "E endless-loop DecoratorRepeat.Count"},
	{name: "ordering lists", source: tree(node("Condition Operator='Less' Opl='vector&lt;int> Self.Npc::posts' Opr='const vector&lt;int> 0:'")), want: "E bad-operator Condition.Operator"},
	{name: "endless in a tick", source: tree(node("DecoratorLoop DoneWithinFrame='true'", kids(noop))), want: "E endless-loop DecoratorLoop.Count"},
	{name: "unreadable flag", source: tree(node("DecoratorLoop DoneWithinFrame='yes'", kids(noop))), want: "E bad-value DecoratorLoop.DoneWithinFrame"},
	{name: "unreadable switch", source: tree(node("Noop Enable='0'")), want: "E bad-value Noop.Enable"},
	{name: "stray weight", source: tree(weighted), want: "E misplaced DecoratorWeight"},
	{name: "list of another type", source: tree(node("DecoratorIterator Opl='"+pace+"' Opr='vector&lt;int> Self.Npc::posts'", kids(noop))), want: "E type-mismatch DecoratorIterator.Opr"},
	{name: "subtree", source: tree(call(`SUB\fine`, "Task='Self.Npc::alarm(2)'"))},
	{name: "subtree of a subclass", source: tree(call("boss", ""))},
	{name: "recursion", source: tree(call("back", "")), want: "W endless-recursion ReferencedBehavior.ReferenceBehavior"},
	{name: "unset subtree", source: tree(node("ReferencedBehavior")), want: "E unset-field ReferencedBehavior.ReferenceBehavior"},
	{name: "unnamed subtree", source: tree(call("", "")), want: "E unset-field ReferencedBehavior.ReferenceBehavior"},
	{name: "subtree of no string", source: tree(node("ReferencedBehavior ReferenceBehavior='" + hp + "'")), want: "E type-mismatch ReferencedBehavior.ReferenceBehavior"},
	{name: "missing subtree", source: tree(call("../game.workspace", "")), want: "E missing-tree ReferencedBehavior.ReferenceBehavior"},
	{name: "unrelated subtree", source: tree(call("door", "")), want: "E agent-mismatch ReferencedBehavior.ReferenceBehavior"},
	{name: "broken subtree", source: tree(call("indirect", "")), want: "E broken-subtree ReferencedBehavior.ReferenceBehavior"},
	{name: "unreadable subtree", source: tree(call("torn", "")), want: "E broken-subtree ReferencedBehavior.ReferenceBehavior"},
	{name: "unset task argument", source: tree(call("sub/fine", `Task='Self.Npc::alarm("")'`)), want: "E unset-argument ReferencedBehavior.Task"},
	{name: "another task", source: tree(call("sub/fine", `Task='Self.Npc::visit("a",1)'`)), want: "E task-mismatch ReferencedBehavior.Task"},
	{name: "another task of the same types", source: tree(call("sub/fine", "Task='Self.Npc::panic(1)'")), want: "W task-mismatch ReferencedBehavior.Task"},
	{name: "attribute in the wrong case", source: tree(node("Wait time='const float 5'")), want: "W misspelt-field Wait.Time"},
	{name: "empty task", source: tree(node("Task")), want: "E missing-child Task; E unset-field Task.Prototype"},
	{name: "task of two nodes", source: tree(node("Task Prototype='Self.Npc::alarm(0)'", kids(noop, noop))), want: "E too-many-children Task"},
	{name: "stray empty method", source: tree(node("Method")), want: "E misplaced Method; E missing-child Method"},
	{name: "unnamed state", source: machine(node("State Id='100'")), want: "E unset-field State.Name"},
	{name: "unreached state", source: machine(state(), node("WaitState Name='b'")), want: "W unreachable-state WaitState"},
	{name: "disabled state", source: machine(state(), node("State Enable='false'")), want: "W disabled-state State"},
	{name: "no start", source: machine(node("State Name='b'")), want: "E no-start Behavior; W unreachable-state State"},
	{name: "state in a tree", source: tree(state()), want: "E misplaced State"},
	{name: "comparing on a state", source: machine(state(node("Precondition " + compare))), want: "E state-precondition Precondition.Operator"},
	{name: "unset transition", source: machine(state(node("TransitionCondition TargetFSMNodeId='100'"))), want: "E unset-field TransitionCondition.Opl; E unset-field TransitionCondition.Opr2"},
	{name: "transition to nowhere", source: machine(state(node("TransitionCondition " + compare))), want: "W no-target TransitionCondition.TargetFSMNodeId"},
	{name: "broken effect", source: machine(state(node("TransitionCondition TargetFSMNodeId='100' Effectors='1:{Operator=Assign;Opl=int Self.Npc::gone;Opr2=const int 1;}' " + compare))), want: "E bad-operand TransitionCondition.Effectors"},
	{name: "phase on a plain state", source: machine(state(node("AlwaysTransition TargetFSMNodeId='100' TransitionPhase='ETP_Exit'"))), want: "E transition-phase AlwaysTransition.TransitionPhase"},
	{name: "unset precondition", source: tree(node("Noop", node("Precondition"))), want: "E unset-field Precondition.Opl; E unset-field Precondition.Opr2"},
	{name: "calling effector", source: tree(node("Noop", node("Effector Opl='Self.Npc::Count()'")))},
	{name: "arithmetic without a first value", source: tree(node("Noop", node("Effector Operator='Add' "+compare))), want: "E unset-field Effector.Opr1"},
	{name: "attachment on a condition", source: tree(node("True", node("Precondition "+compare))), want: "W misplaced-attachment Precondition"},
	{name: "event of no tree", source: tree(node("Noop", node("Event"))), want: "E unset-field Event.ReferenceFilename"},
	{name: "event of a missing tree", source: tree(node("Noop", node("Event ReferenceFilename='gone'"))), want: "E missing-tree Event.ReferenceFilename"},
	{name: "event of no task", source: tree(node("Noop", node("Event ReferenceFilename='boss'"))), want: "W event-without-task Event.ReferenceFilename"},
	{name: "unknown class", source: tree(node("DecoratorEveryN", kids(node("Action")))), want: "E unknown-class DecoratorEveryN; E unset-field Action.Method"},
	{name: "extension in cpp", source: source("Npc' TidyExits='true", kids(noop)), more: cpp, want: "E needs-go Behavior.TidyExits"},
	{name: "missing prefab", source: tree(node("Sequence PrefabName='../Prefabs/gone' PrefabNodeId='0'")), want: "E missing-prefab Sequence"},
	{name: "repeated id", source: tree(node("Sequence Id='0'", kids(node("True Id='1'"), node("False Id='1'")))), want: "W duplicate-id True"},
	{name: "retired field", source: tree(node("Noop EnterAction='Self.Npc::Walk()'")), want: "E old-field Noop.EnterAction"},
	{name: "newer version", source: strings.Replace(tree(noop), "'5'", "'6'", 1), want: "E version Behavior"},
	{name: "newer version in cpp", source: strings.Replace(tree(noop), "'5'", "'6'", 1), more: cpp, want: "W version Behavior"},
}

func TestEachRule(t *testing.T) {
	for _, c := range checkCases {
		t.Run(c.name, func(t *testing.T) { equal(t, brief(open(t, c.source, neighbors, c.more).Check()), c.want) })
	}
}

func TestAProblemNamesItsPlace(t *testing.T) {
	d := open(t, tree(node("Sequence", kids(noop, node("Action Method='Self.Npc::Wlak()'")))))
	problem := d.Check()[0]
	equal(t, problem.File, filepath.Join(d.Workspace().Dir(), "trees", "main.xml"))
	equal(t, problem.Line, 8)
	equal(t, problem.Node, diag.Node{ID: 2, Class: "Action"})
}

func TestChecksFollowEditsInOtherTrees(t *testing.T) {
	d := open(t, tree(call("indirect", "")), neighbors)
	equal(t, d.Check().HasErrors(), true)
	empty := must(d.Workspace().Tree("empty"))(t)
	must(empty.Insert(class("Noop"), workspace.Place{Target: empty.Root()}))(t)
	equal(t, brief(d.Check()), "")
	ok(t, empty.Undo())
	equal(t, d.Check().HasErrors(), true)
}

func TestAnErrorDoesNotComeBackThroughACircle(t *testing.T) {
	d := open(t, tree(node("Sequence", kids(call("back", ""), node("Action")))), neighbors)
	equal(t, brief(must(d.Workspace().Tree("back"))(t).Check()), "E broken-subtree ReferencedBehavior.ReferenceBehavior")
	equal(t, brief(d.Check()), "E unset-field Action.Method")
}
