package runtime

import (
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/internal/engine"
)

// Queue holds what an agent has been told to do. Each tick runs the agent's own
// tree, which may push commands, and then the current command. One that has
// finished leaves the queue, whatever its result, and the next begins a tick later.
type Queue struct{ agent *engine.Agent }

// Queue returns the agent's command queue.
func (a *Agent) Queue() Queue { return Queue{a.core()} }

// Command describes a command in a queue.
type Command struct {
	// Name is that of a method or a tree.
	Name     string
	Args     []meta.Value
	Priority int
	// Begun is set on the current command once it has been ticked.
	Begun bool
}

// Pushed says what became of a command.
type Pushed uint8

// The outcomes of a push.
const (
	Queued = Pushed(engine.Queued)
	// Duplicate means that the queue already holds one with the same name and arguments.
	Duplicate = Pushed(engine.Duplicate)
	// NoRoom means that the queue is full of commands that this one may not displace.
	NoRoom = Pushed(engine.NoRoom)
)

func (p Pushed) String() string {
	return map[Pushed]string{Queued: "queued", Duplicate: "duplicate", NoRoom: "no room"}[p]
}

// Push queues a call of a method of the agent's type, or else a tree, with its
// task's arguments. They are given as for [Agent.Fire], and copied.
//
// A higher priority than the current command's aborts that one and takes its place.
// Any other waits, behind those of its own priority and above. In a full queue
// it replaces the last waiting command, unless that has a higher priority.
func (q Queue) Push(name string, priority int, args ...any) (Pushed, error) {
	pushed, err := q.agent.Push(name, priority, unwrapAll(args))
	return Pushed(pushed), err
}

// Remove takes the commands of a name off the queue, aborting one that has begun, and says how many they were.
func (q Queue) Remove(name string) (int, error) {
	if name == "" {
		return 0, nil
	}
	return q.agent.RemoveCommands(name)
}

// Reset empties the queue, and aborts the current command.
func (q Queue) Reset() error {
	_, err := q.agent.RemoveCommands("")
	return err
}

// SetPaused keeps the current command where it is, or lets it go on. A paused queue still takes commands.
func (q Queue) SetPaused(paused bool) { q.agent.PauseQueue(paused) }

// Paused returns what SetPaused was last given.
func (q Queue) Paused() bool { return q.agent.IsQueuePaused() }

// SetCapacity says how many commands the queue holds, the current one included:
// at least 1, and 2 to begin with. Those that no longer fit are dropped.
func (q Queue) SetCapacity(capacity int) { q.agent.SetQueueCapacity(capacity) }

// Commands lists the current command and then those that wait.
func (q Queue) Commands() []Command {
	var all []Command
	for _, c := range q.agent.Commands() {
		all = append(all, Command(c))
	}
	return all
}
