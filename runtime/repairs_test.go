package runtime_test

import "testing"

// Each test here is of a bug in behaviac that this runtime does not have.

func TestEndWorksAfterTheFirstTickAndExitsWhatRuns(t *testing.T) {
	newRig(t, `
	tree main Probe
	  Parallel
	    @Effector; Opl=Note(3); Phase=Failure
	    ReferencedBehavior; ReferenceBehavior=const string "sub"
	    Sequence
	      Act(1)
	      End; EndStatus=const behaviac::EBTStatus BT_FAILURE
	      Noop
	        @Effector; Opl=Note(9); Phase=Both
	tree sub Probe
	  Act(2)
	    @Effector; Opl=Note(2); Phase=Failure
	`, answers{"Act(1)": "R S R"}).ticks(
		"Act(2) Act(1) => running",
		"Act(2) Act(1) Note(2) Note(3) => failure",
		"Act(2) Act(1) => running")
}

func TestEndInAFirstTickLetsTheNextRunStartFromTheTop(t *testing.T) {
	newRig(t, `
	tree main Probe
	  Sequence
	    Note(1)!
	    End
	`, nil).ticks("Note(1) => success", "Note(1) => success")
}

func TestSubtreeArgumentsAreBoundOnEveryEntry(t *testing.T) {
	newRig(t, `
	tree main Probe
	  Sequence
	    Compute; Opl=int i0; Opr1=int i0; Opr2=const int 1
	    ReferencedBehavior; ReferenceBehavior=const string "sub"; Task=JobInt(int i0)
	tree sub Probe
	  local _$local_task_param_$_0 int 0
	  Task; Prototype=JobInt(0)
	    Note(int _$local_task_param_$_0)!
	`, nil).ticks("Note(1) => success", "Note(2) => success")
}

func TestASubtreeKeepsItsArgumentWhenTheVariableChanges(t *testing.T) {
	r := newRig(t, `
	tree main Probe
	  ReferencedBehavior; ReferenceBehavior=const string "sub"; Task=JobInt(int i0)
	tree sub Probe
	  local _$local_task_param_$_0 int 0
	  Task; Prototype=JobInt(0)
	    Act(int _$local_task_param_$_0)
	`, answers{"Act(4)": "R S"})
	noError(t, r.agent.Set("i0", 4))
	r.ticks("Act(4) => running")
	noError(t, r.agent.Set("i0", 5))
	r.ticks("Act(4) => success", "Act(5) => running")
}

func TestIfElseBelowASelectorLoopGoesOnWithItsBranch(t *testing.T) {
	newRig(t, `
	tree main Probe
	  SelectorLoop
	    WithPrecondition
	      True
	      IfElse
	        Note(1)!
	        Act(1)
	        Noop
	`, answers{"Act(1)": "R S"}).ticks("Note(1) Act(1) => running", "Act(1) => success")
}

func TestARunningSubtreeDoesNotHideItsCallersLocals(t *testing.T) {
	newRig(t, `
	tree main Probe
	  local n int 1
	  Parallel
	    ReferencedBehavior; ReferenceBehavior=const string "sub"
	    Note(int n)!
	tree sub Probe
	  local n int 2
	  Act(int n)
	`, nil).ticks("Act(2) Note(1) => running")
}

func TestAnItemOfALocalVectorCanBeWritten(t *testing.T) {
	r := newRig(t, `
	tree main Probe
	  local v vector<int> 2:1|2
	  Assignment; Opl=int v[1]; Opr=const int 7
	`, nil)
	r.ticks("=> success")
	r.has("v", "2:1|7")
}

func TestCountsUseTheWholeInt(t *testing.T) {
	r := newRig(t, `
	tree main Probe
	  DecoratorRepeat; Count=const int 70000
	    Compute; Opl=int i0; Opr1=int i0; Opr2=const int 1
	`, nil)
	r.ticks("=> success")
	r.has("i0", "70000")

	endless := newRig(t, "tree main Probe\n  DecoratorLoop; Count=const int -1\n    Noop", nil)
	for range 70000 {
		if status, _ := endless.agent.Tick(); status.String() != "running" {
			t.Fatal("an endless loop ended with", status)
		}
	}
	wantError(t, loadError(t, "tree main Probe\n  DecoratorRepeat; Count=const int -1\n    Noop"), "cannot be endless")
	wantError(t, loadError(t, "tree main Probe\n  DecoratorLoop; Count=const int -2\n    Noop"), "-2 is negative")
	newRig(t, "tree main Probe\n  DecoratorLoop; Count=int i3\n    Noop", nil).ticks(
		"=> failure: agent Probe#1, tree main, DecoratorLoop #0: the count -3 is negative; only -1, for without end, can be")
}

