package engine

import (
	"cmp"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/runtime/exported"
)

// behaviours gives each class of the catalog its behaviour, by export name.
func behaviours() map[string]func(*builder) {
	return map[string]func(*builder){
		"Behavior": buildRoot, "ReferencedBehavior": buildReference, "Task": buildTask, "Method": buildMethod,

		"Sequence": buildSequence, "Selector": buildSelector, "IfElse": buildIfElse, "Parallel": buildParallel,
		"SelectorLoop": buildSelectorLoop, "WithPrecondition": buildBranch, "WaitforSignal": buildWaitForSignal,
		"SequenceStochastic": buildRandomSequence, "SelectorStochastic": buildRandomSelector,
		"SelectorProbability": buildWeightedChoice, "DecoratorWeight": buildWeight,

		"Condition": buildCondition, "And": buildAnd, "Or": buildOr, "True": buildTrue, "False": buildFalse,

		"Action": buildAction, "Assignment": buildAssignment, "Compute": buildCompute, "Noop": buildTrue,
		"Wait": buildWait, "WaitFrames": buildWait, "End": buildEnd,

		"DecoratorNot": buildNot, "DecoratorLog": buildLog, "DecoratorIterator": buildIterator,
		"DecoratorAlwaysSuccess": buildAlways(Success), "DecoratorAlwaysFailure": buildAlways(Failure),
		"DecoratorAlwaysRunning": buildAlways(Running),
		"DecoratorTime":          buildTimed, "DecoratorFrames": buildTimed,
		"DecoratorLoop": buildLoop, "DecoratorLoopUntil": buildLoopUntil, "DecoratorRepeat": buildRepeat,
		"DecoratorSuccessUntil": buildUntil(Success, Failure), "DecoratorFailureUntil": buildUntil(Failure, Success),
		"DecoratorCountLimit": buildCountLimit,

		"FSM": buildMachine, "State": buildState, "WaitState": buildWaitState, "WaitFramesState": buildWaitState,

		"PrioritySelector": buildPrioritySelector, "UtilitySelector": buildUtilitySelector,
		"DecoratorPriority": buildScore, "DecoratorUtility": buildScore,
		"TimeLimit": buildTimeLimit, "Retry": buildRetry, "PassLoop": buildPassLoop, "ConditionalLoop": buildConditionalLoop,

		"RandomWait": buildRandomWait, "MoveTo": buildMoveTo, "RotateTo": buildRotateTo,
		"PlayAnimation": buildPlayAnimation, "CustomTask": buildCustomTask,
		"SetBool": buildSet, "SetInt": buildSet, "SetFloat": buildSet, "SetString": buildSet, "SetVector": buildSet,

		"QueueTree": buildQueueTree, "QueueAction": buildQueueAction, "RemoveCommand": buildRemoveCommand, "IsQueued": buildCondition,
	}
}

// absentMeans lists the fields that mean one thing when an export leaves them
// out, and another when a source file does.
var absentMeans = exported.Properties{
	{Name: "ResultOption", Value: "BT_INVALID"}, {Name: "ExitPolicy", Value: "EXIT_NONE"},
	{Name: "DecorateWhenChildEnds", Value: "false"}, {Name: "BinaryOperator", Value: "Or"},
}

// builder compiles one node, attachment or part of a custom condition.
type builder struct {
	*compiler
	meta.Settings
	// node is the node itself, or the one that the attachment or condition belongs to.
	node   *node
	source *exported.Node
	// temps counts the temporary values that its operands have taken.
	temps int
	// planning is set for the form of an attachment that a planner runs.
	planning bool
}

