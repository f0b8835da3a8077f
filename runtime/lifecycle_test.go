package runtime_test

import (
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/runtime"
)

type Laborer struct {
	Stop   bool
	Choice int
	Total  int

	// panicsAt is the journal entry after which game code panics.
	panicsAt string
	journal
}

func (l *Laborer) step(format string, args ...any) {
	if l.note(format, args...); l.entries[len(l.entries)-1] == l.panicsAt {
		panic("ouch")
	}
}

// job succeeds on its Ticks-th tick, or never if that is 0. It is not ready if its ID is negative.
type job struct {
	ID, Ticks int
	done      int
}

func (j *job) Ready(*Laborer, runtime.Node) bool { return j.ID >= 0 }

func (j *job) Enter(l *Laborer, _ runtime.Node) {
	j.done = 0
	l.step("enter %d", j.ID)
}

func (j *job) Execute(l *Laborer, _ runtime.Node) runtime.Status {
	l.step("run %d", j.ID)
	if j.done++; j.done == j.Ticks {
		return runtime.Success
	}
	return runtime.Running
}

func (j *job) Exit(l *Laborer, _ runtime.Node, result runtime.Status, aborted bool) {
	if aborted {
		l.step("abort %d", j.ID)
	} else {
		l.step("%v %d", result, j.ID)
	}
}

func laborerBinding() runtime.Binding {
	return runtime.Bind[Laborer]("Laborer", runtime.Action[job, *Laborer]("Job"), runtime.Task[struct{}]("Bell"))
}

// workday is a Laborer that runs the tree "main".
type workday struct {
	*Laborer
	t     *testing.T
	world *runtime.World
	agent *runtime.Agent
}

func newWorkday(t *testing.T, outline string, nodes ...runtime.Binding) workday {
	t.Helper()
	s := workday{Laborer: &Laborer{}, t: t, world: boundWorld(t, "", outline+"\ntree idle Laborer\n  Noop", append(nodes, laborerBinding())...)}
	s.agent = spawnMain(t, s.world, s.Laborer)
	return s
}

// ticks makes one tick for each journal that it is given.
func (s workday) ticks(journals ...string) {
	s.t.Helper()
	for _, want := range journals {
		_, err := s.agent.Tick()
		s.did(err, want)
	}
}

func (s workday) did(err error, want string) {
	s.t.Helper()
	if got := s.take(); got != want || err != nil {
		s.t.Errorf("got %q and the error %v, want %q", got, err, want)
	}
}

func TestALifeCycleRunsInOrderWithStatePerAgentAndNode(t *testing.T) {
	s := newWorkday(t, `
	tree main Laborer
	  Selector
	    Job(-1,1)
	    Parallel; ChildFinishPolicy=CHILDFINISH_LOOP
	      Job(1,2)
	      Job(2,3)`)
	s.ticks("enter 1, run 1, enter 2, run 2")
	other := s
	other.Laborer = &Laborer{}
	other.agent = spawnMain(t, s.world, other.Laborer)
	other.ticks("enter 1, run 1, enter 2, run 2")
	s.ticks("run 1, success 1, run 2", "enter 1, run 1, run 2, success 2")
}

func TestAnInterruptedActionExitsAsAbortedBeforeTheTickEnds(t *testing.T) {
	s := newWorkday(t, `
	tree main Laborer
	  SelectorLoop
	    WithPrecondition
	      Condition; Opl=bool Stop; Opr=const bool true
	      Job(1,1)
	    WithPrecondition
	      True
	      ReferencedBehavior; ReferenceBehavior=const string "sub"
	tree sub Laborer
	  Job(2,0)`)
	s.ticks("enter 2, run 2", "run 2")
	s.Stop = true
	s.ticks("abort 2, enter 1, run 1, success 1")
	s.did(s.agent.Despawn(), "")
}

// abandoning is a node that finishes above a running Job(1,0).
const abandoning = `
	  Parallel; SuccessPolicy=SUCCEED_ON_ONE; ExitPolicy=EXIT_NONE; ChildFinishPolicy=CHILDFINISH_LOOP
	    Job(1,0)
	    LogMessage("done")!`

func indented(outline string) string { return strings.ReplaceAll(outline, "\n\t", "\n\t  ") }

