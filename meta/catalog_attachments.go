package meta

import "slices"

// Operation is what a precondition, effector or transition does with its operands.
type Operation uint8

// The operations.
const (
	Calls    Operation = iota // calls Opl
	Compares                  // compares Opl with Opr2
	Assigns                   // sets Opl to Opr2
	Computes                  // sets Opl to Opr1 Operator Opr2
)

// OperationOf returns the operation that a value of an Operator field stands for.
func OperationOf(operator string) Operation {
	has := func(c Choice) bool { return c.Value == operator }
	switch {
	case operator == "Assign":
		return Assigns
	case slices.ContainsFunc(comparisons, has):
		return Compares
	case slices.ContainsFunc(arithmetic, has):
		return Computes
	}
	return Calls
}

func does(operations ...Operation) func(Settings) bool {
	return func(s Settings) bool { return slices.Contains(operations, OperationOf(s.Text("Operator"))) }
}

var (
	changes = slices.Concat([]Choice{{"Assign", "="}}, arithmetic, []Choice{{"Invalid", "call"}})

	operationLabels = []Label{
		{"{Opl}", does(Calls)},
		{"{Opl} = {Opr1} {Operator} {Opr2}", does(Computes)},
		{Text: "{Opl} {Operator} {Opr2}"},
	}
)

// operationFields are the fields of an operation; the first operator is the default.
func operationFields(operators []Choice) []*Field {
	first, second := rightField("Opr1", "First value"), rightField("Opr2", "Value")
	first.When, second.When = does(Computes), does(Compares, Assigns, Computes)
	return []*Field{
		choiceField("Operator", "Operator", "", operators...),
		{Name: "Opl", Title: "Left", Forms: Variable | Call, Need: NeedNothing, Required: true, Assigned: does(Assigns, Computes)},
		first, second,
	}
}

var attachmentClasses = []*Class{
	{
		Name: "Precondition", Family: Attachments, Title: "Precondition", Flag: "precondition", Labels: operationLabels,
		Help: "Tested before its node runs; if it does not hold, the node fails. It can also assign or call, which counts as true.",
		Fields: slices.Concat(
			[]*Field{choiceField("BinaryOperator", "Joined by", "How it combines with the preconditions before it. All are always evaluated.",
				Choice{"And", "and"}, Choice{"Or", "or"})},
			operationFields(slices.Concat(comparisons, changes)),
			[]*Field{choiceField("Phase", "Tested", "", Choice{"Enter", "On entry"}, Choice{"Update", "Every tick"}, Choice{"Both", "On entry and every tick"})},
		),
	},
	{
		Name: "Effector", Family: Attachments, Title: "Effector", Flag: "effector", Labels: operationLabels,
		Help: "Assigns, computes or calls when its node finishes. An abort counts as a failure.",
		Fields: append(operationFields(changes),
			choiceField("Phase", "Runs", "", Choice{"Success", "On success"}, Choice{"Failure", "On failure"}, Choice{"Both", "On success or failure"})),
	},
	{
		Name: "Event", Family: Attachments, Title: "Event", Flag: "event", Labels: label("{ReferenceFilename}"), namespace: "Behaviac.Design.Attachments.",
		Help: "Switches to another tree when the game fires that tree's task while this node is running.",
		Fields: []*Field{
			{Name: "ReferenceFilename", Title: "Tree", Kind: TreeField, Required: true, Help: "Its Task node names the event and its parameters."},
			{Name: "Task", Forms: Call, Need: NeedTask, Stage: ExportOnly, Hidden: true},
			flagField("TriggeredOnce", "Stop here", "Do not offer the event to any further handler.", false),
			choiceField("TriggerMode", "Afterwards", "", Choice{"Transfer", "Stay in that tree"}, Choice{"Return", "Come back"}),
		},
	},
}

func targetStateField() *Field {
	return &Field{Name: "TargetFSMNodeId", Title: "Goes to", Kind: StateField, Default: NoState}
}

var transitionClasses = []*Class{
	{
		Name: "TransitionCondition", Family: Transitions, Title: "Transition", Flag: "transition", Labels: operationLabels, exportName: "Transition",
		Help: "Leaves its state when a comparison holds.",
		Fields: append(operationFields(comparisons), targetStateField(),
			&Field{Name: "Effectors", Title: "Effects", Kind: EffectsField, Default: "0:", Stage: SourceOnly, Help: "Run in order when the transition fires."}),
	},
	{
		Name: "AlwaysTransition", Family: Transitions, Title: "Status Transition", Flag: "transition", Labels: label("{TransitionPhase}"),
		Help: "Leaves its state at once, or, on a subtree state, when the subtree has finished.",
		Fields: []*Field{targetStateField(), choiceField("TransitionPhase", "Fires", "",
			Choice{"ETP_Always", "Always"}, Choice{"ETP_Success", "On success"}, Choice{"ETP_Failure", "On failure"}, Choice{"ETP_Exit", "On success or failure"})},
	},
	{
		Name: "WaitTransition", Family: Transitions, Title: "After the Wait", Flag: "transition",
		Help: "Leaves a waiting state when its time is up.", Fields: []*Field{targetStateField()},
	},
	{
		Name: "StartCondition", Family: Transitions, Title: "Start", Hidden: true,
		Help: "Points from the root to the state in which the machine starts.", Fields: []*Field{targetStateField()},
	},
	{
		Name: EffectClass, Family: Transitions, Title: "Effect", Labels: operationLabels, Hidden: true,
		Help: "Assigns, computes or calls when its transition fires.", Fields: operationFields(changes),
	},
}
