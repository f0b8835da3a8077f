// Package gen is what generated code calls. Hand-written code does not need it.
package gen

import (
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/internal/engine"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// Version1 is named by generated code, so that it does not compile against a runtime that no longer supports it.
const Version1 = true

// Call holds the arguments of one call of a method, and takes its result.
type Call host.Call

// Adapter calls the method of *T with the given Go name, in place of the
// reflection that an uncommon signature needs, which is slow and allocates. It
// is ignored for a method that the runtime calls directly anyway.
func Adapter[T any](method string, call func(*T, Call)) runtime.Option {
	return adapter[T](method, func(self host.Pointer, c host.Call) error {
		call(host.At[T](self, 0), Call(c))
		return nil
	})
}

// FallibleAdapter is an [Adapter] for a method whose last result is an error, which call returns.
func FallibleAdapter[T any](method string, call func(*T, Call) error) runtime.Option {
	return adapter[T](method, func(self host.Pointer, c host.Call) error { return call(host.At[T](self, 0), Call(c)) })
}

func adapter[T any](method string, call host.Adapter) runtime.Option {
	return func(b *engine.Binding) {
		if _, isT := b.Object(nil).(*T); isT {
			b.Adapters[method] = call
		}
	}
}

// Arg returns the address of the i-th argument. T is the parameter's Go type,
// or, for a reference parameter, the type that it points to.
func Arg[T any](call Call, i int) *T { return host.Arg[T](host.Call(call), i) }

// Return gives the method's result.
func Return[T any](call Call, result T) { host.Return(host.Call(call), result) }
