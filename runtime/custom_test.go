package runtime_test

import (
	"strings"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
)

// tally is both an action and a condition.
type tally struct {
	Amount int `default:"1"`
	Sum    int `espalier:",ref"`
	Before int `espalier:",out"`
}

func (n *tally) Execute(*Laborer, runtime.Node) runtime.Status {
	n.Before, n.Sum = n.Sum, n.Sum+n.Amount
	return runtime.Success
}

func (n *tally) Test(*Laborer, runtime.Node) bool { return n.Sum >= n.Amount }

type stopped struct{}

func (*stopped) Test(l *Laborer, node runtime.Node) bool { return l.Stop && node.Children() == 0 }

// deadline fails when its child has run for too long. It fits any agent.
type deadline struct {
	Millis int
	end    time.Duration
}

func (d *deadline) Enter(_ any, node runtime.Node) {
	d.end = node.Now() + time.Duration(d.Millis)*time.Millisecond
}

func (d *deadline) Execute(_ any, node runtime.Node) runtime.Status {
	if node.Now() >= d.end {
		return runtime.Failure
	}
	return node.Tick(0)
}

// backwards is a sequence from its last child to its first.
type backwards struct{ left int }

func (b *backwards) Enter(_ any, node runtime.Node) { b.left = node.Children() }

func (b *backwards) Execute(_ any, node runtime.Node) runtime.Status {
	for ; b.left > 0; b.left-- {
		if result := node.Tick(b.left - 1); result != runtime.Success {
			return result
		}
	}
	return runtime.Success
}

type whim struct{}

func (*whim) Choose(l *Laborer, _ runtime.Node) int { return l.Choice }

func laborerNodes() []runtime.Binding {
	return []runtime.Binding{
		runtime.ActionNode[tally, *Laborer]("Tally", runtime.Describe("", runtime.About{Title: "Add up", Description: "Adds."})),
		runtime.ConditionNode[tally, *Laborer]("Reached", runtime.Hide("Before"), runtime.Describe("Sum", runtime.About{Name: "Total"})),
		runtime.ActionNode[job, *Laborer]("Work"),
		runtime.ConditionNode[stopped, *Laborer]("Stopped"),
		runtime.DecoratorNode[deadline, any]("Deadline"),
		runtime.CompositeNode[backwards, any]("Backwards"),
		runtime.SelectorNode[whim, *Laborer]("Whim"),
	}
}

func TestACustomNodeTakesAndWritesItsParameters(t *testing.T) {
	s := newWorkday(t, inSequence("Laborer",
		"Custom.Tally; Arg.Amount=const int 5; Arg.Sum=int Total; Arg.Before=int Choice",
		"Custom.Tally; Arg.Sum=int Total; Arg.Before=int Choice",
		"Custom.Reached; Arg.Amount=const int 12; Arg.Total=int Total"), laborerNodes()...)
	wantTick(t, s.agent, runtime.Failure)
	wantSame(t, []int{s.Total, s.Choice}, []int{6, 5})
	wantTick(t, s.agent, runtime.Success)
	wantNoAllocation(t, s.agent, runtime.Success)
}

func TestACustomConditionFitsWhereTheBuiltInOneDoes(t *testing.T) {
	s := newWorkday(t, `
	tree main Laborer; TidyExits=true
	  Selector
	    And
	      True
	      Custom.Stopped
	    Selector
	      ?Custom.Stopped
	      Custom.Work; Arg.ID=const int 1; Arg.Ticks=const int 2
	        @Effector; Opl=bool Stop; Operator=Assign; Opr2=const bool true; Phase=Both`, laborerNodes()...)
	s.ticks("enter 1, run 1", "run 1, success 1", "")

	s = newWorkday(t, `
	tree main Laborer
	  Selector
	    ?Custom.Stopped
	    Job(1,1)`, laborerNodes()...)
	s.ticks("enter 1, run 1, success 1")
	s.Stop = true
	s.ticks("")
}

