package engine

import (
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// defaultCapacity is room for the current command and the next.
const defaultCapacity = 2

// queue holds what an agent has been told to do. The first command is the current one.
type queue struct {
	commands []*command
	capacity int
	paused   bool
	// trees holds one instance of each tree that has been pushed. Like a subtree's, it
	// keeps its locals and cooldowns from one command to the next.
	trees []*instance
	// dropped are commands that may have begun, and have yet to be aborted.
	dropped []*instance
}

// command is a tree, or a call that has been made into one, with the arguments that it was pushed with.
type command struct {
	instance *instance
	args     []host.Cell
	priority int
}

// Pushed says what became of a command.
type Pushed uint8

// The outcomes of a push.
const (
	Queued Pushed = iota
	Duplicate
	NoRoom
)

// Command describes one that is in a queue.
type Command struct {
	Name     string
	Args     []meta.Value
	Priority int
	Begun    bool
}

func (a *Agent) queue() *queue {
	if a.rarely().queue == nil {
		a.rare.queue = &queue{capacity: defaultCapacity}
	}
	return a.rare.queue
}

func (a *Agent) commands() []*command {
	if a.rare == nil || a.rare.queue == nil {
		return nil
	}
	return a.rare.queue.commands
}

// name returns that of the tree or method.
func (c *command) name() string {
	if _, method, isCall := calledBy(c.instance.program.name); isCall {
		return method
	}
	return c.instance.program.name
}

// hasBegun holds only for the current command, as others may share its instance.
func (c *command) hasBegun() bool { return c.instance.isRunning(c.instance.root()) }

// goesBy is true of any command for an empty name.
func (c *command) goesBy(name string) bool { return name == "" || strings.EqualFold(c.name(), name) }

// push copies the arguments only if it takes the command.
func (a *Agent) push(p *program, args []host.Cell, priority int) Pushed {
	q := a.queue()
	for _, c := range q.commands {
		if p.isRunBy(c.instance) && slices.EqualFunc(c.args, args, host.Cell.Same) {
			return Duplicate
		}
	}
	if len(q.commands) > 0 && priority > q.commands[0].priority {
		q.remove(0)
		q.commands = slices.Insert(q.commands, 0, a.newCommand(p, args, priority))
		return Queued
	}
	if last := len(q.commands) - 1; last+1 >= q.capacity {
		if last == 0 || priority < q.commands[last].priority {
			return NoRoom
		}
		q.remove(last)
	}
	at := len(q.commands)
	for at > 1 && q.commands[at-1].priority < priority {
		at--
	}
	q.commands = slices.Insert(q.commands, at, a.newCommand(p, args, priority))
	return Queued
}

func (a *Agent) newCommand(p *program, args []host.Cell, priority int) *command {
	q := a.queue()
	at := slices.IndexFunc(q.trees, p.isRunBy)
	if at < 0 {
		at, q.trees = len(q.trees), append(q.trees, p.newInstance())
	}
	c := &command{instance: q.trees[at], priority: priority}
	for _, arg := range args {
		kept := a.world.edition.types.Native(arg.Shape.Type).New()
		kept.Set(arg)
		c.args = append(c.args, kept)
	}
	return c
}

// passArguments is what an event and a command do for the tree that they start.
func (inst *instance) passArguments(args []host.Cell) {
	for i, arg := range args {
		if l := inst.program.local(meta.TaskParam(i)); l != nil && l.Type.Accepts(arg.Shape.Type) {
			inst.cell(l).Set(arg)
		}
	}
}

func (q *queue) remove(i int) {
	if i == 0 {
		q.dropped = append(q.dropped, q.commands[0].instance)
	}
	q.commands = slices.Delete(q.commands, i, i+1)
}

func (q *queue) removeNamed(name string) (count int) {
	for i := len(q.commands) - 1; i >= 0; i-- {
		if q.commands[i].goesBy(name) {
			q.remove(i)
			count++
		}
	}
	return count
}

// abortDropped is never called from inside a node, which may belong to a command that is dropped.
func (r *run) abortDropped() {
	if r.agent.rare == nil {
		return
	}
	for q := r.agent.rare.queue; q != nil && len(q.dropped) > 0; q.dropped = slices.Delete(q.dropped, 0, 1) {
		r.cause = Place{}
		r.abandonTree(q.dropped[0])
	}
}

// obey ticks the current command. The next one begins in the tick after it has finished.
func (r *run) obey(q *queue) {
	r.abortDropped()
	if q.paused || len(q.commands) == 0 {
		return
	}
	current := q.commands[0]
	if r.world.together && current.instance.program.shares {
		return // the agent's next tick will be on its own
	}
	if r.command = current.instance; !current.hasBegun() {
		current.instance.passArguments(current.args)
	}
	result := r.tickTree(current.instance, commandLane)
	if r.command = nil; result != Running && len(q.commands) > 0 && q.commands[0] == current {
		q.remove(0)
	}
	r.abortDropped()
}

// Push queues a method of the agent's type, or else a tree.
func (a *Agent) Push(name string, priority int, given []any) (Pushed, error) {
	if a.state == gone {
		return NoRoom, a.unavailable()
	}
	tree := name
	if method := a.class.Agent.Method(name); method != nil && !method.Task {
		tree = callName(method, a.class.Agent)
	} else if name == idleTree {
		return NoRoom, a.misuse(diag.Say("there is no tree named %q", name))
	}
	p, err := a.world.edition.load(tree, a.class)
	if err != nil {
		return NoRoom, err
	}
	var args []host.Cell
	for i := 0; p.local(meta.TaskParam(i)) != nil; i++ {
		args = append(args, host.Cell{})
	}
	if len(given) != len(args) {
		return NoRoom, a.misuse(diag.Say("%s takes %d arguments, but is given %d", name, len(args), len(given)))
	}
	for i := range args {
		if args[i], err = a.world.adopt(p.local(meta.TaskParam(i)).Type, given[i]); err != nil {
			return NoRoom, a.misuse(diag.Say("argument %s of %s: %s", strconv.Itoa(i+1), name, diag.Because(err)))
		}
	}
	return a.push(p, args, priority), a.settleQueue()
}

func (a *Agent) settleQueue() error {
	if len(a.queue().dropped) == 0 {
		return nil
	}
	return a.do((*run).abortDropped)
}

// RemoveCommands takes those of a name off the queue, or all for an empty name, and says how many they were.
func (a *Agent) RemoveCommands(name string) (int, error) {
	return a.queue().removeNamed(name), a.settleQueue()
}

// SetQueueCapacity drops the last commands if they no longer fit.
func (a *Agent) SetQueueCapacity(capacity int) {
	q := a.queue()
	for q.capacity = max(capacity, 1); len(q.commands) > q.capacity; {
		q.remove(len(q.commands) - 1)
	}
}

// PauseQueue keeps the current command from being ticked, or lets it go on.
func (a *Agent) PauseQueue(paused bool) {
	q := a.queue()
	if q.paused = paused; paused && len(q.commands) > 0 {
		q.commands[0].instance.pauseServices(int64(a.world.now))
	}
}

// IsQueuePaused returns what PauseQueue was last given.
func (a *Agent) IsQueuePaused() bool {
	return a.rare != nil && a.rare.queue != nil && a.rare.queue.paused
}

// Commands lists the queue, the current command first.
func (a *Agent) Commands() []Command {
	var all []Command
	for i, c := range a.commands() {
		all = append(all, Command{c.name(), valuesOf(c.args), c.priority, i == 0 && c.hasBegun()})
	}
	return all
}