func TestEveryWayOfStoppingGivesOneExitWhereverTheActionIs(t *testing.T) {
	const callsSub = "\n  ReferencedBehavior; ReferenceBehavior=const string \"sub\"\ntree sub Laborer"
	places := map[string]string{
		"running":                "\n  Job(1,0)",
		"abandoned":              abandoning,
		"in a subtree":           callsSub + "\n  Job(1,0)",
		"abandoned in a subtree": callsSub + abandoning,
		"in a state":             "\n  FSM; initialid=1\n    State; Method=Job(1,0)",
		"in a subtree state":     "\n  FSM; initialid=1" + strings.Replace(callsSub, "\n", "\n  ", 1) + abandoning,
		"in a plan":              "\n  Task; IsHTN=true\n    Method\n      Job(1,0)",
		"in a planned subtree":   "\n  Task; IsHTN=true" + strings.Replace(callsSub, "\n", "\n  ", 1) + "\n  Task; IsHTN=true\n    Job(1,0)",
	}
	stops := map[string]func(*runtime.Agent) error{
		"reset":   (*runtime.Agent).Reset,
		"despawn": (*runtime.Agent).Despawn,
		"switch":  func(a *runtime.Agent) error { return a.SetTree("idle") },
		"reset while suspended": func(a *runtime.Agent) error {
			noError(t, a.PushTree("idle"))
			return a.Reset()
		},
	}
	for place, outline := range places {
		for way, stop := range stops {
			t.Run(place+", "+way, func(t *testing.T) {
				s := newWorkday(t, "tree main Laborer"+outline)
				s.ticks("enter 1, run 1")
				s.did(stop(s.agent), "abort 1")
				s.did(s.agent.Despawn(), "")
			})
		}
		for _, moment := range []string{"enter 1", "run 1"} {
			t.Run(place+", panic at "+moment, func(t *testing.T) {
				s := newWorkday(t, "tree main Laborer"+outline)
				s.panicsAt = moment
				_, err := s.agent.Tick()
				wantError(t, err, "ouch")
				s.did(nil, strings.TrimSuffix("enter 1, "+moment, ", enter 1")+", abort 1")
				s.panicsAt = ""
				s.ticks("enter 1, run 1")
			})
		}
	}
}

func TestAnAbandonedActionGoesOnUnlessExitsAreTidy(t *testing.T) {
	newWorkday(t, "tree main Laborer"+abandoning).ticks("enter 1, run 1", "run 1")
	newWorkday(t, "tree main Laborer; TidyExits=true"+abandoning).ticks("enter 1, run 1, abort 1", "enter 1, run 1, abort 1")
	// A subtree starts afresh, and a plan is made anew.
	newWorkday(t, inSequence("Laborer", `ReferencedBehavior; ReferenceBehavior=const string "sub"`)+"tree sub Laborer"+abandoning).
		ticks("enter 1, run 1", "abort 1, enter 1, run 1")
	newWorkday(t, "tree main Laborer\n  Task; IsHTN=true"+indented(abandoning)).ticks("enter 1, run 1, abort 1", "enter 1, run 1, abort 1")
}

func TestAStatesActionLastsUntilATransition(t *testing.T) {
	s := newWorkday(t, `
	tree main Laborer
	  FSM; initialid=1
	    State; Method=Job(1,1)
	      @Transition; Opl=bool Stop; Operator=Equal; Opr2=const bool true; TargetFSMNodeId=3
	    State; Method=Job(2,0); IsEndState=true`)
	s.ticks("enter 1, run 1", "run 1")
	s.Stop = true
	s.ticks("run 1, success 1, enter 2, run 2, success 2")
}

func TestAnEventAbortsOrSuspendsAnAction(t *testing.T) {
	for mode, want := range map[string][]string{
		"Transfer": {"abort 1, enter 2, run 2", "run 2, success 2", ""},
		"Return":   {"enter 2, run 2", "run 2, success 2, run 1", "abort 1"},
	} {
		s := newWorkday(t, `
	tree main Laborer
	  Job(1,0)
	    @Event; Task=Bell(); ReferenceFilename=bell; TriggerMode=`+mode+`
	tree bell Laborer
	  Job(2,2)`)
		s.ticks("enter 1, run 1")
		s.did(s.agent.Fire("Bell"), want[0])
		s.ticks(want[1])
		s.did(s.agent.Despawn(), want[2])
	}
}

func TestAPanicInOneExitCostsNoOtherItsExit(t *testing.T) {
	s := newWorkday(t, "tree main Laborer\n  Parallel\n    Job(1,0)\n    Job(2,0)")
	s.ticks("enter 1, run 1, enter 2, run 2")
	s.panicsAt = "abort 1"
	wantError(t, s.agent.Despawn(), "agent Laborer#1, tree main, Action #1: game code panicked: ouch")
	s.did(s.agent.Despawn(), "abort 1, abort 2")
}

func TestEndlessRecursionExitsEveryActionThatItEntered(t *testing.T) {
	s := newWorkday(t, `
	tree main Laborer
	  Parallel
	    Job(1,0)
	    ReferencedBehavior; ReferenceBehavior=const string "main"`)
	_, err := s.agent.Tick()
	wantError(t, err, "the recursion does not end")
	journal := s.take()
	wantSame(t, strings.Count(journal, "abort"), strings.Count(journal, "enter"))
	wantSame(t, strings.Count(err.Error(), "\n"), 0)
}
