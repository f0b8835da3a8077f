package meta

import "slices"

func scoredSelector(name, title, help, wrapper string, fields ...*Field) *Class {
	return &Class{
		Name: name, Title: title, Help: help, Takes: nodeAttachments, Fields: fields,
		Connectors: []*Connector{{Name: Children, Min: 1, Many: true, Wrapper: wrapper}},
	}
}

var scoredClasses = reactive(Composites, "",
	scoredSelector("PrioritySelector", "Priority Selector",
		"Sorts its children by priority, highest first, each time it is entered. Then it is a Selector.",
		"DecoratorPriority", abortFields(abortChoices)...),
	scoredSelector("UtilitySelector", "Utility Selector",
		"Scores its children every tick and runs the best, aborting the one before. A child that fails drops out, and one success ends it.",
		"DecoratorUtility", flagField("Hold", "Hold", "Keep the running child until it ends.", false)),
)

func wrapping(c Class) *Class {
	c.Takes, c.Connectors = nodeAttachments, []*Connector{oneChild()}
	return &c
}

var reactiveDecorators = reactive(Decorators, "",
	wrapping(Class{
		Name: "TimeLimit", Title: "Time Limit", Labels: label("Give up after {Time}"),
		Help:   "Returns its child's result, but aborts the child and fails when the time is up.",
		Fields: []*Field{timeField()},
	}),
	wrapping(Class{
		Name: "Retry", Title: "Retry", Labels: []Label{{"Try until it works", is("Count", endless)}, {Text: "Try up to {Count} times"}},
		Help:   "Runs its child again after a failure, one attempt a tick. Succeeds with the first success, and fails when no attempt is left.",
		Fields: []*Field{countField("const int 3")},
	}),
	wrapping(Class{
		Name: "PassLoop", Title: "Pass Loop", Labels: []Label{{"Endless passes", is("Count", endless)}, {Text: "Run {Count} passes"}},
		Help: "Runs its child a number of times, one pass a tick, and returns the last pass's result. behaviac's Loop always succeeds instead.",
		Fields: []*Field{countField("const int 3"), when(is("Count", endless),
			durationField("Timeout", "Timeout (ms)", "Ends an endless loop after the first pass that finishes later than this. Negative means never.", "-1"))},
	}),
	wrapping(Class{
		Name: "ConditionalLoop", Title: "Conditional Loop",
		Labels: []Label{{"Repeat while {Opl} {Operator} {Opr2}", does(Compares)}, {Text: "Repeat while {Opl} {Operator}"}},
		Help:   "Runs its child once, and again for as long as a test holds after a pass. Returns the last pass's result.",
		Fields: append(keyTestFields(), observerFields()...),
	}),
	wrapping(Class{
		Name: "DecoratorPriority", Title: "Priority", Labels: label("Priority {Score}"), Parent: "PrioritySelector",
		Help: "Gives one child of a Priority Selector its rank.", Fields: []*Field{numberField("Score", "Priority", "", "1")},
	}),
	wrapping(Class{
		Name: "DecoratorUtility", Title: "Utility", Labels: label("Utility {Score}"), Parent: "UtilitySelector",
		Help: "Gives one child of a Utility Selector its score.", Fields: []*Field{numberField("Score", "Score", "", "1")},
	}),
)

func when(applies func(Settings) bool, field *Field) *Field {
	field.When = applies
	return field
}

func valueField(name, title string, t *Type, initial string) *Field {
	return &Field{Name: name, Title: title, Default: "const " + t.Name + " " + initial, Forms: anyForm, Need: NeedType, Type: t, Required: true}
}

func setter(name, title, help string, t *Type, initial string, more ...*Field) *Class {
	key := targetField("Key")
	key.Need, key.Type = NeedType, t
	labels := []Label{untitled("Opl", title), {Text: "Set {Opl} to {Opr}"}}
	if len(more) > 0 {
		labels = slices.Insert(labels, 1, Label{"Set {Opl} to {Opr}…{Max}", isOn("Random")})
	}
	return &Class{Name: name, Title: title, Help: help, Labels: labels, Fields: append([]*Field{key, valueField("Opr", "Value", t, initial)}, more...)}
}

func leaves(classes ...*Class) []*Class {
	for _, class := range classes {
		class.Takes = nodeAttachments
	}
	return classes
}

