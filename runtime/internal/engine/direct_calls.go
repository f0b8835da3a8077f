package engine

import (
	"reflect"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// lendable returns the arguments in the shapes of a Go method's parameters, if it can read them all where they lie.
func (b *builder) lendable(method *host.Method, args []operand) (_ []operand, ok bool) {
	if method.Invoke == nil || len(args) != len(method.Params) || len(args) > maxLent {
		return nil, false
	}
	args = slices.Clone(args)
	for i, p := range method.Params {
		if args[i] = b.inShapeOf(args[i], p.Shape); p.ByPointer || args[i].shape == nil || !args[i].shape.Alike(p.Shape) {
			return nil, false
		}
	}
	return args, true
}

// lending is call.make for a method of Self with lendable arguments.
//
//go:noinline
func lending(method *host.Method, args []operand, temp int) fetcher {
	return func(r *run) host.Cell {
		lent := r.lent[:len(args)]
		for i := range args {
			if arg := &args[i]; arg.isFixed {
				lent[i] = r.pointer(arg.address)
			} else if lent[i] = arg.fetch(r).At; lent[i] == nil {
				return host.Cell{}
			}
		}
		var result host.Cell
		if method.Result != nil {
			result = r.temp(method.Result, temp)
		}
		if err := method.Invoke(r.bases[inSelf], lent, result.At); err != nil {
			r.fail(err)
			return host.Cell{}
		}
		if method.Result == nil {
			return nothing
		}
		return result
	}
}

// asking is lending for a method that has a scalar result and no parameters, or nil for any other.
func asking(method *host.Method, temp int) fetcher {
	if !method.IsDirect() || method.Result == nil || len(method.Params) > 0 {
		return nil
	}
	switch (host.Param{Shape: method.Result}).Passed() {
	case reflect.Uint8:
		return askingFor[uint8](method, temp)
	case reflect.Int32:
		return askingFor[int32](method, temp)
	case reflect.Int:
		return askingFor[int](method, temp)
	case reflect.Float32:
		return askingFor[float32](method, temp)
	case reflect.Float64:
		return askingFor[float64](method, temp)
	}
	return nil
}

//go:noinline
func askingFor[R any](method *host.Method, temp int) fetcher {
	f, shape := host.Func[func(host.Pointer) R](method), method.Result
	return func(r *run) host.Cell {
		result := r.temp(shape, temp)
		*host.At[R](result.At, 0) = f(r.bases[inSelf])
		return result
	}
}

// directCall calls a method of Self that takes at most one scalar or string. It returns
// result if the method has none, and the method's status if result is Idle.
func (b *builder) directCall(o operand, result Status) operation {
	if o.Form != meta.Call || o.Owner != meta.Self || o.Method.IsBuiltin() || len(o.Args) > 1 {
		return nil
	}
	method := b.class.Methods[o.Method.Place()]
	args, ok := b.lendable(method, o.args)
	if !ok || !method.IsDirect() || (method.Result == nil) != (result != Idle) || result == Idle && method.Result.Kind != reflect.Uint8 {
		return nil
	}
	if len(args) == 0 {
		return calling(method, result)
	}
	if with := callersWith[method.Params[0].Passed()]; with != nil {
		return fetchingFirst(with(method, args[0].addressAs(0), result), args[0])
	}
	return nil
}

var callersWith = map[reflect.Kind]func(*host.Method, address, Status) operation{
	reflect.Uint8: callingWith[uint8], reflect.Int32: callingWith[int32], reflect.Int: callingWith[int], reflect.Int64: callingWith[int64],
	reflect.Float32: callingWith[float32], reflect.Float64: callingWith[float64], reflect.String: callingWith[string],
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