func TestAbortingASubtreeExitsItsNodes(t *testing.T) {
	newRig(t, `
	tree main Probe
	  Parallel; ExitPolicy=EXIT_ABORT_RUNNINGSIBLINGS
	    ReferencedBehavior; ReferenceBehavior=const string "sub"
	      @Effector; Opl=Note(2); Phase=Failure
	    False
	tree sub Probe
	  Act(1)
	    @Effector; Opl=Note(1); Phase=Failure
	`, nil).ticks("Act(1) Note(1) Note(2) => failure")
}

func TestAnAnchorThatFailsItsCheckStartsNothing(t *testing.T) {
	newRig(t, `
	tree main Probe
	  DecoratorAlwaysRunning
	    Selector
	      @Precondition; Operator=Equal; Opl=Cond(1); Opr2=const bool true; Phase=Update
	      Act(1)
	        @Effector; Opl=Note(1); Phase=Failure
	      Act(2)
	`, answers{"Cond(1)": "true false"}).ticks("Cond(1) Act(1) => running", "Cond(1) Cond(1) Note(1) => running")
}

func TestEventsReachEveryLiveNode(t *testing.T) {
	const handler = `
	tree handler Probe
	  Task; Prototype=OnPing()
	    Act(9)`
	const event = "@Event; ReferenceFilename=handler; Task=OnPing()"
	for name, outline := range map[string]string{
		"below a driver": "tree main Probe\n  Parallel\n    Act(1)\n      " + event,
		"on a reference": "tree main Probe\n  ReferencedBehavior; ReferenceBehavior=string s0\n    " + event + "\ntree idle Probe\n  Act(1)",
		"in a later state": "tree main Probe\n  FSM; initialid=1\n    State\n      @AlwaysTransition; TargetFSMNodeId=3\n" +
			"    State; Method=Act(1)\n      " + event,
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, outline+handler, nil)
			r.ticks("Act(1) => running")
			r.did(r.agent.Fire("OnPing"), "Act(9)")
		})
	}
}

func TestSuspendedTreesKeepTheirPlaceAndAllResumeInOneTick(t *testing.T) {
	r := newRig(t, `
	tree main Probe
	  Sequence
	    Note(1)!
	    Act(1)
	tree errand Probe
	  Sequence
	    Note(2)!
	    Act(2)
	`, answers{"Act(2)": "R R S"})
	r.ticks("Note(1) Act(1) => running")
	for range 2 {
		r.did(r.agent.PushTree("errand"), "")
		r.ticks("Note(2) Act(2) => running")
	}
	r.ticks("Act(2) Act(2) Act(1) => running")
}

func TestStringsAreOrderedAndVectorsAreNot(t *testing.T) {
	newRig(t, `
	tree main Probe
	  Sequence
	    Condition; Operator=Less; Opl=string s0; Opr=const string "run (fast)"
	    DecoratorNot
	      Condition; Operator=Greater; Opl=string s0; Opr=const string "run"
	`, nil).ticks("=> success")
	wantError(t, loadError(t, "tree main Probe\n  Condition; Operator=Less; Opl=vector<int> list; Opr=vector<int> bag"), "cannot be compared with Less")
}

func TestTrueIsTrueInACustomCondition(t *testing.T) {
	newRig(t, "tree main Probe\n  WaitforSignal\n    ?True", nil).ticks("=> success")
}

func TestALoopWithinATickTakesItsChildsFinalResult(t *testing.T) {
	for _, loop := range []string{"DecoratorRepeat", "DecoratorLoop; DoneWithinFrame=true"} {
		outline := "tree main Probe\n  " + loop + "; Count=const int 2; DecorateWhenChildEnds=true\n    "
		newRig(t, outline+"Act(1)", answers{"Act(1)": "R S R S R F"}).ticks(
			"Act(1) Act(1) Act(1) Act(1) => success", "Act(1) Act(1) => failure")
		_, err := newRig(t, outline+"Wait", nil).agent.Tick()
		wantError(t, err, "tree main, Decorator", "#0: the tick does not end")
	}
}

