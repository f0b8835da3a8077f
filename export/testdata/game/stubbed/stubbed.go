// Package stubbed lets the methods of a real struct answer as a stub would.
package stubbed

import (
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
)

// Methods passes the calls of an agent type's methods to a stub.
type Methods struct {
	Type *meta.Agent
	Stub func(runtime.Call) (meta.Value, error)
}

// Call returns the stub's answer. Its error becomes the tick's.
func (m Methods) Call(name string, args ...meta.Value) meta.Value {
	answer, err := m.Stub(runtime.Call{Method: m.Type.Method(name), Args: args})
	if err != nil {
		panic(err)
	}
	return answer
}

// Status is Call for a method that returns one.
func (m Methods) Status(name string, args ...meta.Value) runtime.Status {
	return runtime.Status(m.Call(name, args...).Int())
}
