package meta

import "slices"

var conditionClasses = []*Class{
	{
		Name: "Condition", Family: Conditions, Title: "Condition", Labels: label("{Opl} {Operator} {Opr}"),
		Help: "Compares two values of one type. Succeeds if the comparison holds, and fails otherwise.",
		Fields: []*Field{
			choiceField("Operator", "Operator", "", slices.Concat(comparisons, []Choice{{"And", "and"}, {"Or", "or"}})...),
			{Name: "Opl", Title: "Left", Forms: Variable | Call, Required: true},
			rightField("Opr", "Right"),
		},
	},
	{
		Name: "And", Family: Conditions, Title: "And", Help: "Succeeds if all its conditions do. Stops at the first that fails.",
		Connectors: []*Connector{{Name: "Conditions", Min: 2, Many: true, Accepts: conditionNames}},
	},
	{
		Name: "Or", Family: Conditions, Title: "Or", Help: "Succeeds if any of its conditions does. Stops at the first that succeeds.",
		Connectors: []*Connector{{Name: "Conditions", Min: 2, Many: true, Accepts: conditionNames}},
	},
	{Name: "True", Family: Conditions, Title: "True", Help: "Always succeeds."},
	{Name: "False", Family: Conditions, Title: "False", Help: "Always fails."},
}

// returnsStatus reports whether an Action's method decides the result by itself.
func returnsStatus(s Settings) bool {
	method, err := s.Operand("Method")
	return err == nil && method.Form == Call && method.Type.Same(Status)
}

var actionClasses = []*Class{
	{
		Name: "Action", Family: Actions, Title: "Action", Labels: label("{Method}"), Takes: nodeAttachments,
		Help: "Calls a method of the agent, on every tick for as long as the result is Running.",
		Fields: []*Field{
			{Name: "Method", Title: "Method", Forms: Call, Need: NeedNothing, Required: true},
			{
				Name: "ResultFunctor", Title: "Judged by", Forms: Call, Need: NeedStatus, Required: true,
				Help: "A method that takes the first method's result and returns the status.",
				When: func(s Settings) bool { return s.Text("ResultOption") == "BT_INVALID" && !returnsStatus(s) },
			},
			{
				Name: "ResultOption", Title: "Result", Kind: ChoiceField, Default: "BT_SUCCESS",
				Help: "The node's result, for a method that returns no status.",
				Choices: []Choice{
					{"BT_SUCCESS", "Success"}, {"BT_FAILURE", "Failure"}, {"BT_RUNNING", "Running"}, {"BT_INVALID", "Ask another method"},
				},
				When: func(s Settings) bool { return !returnsStatus(s) },
			},
		},
	},
	{
		Name: "Assignment", Family: Actions, Title: "Assign", Labels: label("{Opl} = {Opr}"), Takes: nodeAttachments,
		Help: "Sets a variable to a value, and succeeds.",
		Fields: []*Field{
			flagField("CastRight", "Convert type", "Convert the value to the variable's type. Fractions are cut off.", false),
			targetField("Variable"), rightField("Opr", "Value"),
		},
	},
	{
		Name: "Compute", Family: Actions, Title: "Compute", Labels: label("{Opl} = {Opr1} {Operator} {Opr2}"), Takes: nodeAttachments,
		Help: "Adds, subtracts, multiplies or divides two numbers, stores the result in a variable, and succeeds.",
		Fields: []*Field{
			choiceField("Operator", "Operator", "", arithmetic...),
			{Name: "Opl", Title: "Variable", Forms: Variable, Need: NeedNumber, Required: true, Assigned: always},
			rightField("Opr1", "Left"), rightField("Opr2", "Right"),
		},
	},
	{
		Name: "Wait", Family: Actions, Title: "Wait", Labels: label("Wait {Time}"), Takes: nodeAttachments,
		Help: "Runs for a time, then succeeds.", Fields: []*Field{timeField()},
	},
	{
		Name: "WaitFrames", Family: Actions, Title: "Wait Frames", Labels: label("Wait {Frames} frames"), Takes: nodeAttachments,
		Help: "Runs for a number of frames, then succeeds.", Fields: []*Field{framesField("const int 100")},
	},
	{
		Name: "End", Family: Actions, Title: "End", Labels: label("End with {EndStatus}"), Takes: nodeAttachments,
		Help: "Ends the whole tree in this tick, with the given result.",
		Fields: []*Field{
			flagField("EndOutside", "End the main tree", "In a subtree, end the agent's main tree instead of just the subtree.", false),
			{Name: "EndStatus", Title: "Result", Default: "const behaviac::EBTStatus BT_SUCCESS", Forms: anyForm, Need: NeedStatus},
		},
	},
	{
		Name: "Noop", Family: Actions, Title: "Do Nothing", Takes: nodeAttachments,
		Help: "Succeeds at once. Useful as an empty branch, or to carry attachments.",
	},
}
