package runtime_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
)

const errands = `
	tree main Probe
	  Act(1)
	    @Effector; Opl=Note(1); Phase=Failure
	    @Event; ReferenceFilename=hit; Task=OnHit(0); TriggerMode=Return
	tree hit Probe
	  local _$local_task_param_$_0 int 0
	  Task; Prototype=OnHit(0)
	    Act(int _$local_task_param_$_0)
	      @Effector; Opl=Note(2); Phase=Failure
	tree other Probe
	  Act(3)`

func TestLoadListsEveryProblemOfEveryTreeItNames(t *testing.T) {
	err := loadError(t, `
	tree main Probe
	  Sequence
	    Fly()!
	    Assignment; Opl=int i0; Opr=float f0
	    DecoratorEveryN
	    Parallel; ExitPolicy=EXIT_SOON
	      Noop
	    ReferencedBehavior; ReferenceBehavior=const string "gone"
	    ReferencedBehavior; ReferenceBehavior=const string "sub"; Task=JobInt(1)
	    IfElse
	      True
	tree sub Probe
	  local _$local_task_param_$_0 string a
	  Note(1,2)!`)
	wantError(t, err,
		"main: error: Action #1, Method: Probe has no method Fly",
		"Assignment #2, Opr: the type int is needed, but f0 has the type float",
		"DecoratorEveryN #3: this runtime does not know the class",
		`Parallel #4, ExitPolicy: "EXIT_SOON" is not a value`,
		`ReferencedBehavior #6, ReferenceBehavior: there is no tree named "gone"`,
		"#7, Task: the task of sub takes the type string where it is given int",
		"IfElse #8: it cannot run with this number of children: 1",
		"sub: error: Action #0, Method: Note takes 1 arguments, but is given 2")
	if list := (diag.List{}); !errors.As(err, &list) || len(list) != 8 {
		t.Errorf("got %d problems, want 8", len(list))
	}
	wantError(t, loadError(t, "tree main Ghost\n  Noop"), `the agent type "Ghost"`)
}

func TestSwitchingResettingAndDespawningAbortWhatRuns(t *testing.T) {
	r := newRig(t, errands, nil)
	r.ticks("Act(1) => running")
	r.did(r.agent.Fire("OnHit", 5), "Act(5)")
	r.did(r.agent.Reset(), "Note(2) Note(1)")
	r.ticks("Act(1) => running")
	r.did(r.agent.SetTree("other"), "Note(1)")
	r.ticks("Act(3) => running")
	r.did(r.agent.SetTree("main"), "")
	r.ticks("Act(1) => running")
	r.did(r.agent.Despawn(), "Note(1)")
	r.ticks("=> failure: agent Probe#1: it has been despawned")
	r.did(r.world.Tick(), "")
}

func TestRequestsFromInsideATickWaitForItsEnd(t *testing.T) {
	r := newRig(t, errands, nil)
	r.during = func(call string) {
		if call == "Act(1)" {
			_, err := r.agent.Tick()
			wantError(t, err, "inside its own tick")
			if err := errors.Join(r.agent.Fire("OnHit", 7), r.agent.SetTree("other")); err != nil || r.agent.Tree() != "main" {
				t.Errorf("got %v, in the tree %s", err, r.agent.Tree())
			}
		}
	}
	r.ticks("Act(1) Act(7) Note(2) => running", "Act(3) => running")
}

func TestMisuseIsAnError(t *testing.T) {
	r := newRig(t, errands, nil)
	wantError(t, r.agent.Fire("Act", 1), "no task or event Act")
	wantError(t, r.agent.Fire("OnHit"), "takes 1 arguments")
	wantError(t, r.agent.Fire("OnHit", "hard"), "argument damage of OnHit")
	wantError(t, r.agent.Set("i0", int64(1)<<40), "out of range")
	wantError(t, r.agent.Set("i9", 1), "no variable i9")
	wantError(t, r.agent.SetTree("gone"), `no tree named "gone"`)
	_, err := r.world.Spawn(struct{}{}, "main")
	wantError(t, err, "struct {} cannot be spawned")
}

func TestAPanicNamesItsNodeAndTheTreeStartsOver(t *testing.T) {
	r := newRig(t, `
	tree main Probe
	  Sequence
	    @Effector; Opl=Note(9); Phase=Failure
	    Act(1)
	    ReferencedBehavior; ReferenceBehavior=const string "sub"
	tree sub Probe
	  Sequence
	    Noop
	    Note(2)!`, answers{"Act(1)": "R S R"})
	r.during = func(call string) {
		if call == "Note(2)" {
			panic("boom")
		}
	}
	r.ticks("Act(1) => running")
	status, err := r.agent.Tick()
	var thrown *runtime.Panic
	if !errors.As(err, &thrown) || thrown.Value != "boom" || !strings.Contains(string(thrown.Stack), "agent_test.go") || status != runtime.Failure {
		t.Errorf("got %v, %v", status, err)
	}
	wantError(t, err, "agent Probe#1, tree sub, Action #2: game code panicked: boom")
	r.did(nil, "Act(1) Note(2) Note(9)")
	r.ticks("Act(1) => running")
}

func TestATickThatWouldNeverEndIsAnError(t *testing.T) {
	const again = `ReferencedBehavior; ReferenceBehavior=const string "main"`
	for outline, cause := range map[string]string{
		"  " + again: "ReferencedBehavior #0: subtrees are nested more than 500 deep",
		"  FSM; initialid=1\n    State\n      @AlwaysTransition; TargetFSMNodeId=1":                      "State #1: the tick does not end",
		"  DecoratorRepeat; Count=const int 9999\n    DecoratorRepeat; Count=const int 9999\n      Noop": "the tick does not end",
	} {
		r := newRig(t, "tree main Probe\n"+outline, nil)
		for range 2 {
			_, err := r.agent.Tick()
			wantError(t, err, "tree main", cause)
		}
	}
}

func TestRunningListsThePathThroughSubtrees(t *testing.T) {
	r := newRig(t, `
	tree main Probe
	  Selector
	    False
	    Sequence
	      ReferencedBehavior; ReferenceBehavior=const string "sub"
	tree sub Probe
	  Act(1)`, nil)
	r.ticks("Act(1) => running")
	var path []string
	for _, place := range r.agent.Running() {
		path = append(path, place.Tree+"/"+place.Class)
	}
	if got, want := strings.Join(path, " "), "sub/Action sub/Behavior main/ReferencedBehavior main/Sequence main/Selector main/Behavior"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
