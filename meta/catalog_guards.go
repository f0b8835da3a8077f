package meta

import "slices"

// Aborts is what a guard or a composite may abort. Its values are those of the fields that hold it.
type Aborts string

// The abort modes.
const (
	AbortsNone          Aborts = "None"
	AbortsSelf          Aborts = "Self"
	AbortsLowerPriority Aborts = "LowerPriority"
	AbortsBoth          Aborts = "Both"
)

// Self reports whether the node itself, or what runs inside it, may be aborted.
func (a Aborts) Self() bool { return a == AbortsSelf || a == AbortsBoth }

// LowerPriority reports whether what runs to the node's right may be aborted.
func (a Aborts) LowerPriority() bool { return a == AbortsLowerPriority || a == AbortsBoth }

// ObserverAborts returns the abort mode of a guard or a Conditional Loop, and None for any other class.
func (s Settings) ObserverAborts() Aborts { return s.aborts("ObserverAborts") }

// ConditionalAborts returns the abort mode of a composite's conditions, and None for a class that has none.
func (s Settings) ConditionalAborts() Aborts { return s.aborts("ConditionalAborts") }

func (s Settings) aborts(field string) Aborts {
	if s.Class.Field(field) == nil {
		return AbortsNone
	}
	return Aborts(s.Text(field))
}

var abortChoices = []Choice{
	{string(AbortsNone), "None"}, {string(AbortsLowerPriority), "Lower Priority"}, {string(AbortsSelf), "Self"}, {string(AbortsBoth), "Both"},
}

func observerAbortsField() *Field {
	return choiceField("ObserverAborts", "Observer aborts",
		"Self aborts the node when the test turns false. Lower Priority aborts what runs to its right, and enters it, when the test turns true.",
		abortChoices...)
}

func observerFields() []*Field {
	notify := choiceField("Notify", "Reacts on", "On a value change, the node restarts whenever a value that it tests changes and the test still passes.",
		Choice{"OnResultChange", "Result change"}, Choice{"OnValueChange", "Value change"})
	notify.When = func(s Settings) bool { return s.ObserverAborts() != AbortsNone }
	return []*Field{observerAbortsField(), notify}
}

// abortFields are a composite's settings for the conditions and observers below it.
func abortFields(choices []Choice) []*Field {
	fields := []*Field{
		choiceField("ConditionalAborts", "Conditional aborts",
			"Tests its conditions again every tick, and goes back to one that flips. Self does so while a later child runs, Lower Priority while a node to its right does.",
			choices...),
		flagField("ScopesObservers", "Scope guards", "Guards below it stop observing when it exits. Unreal calls this decorator scope.", false),
	}
	for _, field := range fields {
		field.Extension, field.Reactive = true, true
	}
	return fields
}

// keyTestFields test one value: whether it is set, or how it compares with a constant.
func keyTestFields() []*Field {
	value := rightField("Opr2", "Value")
	value.Forms, value.When = Constant, does(Compares)
	return []*Field{
		{Name: "Opl", Title: "Key", Forms: Variable | Call, Required: true, Help: "A key costs nothing to observe until it changes. A property or method is polled every tick."},
		choiceField("Operator", "Test", "A value is set unless it is false, zero, empty or null.",
			slices.Concat([]Choice{{"IsSet", "is set"}, {"NotSet", "is not set"}}, comparisons)...),
		value,
	}
}

func placeField(title string) *Field {
	return &Field{
		Name: "Target", Title: title, Forms: anyForm, Need: NeedPlace, Required: true,
		Help: "A point, or an object or agent that has a position.",
	}
}

func numberField(name, title, help, initial string) *Field {
	return &Field{Name: name, Title: title, Help: help, Default: "const float " + initial, Forms: anyForm, Need: NeedNumber, Required: true}
}

func durationField(name, title, help, initial string) *Field {
	field := numberField(name, title, help, initial)
	field.Need = NeedDuration
	return field
}