var gameTaskClasses = reactive(GameTasks, "", leaves(
	&Class{
		Name: "RandomWait", Title: "Random Wait", Labels: label("Wait {Time} ± {Deviation}"),
		Help: "Runs for a time that differs at random on each entry, then succeeds.",
		Fields: []*Field{
			durationField("Time", "Time (ms)", "", "1000"),
			durationField("Deviation", "Deviation (ms)", "The wait is longer or shorter by a random time of up to this much.", "250"),
		},
	},
	&Class{
		Name: "MoveTo", Title: "Move To", Labels: label("Move to {Target}"),
		Help: "Moves the agent until it is near a place, following a target that moves. Fails if the game cannot get there.",
		Fields: []*Field{
			placeField("Target"), numberField("Radius", "Radius", "How near is near enough.", "0.5"),
			durationField("Timeout", "Timeout (ms)", "Fails after this long. 0 or less means never.", "0"),
		},
	},
	&Class{
		Name: "RotateTo", Title: "Rotate To", Labels: label("Face {Target}"),
		Help:   "Turns the agent until it faces a place.",
		Fields: []*Field{placeField("Target"), numberField("Precision", "Precision (°)", "How many degrees off still counts as facing it.", "10")},
	},
	&Class{
		Name: "PlayAnimation", Title: "Play Animation", Labels: []Label{{"Keep playing {Animation}", isOn("Looping")}, {Text: "Play {Animation}"}},
		Help: "Plays an animation, and succeeds when it ends. One that loops runs until it is aborted.",
		Fields: []*Field{
			valueField("Animation", "Animation", String, `"idle"`), flagField("Looping", "Looping", "", false),
		},
	},
	setter("SetBool", "Set Bool", "Sets a key to true or false, and succeeds.", Bool, "true"),
	setter("SetInt", "Set Int", "Sets a key to a whole number, or to a random one in a range, and succeeds.", Int, "0",
		flagField("Random", "Random", "Pick any number from the value up to the maximum, both included.", false),
		when(isOn("Random"), valueField("Max", "Maximum", Int, "10"))),
	setter("SetFloat", "Set Float", "Sets a key to a number, and succeeds.", Float, "0"),
	setter("SetString", "Set String", "Sets a key to a text, and succeeds.", String, `""`),
	setter("SetVector", "Set Vector", "Sets a key to a point, and succeeds.", Vector, "{x=0;y=0;z=0;}"),
	&Class{
		Name: "CustomTask", Title: "Custom Task", Labels: []Label{{"{TaskName}", is("Data", `const string ""`)}, {Text: "{TaskName}: {Data}"}},
		Help: "Hands a name and some data to the game every tick, and returns the game's answer.",
		Fields: []*Field{
			{Name: "TaskName", Title: "Name", Kind: TextField, Required: true}, valueField("Data", "Data", String, `""`),
		},
	},
)...)

func priorityField() *Field {
	return &Field{
		Name: "Priority", Title: "Priority", Default: "const int 0", Forms: anyForm, Need: NeedInteger, Required: true,
		Help: "A higher priority aborts the current command. A lower one never displaces a higher.",
	}
}

func commandField(help string) *Field {
	return &Field{Name: "Command", Title: "Command", Kind: TextField, Help: help}
}

var commandClasses = reactive(Commands, "", leaves(
	&Class{
		Name: "QueueTree", Title: "Queue Tree", Labels: label("Queue {ReferenceBehavior}"),
		Help:   "Pushes a tree on the agent's command queue. Succeeds at once if it is then in the queue, and fails if there is no room.",
		Fields: append(referenceFields(), priorityField()),
	},
	&Class{
		Name: "QueueAction", Title: "Queue Action", Labels: label("Queue {Method}"),
		Help:   "Pushes a call of a method on the agent's command queue. Succeeds at once if it is then in the queue, and fails if there is no room.",
		Fields: []*Field{{Name: "Method", Title: "Method", Forms: Call, Need: NeedNothing, Required: true}, priorityField()},
	},
	&Class{
		Name: "RemoveCommand", Title: "Remove Command", Labels: []Label{{"Clear the queue", is("Command", "")}, {Text: "Remove {Command}"}},
		Help:   "Takes commands off the queue, aborting one that has begun, and succeeds.",
		Fields: []*Field{commandField("The name of a tree or method. Empty for all.")},
	},
)...)

var queryClasses = reactive(Conditions, "", &Class{
	Name: "IsQueued", Title: "Is Queued", Labels: []Label{{"Has a command", is("Command", "")}, {Text: "{Command} is queued"}},
	Help:   "Succeeds if a command is current or waiting in the agent's queue.",
	Fields: []*Field{commandField("The name of a tree or method. Empty for any.")},
})

// untitled words a node by its title until a field is set.
func untitled(field, title string) Label { return Label{title, is(field, "")} }

// GameCalls gives the number of arguments of each method by which game tasks, guards and services
// ask the stub of an agent that has no game. The caller must not change it.
func GameCalls() map[string]int { return gameCalls }

var gameCalls = map[string]int{
	"IsAtLocation": 2, "MoveTo": 2, "StopMoving": 0, "RotateTo": 2, "StopRotating": 0,
	"PlayAnimation": 2, "StopAnimation": 1, "CustomTask": 2, "StopTask": 1, "Serve": 1,
}

// IsGameCall reports whether a stub can be asked for a method of this name that no meta declares.
func IsGameCall(name string) bool {
	_, is := gameCalls[name]
	return is
}