func TestAMachineForgetsOldTargetsAndWaitsForItsEndState(t *testing.T) {
	newRig(t, `
	tree main Probe
	  FSM; initialid=1
	    State; Method=Note(1)
	      @Precondition; Operator=Equal; Opl=Cond(1); Opr2=const bool true
	      @AlwaysTransition; TargetFSMNodeId=4
	    WaitState; IsEndState=true; Time=const float 100
	`, answers{"Cond(1)": "true false"}).ticks("Cond(1) Note(1) => running", "=> success", "Cond(1) => running")
}

func TestPlanningKeepsASubtasksEffectsAndDropsAFailedAlternatives(t *testing.T) {
	r := newRig(t, `
	tree main Probe
	  Task; Prototype=Job(); IsHTN=true
	    Method
	      Sequence
	        Note(1)!
	          @Effector; Operator=Assign; Opl=int i1; Opr2=const int 50
	        False
	    Method
	      Sequence
	        ReferencedBehavior; ReferenceBehavior=const string "sub"
	        ReferencedBehavior; ReferenceBehavior=const string "sub"
	        Note(int i1)!
	          @Precondition; Operator=Equal; Opl=int i1; Opr2=const int 3
	tree sub Probe
	  Task; Prototype=Job(); IsHTN=true
	    Method
	      Note(2)!
	        @Effector; Operator=Add; Opl=int i1; Opr1=int i1; Opr2=const int 1
	`, nil)
	r.ticks("Note(2) Note(2) Note(3) => success", "=> failure")
	r.has("i1", "3")
}

func TestWhatCrashesBehaviacFailsOnlyItsNode(t *testing.T) {
	for node, cause := range map[string]string{
		"Compute; Operator=Div; Opl=int i0; Opr1=int i1; Opr2=int i0":         "Compute #1: division by zero",
		"Compute; Operator=Div; Opl=uint u0; Opr1=uint u0; Opr2=const uint 0": "Compute #1: division by zero",
		"Note(int list[3])!": "Action #1: list has 3 items, so it has no item 3",
		"Assignment; Opl=int list[int i3]; Opr=const int 1":   "Assignment #1: list has 3 items, so it has no item -3",
		"ReferencedBehavior; ReferenceBehavior=string s0":     `ReferencedBehavior #1: there is no tree named "idle"`,
		"End; EndStatus=const behaviac::EBTStatus BT_INVALID": "End #1: the status is neither",
	} {
		r := newRig(t, "tree main Probe\n  Selector\n    "+node+"\n    Note(7)!", nil)
		_, err := r.agent.Tick()
		if wantError(t, err, "agent Probe#1, tree main, "+cause); r.taken() != "Note(7)" {
			t.Errorf("%s: the selector did not go on", node)
		}
	}
}

func TestWhatCrashesBehaviacButIsSoundWorks(t *testing.T) {
	r := newRig(t, `
	tree main Probe
	  local small sbyte 127
	  local huge ullong 18446744073709551615
	  Sequence
	    Compute; Opl=sbyte small; Opr1=sbyte small; Opr2=const sbyte 1
	    Compute; Operator=Div; Opl=ullong huge; Opr1=ullong huge; Opr2=const ullong 5
	    VectorAdd(vector<int> bag,4)!
	    SelectorProbability; RandomGenerator=Real(1)
	      DecoratorWeight
	        Note(1)!
	      DecoratorWeight
	        Note(2)!
	`, answers{"Real(1)": "1"})
	r.ticks("Real(1) Note(2) => success")
	r.has("small", "-128")
	r.has("huge", "3689348814741910323")
	r.has("bag", "1:4")
}

func TestAnInvalidStatusIsAFailure(t *testing.T) {
	newRig(t, "tree main Probe\n  Selector\n    Act(1)\n    Noop", answers{"Act(1)": "BT_INVALID"}).ticks(
		"Act(1) => success: agent Probe#1, tree main, Action #1: the status is neither success, failure nor running")
}
