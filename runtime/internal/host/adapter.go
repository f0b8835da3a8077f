package host

import (
	"fmt"
	"reflect"
)

// Adapter calls a method for the runtime, in place of reflection.
type Adapter func(self Pointer, call Call) error

// Call gives an Adapter the arguments of one call, and takes its result.
type Call struct {
	method *Method
	args   []Pointer
	result Pointer
}

// Arg returns the address of a call's i-th argument.
func Arg[T any](call Call, i int) *T { return typed[T](call.method.Params[i].Shape, call.args[i]) }

// Return stores a call's result, unless the meta declares none.
func Return[T any](call Call, value T) {
	if call.method.Result != nil {
		*typed[T](call.method.Result, call.result) = value
	}
}

func typed[T any](shape *Shape, at Pointer) *T {
	if want := reflect.TypeFor[T](); shape.Go != want {
		panic(fmt.Sprintf("the adapter uses a %s where the method has a %s; generate it again", want, shape.Go))
	}
	return At[T](at, 0)
}

func (a Adapter) invoker(m *Method) Invoker {
	return func(self Pointer, args []Pointer, result Pointer) error { return a(self, Call{m, args, result}) }
}
