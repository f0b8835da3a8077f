// Package gen is what generated code calls. Hand-written code does not need it.
package gen

import (
	"reflect"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/internal/engine"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// Version1 is named by generated code, so that it does not compile against a runtime that no longer supports it.
const Version1 = true

// All makes one option of several.
func All(options ...runtime.Option) runtime.Option {
	return func(b *engine.Binding) {
		for _, option := range options {
			option(b)
		}
	}
}

// Call holds the arguments of one call of a method, and takes its result.
type Call host.Call

// Method gives the method of *T with the given Go name an adapter, in place of
// the reflection that an uncommon signature needs, which is slow and allocates.
//
// The adapter is handed the method, as an F, rather than naming it. So one that is
// out of date still compiles, and is ignored. It is also ignored in the binding of
// another type, and for a method that the runtime calls directly anyway.
func Method[T, F any](name string, adapter func(self *T, method F, call Call)) runtime.Option {
	return adapt[T](name, func(method F) host.Adapter {
		return func(self host.Pointer, call host.Call) error {
			adapter(host.At[T](self, 0), method, Call(call))
			return nil
		}
	})
}

// FallibleMethod is like [Method], for one whose last result is an error, which the adapter returns.
func FallibleMethod[T, F any](name string, adapter func(self *T, method F, call Call) error) runtime.Option {
	return adapt[T](name, func(method F) host.Adapter {
		return func(self host.Pointer, call host.Call) error { return adapter(host.At[T](self, 0), method, Call(call)) }
	})
}

func adapt[T, F any](name string, adapterOf func(F) host.Adapter) runtime.Option {
	return func(b *engine.Binding) {
		if b.Go != reflect.TypeFor[T]() {
			return
		}
		if found, has := reflect.TypeFor[*T]().MethodByName(name); has {
			if method, fits := found.Func.Interface().(F); fits {
				b.Adapters[name] = adapterOf(method)
			}
		}
	}
}

// Arg returns the address of the i-th argument. T is the parameter's Go type,
// or, for a reference parameter, the type that it points to.
func Arg[T any](call Call, i int) *T { return host.Arg[T](host.Call(call), i) }

// Return gives the method's result.
func Return[T any](call Call, result T) { host.Return(host.Call(call), result) }
