package engine

import (
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// event is an attachment that switches trees when the game fires a task.
type event struct {
	place   Place
	task    string
	handler *program
	// returns suspends the current tree rather than dropping it, and final ends the search for handlers.
	returns, final bool
}

func (b *builder) addEvent(a *attached) {
	e := event{place: b.place(), returns: b.Text("TriggerMode") == "Return", final: b.Flag("TriggeredOnce")}
	e.handler = b.needTree("ReferenceFilename", b.Text("ReferenceFilename"))
	task, _ := b.parse("Task")
	if task.Form != meta.Call || e.handler == nil {
		return // with no task, nothing can fire it
	}
	e.task = task.Method.Name
	a.events = append(a.events, e)
	b.links = append(b.links, func() {
		for i, p := range task.Method.Params {
			if err := e.handler.accepts(meta.TaskParam(i), p.Type); err != nil {
				b.problem("operand", "Task", diag.Because(err))
			}
		}
	})
}

// Fire offers an event to the handlers on the agent's running nodes, innermost
// first. From inside the agent's own tick it takes effect when that tick ends.
func (a *Agent) Fire(name string, given []any) error {
	task := a.class.Agent.Method(name)
	if task == nil || !task.Task {
		return a.misuse(diag.Say("%s has no task or event %s", a.class.Agent.Name, name))
	}
	if len(given) != len(task.Params) {
		return a.misuse(diag.Say("%s takes %d arguments, but is given %d", name, len(task.Params), len(given)))
	}
	args := make([]host.Cell, len(given))
	for i, p := range task.Params {
		var err error
		if args[i], err = a.world.adopt(p.Type, given[i]); err != nil {
			return a.misuse(diag.Say("argument %s of %s: %s", p.Name, name, diag.Because(err)))
		}
	}
	return a.do(func(r *run) { r.fire(name, args) })
}

func (r *run) fire(name string, args []host.Cell) {
	if !r.offer(r.agent.current, name, args) && len(r.agent.commands()) > 0 {
		r.offer(r.agent.commands()[0].instance, name, args)
	}
	r.abortDropped()
}

// offer reports whether a handler has ended the search.
func (r *run) offer(tree *instance, name string, args []host.Cell) bool {
	// A handler ticks the agent, which can start other nodes; the event is not for those.
	var offered []liveNode
	tree.eachLive(tree.root(), func(inst *instance, n *node) {
		if n.attached != nil && len(n.attached.events) > 0 {
			offered = append(offered, liveNode{inst, n})
		}
	})
	for _, live := range offered {
		for _, e := range live.node.attached.events {
			if e.task == name && tree.isLive(live) {
				r.cause = e.place
				if r.handle(e, args); e.final {
					return true
				}
			}
		}
	}
	return false
}

type liveNode struct {
	instance *instance
	node     *node
}

func (inst *instance) isLive(wanted liveNode) (found bool) {
	inst.eachLive(inst.root(), func(inst *instance, n *node) { found = found || wanted == liveNode{inst, n} })
	return found
}

func (r *run) handle(e event, args []host.Cell) {
	if e.handler.err != nil {
		r.fail(e.handler.err)
		return
	}
	r.switchTo(e.handler, e.returns).passArguments(args)
	r.tickSuspended(r.tickTree(r.agent.current, decidingLane))
}
