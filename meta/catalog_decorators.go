package meta

import "slices"

// decorator completes a class with what all decorators share. Fields are kept
// in the alphabetical order that exports use.
func decorator(c Class, whenChildEnds bool) *Class {
	c.Family, c.Takes = Decorators, nodeAttachments
	c.Connectors = append(c.Connectors, oneChild())
	at := 0
	if c.Field("Count") != nil {
		at = 1
	}
	c.Fields = slices.Insert(c.Fields, at, flagField("DecorateWhenChildEnds", "Wait for the child",
		"Act only once the child has finished. Otherwise act on every tick, even while the child is running.", whenChildEnds))
	return &c
}

const endless = "const int -1"

func countField(initial string) *Field {
	return &Field{
		Name: "Count", Title: "Count", Help: "Read on entry. -1 means without end.",
		Default: initial, Forms: Constant | Variable, Need: NeedInteger, Required: true,
	}
}

var decoratorClasses = []*Class{
	decorator(Class{Name: "DecoratorNot", Title: "Not", Help: "Turns its child's success into failure, and failure into success."}, false),
	decorator(Class{Name: "DecoratorAlwaysSuccess", Title: "Always Succeed", Help: "Runs its child, and succeeds whatever the result."}, false),
	decorator(Class{Name: "DecoratorAlwaysFailure", Title: "Always Fail", Help: "Runs its child, and fails whatever the result."}, false),
	decorator(Class{Name: "DecoratorAlwaysRunning", Title: "Always Running", Help: "Runs its child again and again, and never finishes."}, false),
	decorator(Class{
		Name: "DecoratorLoop", Title: "Loop",
		Labels: []Label{{"Loop forever", is("Count", endless)}, {Text: "Loop {Count} times"}},
		Help:   "Runs its child a number of times, one pass a tick, and then succeeds. A failed pass counts like any other.",
		Fields: []*Field{
			countField(endless),
			flagField("DoneWithinFrame", "Within one tick", "Make all passes in one tick, and fail as soon as one fails.", false),
		},
	}, true),
	decorator(Class{
		Name: "DecoratorLoopUntil", Title: "Loop Until",
		Labels: []Label{{"Loop until success", isOn("Until")}, {Text: "Loop until failure"}},
		Help:   "Runs its child, one pass a tick, until it gives the awaited result, and returns that. Succeeds when the count runs out.",
		Fields: []*Field{countField(endless), flagField("Until", "Until success", "On: wait for a success. Off: wait for a failure.", true)},
	}, true),
	decorator(Class{
		Name: "DecoratorRepeat", Title: "Repeat", Labels: label("Repeat {Count} times"),
		Help:   "Runs its child a number of times within one tick. Fails as soon as the child does.",
		Fields: []*Field{countField("const int 1")},
	}, true),
	decorator(Class{
		Name: "DecoratorCountLimit", Title: "Count Limit",
		Labels: []Label{{"No limit", is("Count", endless)}, {Text: "At most {Count} times"}},
		Help:   "Lets its child be entered only so many times, and fails after that. A true restart condition refills the count.",
		Fields: []*Field{countField(endless)}, Connectors: []*Connector{customCondition("restart", 0)},
	}, true),
	decorator(Class{
		Name: "DecoratorSuccessUntil", Title: "Succeed Until", Labels: label("Succeed until run {Count}"),
		Help:   "Runs its child and succeeds, except on every Count-th run, when it fails.",
		Fields: []*Field{countField(endless)},
	}, true),
	decorator(Class{
		Name: "DecoratorFailureUntil", Title: "Fail Until", Labels: label("Fail until run {Count}"),
		Help:   "Runs its child and fails, except on every Count-th run, when it succeeds.",
		Fields: []*Field{countField(endless)},
	}, true),
	decorator(Class{
		Name: "DecoratorTime", Title: "For a Time", Labels: label("For {Time}"),
		Help: "Keeps running its child until the time is up, then succeeds.", Fields: []*Field{timeField()},
	}, false),
	decorator(Class{
		Name: "DecoratorFrames", Title: "For Frames", Labels: label("For {Frames} frames"),
		Help: "Keeps running its child for a number of frames, then succeeds.", Fields: []*Field{framesField("const int 100")},
	}, false),
	decorator(Class{
		Name: "DecoratorLog", Title: "Log", Labels: label("Log {Log}"),
		Help:   "Runs its child, writes a line to the log, and returns the child's result.",
		Fields: []*Field{{Name: "Log", Title: "Text", Kind: TextField}},
	}, false),
	decorator(Class{
		Name: "DecoratorWeight", Title: "Weight", Labels: label("Weight {Weight}"), Parent: "SelectorProbability",
		Help: "Gives one child of a Weighted Choice its share of the chance.",
		Fields: []*Field{
			{Name: "Weight", Title: "Weight", Default: "const int 1", Forms: Constant | Variable, Need: NeedInteger, Required: true},
		},
	}, false),
	decorator(Class{
		Name: "DecoratorIterator", Title: "Try Each", Labels: label("Try each {Opl} in {Opr}"),
		Help: "In a planned task, sets a variable to each item of a list in turn, and keeps the first for which its child can be planned.",
		Fields: []*Field{
			targetField("Variable"),
			{Name: "Opr", Title: "List", Forms: Variable | Call, Need: NeedVector, Like: "Opl", Required: true},
		},
	}, false),
}
