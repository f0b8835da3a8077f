package engine

import (
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// fetcher evaluates an operand. A variable is fetched as its place, not its
// value, so it is read only when all operands have been evaluated. If it fails
// it reports the error and returns the zero Cell.
type fetcher func(*run) host.Cell

// operand is a compiled operand.
type operand struct {
	meta.Operand
	fetch fetcher
	// shape is set if it is known before the tick, and fetching leaves no setter to be called.
	shape *host.Shape
	// isFixed is set, with address, if the value is always in the same place.
	isFixed bool
	address address
	// args are those of a call.
	args []operand
}

func (o operand) isSet() bool { return o.fetch != nil }

// access says what an operation does with an operand.
type access bool

const (
	reads  access = false
	writes access = true
)

// parse returns a field's operand. If it is unsound, that is reported and ok is false.
func (b *builder) parse(name string) (o meta.Operand, ok bool) {
	// The editor asks for more: the runtime takes any form, and drops writes to what is read-only.
	field := *b.Class.Field(name)
	field.Forms, field.Assigned = meta.Constant|meta.Variable|meta.Call, nil
	o, err := b.Operand(name)
	if err == nil {
		err = b.Fits(&field, o)
	}
	o.Walk(func(part meta.Operand) {
		if err == nil && !part.Stale.IsZero() {
			err = part.Stale
		}
	})
	if err != nil {
		b.problem("operand", name, diag.Because(err))
		return meta.Operand{}, false
	}
	return o, true
}

// optional compiles a field that may be unset.
func (b *builder) optional(name string) operand {
	o, _ := b.parse(name)
	return b.compileField(name, o, reads)
}

// required compiles a field that must be set. If the result is not, that has been reported.
func (b *builder) required(name string, how access) operand {
	o, ok := b.parse(name)
	switch {
	case !ok:
	case o.Form == meta.Unset:
		b.problem("unset", name, diag.Say("it is not set"))
	case how == writes && o.Form != meta.Variable:
		b.problem("operand", name, diag.Say("%s is not a variable, so it cannot be assigned", o.Phrase()))
		return operand{}
	}
	return b.compileField(name, o, how)
}

func (b *builder) compileField(name string, o meta.Operand, how access) operand {
	compiled, err := b.compileOperand(o, how)
	if err != nil {
		b.problem("operand", name, diag.Because(err))
		return operand{}
	}
	return compiled
}

func (b *builder) compileOperand(o meta.Operand, how access) (compiled operand, err error) {
	b.noteSharing(o, how)
	switch o.Form {
	case meta.Constant:
		compiled, err = b.constant(o.Value, b.types.Native(o.Type))
	case meta.Variable:
		if compiled, err = b.variable(o, how); err == nil && o.Index != nil {
			compiled, err = b.item(o, compiled)
		}
	case meta.Call:
		compiled, err = b.call(o)
	case meta.Record:
		compiled.fetch, err = b.record(o)
	}
	compiled.Operand = o
	return compiled, err
}

func (b *builder) newTemps(count int) int {
	b.temps += count
	return b.temps - count
}

func fixed(shape *host.Shape, at address) operand {
	return operand{shape: shape, isFixed: true, address: at, fetch: func(r *run) host.Cell { return host.Cell{Shape: shape, At: r.pointer(at)} }}
}

// constant lays a value out in the given shape.
func (b *builder) constant(v meta.Value, shape *host.Shape) (operand, error) {
	if v.Type().Kind == meta.KindChar && v.Int() > 0xff {
		return operand{}, diag.Say("%s does not fit in a char, which is one byte", v.Phrase())
	}
	if !shape.IsScalar() {
		value := shape.New()
		value.SetValue(v)
		return operand{shape: shape, fetch: func(*run) host.Cell { return value }}, nil
	}
	const wordSize = 8
	b.constants = append(b.constants, 0)
	last := len(b.constants) - 1
	shape.Cell(host.AddressOf(&b.constants[last]), 0).SetValue(v)
	return fixed(shape, address{inConstants, uint32(last * wordSize)}), nil
}

// inShapeOf returns a scalar constant laid out like another operand, and any other operand as it is.
func (b *builder) inShapeOf(o operand, shape *host.Shape) operand {
	if o.Form != meta.Constant || shape == nil || !shape.IsScalar() || o.shape == nil || o.shape.Alike(shape) || !shape.Type.Same(o.Type) {
		return o
	}
	relaid, _ := b.constant(o.Value, shape) // it has been laid out once without error
	relaid.Operand = o.Operand
	return relaid
}

func (b *builder) variable(o meta.Operand, how access) (operand, error) {
	v := o.Variable
	if v.Local {
		l := b.program.local(v.Name)
		return fixed(l.shape, address{inInstance, uint32(l.offset)}), nil
	}
	if v.Key != nil {
		return b.key(o, how)
	}
	use := propertyUse{member: v, index: v.Place(), how: how, temp: b.newTemps(2)}
	if o.Owner != meta.Self {
		owner, err := b.owner(o, v.Owner, func(class *host.Class) error {
			_, err := use.in(class)
			return err
		})
		return operand{fetch: func(r *run) host.Cell { return use.fetch(r, owner(r)) }}, err
	}
	p, err := use.in(b.class)
	switch {
	case err != nil:
		return operand{}, err
	case b.planning && !v.Static && o.Index == nil:
		return operand{fetch: func(r *run) host.Cell { return r.drafted(use) }}, nil
	case how == writes && v.Readonly:
	case p.Home == host.InSelf:
		return fixed(p.Shape, address{inSelf, uint32(p.Offset)}), nil
	case p.Home == host.InStored:
		return fixed(p.Shape, address{inStored, uint32(p.Offset)}), nil
	}
	if p.Home == host.InStatics && (how == reads || !v.Readonly) {
		return operand{shape: p.Shape, fetch: func(r *run) host.Cell { return p.Shape.Cell(r.world.statics, p.Offset) }}, nil
	}
	found := operand{fetch: func(r *run) host.Cell { return use.fetch(r, r.agent.ref()) }}
	if how == reads {
		found.shape = p.Shape
	}
	return found, nil
}

func (b *builder) item(o meta.Operand, vector operand) (operand, error) {
	position, err := b.compileOperand(*o.Index, reads)
	return operand{fetch: func(r *run) host.Cell {
		at := position.fetch(r)
		list := vector.fetch(r)
		if !at.OK() || !list.OK() {
			return host.Cell{}
		}
		i := at.Int()
		if i < 0 || i >= int64(list.Len()) {
			r.fail(diag.Say("%s has %d items, so it has no item %d", o.Variable.Name, list.Len(), i))
			return host.Cell{}
		}
		return list.Item(int(i))
	}}, err
}

// record compiles a struct argument that has variables in its fields.
func (b *builder) record(o meta.Operand) (fetcher, error) {
	shape, temp := b.types.Native(o.Type), b.newTemps(1)
	fields := make([]operand, len(o.Args))
	for i, field := range o.Args {
		var err error
		if fields[i], err = b.argument(field, o.Type.Struct.Fields[i].Type, reads); err != nil {
			return nil, diag.Say("field %s: %s", o.Type.Struct.Fields[i].Name, diag.Because(err))
		}
	}
	return func(r *run) host.Cell {
		value := r.temp(shape, temp)
		for i, field := range fields {
			if from := field.fetch(r); !from.OK() || !r.set(value.Field(i), from) {
				return host.Cell{}
			}
		}
		return value
	}, nil
}

// set copies a value, and reports a reference that does not fit.
func (r *run) set(to, from host.Cell) bool {
	if !to.Set(from) {
		r.fail(diag.Say("the object is not a %s", to.Shape.Go.String()))
		return false
	}
	return true
}
