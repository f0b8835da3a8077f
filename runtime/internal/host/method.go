package host

import (
	"reflect"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// Method is how a class carries out a method of the meta.
type Method struct {
	Declared *meta.Method
	Params   []Param
	// Result is nil if the meta declares none.
	Result *Shape
	// Invoke is nil on a stub.
	Invoke Invoker
	// GoName names a plain Go method, and Fallible says whether its last result is an error.
	GoName   string
	Fallible bool
	// Behavior is set, in place of Invoke, on a method with a life cycle.
	Behavior *Behavior
	// Problem says why the method cannot be called, if it cannot.
	Problem error

	// code points to the Go function, whose first parameter is the receiver.
	// It is nil unless that function has exactly the parameters and result above.
	code Pointer
}

// Param is a parameter of a Method.
type Param struct {
	Shape *Shape
	// ByPointer is set if the Go function takes a pointer to the value.
	ByPointer bool
}

// Invoker calls a method. args and result point to values of the method's
// shapes. The error is the Go method's own last result, if that is one.
type Invoker func(self Pointer, args []Pointer, result Pointer) error

func (ts *Types) method(c *Class, declared *meta.Method) *Method {
	if c.IsStub() || declared.IsBuiltin() || declared.Task {
		m := &Method{Declared: declared}
		for _, p := range declared.Params {
			m.Params = append(m.Params, Param{Shape: ts.native(p.Type)})
		}
		if declared.Result.Kind != meta.KindVoid {
			m.Result = ts.native(declared.Result)
		}
		return m
	}
	m := &Method{Declared: declared, Problem: diag.Say("the Go type %s has no exported method for it", c.Go.String())}
	if i := slices.IndexFunc(c.actions, func(b *Binding) bool { return b.Name == declared.Name }); i >= 0 {
		m.Behavior, m.Problem = ts.behavior(c.actions[i], declared.Params)
	} else if goMethod, ok := find(c.methods, declared.Name); ok {
		m = ts.bindMethod(c, declared, goMethod.method)
	}
	if m.Problem != nil {
		m.Problem = diag.Say("method %s: %s", declared.Name, diag.Because(m.Problem))
	}
	return m
}

func (ts *Types) bindMethod(c *Class, declared *meta.Method, goMethod reflect.Method) *Method {
	m := &Method{Declared: declared, GoName: goMethod.Name, Fallible: endsInError(goMethod.Type)}
	if m.Problem = ts.bindSignature(m, goMethod.Type); m.Problem != nil {
		return m
	}
	if results := goMethod.Type.NumOut(); results == 0 || results == 1 && m.Result != nil {
		code := reflect.New(goMethod.Type)
		code.Elem().Set(goMethod.Func)
		m.code = code.UnsafePointer()
		m.Invoke = directInvoker(m)
	}
	if adapter := c.binding.Adapters[goMethod.Name]; adapter != nil && m.Invoke == nil {
		m.Invoke = adapter.invoker(m)
	}
	if m.Invoke == nil {
		m.Invoke = reflectedInvoker(m, goMethod)
	}
	return m
}

func endsInError(signature reflect.Type) bool {
	return signature.NumOut() > 0 && signature.Out(signature.NumOut()-1) == reflect.TypeFor[error]()
}

// countResults leaves out an error at the end.
func countResults(signature reflect.Type) int {
	if endsInError(signature) {
		return signature.NumOut() - 1
	}
	return signature.NumOut()
}

func (ts *Types) bindSignature(m *Method, signature reflect.Type) error {
	return Join(ts.bindParams(m, signature), ts.bindResult(m, signature))
}

func (ts *Types) bindParams(m *Method, signature reflect.Type) (problems error) {
	if signature.NumIn()-1 != len(m.Declared.Params) {
		return diag.Say("the meta gives it %d parameters, but the Go method has %d", len(m.Declared.Params), signature.NumIn()-1)
	}
	for i, p := range m.Declared.Params {
		goType := signature.In(i + 1)
		isReference := p.Type.Kind.IsReference() || p.Type.Kind == meta.KindUnknown
		byPointer := goType.Kind() == reflect.Pointer && (!isReference || goType.Elem().Kind() != reflect.Struct)
		if byPointer {
			goType = goType.Elem()
		}
		shape, err := ts.bound(p.Type, goType)
		if err == nil && p.Writes && !byPointer {
			err = diag.Say("it is written back, so the Go method must take a %s", "*"+goType.String())
		}
		if err != nil {
			problems = Join(problems, diag.Say("parameter %s: %s", p.Name, diag.Because(err)))
		}
		m.Params = append(m.Params, Param{shape, byPointer})
	}
	return problems
}

func (ts *Types) bindResult(m *Method, signature reflect.Type) (err error) {
	switch {
	case m.Declared.Result.Kind == meta.KindVoid:
	case countResults(signature) != 1:
		return diag.Say("the meta gives it one result, but the Go method has %d", countResults(signature))
	default:
		if m.Result, err = ts.bound(m.Declared.Result, signature.Out(0)); err != nil {
			return diag.Say("result: %s", diag.Because(err))
		}
	}
	return nil
}

// reflectedInvoker calls a method of any signature, at the cost of allocating.
func reflectedInvoker(m *Method, goMethod reflect.Method) Invoker {
	receiver, fallible, call := goMethod.Type.In(0).Elem(), endsInError(goMethod.Type), goMethod.Func.Call
	if goMethod.Type.IsVariadic() {
		call = goMethod.Func.CallSlice
	}
	return func(self Pointer, args []Pointer, result Pointer) (err error) {
		in := make([]reflect.Value, 1, len(args)+1)
		in[0] = reflect.NewAt(receiver, self)
		for i, p := range m.Params {
			arg := reflect.NewAt(p.Shape.Go, args[i])
			if !p.ByPointer {
				arg = arg.Elem()
			}
			in = append(in, arg)
		}
		out := call(in)
		if m.Result != nil {
			Cell{m.Result, result}.reflect().Set(out[0])
		}
		if fallible {
			err, _ = out[len(out)-1].Interface().(error)
		}
		return err
	}
}