// newBuilder returns nil, and reports it, if the class is unknown.
func (c *compiler) newBuilder(n *node, source *exported.Node) *builder {
	class := c.scope.Meta.Class(cmp.Or(source.Class, meta.EffectClass))
	b := &builder{compiler: c, node: n, source: source}
	if class == nil {
		b.problem("unknown-class", "", diag.Say("this runtime does not know the class %s", source.Class))
		return nil
	}
	b.Settings = meta.Settings{Class: class, Scope: c.scope, Term: source.Properties.Term, Lookup: func(name string) (string, bool) {
		if text, ok := source.Properties.Lookup(name); ok {
			return text, true
		}
		if name == "Operator" && class.IsAttachment() && !class.Reactive {
			return "Invalid", true
		}
		return absentMeans.Lookup(name)
	}}
	b.checkPlainFields()
	b.checkTidy()
	if custom := class.Custom; custom != nil && custom.Agent != "" {
		if agent := c.scope.Meta.Agent(custom.Agent); agent != nil && !c.class.Agent.Is(agent) {
			b.problem("agent-type", "", diag.Say("the node is for a %s, and cannot be run by a %s", agent.Name, c.class.Agent.Name))
			return nil
		}
	}
	return b
}

func (b *builder) problem(code, field string, message diag.Text) {
	d := diag.Diagnostic{
		Code: code, File: b.program.file, Line: b.source.Line, Field: field, Message: message,
		Node: diag.Node{ID: b.source.ID, Class: b.source.Class},
	}
	if d.Node.Class == "" {
		d.Node = b.node.place
	}
	if !b.planning { // the ordinary form has reported it
		b.program.problems = append(b.program.problems, d)
	}
}

func (b *builder) checkPlainFields() {
	for _, field := range b.Class.Fields {
		text, valid := b.Text(field.Name), true
		switch field.Kind {
		case meta.ChoiceField:
			_, valid = field.Choice(text)
			// Any attachment can carry any operation, whatever the editor offers.
			valid = valid || field.Name == "Operator" && b.Class.IsAttachment() && !b.Class.Reactive && (text == "Invalid" || meta.OperationOf(text) != meta.Calls)
		case meta.FlagField:
			_, err := meta.ParseValue(meta.Bool, text)
			valid = err == nil
		}
		if !valid {
			b.problem("bad-value", field.Name, diag.Say("%q is not a value of this field", text))
		}
	}
}

// checkTidy refuses reactive features in a tree that leaves nodes running below finished ones.
func (b *builder) checkTidy() {
	if b.program.tidy {
		return
	}
	needs := diag.Say("this needs tidy exits, which the tree does not have")
	if b.Class.Reactive {
		b.problem("needs-tidy-exits", "", needs)
		return
	}
	for _, field := range b.Class.Fields {
		if field.Reactive && !strings.EqualFold(b.Text(field.Name), field.Default) {
			b.problem("needs-tidy-exits", field.Name, needs)
		}
	}
}

func (b *builder) buildNode() {
	build := b.behaviours[b.Class.ExportName()]
	if b.Class.Custom != nil {
		build = buildCustom
	}
	if build == nil {
		b.problem("unknown-class", "", diag.Say("a %s cannot stand here", b.source.Class))
		return
	}
	least, most := b.childLimits()
	if n := len(b.node.children); n < least || n > most {
		b.problem("children", "", diag.Say("it cannot run with this number of children: %d", n))
		return
	}
	b.noteBuilding()
	b.buildAttachments()
	build(b)
	b.families[b.node] = b.Class.Family
	b.addJunction()
}

// childLimits is more lenient than the editor, which also asks for children that
// a node can run without.
func (b *builder) childLimits() (least, most int) {
	for _, connector := range b.Class.Connectors {
		if connector.Name == meta.CustomCondition {
			continue
		}
		least += min(connector.Min, 1)
		if most++; connector.Many {
			most = limit.Nodes
		}
	}
	return least, most
}

// needsParent reports a node that has meaning only below one class.
func (b *builder) needsParent(class string) {
	if b.node.parent.place.Class != class {
		b.problem("parent", "", diag.Say("a %s must be the child of a %s", b.source.Class, class))
	}
}

// needsChildren reports each child of another class, and whether there was none.
func (b *builder) needsChildren(class string) bool {
	for _, child := range b.node.children {
		if child.place.Class != class {
			b.problem("children", "", diag.Say("its child #%d is not a %s", child.place.ID, class))
			return false
		}
	}
	return true
}

// usePosition gives the node a position of its own, and returns it.
func (b *builder) usePosition() slot[index] {
	b.node.position = share[index](b.compiler, PositionField, b.node)
	return b.node.position
}