func TestACustomDecoratorThatFinishesAbortsItsChild(t *testing.T) {
	s := newWorkday(t, `
	tree main Laborer
	  Custom.Deadline; Arg.Millis=const int 100
	    Sequence
	      Job(1,1)
	      Job(2,0)`, laborerNodes()...)
	s.ticks("enter 1, run 1, success 1, enter 2, run 2", "run 2")
	s.world.Advance(100 * time.Millisecond)
	s.ticks("abort 2", "enter 1, run 1, success 1, enter 2, run 2")
}

const customComposites = `
	tree main Laborer
	  Custom.Backwards
	    Custom.Whim
	      Job(1,0)
	      Custom.Deadline; Arg.Millis=const int 100
	        Custom.Work; Arg.ID=const int 2; Arg.Ticks=const int 2
	    Job(3,2)`

func TestCustomCompositesAndSelectors(t *testing.T) {
	s := newWorkday(t, customComposites, laborerNodes()...)
	s.ticks("enter 3, run 3", "run 3, success 3, enter 1, run 1", "run 1")
	s.Choice = 1
	s.ticks("abort 1, enter 2, run 2", "run 2, success 2", "enter 3, run 3", "run 3, success 3, enter 2, run 2")
	s.Choice = -1
	wantTick(t, s.agent, runtime.Failure)
	s.did(nil, "abort 2")

	s.Choice = 2
	s.ticks("enter 3, run 3")
	_, err := s.agent.Tick()
	wantError(t, err, "Custom.Whim #1: the node has 2 children, and game code asked for child 2")
}

func TestCustomNodesRunOnStubs(t *testing.T) {
	m := declaredMeta(t, "", append(laborerNodes(), laborerBinding())...)
	var calls journal
	answers := map[string][]meta.Value{
		"Whim": {meta.IntValue(meta.Int, 0), meta.IntValue(meta.Int, 1)}, "Job": {meta.IntValue(meta.Status, int64(runtime.Running))},
		"Stopped": {meta.BoolValue(true)},
	}
	world := libraryOf(t, m, strings.Replace(customComposites, "Job(3,2)", "Custom.Stopped", 1)).NewWorld(runtime.Options{
		Stub: func(call runtime.Call) (answer meta.Value, _ error) {
			calls.note("%v", call)
			if left := answers[call.Method.Name]; len(left) > 0 {
				answer, answers[call.Method.Name] = left[0], left[1:]
			}
			return answer, nil
		},
	})
	agent, err := world.SpawnStub("", "main")
	noError(t, err)
	wantTick(t, agent, runtime.Running)
	wantTick(t, agent, runtime.Success)
	wantTick(t, agent, runtime.Failure)
	wantSame(t, calls.take(), "Whim(), Job(1,0), Whim(), Work(2,2), Stopped(), Whim(), Job(1,0), Stopped()")
}

type Foreman struct {
	Whistle int
	Laborer
}

func TestASubtypeHasItsBasesActionsAndNodes(t *testing.T) {
	f := &Foreman{}
	world := boundWorld(t, "", inSequence("Foreman", "Job(1,1)", "Custom.Stopped"),
		append(laborerNodes(), runtime.Bind[Foreman]("Foreman"), laborerBinding())...)
	f.Stop = true
	wantTick(t, spawnMain(t, world, f), runtime.Success)
	wantSame(t, f.take(), "enter 1, run 1, success 1")
}

func TestALifeCycleNeedsANodeOfItsOwn(t *testing.T) {
	world := boundWorld(t, "", inSequence("Laborer", "Noop", "  @Effector; Opl=Job(1,1)", "Custom.Tally; Arg.Sum=const int 1"),
		append(laborerNodes(), laborerBinding())...)
	_, err := world.Spawn(&Laborer{}, "main")
	wantError(t, err, "Job has a life cycle, so only its own agent's Action or State can call it", "Arg.Sum: it is not set", "Arg.Before: it is not set")
}
