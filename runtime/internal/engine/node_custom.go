package engine

import (
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// buildCustom makes a node that the meta declares and the game implements.
func buildCustom(b *builder) {
	n, kind := b.node, b.Class.Custom.Kind
	if kind == meta.ConditionNode {
		buildCondition(b)
		return
	}
	var execute operation
	if b.class.IsStub() {
		execute = b.customStub()
	} else if l := b.customLife(); l != nil {
		l.attach(b)
		execute = l.execute
	}
	if n.runs = true; kind == meta.ActionNode {
		n.act, n.planner = execute, actionPlanner{}
		return
	}
	// Game code can finish at any time, and should not have to clean up below itself.
	n.drives, n.tidies = true, true
	n.work = func(r *run, delivered Status) Status {
		if delivered != Idle {
			return delivered
		}
		return execute(r)
	}
}

func (b *builder) customArguments() (args []meta.Operand, ok bool) {
	ok = true
	for _, field := range b.Class.Fields {
		o, parsed := b.parse(field.Name)
		if parsed && (o.Form == meta.Unset || field.Param.Writes && o.Form != meta.Variable) {
			b.problem("unset", field.Name, diag.Say("it is not set"))
			parsed = false
		}
		args, ok = append(args, o), ok && parsed
	}
	return args, ok
}

// customLife returns nil, and reports why, if the game's code does not fit.
func (b *builder) customLife() *life {
	args, ok := b.customArguments()
	behavior, err := b.types.Node(b.Class.Custom)
	var l *life
	if err == nil && ok {
		l, err = b.newLife(behavior, b.Class.Custom.Params, args)
	}
	if err != nil {
		b.problem("binding", "", diag.Because(err))
	}
	return l
}

// customTest compiles a custom condition, which has no entry or exit.
func (b *builder) customTest() operation {
	if b.class.IsStub() {
		ask := b.askStub(meta.Bool)
		return func(r *run) Status { return statusOf(ask(r) == 1) }
	}
	if l := b.customLife(); l != nil {
		// In an interrupt condition the node is a composite, whose children are not the condition's to tick.
		l.node = &node{index: b.node.index}
		return l.execute
	}
	return nil
}

// customStub stands in for game code that is not there. An action and a
// selector's choice are asked of the stub; a decorator passes its child's result
// on, and a composite runs its children in order.
func (b *builder) customStub() operation {
	n := b.node
	switch b.Class.Custom.Kind {
	case meta.ActionNode:
		ask := b.askStub(meta.Status)
		return func(r *run) Status {
			if answer := ask(r); answer >= 0 {
				return r.checked(Status(answer))
			}
			return Failure
		}
	case meta.SelectorNode:
		ask := b.askStub(meta.Int)
		return func(r *run) Status { return Context{r, n}.Choose(int(ask(r))) }
	}
	b.customArguments() // for their errors
	reached := b.usePosition()
	return func(r *run) Status {
		for _, child := range n.children {
			if child.index < *reached.of(r) {
				continue
			}
			*reached.of(r) = child.index
			if result := r.visit(child, Idle); result != Success {
				return result
			}
		}
		return Success
	}
}

// askStub compiles a call of the stub as if the node were a method. The answer is -1 after an error.
func (b *builder) askStub(result *meta.Type) func(*run) int64 {
	declared := b.Class.Custom
	method := &meta.Method{About: declared.About, Params: declared.Params, Result: result}
	parsed, _ := b.customArguments()
	args := make([]operand, len(parsed))
	for i, o := range parsed {
		args[i] = b.compileField(b.Class.Fields[i].Name, o, reads)
	}
	shape, temp := b.types.Native(result), b.newTemps(1)
	return func(r *run) int64 {
		// An argument may be a call, which needs the run's stack for itself.
		values := make([]meta.Value, len(args))
		for i, arg := range args {
			value := arg.fetch(r)
			if !value.OK() {
				return -1
			}
			values[i] = value.Value()
		}
		if answer := r.temp(shape, temp); r.callStub(method, values, answer) {
			return answer.Int()
		}
		return -1
	}
}

// lifeCycle compiles the call of a method that has one, and reports whether it has.
func (b *builder) lifeCycle(field string) (operation, bool) {
	o, err := b.Operand(field)
	if err != nil || o.Form != meta.Call || o.Owner != meta.Self || o.Method.IsBuiltin() {
		return nil, false
	}
	behavior := b.class.Methods[o.Method.Place()].Behavior
	if behavior == nil {
		return nil, false
	}
	if _, ok := b.parse(field); !ok {
		return nil, true
	}
	l, err := b.newLife(behavior, o.Method.Params, o.Args)
	if err != nil {
		b.problem("binding", field, diag.Because(err))
		return nil, true
	}
	l.attach(b)
	return l.execute, true
}