// reactive completes classes that behaviac lacks and that need tidy exits.
func reactive(family Family, flag string, classes ...*Class) []*Class {
	for _, class := range classes {
		class.Family, class.Flag, class.namespace, class.Extension, class.Reactive = family, flag, extensionNamespace, true, true
	}
	return classes
}

var guardClasses = reactive(Guards, "guard",
	&Class{
		Name: "BlackboardGuard", Title: "Blackboard Guard",
		Labels: []Label{{"{Opl} {Operator} {Opr2}", does(Compares)}, {Text: "{Opl} {Operator}"}},
		Help:   "Lets its node run only if a key is set, is not set, or compares with a constant.",
		Fields: append(keyTestFields(), observerFields()...),
	},
	&Class{
		Name: "CompareKeysGuard", Title: "Compare Keys", Labels: label("{Opl} {Operator} {Opr2}"),
		Help: "Lets its node run only if a comparison of two keys holds.",
		Fields: append([]*Field{
			{Name: "Opl", Title: "Left", Forms: Variable | Call, Required: true},
			choiceField("Operator", "Operator", "", comparisons...),
			{Name: "Opr2", Title: "Right", Forms: Variable | Call, Need: NeedSame, Like: "Opl", Required: true},
		}, observerFields()...),
	},
	&Class{
		Name: "LocationGuard", Title: "Is At Location",
		Labels: []Label{untitled("Target", "Is At Location"), {"Not within {Radius} of {Target}", isOn("Inverse")}, {Text: "Within {Radius} of {Target}"}},
		Help:   "Lets its node run only if the agent is near a place. As an observer it is polled every tick.",
		Fields: []*Field{
			placeField("Place"), numberField("Radius", "Radius", "How near is near enough.", "1"),
			flagField("Inverse", "Inverse", "Pass only if the agent is not there.", false), observerAbortsField(),
		},
	},
	&Class{
		Name: "CooldownGuard", Title: "Cooldown",
		Labels: []Label{{"Cooldown {Time}", is("Tag", "")}, {Text: "Cooldown {Time} ({Tag})"}},
		Help:   "Keeps its node from being entered for a time after it has left, for whatever reason.",
		Fields: []*Field{
			durationField("Time", "Time (ms)", "Read when the node leaves.", "5000"),
			{Name: "Tag", Title: "Tag", Kind: TextField, Help: "Cooldowns with the same tag share one timer, in all of an agent's trees."},
			observerAbortsField(),
		},
	},
)

func timingFields() []*Field {
	timed := []*Field{
		durationField("Interval", "Interval (ms)", "Counted from the last run.", "500"),
		durationField("Deviation", "Deviation (ms)", "Each delay is the interval plus or minus a random time of up to this much.", "0"),
		flagField("RestartTimer", "Restart timer", "Begin a full interval at each entry. Otherwise the time that was left carries over.", false),
	}
	for _, field := range timed {
		field.When = func(s Settings) bool { return !s.Flag("EveryTick") }
	}
	return slices.Concat(
		[]*Field{flagField("EveryTick", "Every tick", "", false)}, timed,
		[]*Field{flagField("TickOnStart", "Tick on start", "Also run as the node is entered, after its guards and before its children.", true)},
	)
}

var serviceClasses = reactive(Services, "service",
	&Class{
		Name: "Service", Title: "Service", Labels: operationLabels,
		Help:   "Assigns, computes or calls at intervals, for as long as its node runs.",
		Fields: append(operationFields(changes), timingFields()...),
	},
	&Class{
		Name: "GameService", Title: "Game Service", Labels: []Label{{"{Service}", is("Key", "")}, {Text: "{Service} → {Key}"}},
		Help: "Calls the game at intervals, with a name, the agent, the tree and a key, for as long as its node runs.",
		Fields: append([]*Field{
			{Name: "Service", Title: "Name", Kind: TextField, Required: true},
			{Name: "Key", Title: "Key", Forms: Variable, Assigned: always, Help: "The key that the game is to keep up to date."},
		}, timingFields()...),
	},
)
