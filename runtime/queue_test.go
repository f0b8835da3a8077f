package runtime_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
)

// kennel has a porter with no tree of his own, who hauls on command.
type kennel struct {
	*depot
	world *runtime.World
	p     *porter
	agent *runtime.Agent
	queue runtime.Queue
}

func newKennel(t *testing.T) *kennel {
	k := &kennel{p: &porter{}, depot: newDepot(t, `
		tree rounds Porter; TidyExits=true
		  local `+meta.TaskParam(0)+` int 0
		  Sequence
		    Report(int `+meta.TaskParam(0)+`)!
		    Haul(2)`)}
	k.world = k.library.NewWorld(runtime.Options{})
	var err error
	k.agent, err = k.world.Spawn(k.p, "")
	k.must(err)
	k.queue = k.agent.Queue()
	return k
}

func (k *kennel) push(want runtime.Pushed, name string, priority, argument int) {
	k.t.Helper()
	if got, err := k.queue.Push(name, priority, argument); got != want || err != nil {
		k.t.Fatalf("pushing %s(%d) gave %s (%v), want %s", name, argument, got, err, want)
	}
}

func listed(queue runtime.Queue) string {
	var words []string
	for _, c := range queue.Commands() {
		args := make([]string, len(c.Args))
		for i, arg := range c.Args {
			args[i] = arg.Bare()
		}
		words = append(words, fmt.Sprintf("%s(%s)%s", c.Name, strings.Join(args, ","), map[bool]string{true: "*"}[c.Begun]))
	}
	return strings.Join(words, " ")
}

func (k *kennel) holds(want string) {
	k.t.Helper()
	if got := listed(k.queue); got != want {
		k.t.Errorf("the queue is %q, want %q", got, want)
	}
}

func (k *kennel) does(want ...string) {
	k.t.Helper()
	k.frames(k.world, k.p, want...)
}

func TestCommandsRunOneAfterAnother(t *testing.T) {
	k := newKennel(t)
	k.push(runtime.Queued, "Haul", 0, 2)
	k.push(runtime.Queued, "rounds", 0, 7)
	k.does("enter 2, step 1")
	k.holds("Haul(2)* rounds(7)")
	k.does(hauled, "report 7, enter 2, step 1")
	k.push(runtime.Queued, "Report", 0, 1)
	k.does(hauled, "report 1", "")
	k.holds("")
}

func TestADuplicateCommandIsDropped(t *testing.T) {
	k := newKennel(t)
	k.push(runtime.Queued, "Haul", 0, 5)
	k.does("enter 5, step 1")
	k.push(runtime.Duplicate, "Haul", 9, 5)
	k.push(runtime.Queued, "Haul", 0, 6)
	k.push(runtime.Duplicate, "Haul", 0, 6)
	k.does("step 2")
}

func TestALowerPriorityCannotDisplaceAHigher(t *testing.T) {
	k := newKennel(t)
	k.push(runtime.Queued, "Haul", 5, 9)
	k.does("enter 9, step 1")
	k.push(runtime.Queued, "Report", 3, 1)
	k.push(runtime.NoRoom, "Report", 2, 2)
	k.push(runtime.Queued, "Report", 3, 3)
	k.holds("Haul(9)* Report(3)")
	k.push(runtime.Queued, "Report", 6, 4)
	k.holds("Report(4) Report(3)")
	k.does("exit true, report 4", "report 3")
}

func TestTheQueuesCapacityCanBeSet(t *testing.T) {
	k := newKennel(t)
	k.queue.SetCapacity(4)
	for i, priority := range []int{5, 1, 3, 1} {
		k.push(runtime.Queued, "Report", priority, i)
	}
	k.holds("Report(0) Report(2) Report(1) Report(3)")
	k.queue.SetCapacity(1)
	k.push(runtime.NoRoom, "Report", 5, 9)
	k.holds("Report(0)")
}

