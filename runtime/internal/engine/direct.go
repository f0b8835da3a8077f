package engine

import (
	"reflect"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// Most operations are on scalars or strings whose Go type is known before the tick. These get a closure made for that
// type and their operator. Each function here returns nil for an operation that it has no such closure for.

// closures makes them for one type, given the addresses of the operands.
type closures interface {
	compare(operator string, x, y address) operation
	assign(to, from address) operation
	compute(operator string, to, x, y address) operation
}

type kinds struct {
	inGo   reflect.Kind
	inMeta meta.Kind
}

var closuresByKinds = map[kinds]closures{
	{reflect.Int8, meta.KindInt8}: integers[int8, int8]{}, {reflect.Uint8, meta.KindUint8}: integers[uint8, uint8]{},
	{reflect.Int16, meta.KindInt16}: integers[int16, int16]{}, {reflect.Uint16, meta.KindUint16}: integers[uint16, uint16]{},
	{reflect.Int32, meta.KindInt32}: integers[int32, int32]{}, {reflect.Uint32, meta.KindUint32}: integers[uint32, uint32]{},
	{reflect.Int64, meta.KindInt64}: integers[int64, int64]{}, {reflect.Uint64, meta.KindUint64}: integers[uint64, uint64]{},
	{reflect.Int, meta.KindInt32}: integers[int, int32]{}, {reflect.Uint, meta.KindUint32}: integers[uint, uint32]{},
	{reflect.Int, meta.KindInt64}: integers[int, int]{}, {reflect.Uint, meta.KindUint64}: integers[uint, uint]{},

	{reflect.Float32, meta.KindFloat32}: floats[float32, float32]{},
	{reflect.Float64, meta.KindFloat32}: floats[float64, float32]{},
	{reflect.Float64, meta.KindFloat64}: floats[float64, float64]{},

	{reflect.Bool, meta.KindBool}: plain[uint8]{}, {reflect.String, meta.KindString}: plain[string]{},
	{reflect.Int8, meta.KindChar}: plain[uint8]{}, {reflect.Uint8, meta.KindChar}: plain[uint8]{},
	{reflect.Int8, meta.KindEnum}: plain[uint8]{}, {reflect.Uint8, meta.KindEnum}: plain[uint8]{},
	{reflect.Int32, meta.KindEnum}: plain[int32]{}, {reflect.Uint32, meta.KindEnum}: plain[int32]{},
	{reflect.Int, meta.KindEnum}: plain[int]{}, {reflect.Int64, meta.KindEnum}: plain[int64]{},
}

// closuresFor returns nil unless all operands have one type, in Go and in the meta.
func closuresFor(operands ...operand) closures {
	first := operands[0]
	for _, o := range operands {
		if o.shape == nil || !o.shape.Alike(first.shape) || !o.Type.Same(first.Type) {
			return nil
		}
	}
	return closuresByKinds[kinds{first.shape.Kind, first.Type.Kind}]
}

func directComparison(operator string, left, right operand) operation {
	c := closuresFor(left, right)
	if c == nil {
		return nil
	}
	return fetchingFirst(c.compare(operator, left.addressAs(0), right.addressAs(1)), left, right)
}

func directAssignment(target, from operand) operation {
	c := closuresFor(target, from)
	if c == nil {
		return nil
	}
	return fetchingFirst(c.assign(target.addressAs(1), from.addressAs(0)), from, target)
}

func directComputation(operator string, target, left, right operand) operation {
	c := closuresFor(target, left, right)
	if c == nil || operator == "Div" && !target.isFixed { // fetching a key announces a write, which a division by zero does not make
		return nil
	}
	return fetchingFirst(c.compute(operator, target.addressAs(2), left.addressAs(0), right.addressAs(1)), left, right, target)
}

// addressAs returns the address of an operand that is the i-th given to fetchingFirst.
func (o operand) addressAs(i base) address {
	if o.isFixed {
		return o.address
	}
	return address{base: inFetched + i}
}

// fetchingFirst has an operation begin by fetching those of its operands that have no fixed address, in order.
func fetchingFirst(do operation, operands ...operand) operation {
	for i := len(operands) - 1; i >= 0 && do != nil; i-- {
		if !operands[i].isFixed {
			do = fetching(operands[i].fetch, inFetched+base(i), do)
		}
	}
	return do
}

// The makers of closures are not inlined: Go would copy the closure into the
// caller, and compile the copy without inlining the calls inside it.

//go:noinline
func fetching(fetch fetcher, into base, then operation) operation {
	return func(r *run) Status {
		cell := fetch(r)
		if !cell.OK() {
			return Failure
		}
		r.bases[into%baseCount] = cell.At
		return then(r)
	}
}

func value[T any](r *run, at address) *T {
	return host.At[T](r.bases[at.base%baseCount], uintptr(at.offset))
}
