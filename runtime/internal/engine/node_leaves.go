package engine

import (
	"cmp"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

func buildTrue(b *builder) { b.node.act = constantly(Success) }

func buildFalse(b *builder) { b.node.act = constantly(Failure) }

func buildCondition(b *builder) { b.node.act = b.condition() }

func (b *builder) condition() operation {
	if b.Class.Custom != nil {
		return b.customTest()
	} else if b.Class.Name == "IsQueued" {
		return b.isQueued()
	}
	return b.comparison("Opl", "Opr")
}

func buildAssignment(b *builder) { b.node.act = b.assignment("Opl", "Opr") }

func buildCompute(b *builder) { b.node.act = b.computation() }

var resultOptions = map[string]Status{"BT_SUCCESS": Success, "BT_FAILURE": Failure, "BT_RUNNING": Running}

func buildAction(b *builder) {
	n, result := b.node, resultOptions[b.Text("ResultOption")]
	n.runs, n.planner = n.runs || result == Idle || result == Running, actionPlanner{}
	if execute, ok := b.lifeCycle("Method"); ok {
		if n.act = execute; result != Idle {
			n.act = func(r *run) Status { execute(r); return result }
		}
		return
	}
	switch method := b.optional("Method"); {
	case !method.isSet():
		n.act = constantly(Failure)
	case result != Idle:
		n.act = b.invocation(method, result)
	case b.Text("ResultFunctor") != "":
		n.act = b.judged(method)
	case !method.Type.Same(meta.Status):
		b.problem("operand", "Method", diag.Say("%s returns no status, and nothing else gives the result", method.Method.Name))
	default:
		if n.act = b.directCall(method, Idle); n.act == nil {
			n.act = statusFrom(method.fetch)
		}
		n.act = b.outlined(n.act, Operation{Does: meta.Calls}, method)
	}
}

// judged calls a method, then the functor that turns its result into a status.
func (b *builder) judged(method operand) operation {
	functor, ok := b.parse("ResultFunctor")
	if !ok {
		return nil
	}
	var judge fetcher
	var err error
	switch {
	case functor.Form != meta.Call:
		err = diag.Say("%s is not a method", functor.Phrase())
	case len(functor.Args) != 1:
		var called operand
		called, err = b.call(functor)
		judge = called.fetch
	case !functor.ParamType(0).Accepts(method.Type):
		err = diag.Say("the type %s is needed, but %s has the type %s", functor.ParamType(0).Name, method.Phrase(), method.Type.Name)
	default:
		// Calls do not nest, so the first is made before the second takes its arguments.
		judge, err = b.callWith(functor, []operand{{fetch: func(r *run) host.Cell { return r.judged }}})
	}
	if err != nil {
		b.problem("operand", "ResultFunctor", diag.Because(err))
	}
	return b.outlined(statusFrom(func(r *run) host.Cell {
		if r.judged = method.fetch(r); !r.judged.OK() {
			return host.Cell{}
		}
		return judge(r)
	}), Operation{Does: meta.Calls}, method, operand{Operand: functor})
}

//go:noinline
func statusFrom(fetch fetcher) operation {
	return func(r *run) Status {
		result := fetch(r)
		if !result.OK() {
			return Failure
		}
		return r.checked(statusIn(result))
	}
}

func statusIn(value host.Cell) Status { return Status(min(uint64(value.Int()), uint64(Running+1))) }

var errNoStatus = error(diag.Say("the status is neither success, failure nor running"))

// checked fails a node for which game code has given no real status.
func (r *run) checked(result Status) Status {
	if !result.isResult() {
		return r.fail(errNoStatus)
	}
	return result
}

// buildEnd makes a node that asks a root to finish, and runs until the root does.
func buildEnd(b *builder) {
	given, outside := b.optional("EndStatus"), b.Flag("EndOutside")
	b.node.runs = true
	b.node.act = func(r *run) Status {
		result := Success
		if given.isSet() {
			value := given.fetch(r)
			if !value.OK() {
				return Failure
			}
			if result = statusIn(value); !result.isResult() {
				return r.fail(errNoStatus)
			}
		}
		tree := r.instance()
		if outside {
			tree = cmp.Or(r.command, r.agent.current)
		}
		if result != Running {
			tree.posted = result
		}
		return Running
	}
}
