package meta

var (
	conditionNames = []string{"Condition", "True", "False", "And", "Or"}
	// Inside a custom condition, Sequence and Selector act as And and Or.
	expressionNames = []string{"Condition", "True", "False", "And", "Or", "DecoratorNot", "Sequence", "Selector"}
)

func children() *Connector { return &Connector{Name: Children, Min: 1, Many: true} }

func oneChild() *Connector { return &Connector{Name: Children, Min: 1} }

func customCondition(title string, least int) *Connector {
	return &Connector{Name: CustomCondition, Title: title, Min: least, Accepts: expressionNames}
}

func interruptible(children *Connector) []*Connector {
	return []*Connector{customCondition("interrupt", 0), children}
}

func randomGenerator() []*Field {
	return []*Field{{
		Name: "RandomGenerator", Title: "Random source", Forms: Call, Need: NeedFloat,
		Help: "A method that returns a float from 0 up to 1. Without one, the agent's own seeded stream is used.",
	}}
}

var compositeClasses = []*Class{
	{
		Name: "Sequence", Family: Composites, Title: "Sequence", Takes: nodeAttachments,
		Help:       "Runs its children in order until one fails. Succeeds when all have succeeded.",
		Fields:     abortFields(abortChoices),
		Connectors: interruptible(children()),
	},
	{
		Name: "Selector", Family: Composites, Title: "Selector", Takes: nodeAttachments,
		Help:       "Tries its children in order until one succeeds. While a child runs, earlier ones are not tried again.",
		Fields:     abortFields(abortChoices),
		Connectors: interruptible(children()),
	},
	{
		Name: "Parallel", Family: Composites, Title: "Parallel", Takes: nodeAttachments,
		Help: "Ticks all its children every tick, then decides by its policies. Failure is tested first.",
		Fields: append([]*Field{
			choiceField("ChildFinishPolicy", "Finished children", "What happens to a child that finishes while others still run.",
				Choice{"CHILDFINISH_LOOP", "Start again"}, Choice{"CHILDFINISH_ONCE", "Run once"}),
			choiceField("ExitPolicy", "On exit", "What happens to children that still run when the Parallel finishes.",
				Choice{"EXIT_ABORT_RUNNINGSIBLINGS", "Abort the rest"}, Choice{"EXIT_NONE", "Leave the rest"}),
			choiceField("FailurePolicy", "Fails when", "", Choice{"FAIL_ON_ONE", "One fails"}, Choice{"FAIL_ON_ALL", "All fail"}),
			choiceField("SuccessPolicy", "Succeeds when", "", Choice{"SUCCEED_ON_ALL", "All succeed"}, Choice{"SUCCEED_ON_ONE", "One succeeds"}),
		}, abortFields(abortChoices[:2])...),
		Connectors: []*Connector{children()},
	},
	{
		Name: "IfElse", Family: Composites, Title: "If / Else", Takes: nodeAttachments,
		Help:   "Runs its first child, then the second if that succeeded or the third if it failed.",
		Fields: abortFields(abortChoices),
		Connectors: []*Connector{
			{Name: "_condition", Title: "if", Min: 1}, {Name: "_if", Title: "then", Min: 1}, {Name: "_else", Title: "else", Min: 1},
		},
	},
	{
		Name: "SelectorLoop", Family: Composites, Title: "Monitoring Selector", Takes: nodeAttachments,
		Help: "Tests its branches' guards every tick and runs the first branch whose guard succeeds, aborting the one that ran before.",
		Fields: []*Field{
			flagField("ResetChildren", "Restart branch", "Abort and restart the running branch every tick, even if it stays the chosen one.", false),
		},
		Connectors: []*Connector{{Name: Children, Min: 1, Many: true, Wrapper: "WithPrecondition"}},
	},
	{
		Name: "WithPrecondition", Family: Composites, Title: "Branch", Parent: "SelectorLoop", Takes: behaviacAttachments,
		Help:       "One branch of a Monitoring Selector: a guard, and what to do while the guard succeeds.",
		Connectors: []*Connector{{Name: "Precondition", Title: "when", Min: 1}, {Name: "Action", Title: "do", Min: 1}},
	},
	{
		Name: "SequenceStochastic", Family: Composites, Title: "Random Sequence", Takes: nodeAttachments,
		Help:   "A Sequence that shuffles its children each time it is entered.",
		Fields: append(randomGenerator(), abortFields(abortChoices)...), Connectors: interruptible(children()),
	},
	{
		Name: "SelectorStochastic", Family: Composites, Title: "Random Selector", Takes: nodeAttachments,
		Help:   "A Selector that shuffles its children each time it is entered.",
		Fields: append(randomGenerator(), abortFields(abortChoices)...), Connectors: interruptible(children()),
	},
	{
		Name: "SelectorProbability", Family: Composites, Title: "Weighted Choice", Takes: nodeAttachments,
		Help:   "Picks one child at random, in proportion to its weight, and returns that child's result.",
		Fields: randomGenerator(), Connectors: interruptible(&Connector{Name: Children, Min: 1, Many: true, Wrapper: "DecoratorWeight"}),
	},
	{
		Name: "WaitforSignal", Family: Composites, Title: "Wait for Signal", Takes: nodeAttachments,
		Help:       "Runs until its condition is true. Then it runs its child, or succeeds if it has none.",
		Connectors: []*Connector{customCondition("signal", 1), {Name: Children}},
	},
}
