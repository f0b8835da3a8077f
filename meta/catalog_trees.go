package meta

import "slices"

const designerNodes = "Behaviac.Design.Nodes."

func referenceFields() []*Field {
	return []*Field{
		{Name: "ReferenceBehavior", Title: "Tree", Forms: anyForm, Need: NeedTreeName, Required: true},
		{
			Name: "Task", Title: "Arguments", Forms: Call, Need: NeedTask,
			Help: "Copied into the subtree each time it is entered. Later changes to a variable do not reach it.",
		},
	}
}

var treeClasses = []*Class{
	{
		Name: "Behavior", Family: Roots, Title: "Root", Labels: label("{AgentType}"), Hidden: true, namespace: designerNodes,
		Help:  "Where the tree starts. It says which type of agent runs the tree, and holds the tree's local variables.",
		Takes: append(slices.Clone(nodeAttachments), "StartCondition"),
		Fields: []*Field{
			{Name: "AgentType", Title: "Agent type", Kind: AgentField, Required: true, Stage: SourceOnly},
			{
				Name: "TidyExits", Title: "Tidy exits", Kind: FlagField, Default: "false", Extension: true,
				Help: "A node that finishes first aborts whatever still runs below it, and a Parallel forgets old results when it is entered.",
			},
			{
				Name: "Blackboard", Title: "Blackboard", Kind: BlackboardField, Extension: true, Reactive: true,
				Help: "Its keys are variables of this tree, shared with the agent's other trees that have them.",
			},
		},
		Connectors: []*Connector{oneChild()},
	},
	{
		Name: "ReferencedBehavior", Family: Subtrees, Title: "Subtree", Labels: label("{ReferenceBehavior}"), namespace: designerNodes,
		Help: "Runs another tree, which has its own local variables, and returns its result.", Takes: nodeAttachments,
		Fields: referenceFields(),
	},
	{
		Name: "Task", Family: Subtrees, Title: "Task", Labels: label("Task {Prototype}"), Parent: "Behavior", Takes: nodeAttachments,
		Help: "Gives its tree a name and parameters, so that subtree nodes and events can pass it arguments. With Methods as children, it plans.",
		Fields: []*Field{
			{Name: "Prototype", Title: "Task", Forms: Call, Need: NeedTask, Required: true},
			{Name: "IsHTN", Kind: FlagField, Default: "false", Stage: ExportOnly, Hidden: true},
		},
		Connectors: []*Connector{children()},
	},
	{
		Name: "Method", Family: Subtrees, Title: "Method", Parent: "Task", Takes: nodeAttachments,
		Help: "One way to carry out a planned task. The planner takes the first whose preconditions hold and whose steps can all be planned.",
		Connectors: []*Connector{{Name: "Tasks", Min: 1, Accepts: []string{
			"Sequence", "Selector", "Parallel", "DecoratorLoop", "DecoratorIterator", "Action", "ReferencedBehavior",
		}}},
	},
}

// state adds the name and position that a state has in a source file.
func state(c Class, named bool) *Class {
	c.Family = States
	if named {
		c.Labels = label("{Name}")
		c.Fields = append(c.Fields, &Field{Name: "Name", Title: "Name", Kind: TextField, Stage: SourceOnly, Required: true})
	}
	for _, name := range []string{"ScreenLocationX", "ScreenLocationY"} {
		c.Fields = append(c.Fields, &Field{Name: name, Kind: NumberField, Default: "0", Stage: SourceOnly, Hidden: true})
	}
	return &c
}

func endStateField() *Field {
	return flagField("IsEndState", "End state", "The machine succeeds when this state has run.", false)
}

var stateClasses = []*Class{
	state(Class{
		Name: "State", Title: "State", Takes: stateAttachments,
		Help:   "Calls a method every tick, until one of its transitions fires.",
		Fields: []*Field{endStateField(), {Name: "Method", Title: "Every tick", Forms: Call, Need: NeedNothing}},
	}, true),
	state(Class{
		Name: "WaitState", Title: "Wait State", Takes: waitingAttachments,
		Help: "Waits for a time, then follows its transition.", Fields: []*Field{endStateField(), timeField()},
	}, true),
	state(Class{
		Name: "WaitFramesState", Title: "Wait Frames State", Takes: waitingAttachments,
		Help: "Waits for a number of frames, then follows its transition.", Fields: []*Field{framesField(""), endStateField()},
	}, true),
	state(Class{
		Name: "FSMReferencedBehavior", Title: "Subtree State", Labels: label("{ReferenceBehavior}"), exportName: "ReferencedBehavior",
		Help: "Runs a tree or another machine as a state. A transition out of it aborts that tree.", Takes: stateAttachments,
		Fields: referenceFields(),
	}, false),
	{
		Name: "FSM", Family: States, Title: "State Machine", Hidden: true,
		Help:       "Holds the states of an exported machine.",
		Fields:     []*Field{{Name: "initialid", Kind: StateField, Default: "-1", Stage: ExportOnly, Hidden: true}},
		Connectors: []*Connector{children()},
	},
}
