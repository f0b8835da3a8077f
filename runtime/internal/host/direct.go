package host

import "reflect"

// Common signatures are called without reflection. A method's function is read
// as one whose receiver is a Pointer and whose named types are replaced by
// plain ones of the same size and sort, which Go calls in the same way.

// Func returns a method's Go function as an F, which must match it in that sense.
func Func[F any](m *Method) F { return *At[F](m.code, 0) }

// IsDirect reports whether Func can be used.
func (m *Method) IsDirect() bool { return m.code != nil }

// nothing is the result of a function that has none.
type nothing struct{}

// Passed returns the kind that stands for all those that Go passes as it does the parameter.
func (p Param) Passed() reflect.Kind {
	if p.ByPointer {
		return reflect.Pointer
	}
	switch kind := p.Shape.Kind; kind {
	case reflect.Bool, reflect.Int8:
		return reflect.Uint8
	case reflect.Uint:
		return reflect.Int
	case reflect.Uint32:
		return reflect.Int32
	case reflect.Uint64, duration:
		return reflect.Int64
	default:
		return kind
	}
}

// directInvoker returns nil for a signature that needs reflection.
func directInvoker(m *Method) Invoker {
	if m.Result == nil {
		return withResult[nothing](m)
	}
	switch (Param{Shape: m.Result}).Passed() {
	case reflect.Uint8:
		return withResult[uint8](m)
	case reflect.Int:
		return withResult[int](m)
	case reflect.Int32:
		return withResult[int32](m)
	case reflect.Int64:
		return withResult[int64](m)
	case reflect.Float32:
		return withResult[float32](m)
	case reflect.Float64:
		return withResult[float64](m)
	case reflect.String:
		return withResult[string](m)
	case reflect.Pointer:
		return withResult[Pointer](m)
	}
	return nil
}

// The makers of closures are not inlined, since Go would then not inline the calls in the closure.

//go:noinline
func withResult[R any](m *Method) Invoker {
	if len(m.Params) == 0 {
		f := Func[func(Pointer) R](m)
		return func(self Pointer, _ []Pointer, result Pointer) error { store(result, f(self)); return nil }
	}
	switch m.Params[0].Passed() {
	case reflect.Uint8:
		return withFirst[R, uint8](m)
	case reflect.Int:
		return withFirst[R, int](m)
	case reflect.Int32:
		return withFirst[R, int32](m)
	case reflect.Int64:
		return withFirst[R, int64](m)
	case reflect.Float32:
		return withFirst[R, float32](m)
	case reflect.Float64:
		return withFirst[R, float64](m)
	case reflect.String:
		return withFirst[R, string](m)
	case reflect.Pointer:
		return withFirst[R, Pointer](m)
	}
	return nil
}

//go:noinline
func withFirst[R, A any](m *Method) Invoker {
	if len(m.Params) == 1 {
		f, first := Func[func(Pointer, A) R](m), m.Params[0]
		return func(self Pointer, args []Pointer, result Pointer) error {
			store(result, f(self, *At[A](first.in(&args[0]), 0)))
			return nil
		}
	}
	if len(m.Params) > 2 {
		return nil
	}
	switch m.Params[1].Passed() {
	case reflect.Uint8:
		return withSecond[R, A, uint8](m)
	case reflect.Int:
		return withSecond[R, A, int](m)
	case reflect.Int32:
		return withSecond[R, A, int32](m)
	case reflect.Int64:
		return withSecond[R, A, int64](m)
	case reflect.Float32:
		return withSecond[R, A, float32](m)
	case reflect.Float64:
		return withSecond[R, A, float64](m)
	case reflect.String:
		return withSecond[R, A, string](m)
	case reflect.Pointer:
		return withSecond[R, A, Pointer](m)
	}
	return nil
}

//go:noinline
func withSecond[R, A, B any](m *Method) Invoker {
	f, first, second := Func[func(Pointer, A, B) R](m), m.Params[0], m.Params[1]
	return func(self Pointer, args []Pointer, result Pointer) error {
		store(result, f(self, *At[A](first.in(&args[0]), 0), *At[B](second.in(&args[1]), 0)))
		return nil
	}
}

// in returns the address of what Go is passed for an argument.
func (p Param) in(arg *Pointer) Pointer {
	if p.ByPointer {
		return AddressOf(arg)
	}
	return *arg
}

func store[R any](result Pointer, value R) {
	if result != nil {
		*At[R](result, 0) = value
	}
}