func TestCommandsCanBePausedRemovedAndReset(t *testing.T) {
	k := newKennel(t)
	k.push(runtime.Queued, "Haul", 0, 9)
	k.does("enter 9, step 1")
	k.queue.SetPaused(true)
	k.push(runtime.Queued, "rounds", 0, 1)
	k.does("", "")
	k.queue.SetPaused(!k.queue.Paused())
	k.does("step 2")
	if count, err := k.queue.Remove("Haul"); count != 1 || err != nil || k.p.taken() != "exit true" {
		t.Errorf("removed %d (%v)", count, err)
	}
	k.does("report 1, enter 2, step 1")
	k.push(runtime.Queued, "Report", 0, 2)
	k.must(k.queue.Reset())
	k.does("exit true", "")
	k.push(runtime.Queued, "Haul", 0, 9)
	k.does("enter 9, step 1")
	k.must(k.agent.Despawn())
	k.does("exit true")
}

func TestACommandCanPushTheNextAsItExits(t *testing.T) {
	k := newKennel(t)
	k.p.onExit = func(runtime.Node) { k.push(runtime.Queued, "Report", 9, 1) }
	k.push(runtime.Queued, "Haul", 0, 1)
	k.does("enter 1, "+hauled, "report 1", "")
}

func TestTheQueueMovesWithASnapshot(t *testing.T) {
	k, other := newKennel(t), newKennel(t)
	k.push(runtime.Queued, "Haul", 2, 2)
	k.push(runtime.Queued, "rounds", 1, 7)
	k.does("enter 2, step 1")
	snapshot, err := k.agent.Snapshot(runtime.SnapshotOptions{})
	k.must(err)
	k.must(other.agent.Restore(snapshot, runtime.RestoreOptions{}))
	other.declare(customProperty("wage", "int", "1"))
	k.must(other.reload())
	other.push(runtime.Duplicate, "rounds", 1, 7)
	other.push(runtime.NoRoom, "Report", 0, 1)
	other.does(hauled, "report 7, enter 2, step 1")
}

func TestABadCommandIsRefused(t *testing.T) {
	k := newKennel(t)
	_, err := k.queue.Push("Hawl", 0)
	wantError(t, err, `no tree named "Hawl"`)
	_, err = k.queue.Push("Haul", 0)
	wantError(t, err, "Porter#1", "Haul takes 1 arguments, but is given 0")
	_, err = k.queue.Push("rounds", 0, "far")
	wantError(t, err, "argument 1 of rounds", "string")
	k.holds("")
}

func TestATreePushesCommands(t *testing.T) {
	p := newPost(t, grove{}.Plant("main", sel(
		class("RemoveCommand; Command=guard", guard("c", none)),
		class(`QueueAction; Method=Do("come"); Priority=const int 1`, guard("k", none)),
		class("IsQueued"),
		class(`QueueTree; ReferenceBehavior=const string "guard"`),
	), nil).Plant("guard", sel(action("A", guard("a", lower)), class("PlayAnimation; Looping=true")), nil))
	p.does("play(idle,true) success | success")
	p.must(p.agent.Set("c", true))
	p.does("cut(idle) success")
	p.must(p.agent.Set("c", false))
	p.does("play(idle,true) success")
	p.must(p.agent.Set("a", true))
	p.does("cut(idle) A success")
	p.must(p.agent.Set("k", true))
	p.does("come success | come success")
	if got := listed(p.agent.Queue()); got != "Do(come)*" {
		t.Errorf("the queue is %s", got)
	}
}

func TestACommandKeepsItsCooldownsFromOnePushToTheNext(t *testing.T) {
	p := newPost(t, grove{}.Plant("main", class(`QueueTree; ReferenceBehavior=const string "dig"`), nil).
		Plant("dig", class("CustomTask; TaskName=Dig", class("CooldownGuard; "+seconds("Time", 2))), nil))
	p.blocked = true
	p.does("Dig(,true) success | success | Dig(,true) success")
}

func TestTwoCommandsOfOneTreeHaveTheirOwnArguments(t *testing.T) {
	k := newKennel(t)
	k.push(runtime.Queued, "rounds", 0, 1)
	k.push(runtime.Queued, "rounds", 0, 2)
	k.does("report 1, enter 2, step 1")
	k.holds("rounds(1)* rounds(2)")
	k.push(runtime.Queued, "rounds", 1, 3)
	k.does("exit true, report 3, enter 2, step 1", hauled, "report 2, enter 2, step 1")
}
