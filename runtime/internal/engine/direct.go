package engine

import (
	"reflect"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// Most operations are on numbers that lie at fixed addresses. These get a
// closure made for their Go type and operator. Each function here returns nil
// for an operation that it has no such closure for.

type number interface {
	uint8 | int | int32 | int64 | float32 | float64
}

func value[T any](r *run, at address) *T {
	return host.At[T](r.bases[at.base%baseCount], uintptr(at.offset))
}

// commonKind returns the Go kind that all operands have at fixed addresses, or Invalid.
func commonKind(operands ...operand) reflect.Kind {
	for _, o := range operands {
		if o.shape == nil || !o.shape.Alike(operands[0].shape) || !o.Type.Same(operands[0].Type) {
			return reflect.Invalid
		}
	}
	return operands[0].shape.Kind
}

// isExact reports whether the Go type wraps and rounds just as the meta type does.
func isExact(o operand) bool { return o.shape.Go.Bits() == o.Type.Kind.Bits() }

func directComparison(operator string, left, right operand) operation {
	x, y := left.address, right.address
	kind := commonKind(left, right)
	if operator == "Equal" || operator == "NotEqual" {
		same, differs := statusOf(operator == "Equal"), statusOf(operator != "Equal")
		switch kind {
		case reflect.Bool, reflect.Uint8:
			return equality[uint8](x, y, same, differs)
		case reflect.Int32:
			return equality[int32](x, y, same, differs)
		case reflect.Int:
			return equality[int](x, y, same, differs)
		case reflect.Int64:
			return equality[int64](x, y, same, differs)
		}
		return nil
	}
	if !left.Type.Kind.IsNumber() {
		return nil
	}
	if operator == "Greater" || operator == "GreaterEqual" {
		x, y = y, x
	}
	strict := operator == "Less" || operator == "Greater"
	switch kind {
	case reflect.Int32:
		return ordering[int32](x, y, strict)
	case reflect.Int:
		return ordering[int](x, y, strict)
	case reflect.Int64:
		return ordering[int64](x, y, strict)
	case reflect.Float32:
		return ordering[float32](x, y, strict)
	case reflect.Float64:
		return ordering[float64](x, y, strict)
	}
	return nil
}

// The makers of closures are not inlined: Go would copy the closure into the
// caller, and compile the copy without inlining the calls inside it.

//go:noinline
func equality[T number](x, y address, same, differs Status) operation {
	return func(r *run) Status {
		if *value[T](r, x) == *value[T](r, y) {
			return same
		}
		return differs
	}
}

//go:noinline
func ordering[T number](x, y address, strict bool) operation {
	if strict {
		return func(r *run) Status { return statusOf(*value[T](r, x) < *value[T](r, y)) }
	}
	return func(r *run) Status { return statusOf(*value[T](r, x) <= *value[T](r, y)) }
}

func directAssignment(target, from operand) operation {
	switch commonKind(target, from) {
	case reflect.Bool, reflect.Uint8:
		return copying[uint8](target.address, from.address)
	case reflect.Int32, reflect.Float32:
		return copying[int32](target.address, from.address)
	case reflect.Int64, reflect.Float64:
		return copying[int64](target.address, from.address)
	case reflect.Int:
		return copying[int](target.address, from.address)
	}
	return nil
}

//go:noinline
func copying[T number](to, from address) operation {
	return func(r *run) Status {
		*value[T](r, to) = *value[T](r, from)
		return Success
	}
}

func directComputation(operator string, target, left, right operand) operation {
	kind := commonKind(target, left, right)
	if kind == reflect.Invalid || !isExact(target) {
		return nil
	}
	to, x, y := target.address, left.address, right.address
	switch kind {
	case reflect.Int32:
		return computing[int32](operator, to, x, y, true)
	case reflect.Int:
		return computing[int](operator, to, x, y, true)
	case reflect.Int64:
		return computing[int64](operator, to, x, y, true)
	case reflect.Float32:
		return computing[float32](operator, to, x, y, false)
	case reflect.Float64:
		return computing[float64](operator, to, x, y, false)
	}
	return nil
}

//go:noinline
func computing[T number](operator string, to, x, y address, isInteger bool) operation {
	switch operator {
	case "Add":
		return func(r *run) Status { *value[T](r, to) = *value[T](r, x) + *value[T](r, y); return Success }
	case "Sub":
		return func(r *run) Status { *value[T](r, to) = *value[T](r, x) - *value[T](r, y); return Success }
	case "Mul":
		return func(r *run) Status { *value[T](r, to) = *value[T](r, x) * *value[T](r, y); return Success }
	}
	return func(r *run) Status {
		divisor := *value[T](r, y)
		if isInteger && divisor == 0 {
			return r.fail(errDivisionByZero)
		}
		*value[T](r, to) = *value[T](r, x) / divisor
		return Success
	}
}

// directCall calls a method of Self that takes at most one number. It returns
// result if the method has none, and the method's status if result is Idle.
func (b *builder) directCall(o operand, result Status) operation {
	if o.Form != meta.Call || o.Owner != meta.Self || o.Method.IsBuiltin() || len(o.Args) > 1 {
		return nil
	}
	method := b.class.Methods[methodIndex(o.Method)]
	if !method.IsDirect() || (method.Result == nil) != (result != Idle) || result == Idle && method.Result.Kind != reflect.Uint8 {
		return nil
	}
	if len(o.Args) == 0 {
		return calling(method, result)
	}
	arg, err := b.compileOperand(o.Args[0], reads)
	shape := method.Params[0].Shape
	if arg = b.inShapeOf(arg, shape); err != nil || arg.shape == nil || !arg.shape.Alike(shape) {
		return nil
	}
	switch method.Params[0].Passed() {
	case reflect.Uint8:
		return callingWith[uint8](method, arg.address, result)
	case reflect.Int32:
		return callingWith[int32](method, arg.address, result)
	case reflect.Int:
		return callingWith[int](method, arg.address, result)
	case reflect.Float32:
		return callingWith[float32](method, arg.address, result)
	case reflect.Float64:
		return callingWith[float64](method, arg.address, result)
	}
	return nil
}

//go:noinline
func calling(method *host.Method, result Status) operation {
	if result == Idle {
		f := host.Func[func(host.Pointer) Status](method)
		return func(r *run) Status { return r.checked(f(r.bases[inSelf])) }
	}
	f := host.Func[func(host.Pointer)](method)
	return func(r *run) Status { f(r.bases[inSelf]); return result }
}

//go:noinline
func callingWith[A any](method *host.Method, arg address, result Status) operation {
	if result == Idle {
		f := host.Func[func(host.Pointer, A) Status](method)
		return func(r *run) Status { return r.checked(f(r.bases[inSelf], *value[A](r, arg))) }
	}
	f := host.Func[func(host.Pointer, A)](method)
	return func(r *run) Status { f(r.bases[inSelf], *value[A](r, arg)); return result }
}
