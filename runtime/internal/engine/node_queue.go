package engine

import (
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

func buildQueueTree(b *builder) {
	ref := b.reference()
	b.program.own.shares = b.program.own.shares || ref.program == nil
	b.pushes(ref)
}

func buildQueueAction(b *builder) {
	call, ok := b.parse("Method")
	switch {
	case !ok:
	case call.Form != meta.Call:
		b.problem("unset", "Method", diag.Say("it is not set"))
	case call.Owner != meta.Self || call.Method.IsBuiltin():
		b.problem("operand", "Method", diag.Say("only a method of the agent's own type can be queued"))
	default:
		args, err := b.arguments(call)
		if err != nil {
			b.problem("operand", "Method", diag.Because(err))
		}
		b.pushes(&reference{program: b.needTree("Method", callName(call.Method, b.class.Agent)), args: args})
	}
}

func (b *builder) pushes(ref *reference) {
	given := b.required("Priority", reads)
	b.node.planner = actionPlanner{}
	b.node.act = func(r *run) Status {
		p, priority := ref.resolve(r, nil), given.fetch(r)
		if p == nil || !priority.OK() {
			return Failure
		}
		rank := int(priority.Int())
		if !ref.fits(r, p) || !r.fetchAll(ref.args) {
			return Failure
		}
		r.discard() // a command gets copies, and writes nothing back
		return statusOf(r.agent.push(p, r.args, rank) != NoRoom)
	}
}

func buildRemoveCommand(b *builder) {
	name := b.Text("Command")
	b.node.planner = actionPlanner{}
	b.node.act = func(r *run) Status {
		r.agent.queue().removeNamed(name)
		return Success
	}
}

func (b *builder) isQueued() operation {
	name := b.Text("Command")
	return func(r *run) Status {
		return statusOf(slices.ContainsFunc(r.agent.commands(), func(c *command) bool { return c.goesBy(name) }))
	}
}
