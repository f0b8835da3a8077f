package engine

import (
	"reflect"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// nothing is the value of a call that returns none and has not failed.
var nothing = host.Cell{At: host.AddressOf(new(byte))}

// call is a compiled method call.
type call struct {
	declared *meta.Method
	// index is the method's place among the methods of any class that has it.
	index int
	args  []operand
	// temp is the first of the temporary values: one for the result, and one for each argument.
	temp int
}

// argument compiles an argument of a call or task, or a field of a struct argument.
func (b *builder) argument(o meta.Operand, want *meta.Type, how access) (operand, error) {
	switch {
	case o.Form == meta.Unset:
		return operand{}, diag.Say("it is not set")
	case !want.Accepts(o.Type):
		return operand{}, diag.Say("the type %s is needed, but %s has the type %s", want.Name, o.Phrase(), o.Type.Name)
	}
	return b.compileOperand(o, how)
}

func (b *builder) arguments(o meta.Operand) (args []operand, problems error) {
	args = make([]operand, len(o.Args))
	for i, arg := range o.Args {
		var err error
		p := o.Method.Params[i]
		if args[i], err = b.argument(arg, o.ParamType(i), access(p.Writes && !o.Method.Task)); err != nil {
			problems = host.Join(problems, diag.Say("argument %s of %s: %s", p.Name, o.Method.Name, diag.Because(err)))
		}
	}
	if problems != nil {
		return nil, problems
	}
	return args, nil
}

func (b *builder) call(o meta.Operand) (operand, error) {
	args, err := b.arguments(o)
	if err != nil && o.Method.IsBuiltin() {
		return operand{}, err
	}
	fetch, unbound := b.callWith(o, args)
	compiled := operand{fetch: fetch, args: args}
	if err = host.Join(unbound, err); err == nil && o.Owner == meta.Self && !o.Method.IsBuiltin() {
		compiled.shape = b.class.Methods[o.Method.Place()].Result
	}
	return compiled, err
}

func (b *builder) callWith(o meta.Operand, args []operand) (fetcher, error) {
	if o.Method.IsBuiltin() {
		return b.builtin(o.Method, args)
	}
	c := &call{declared: o.Method, index: o.Method.Place(), args: args, temp: b.newTemps(1 + len(args))}
	if o.Owner == meta.Self {
		return b.callOnSelf(c)
	}
	owner, err := b.owner(o, c.declared.Owner, func(class *host.Class) error {
		_, err := c.in(class)
		return err
	})
	return func(r *run) host.Cell {
		ref := owner(r)
		if ref.Self == nil {
			return host.Cell{}
		}
		method, err := c.in(ref.Class)
		if err != nil {
			r.fail(err)
			return host.Cell{}
		}
		return c.make(r, method, ref.Self)
	}, err
}

func (b *builder) callOnSelf(c *call) (fetcher, error) {
	method, err := c.in(b.class)
	if err != nil {
		return nil, err
	}
	if ask := asking(method, c.temp); ask != nil {
		return ask, nil
	}
	if args, ok := b.lendable(method, c.args); ok {
		return lending(method, args, c.temp), nil
	}
	return func(r *run) host.Cell { return c.make(r, method, r.bases[inSelf]) }, nil
}

func (c *call) in(class *host.Class) (*host.Method, error) {
	if c.index < 0 || c.index >= len(class.Methods) || class.Methods[c.index].Declared != c.declared {
		return nil, diag.Say("%s has no method %s", class.Agent.Name, c.declared.Name)
	}
	method := class.Methods[c.index]
	if method.Behavior != nil {
		return nil, diag.Say("%s has a life cycle, so only its own agent's Action or State can call it", c.declared.Name)
	}
	return method, method.Problem
}

// fetchAll evaluates arguments into the run's stack of them, and reports whether all could be.
func (r *run) fetchAll(args []operand) bool {
	r.args = r.args[:0]
	for i := range args {
		cell := args[i].fetch(r)
		if !cell.OK() {
			r.discard()
			return false
		}
		r.args = append(r.args, cell)
	}
	return true
}

func (c *call) make(r *run, method *host.Method, self host.Pointer) host.Cell {
	if !r.fetchAll(c.args) {
		return host.Cell{}
	}
	var result host.Cell
	if method.Result != nil {
		result = r.temp(method.Result, c.temp)
	}
	if method.Invoke == nil {
		if !r.callStub(c.declared, valuesOf(r.args), result) {
			return host.Cell{}
		}
	} else if !c.invoke(r, method, self, result) {
		r.discard()
		return host.Cell{}
	}
	if len(r.unsaved) > 0 && !r.save() {
		return host.Cell{}
	}
	if method.Result == nil {
		return nothing
	}
	return result
}

// invoke passes each argument in place if it has the Go parameter's form, and otherwise a copy.
func (c *call) invoke(r *run, method *host.Method, self host.Pointer, result host.Cell) bool {
	r.pointers = r.pointers[:0]
	for i, arg := range r.args {
		p := method.Params[i]
		mayLend := !p.ByPointer || c.declared.Params[i].Writes && c.args[i].Form == meta.Variable
		if !mayLend || !arg.Shape.Alike(p.Shape) {
			copied := r.temp(p.Shape, c.temp+1+i)
			if p.Shape.Kind == reflect.Struct {
				copied.Zero() // the fields that trees do not see may hold another call's values
			}
			if !r.set(copied, arg) {
				return false
			}
			arg = copied
		}
		r.pointers = append(r.pointers, arg.At)
	}
	if err := method.Invoke(self, r.pointers, result.At); err != nil {
		r.fail(err)
		return false
	}
	for i, p := range c.declared.Params {
		if p.Writes && r.pointers[i] != r.args[i].At && c.args[i].Form == meta.Variable &&
			!r.set(r.args[i], host.Cell{Shape: method.Params[i].Shape, At: r.pointers[i]}) {
			return false
		}
	}
	return true
}

// Stub answers for a method of an agent that has no Go struct. The zero Value stands for the result type's zero.
type Stub func(caller *Agent, node Place, method *meta.Method, args []meta.Value) (meta.Value, error)

func valuesOf(cells []host.Cell) []meta.Value {
	values := make([]meta.Value, len(cells))
	for i, cell := range cells {
		values[i] = cell.Value()
	}
	return values
}

// askStub returns the zero Value if the stub has no answer, or the method no result.
func (r *run) askStub(method *meta.Method, args []meta.Value) (answer meta.Value, ok bool) {
	var err error
	if r.world.stub != nil {
		answer, err = r.world.stub(r.agent, r.instance().placeOf(r.node(r.at)), method, args)
	}
	switch {
	case err != nil:
	case method.Result.Kind == meta.KindVoid:
		return meta.Value{}, true
	case answer.Type() == nil || method.Result.Accepts(answer.Type()):
		return answer, true
	default:
		err = diag.Say("the stub of %s gives the type %s, not %s", method.Name, answer.Type().Name, method.Result.Name)
	}
	r.fail(err)
	return meta.Value{}, false
}

func (r *run) callStub(method *meta.Method, args []meta.Value, result host.Cell) bool {
	answer, ok := r.askStub(method, args)
	switch {
	case !ok, !result.OK():
	case r.world.standsIn && method.Result.Kind == meta.KindAgent && answer.Bool():
		result.SetRef(r.world.standIn(method.Result))
	case answer.Type() != nil:
		result.SetValue(answer)
	case method.Result.Same(meta.Status):
		result.SetInt(int64(Success))
	default:
		result.SetValue(meta.Zero(method.Result))
	}
	return ok
}
